import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { hasShared, sharedPath } from "../../../tests/shared";
import { cross } from "../../elements/mesh";
import { withScratch } from "../../numerics/matrix";
import { dot, maximum, mean, minimum, range, sum } from "../../numerics/vectors";
import { FITTED_INPUTS, HEART_FEATURES, HEART_TARGETS, PHENOTYPES } from "../ratHeart/description";
import { recordHeart3d, simulateHeart3d } from "./heart";
import { STARTING_INPUTS } from "./recording";
import { Ventricles } from "./ventricles";

const INPUTS = [1, 12, 10, 2.5, 1.5, 0.1, 0.12, 130];
const PUBLISHED = { sham: [459, 418, 1128], banded: [358, 212, 1182] };

test.each(PHENOTYPES)("the unloaded %s heart has the published volumes", (phenotype) => {
  const volumes = withScratch(() => {
    const { body } = new Ventricles(INPUTS, phenotype);
    return [...body.cavities.volumes, sum(body.weights.values)];
  });
  volumes.forEach((volume, k) => expect(volume / PUBLISHED[phenotype][k]).toBeCloseTo(1, 2));
});

/** Of the hexahedra, each as six tetrahedra about a diagonal. */
function wallVolume({ points, cells }, { displacement }) {
  const place = (corner) =>
    range(3).map((i) => points[3 * cells[corner] + i] + displacement[3 * cells[corner] + i]);
  const ring = [1, 2, 3, 7, 4, 5];
  return sum(
    range(cells.length / 8).flatMap((cell) => {
      const edge = (corner) => place(8 * cell + corner).map((x, i) => x - place(8 * cell)[i]);
      return ring.map((corner, k) => dot(cross(edge(corner), edge(ring[(k + 1) % 6])), edge(6)) / 6);
    }),
  );
}

describe("a recorded beat", () => {
  let beat, features, systole;
  beforeAll(() => {
    beat = recordHeart3d(INPUTS, "sham");
    features = Object.fromEntries(HEART_FEATURES.map(({ name }, i) => [name, beat.outputs[i]]));
    // The volume stays at its least, but for rounding, until the muscle has relaxed.
    systole = beat.frames[beat.left.volume.findIndex((volume) => volume < 1.001 * features.ESV)];
  }, 60_000);

  test("has loops that agree with its features and its valves", () => {
    expect([beat.time[0], beat.time.at(-1), beat.frames.length]).toEqual([0, 170, beat.time.length]);
    expect(maximum(beat.left.volume) / features.EDV).toBeCloseTo(1, 3);
    expect(minimum(beat.left.volume) / features.ESV).toBeCloseTo(1, 3);
    expect(maximum(beat.left.pressure) / features.PeakP).toBeCloseTo(1, 2);
    expect(beat.left.pressure.at(-1)).toBeCloseTo(1, 6);
    expect(beat.right.pressure.at(-1)).toBeCloseTo(1 / 3, 6);
  });

  test.each([
    ["left", 1],
    ["right", 3],
  ])("ejects on the %s what its Windkessel takes", (side, scale) => {
    const { pressure, volume } = beat[side];
    const [z, R, C] = [(10 * 0.133322) / scale, (105 * 0.133322) / scale, (scale * 14.4) / 0.133322];
    let [arterial, ejected, open] = [12 / scale, 0, false];
    for (let k = 1; k < pressure.length; k++)
      for (const part of range(50)) {
        const step = (beat.time[k] - beat.time[k - 1]) / 50;
        const flow = Math.max(
          0,
          (pressure[k - 1] + ((part + 0.5) / 50) * (pressure[k] - pressure[k - 1]) - arterial) / z,
        );
        open ||= flow > 0;
        if (open) arterial += (step * (flow - arterial / R)) / C;
        ejected += step * flow;
      }
    expect(Math.abs(ejected / (maximum(volume) - minimum(volume)) - 1)).toBeLessThan(0.01);
  });

  test("keeps its muscle's volume while its fibres shorten under tension", () => {
    for (const frame of [beat.frames[0], systole])
      expect(wallVolume(beat.mesh, frame) / 1128).toBeCloseTo(1, 1);
    expect(mean(systole.fibreStrain)).toBeLessThan(mean(beat.frames[0].fibreStrain) - 0.05);
    expect(mean(systole.activeTension)).toBeGreaterThan(10);
    expect(mean(systole.fibreStress)).toBeGreaterThan(5 * mean(beat.frames[0].fibreStress));
  });
});

test("a heart that is still before it beats changes by under 2 % with half the time step", () => {
  const inputs = [0.85, 13.5, 12.75, 1.55, 0.8, 0.1, 0.125, 120];
  const [coarse, fine] = [1, 2].map((time) => simulateHeart3d(inputs, "banded", { time }).outputs);
  coarse.forEach((value, i) => expect(Math.abs(value / fine[i] - 1)).toBeLessThan(0.02));
});

test("the pressure of a heart that nearly empties falls as fast as it does with half the mesh size", () => {
  const inputs = [0.5315, 13.04, 11.63, 0.6736, 0.3739, 0.07757, 0.06203, 143.6];
  // With { mesh: 2 }, which takes minutes. The usual mesh alone gives −0.360.
  expect(Math.abs(simulateHeart3d(inputs, "banded").outputs.at(-1) / -0.3803 - 1)).toBeLessThan(0.01);
}, 120_000);

test.each(PHENOTYPES)("the first %s heart that a user sees meets its targets", (phenotype) => {
  const { outputs } = simulateHeart3d(STARTING_INPUTS[phenotype], phenotype);
  for (const { output, mean, sd } of HEART_TARGETS[phenotype]) {
    const value = outputs[HEART_FEATURES.findIndex(({ name }) => name === output)];
    expect(Math.abs(value - mean) / sd, output).toBeLessThan(3);
  }
});

test("a run that fails has a reason and no number", () => {
  const weak = simulateHeart3d(INPUTS.with(4, 3.25).with(1, 21).with(6, 0.2), "sham");
  expect(weak.failure).toBe("pressure never reached the aortic pressure");
  expect(weak.outputs.every(Number.isNaN)).toBe(true);
  expect(simulateHeart3d(INPUTS.with(4, 0.3), "sham").failure).toContain("had not relaxed");
  expect(simulateHeart3d(INPUTS.with(3, 1e-300), "sham").failure).toContain("no equilibrium");
  expect(recordHeart3d(INPUTS.with(3, 0), "sham")).toMatchObject({
    failure: "an input is not above zero",
    frames: [],
  });
});

test("a heart whose ejection lasts 23 ms on one mesh and 67 ms on another gives neither", () => {
  const inputs = [0.4046, 7.255, 12.78, 0.2532, 0.3168, 0.1753, 0.09235, 133.5];
  expect(simulateHeart3d(inputs, "banded").failure).toContain("no clear end");
}, 60_000);

test("a right ventricle that empties does not turn inside out", () => {
  const { right, failure } = recordHeart3d(FITTED_INPUTS.banded.with(3, 2), "banded");
  expect(failure).toBeUndefined();
  expect(minimum(right.volume)).toBeCloseTo(21.2, 0);
});

test.skipIf(!hasShared)("follows one of the paper's runs within a quarter", () => {
  const row = readFileSync(sharedPath("data/rat-heart/runs.csv"), "utf8")
    .split("\n")[2]
    .split(",")
    .map(Number);
  simulateHeart3d(row.slice(0, 8), "sham").outputs.forEach((value, i) =>
    expect(Math.abs(Math.log(value / row[8 + i])), HEART_FEATURES[i].name).toBeLessThan(Math.log(1.25)),
  );
});

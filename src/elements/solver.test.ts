import { describe, expect, test } from "vitest";
import { guccione } from "../materials/catalogue/guccione";
import { neoHookean } from "../materials/catalogue/neoHookean";
import { ogden } from "../materials/catalogue/ogden";
import { yeoh } from "../materials/catalogue/yeoh";
import { typedModel } from "../materials/typed";
import { solveBenchmark } from "./benchmarks";
import { inflate } from "./inflate";
import { RAT_VENTRICLE } from "./inflateFitted";
import { ogdenSlope, sphereError } from "./testing";

test.each([
  ["beam", { tip: [1, 4.1695] }],
  ["inflation", { endocardialApex: [-17, -26.612], epicardialApex: [-20, -28.279] }],
  ["contraction", { endocardialApex: [-17, -12.347], epicardialApex: [-20, -15.452] }],
])("the %s of Land and others moves as published", (problem, heights) => {
  const { points } = solveBenchmark(problem);
  for (const [name, [start, end]] of Object.entries(heights))
    expect(Math.abs((points[name][2] - start) / (end - start) - 1)).toBeLessThan(0.005);
});

test.each([
  [neoHookean, { mu: 1 }, 2],
  [ogden, { mu: 1, alpha: 6 }, 6],
])("a thick sphere converges to its closed form (%#)", (model, values, alpha) => {
  const [coarse, fine] = [1, 2].map((refinement) =>
    Math.abs(sphereError(model, values, ogdenSlope(alpha), refinement)),
  );
  expect(coarse).toBeLessThan(0.005);
  expect(fine).toBeLessThan(coarse / 10);
});

describe("an inflated ventricle", () => {
  const shape = { cavity: 400, wall: 700, helix: [60, -60] };
  const tissue = {
    model: guccione,
    values: { c: 1, bf: 8, bt: 2, bfs: 4 },
    shape,
    pressures: [1e-6, 0.5, 2],
  };

  test("starts at its unloaded volume, and scales with its size and its stiffness", () => {
    const { volumes, failure } = inflate(tissue);
    expect(failure).toBeUndefined();
    expect(volumes[0] / 400).toBeCloseTo(1, 3);
    const larger = inflate({
      ...tissue,
      values: { ...tissue.values, c: 1000 },
      shape: { ...shape, cavity: 400e3, wall: 700e3 },
      pressures: [2000],
    });
    expect(larger.volumes[0] / volumes[2] / 1000).toBeCloseTo(1, 4);
  });

  test("is held by taut fibres, however high the pressures go on to rise", () => {
    const model = typedModel({ name: "Taut", energy: "mu/2*(I1-3) + k1/(2*k2)*(exp(k2*pos(I4a-1)^2) - 1)" });
    const [gain, onTheWay] = [[100], [100, 150]].map(
      (pressures) =>
        inflate({ model, values: { mu: 10, k1: 50, k2: 200 }, shape: RAT_VENTRICLE, pressures }).volumes[0] -
        RAT_VENTRICLE.cavity,
    );
    // The highest pressure sets the penalty, on which the true solution does not depend.
    expect(Math.abs(gain / onTheWay - 1)).toBeLessThan(0.005);
    // As the penalty grows without limit, the gain tends to 299 µL.
    expect(Math.abs(gain / 299 - 1)).toBeLessThan(0.015);
  });

  test("stops with a reason where its wall balloons", () => {
    const { volumes, failure } = inflate({
      model: neoHookean,
      values: { mu: 2 },
      shape,
      pressures: [0.3, 5],
    });
    expect(volumes).toHaveLength(1);
    expect(failure).toMatch(/no stable equilibrium was found above 0\.[4-9]/);
  });

  test("takes a tissue that has no stiffness at rest", () => {
    const [slack, nearly] = [0, 1e-3].map((c1) =>
      inflate({ model: yeoh, values: { c1, c2: 0, c3: 6.8 }, shape, pressures: [1, 2] }),
    );
    expect(slack.volumes[1] / nearly.volumes[1]).toBeCloseTo(1, 2);
  });

  test("takes Holzapfel and Ogden's myocardium, whose soft matrix holds fibres that bear only tension", () => {
    const model = typedModel({
      name: "Myocardium",
      energy: "a/(2*b)*(exp(b*(I1-3)) - 1) + af/(2*bf)*(exp(bf*pos(I4a-1)^2) - 1)",
    });
    const values = { a: 0.059, b: 8.023, af: 18.472, bf: 16.026 };
    const { volumes, failure } = inflate({ model, values, shape, pressures: [0.02, 0.08] });
    expect(failure).toBeUndefined();
    const direct = inflate({ model, values, shape, pressures: [0.08] });
    expect((direct.volumes[0] - shape.cavity) / (volumes[1] - shape.cavity)).toBeCloseTo(1, 2);
  });

  test("gives no number for a wall without stiffness", () => {
    const curve = inflate({ model: neoHookean, values: { mu: 0 }, shape, pressures: [1] });
    expect(curve).toEqual({ volumes: [], failure: expect.stringContaining("no stable equilibrium") });
  });

  test("refuses what has no meaning", () => {
    const model = typedModel({ name: "Axial", energy: "k*(lambda1-1)^2" });
    expect(() => inflate({ ...tissue, model, values: { k: 1 } })).toThrow("no meaning under shear");
    expect(() => inflate({ ...tissue, pressures: [2, 1] })).toThrow("must rise");
    expect(() => inflate({ ...tissue, shape: { ...shape, wall: 0 } })).toThrow("above zero");
  });
});

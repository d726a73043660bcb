import { expect, test } from "vitest";
import { Vector, withScratch } from "../numerics/matrix";
import { createRandom } from "../numerics/random";
import { dot, maximum, range } from "../numerics/vectors";
import { Lining } from "./lining";
import { meshOf } from "./mesh";
import { cupBlocks } from "./shapes";

const [RADIUS, LENGTH, MODULUS] = [2, 3, 0.7];
const TUBE = {
  position: ([around, along, depth]) => [
    (RADIUS + depth) * Math.cos(2 * Math.PI * around),
    (RADIUS + depth) * Math.sin(2 * Math.PI * around),
    LENGTH * along,
  ],
  divisions: [4, 1, 1],
  grading: [0, 0.5, -0.5],
  helix: [0, 0],
  cavities: [0, undefined],
};

function forcesAt(mesh, positions) {
  return withScratch(() => {
    const forces = new Vector(positions.length).fill(0);
    new Lining(mesh, MODULUS).addForces(new Vector(positions), forces);
    return Array.from(forces.values);
  });
}

test.each([3, 5])("the energy of %i folds converges to its closed form", (folds) => {
  const height = 0.1;
  const exact = (MODULUS / 2) * (height * folds * (folds ** 2 - 1)) ** 2 * Math.PI * LENGTH;
  const [coarse, fine] = [2, 6].map((refinement) => {
    const mesh = meshOf([{ ...TUBE, divisions: [4 * refinement, 1, 1] }], [4, 2, 1]);
    const positions = mesh.nodes.flatMap(([x, y, z]) => [
      x,
      y,
      z + height * Math.cos(folds * Math.atan2(y, x)),
    ]);
    return Math.abs(dot(positions, forcesAt(mesh, positions)) / 2 / exact - 1);
  });
  expect(fine).toBeLessThan(0.04);
  expect(fine).toBeLessThan(coarse / 6);
});

test("a lining bears nothing when each ring is stretched, sheared, turned and moved in its own way", () => {
  const cup = { inner: [1, 2], outer: [1.5, 2.4], base: 0, helix: [60, -60] };
  const mesh = meshOf(cupBlocks(cup, 3, [0, 0.3, 1]), [4, 3, 2]);
  const random = createRandom(0, "rings");
  for (let trial = 0; trial < 20; trial++) {
    const rows = range(3).map(() => range(6).map(() => random.normal()));
    const positions = mesh.nodes.flatMap(([x, y, z]) =>
      rows.map((row) => dot(row, [1, x, y, z * z, x * z, y * z])),
    );
    expect(maximum(forcesAt(mesh, positions).map(Math.abs))).toBeLessThan(1e-8);
  }
});

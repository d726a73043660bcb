import fc from "fast-check";
import { expect, test } from "vitest";
import { smallInverse } from "./dense";
import { createRandom } from "./random";
import { leastSquares } from "./sumOfSquares";
import { dot, range } from "./vectors";

const rosenbrock = ([x, y]) => [10 * (y - x * x), 1 - x];

test("follows Rosenbrock's valley to its minimum", () => {
  const { x } = leastSquares(rosenbrock, [-1.2, 1]);
  expect(x[0]).toBeCloseTo(1, 6);
  expect(x[1]).toBeCloseTo(1, 6);
});

test("ends exactly on a bound, with the other coordinate at its best", () => {
  const { x, cost } = leastSquares(rosenbrock, [-1.2, 1], { upper: [0.5, 9] });
  expect(x[0]).toBe(0.5);
  expect(x[1]).toBeCloseTo(0.25, 6);
  expect(cost).toBeCloseTo(0.25, 9);
});

test("non-negative linear problems end at the Karush–Kuhn–Tucker conditions", () => {
  const property = fc.property(fc.nat(), (seed) => {
    const random = createRandom(seed);
    const rows = range(12).map(() => range(5).map(() => 1 + random.normal()));
    const targets = rows.map(() => random.normal() + 2);
    const residuals = (x) => rows.map((row, i) => dot(row, x) - targets[i]);
    const { x } = leastSquares(residuals, [1, 1, 1, 1, 1], { lower: [0, 0, 0, 0, 0], tolerance: 1e-14 });
    x.forEach((value, j) => {
      const slope = dot(
        rows.map((row) => row[j]),
        residuals(x),
      );
      expect(value === 0 ? -slope : Math.abs(slope)).toBeLessThan(1e-5);
    });
  });
  fc.assert(property, { seed: 1 });
});

test("inverts a positive definite matrix and refuses another", () => {
  smallInverse([2, 1, 1, 1], 2).forEach((value, i) => expect(value).toBeCloseTo([1, -1, -1, 2][i], 12));
  expect(smallInverse([1, 2, 2, 1], 2)).toBeUndefined();
});

test("stays within its limits on steps and on their length", () => {
  expect(leastSquares(rosenbrock, [-1.2, 1], { iterations: 0 }).x).toEqual([-1.2, 1]);
  const { x } = leastSquares(([a]) => [a - 10], [0], { iterations: 3, longestStep: 2 });
  expect(x).toEqual([6]);
});

import fc from "fast-check";
import { Matrix as Dense, solve } from "ml-matrix";
import { expect, test } from "vitest";
import { Matrix, Vector, withScratch } from "./matrix";
import { COEFFICIENTS, fitSplines, splineValues } from "./pSpline";
import { linspace, range } from "./vectors";

const smoothed = (positions, values, penalty, at) =>
  withScratch(() => {
    const splines = fitSplines(new Vector(positions), Matrix.fromRows([values]), penalty);
    return splines && splineValues(splines, new Vector(at)).toArray();
  });

/** By the recursion of Cox and de Boor, on knots at the whole numbers. */
const bSpline = (x, degree) =>
  degree === 0
    ? Number(x >= 0 && x < 1)
    : (x * bSpline(x, degree - 1) + (degree + 1 - x) * bSpline(x - 1, degree - 1)) / degree;
const basisAt = (positions) =>
  new Dense(positions.map((t) => range(COEFFICIENTS).map((k) => bSpline(10 * t - k + 3, 3))));

test("leaves a parabola alone, however hard it is penalised", () => {
  const parabola = (t) => 2 - t + 4 * t * t;
  const [positions, grid] = [[0, 0.07, 0.5, 0.52, 1], linspace(0, 1, 100)];
  smoothed(positions, positions.map(parabola), 50, grid).forEach((value, i) =>
    expect(value).toBeCloseTo(parabola(grid[i]), 9),
  );
});

test("solves the penalised normal equations", () => {
  const number = (min, max) => fc.double({ min, max, noNaN: true });
  const differences = new Dense(
    range(COEFFICIENTS - 3).map((i) => range(COEFFICIENTS).map((k) => [-1, 3, -3, 1][k - i] ?? 0)),
  );
  const points = fc.array(fc.tuple(number(0, 1), number(-5, 5)), { maxLength: 40 });
  const property = fc.property(points, number(1e-4, 10), (more, penalty) => {
    const all = [[0, 0], [0.4, 1], [1, 2], ...more];
    const [positions, values] = [0, 1].map((k) => all.map((point) => point[k]));
    const basis = basisAt(positions);
    const normal = basis.transpose().mmul(basis).add(differences.transpose().mmul(differences).mul(penalty));
    const coefficients = solve(normal, basis.transpose().mmul(Dense.columnVector(values)));
    const grid = linspace(0, 1, 7);
    const expected = basisAt(grid).mmul(coefficients).to1DArray();
    smoothed(positions, values, penalty, grid).forEach((value, i) =>
      expect(value).toBeCloseTo(expected[i], 6),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test("has no fit without a position between the ends", () => {
  for (const positions of [
    [0, 1, 1],
    [0, -0.2, 1.3, 1],
    [0, NaN, 0.5, 1],
  ])
    expect(
      smoothed(
        positions,
        positions.map((_, i) => i),
        1,
        [0.5],
      ),
    ).toBeUndefined();
});

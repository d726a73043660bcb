import { expect, test } from "vitest";
import { gaussRule, interpolateGrid } from "./gaussRule";
import { product } from "./matrix";
import { dot, linspace, sum } from "./vectors";

const grid = linspace(0, 1, 100);

test.each([12, 16, 24, 40, 100])("%i nodes hold a smooth curve and its length", (count) => {
  const { nodes, scales, toGrid } = gaussRule(count, 100);
  const coordinates = nodes.map((t, k) => scales[k] * Math.exp(t));
  product(toGrid, coordinates, count).forEach((value, i) => expect(value).toBeCloseTo(Math.exp(grid[i]), 7));
  expect(dot(coordinates, coordinates)).toBeCloseTo(sum(grid.map((t) => Math.exp(2 * t))), 9);
});

test("interpolation on the grid is exact for cubics", () => {
  const cubic = (t) => 1 - t + 3 * t ** 3;
  for (const t of [0, 0.003, 0.5, 0.9991, 1])
    expect(interpolateGrid(grid.map(cubic), t)).toBeCloseTo(cubic(t), 12);
});

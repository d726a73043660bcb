import fc from "fast-check";
import { expect, test } from "vitest";
import { createRandom } from "./random";
import { furthestFirst } from "./furthestFirst";
import { latinHypercube, spreadLatinHypercube } from "./spaceFilling";
import { range } from "./vectors";

test("a spread hypercube still has one point in every slice of every side", () => {
  const property = fc.property(
    fc.integer({ min: 1, max: 40 }),
    fc.integer({ min: 1, max: 5 }),
    (count, sides) => {
      const points = spreadLatinHypercube(count, sides, createRandom(count));
      for (const d of range(sides))
        expect(
          range(count)
            .map((i) => Math.floor(count * points[i * sides + d]))
            .sort((a, b) => a - b),
        ).toEqual(range(count));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 20 });
});

test("spreading at least doubles the smallest gap", () => {
  const gap = (p) =>
    Math.min(
      ...range(50).flatMap((i) =>
        range(i).map((j) => Math.hypot(p[2 * i] - p[2 * j], p[2 * i + 1] - p[2 * j + 1])),
      ),
    );
  expect(gap(spreadLatinHypercube(50, 2, createRandom(0)))).toBeGreaterThan(
    2 * gap(latinHypercube(50, 2, createRandom(0))),
  );
});

test("maximin takes the far end, then halves the gaps, and never repeats a point", () => {
  expect(furthestFirst([0, 1, 2, 4, 8], 1, 4)).toEqual([0, 4, 3, 2]);
  expect(furthestFirst([8, 0, 4, 8, 8], 1, 9, 1)).toEqual([1, 2, 3, 4]);
});

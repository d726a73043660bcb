import fc from "fast-check";
import { expect, test } from "vitest";
import { Vector, withScratch } from "./matrix";
import { medianShare, shareLarger } from "./runs";
import { dot, quantiles } from "./vectors";

const run = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 3, maxLength: 3 });
const pairs = fc.array(fc.tuple(run, run), { minLength: 1, maxLength: 9 });
const compared = (all, compare) =>
  withScratch(() => compare(...[0, 1].map((side) => new Vector(all.flatMap((pair) => pair[side])))));

test("the median share is that of the runs' squares, each at most 1", () => {
  const property = fc.property(pairs, (all) => {
    const shares = all.map(([a, b]) => (dot(b, b) > 0 ? Math.min(dot(a, a) / dot(b, b), 1) : 1));
    expect(compared(all, (a, b) => medianShare(a, b, 3))).toBeCloseTo(quantiles(shares, [0.5])[0], 12);
  });
  fc.assert(property, { seed: 1 });
});

test("the share of larger entries leaves out the start of each run", () => {
  const property = fc.property(pairs, (all) => {
    const larger = all.flatMap(([a, b]) => [1, 2].filter((k) => Math.abs(a[k]) > Math.abs(b[k])));
    expect(compared(all, (a, b) => shareLarger(a, b, 3, 1))).toBe(larger.length / (2 * all.length));
  });
  fc.assert(property, { seed: 1 });
});

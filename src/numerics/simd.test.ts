import fc from "fast-check";
import { Matrix } from "ml-matrix";
import { expect, test } from "vitest";
import { createRandom } from "./random";
import { Block, product, withScratch } from "./simd";

test("products of every shape agree with ml-matrix", () => {
  const size = fc.integer({ min: 1, max: 13 });
  const source = createRandom(1);
  const random = () => source.normal();
  const property = fc.property(size, size, size, (rows, depth, columns) => {
    const [a, b] = [Matrix.rand(rows, depth, { random }), Matrix.rand(depth, columns, { random })];
    const ours = product(a.to1DArray(), b.to1DArray(), depth);
    a.mmul(b)
      .to1DArray()
      .forEach((value, i) => expect(ours[i]).toBeCloseTo(value, 12));
  });
  fc.assert(property, { seed: 1 });
});

test("blocks, even empty ones, can be read after the memory has grown", () => {
  withScratch(() => {
    const blocks = [new Block([]), new Block([1, 2]), new Block(1e7)];
    expect(blocks.slice(0, 2).map(({ values }) => [...values])).toEqual([[], [1, 2]]);
  });
});

import fc from "fast-check";
import { Matrix as Reference } from "ml-matrix";
import { expect, test } from "vitest";
import { Matrix, product, Vector, withScratch } from "./matrix";
import { createRandom } from "./random";
import { dot, range } from "./vectors";

const source = createRandom(1);
const random = () => source.normal();
const size = fc.integer({ min: 1, max: 13 });
const close = (values) => Array.from(values, (value) => expect.closeTo(value, 12));

/** A copy in the middle of a larger matrix of NaN, which shows any reading past its edges. */
function framed(reference) {
  const { rows, columns } = reference;
  const frame = new Matrix(rows + 2, columns + 3).fill(NaN);
  const block = frame.block(1, 2, rows, columns);
  block.copyFrom(Matrix.from(reference.to1DArray(), columns));
  return block;
}

test("products of blocks of every shape agree with ml-matrix", () => {
  const property = fc.property(size, size, size, (rows, depth, columns) => {
    const [a, b] = [Reference.rand(rows, depth, { random }), Reference.rand(depth, columns, { random })];
    const c = Reference.rand(rows, columns, { random });
    const [plain, added] = [a.mmul(b), a.mmul(b).mul(-2).add(c)].map((each) => close(each.to1DArray()));
    expect([...product(a.to1DArray(), b.to1DArray(), depth)]).toEqual(plain);
    withScratch(() => {
      const [left, right, turned] = [a, b, b.transpose()].map(framed);
      expect([...framed(c).setProduct(left, right).toArray()]).toEqual(plain);
      expect([...framed(c).setProductTransposed(left, turned).toArray()]).toEqual(plain);
      expect([...framed(c).addProduct(left, right, -2).toArray()]).toEqual(added);
      expect([...framed(c).addProductTransposed(left, turned, -2).toArray()]).toEqual(added);
    });
  });
  fc.assert(property, { seed: 1 });
});

test("a product of no depth is zero", () => {
  withScratch(() => {
    const out = new Matrix(1, 2).fill(7).setProductTransposed(new Matrix(1, 0), new Matrix(2, 0));
    expect([...out.values]).toEqual([0, 0]);
  });
});

test("row operations on a part of any length leave its neighbours alone", () => {
  for (const length of range(20)) {
    withScratch(() => {
      const [x, y] = [0, 1].map(() => range(length).map(random));
      const [first, second] = [new Vector(x), new Vector(y)];
      const operations = [
        [(part) => part.fill(3), () => 3],
        [(part) => part.setScaled(first, 2, 1), (i) => 2 * x[i] + 1],
        [(part) => part.setCombination(2, first, -3, second), (i) => 2 * x[i] - 3 * y[i]],
        [(part) => part.addScaled(first, 2), (i) => 7 + 2 * x[i]],
        [(part) => part.setQuotient(first, second), (i) => x[i] / y[i]],
        [(part) => part.write(x), (i) => x[i]],
        [(part) => part.limitTo(5), () => 5],
      ];
      for (const [operate, expected] of operations) {
        const whole = new Vector(length + 9).fill(7);
        operate(whole.part(1, length));
        expect([...whole.values]).toEqual(close([7, ...range(length).map(expected), ...Array(8).fill(7)]));
      }
      expect(first.maximum()).toBe(Math.max(...x));
      expect(first.dot(second)).toBeCloseTo(dot(x, y), 12);
    });
  }
});

test("the inner products of any number of rows, of any length, are those of each two", () => {
  for (const rows of [1, 2, 3, 6])
    for (const length of [1, 2, 7, 8]) {
      const lists = range(rows).map(() => range(length).map(random));
      withScratch(() => {
        const products = new Vector(rows * rows);
        products.setInnerProducts(Matrix.fromRows(lists));
        expect(products.toList()).toEqual(close(lists.flatMap((a) => lists.map((b) => dot(a, b)))));
      });
    }
});

test("sizes that do not fit are refused", () => {
  withScratch(() => {
    const matrix = new Matrix(2, 3);
    expect(() => matrix.row(2)).toThrow(RangeError);
    expect(() => matrix.block(1, 1, 1, 3)).toThrow(RangeError);
    expect(() => matrix.row(0).part(2, 2)).toThrow(RangeError);
    expect(() => matrix.row(0).write([1, 2], 2)).toThrow(RangeError);
    expect(() => matrix.row(0).get(3)).toThrow(RangeError);
    expect(() => matrix.row(0).dot(new Vector(2))).toThrow(RangeError);
    expect(() => new Matrix(2, 3).setProduct(matrix, matrix)).toThrow(RangeError);
  });
});

test("vectors, even empty ones, can be read after the memory has grown", () => {
  withScratch(() => {
    const vectors = [new Vector([]), new Vector([1, 2]), new Vector(1e7)];
    expect(vectors.slice(0, 2).map(({ values }) => [...values])).toEqual([[], [1, 2]]);
  });
});

test.each([0, 1, 2, 5, 64, 1001])(
  "a vector of %i entries, with ties, sorts as a typed array does",
  (length) => {
    const values = Float64Array.from({ length }, (_, i) => Math.round(50 * Math.sin(i * i)) + 0.5);
    expect(withScratch(() => new Vector(values).toSorted())).toEqual(values.toSorted());
  },
);

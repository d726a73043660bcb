// Vectors and matrices in the kernels' memory. Each lives until the `withScratch` around its making returns.
// Rows, parts and blocks are views: they share their numbers with the whole.
import { type Address, allocate, doubles, doublesAt, kernels, offset, withScratch } from "./kernels";
import type { Numbers } from "./vectors";

export { withScratch } from "./kernels";

/** Otherwise they are loaded when first used. */
export function loadKernels(): void {
  kernels();
}

/** The kernels check nothing, so a wrong size would silently read or write a neighbour's numbers. */
export function checkSizes(fit: boolean): void {
  if (!fit) throw new RangeError("The sizes of these vectors or matrices do not fit.");
}

export class Vector {
  // Views are made in hot loops, and declared fields are not set twice.
  declare readonly address: Address;
  declare readonly length: number;
  declare private view: Float64Array | undefined;

  /** A length leaves the contents undefined; values are copied in. */
  constructor(contents: number | Numbers, address?: Address) {
    this.length = typeof contents === "number" ? contents : contents.length;
    this.address = address ?? allocate(this.length);
    this.view = undefined;
    if (typeof contents !== "number") this.write(contents);
  }

  /** Read this again after making another Vector or Matrix: growing the memory empties older arrays. */
  get values(): Float64Array {
    if (!this.view?.length) this.view = doublesAt(this.address, this.length);
    return this.view;
  }

  get(index: number): number {
    checkSizes(index >= 0 && index < this.length);
    return doubles[this.address / 8 + index];
  }

  set(index: number, value: number): void {
    checkSizes(index >= 0 && index < this.length);
    doubles[this.address / 8 + index] = value;
  }

  /** Copies values in, from an entry on. */
  write(values: Numbers, first = 0): void {
    checkSizes(first >= 0 && first + values.length <= this.length);
    doubles.set(values, this.address / 8 + first);
  }

  /** Where an entry lies, for a kernel. */
  at(index: number): Address {
    return offset(this.address, index);
  }

  part(first: number, length: number): Vector {
    checkSizes(first >= 0 && length >= 0 && first + length <= this.length);
    return new Vector(length, this.at(first));
  }

  /** A copy that outlives the scratch. */
  toList(first = 0, length = this.length): number[] {
    checkSizes(first >= 0 && first + length <= this.length);
    const list: number[] = [];
    for (let at = this.address / 8 + first; list.length < length; at++) list.push(doubles[at]);
    return list;
  }

  /** A copy that outlives the scratch. */
  toArray(): Float64Array {
    return doubles.slice(this.address / 8, this.address / 8 + this.length);
  }

  /** The leading entries, as the rows of a matrix. */
  asMatrix(rows: number, columns: number, stride = columns): Matrix {
    checkSizes(columns <= stride && rows * stride <= this.length);
    return new Matrix(rows, columns, stride, this.address);
  }

  fill(value: number): this {
    kernels().fillRow(this.address, value, this.length);
    return this;
  }

  sum(): number {
    return kernels().sumRow(this.address, this.length);
  }

  /** NaN is passed over. */
  maximum(): number {
    return kernels().maximumOfRow(this.address, this.length);
  }

  /** Lowers every entry that is above `most` to that. */
  limitTo(most: number): this {
    kernels().limitRow(this.address, most, this.length);
    return this;
  }

  /** A copy in rising order that outlives the scratch. No entry may be NaN. */
  toSorted(): Float64Array {
    return withScratch(() => {
      const sorted = new Vector(this.length);
      sorted.setScaled(this);
      kernels().sortRow(sorted.address, this.length, new Vector(this.length).address);
      return sorted.toArray();
    });
  }

  dot(other: Vector): number {
    checkSizes(other.length === this.length);
    return kernels().innerProduct(this.address, other.address, this.length);
  }

  /** this = scale × x + shift. */
  setScaled(x: Vector, scale = 1, shift = 0): void {
    checkSizes(x.length === this.length);
    kernels().scaleRow(this.address, x.address, scale, shift, this.length);
  }

  /** this = a × x + b × y. */
  setCombination(a: number, x: Vector, b: number, y: Vector): void {
    checkSizes(x.length === this.length && y.length === this.length);
    kernels().combineRows(this.address, a, x.address, b, y.address, this.length);
  }

  /** this = scale × x × y, entry by entry. */
  setProduct(x: Vector, y: Vector, scale = 1): void {
    checkSizes(x.length === this.length && y.length === this.length);
    kernels().multiplyRows(this.address, x.address, y.address, scale, this.length);
  }

  /** this = x / y, entry by entry. */
  setQuotient(x: Vector, y: Vector): void {
    checkSizes(x.length === this.length && y.length === this.length);
    kernels().divideRows(this.address, x.address, y.address, this.length);
  }

  /** The inner product of each of a matrix's rows with each, row by row. */
  setInnerProducts({ address, rows, columns, stride }: Matrix): void {
    checkSizes(rows * rows === this.length && stride === columns);
    kernels().innerProducts(this.address, address, rows, columns);
  }

  /** this += scale × x. */
  addScaled(x: Vector, scale: number): void {
    this.setCombination(1, this, scale, x);
  }
}

/** Row-major. A product must not be written over one of its own factors. */
export class Matrix {
  declare readonly address: Address;
  declare readonly rows: number;
  declare readonly columns: number;
  /** Entries from one row's start to the next. */
  declare readonly stride: number;
  declare private view: Float64Array | undefined;

  /** The contents are undefined. */
  constructor(rows: number, columns: number, stride = columns, address = allocate(rows * stride)) {
    this.rows = rows;
    this.columns = columns;
    this.stride = stride;
    this.address = address;
    this.view = undefined;
  }

  /** Copies in rows that lie end to end. */
  static from(values: Numbers, columns: number): Matrix {
    checkSizes(values.length % columns === 0);
    return new Vector(values).asMatrix(values.length / columns, columns);
  }

  /** Copies in rows of equal length, and zeros below them up to `height`. */
  static fromRows(rows: Numbers[], height = rows.length): Matrix {
    const matrix = new Matrix(height, rows[0].length);
    if (height > rows.length) matrix.rowRange(rows.length, height - rows.length).fill(0);
    for (let i = 0; i < rows.length; i++) {
      checkSizes(rows[i].length === matrix.columns && i < height);
      doubles.set(rows[i], matrix.at(i) / 8);
    }
    return matrix;
  }

  /** The stride is a multiple of 8 for the kernels, and not of 16, so that a column does not crowd a few cache sets. */
  static padded(rows: number, columns: number): Matrix {
    return new Matrix(rows, columns, (Math.ceil(columns / 8) | 1) * 8);
  }

  /** Entry (i, j) is at i × stride + j. Like a Vector's values, it must be read again after an allocation. */
  get values(): Float64Array {
    if (!this.view?.length) {
      this.view = doublesAt(this.address, this.rows && (this.rows - 1) * this.stride + this.columns);
    }
    return this.view;
  }

  /** Where an entry lies, for a kernel. */
  at(row: number, column = 0): Address {
    return offset(this.address, row * this.stride + column);
  }

  get(row: number, column: number): number {
    return this.values[row * this.stride + column];
  }

  set(row: number, column: number, value: number): void {
    this.values[row * this.stride + column] = value;
  }

  /** A whole row, or `length` entries of it from a column on. */
  row(row: number, column = 0, length = this.columns - column): Vector {
    checkSizes(row >= 0 && row < this.rows && column >= 0 && length >= 0 && column + length <= this.columns);
    return new Vector(length, this.at(row, column));
  }

  block(row: number, column: number, rows: number, columns: number): Matrix {
    checkSizes(Math.min(row, column, rows, columns) >= 0);
    checkSizes(row + rows <= this.rows && column + columns <= this.columns);
    return new Matrix(rows, columns, this.stride, this.at(row, column));
  }

  rowRange(first: number, rows: number): Matrix {
    return this.block(first, 0, rows, this.columns);
  }

  columnRange(first: number, columns: number): Matrix {
    return this.block(0, first, this.rows, columns);
  }

  /** A copy of the rows, end to end, that outlives the scratch. */
  toArray(): Float64Array {
    if (this.stride === this.columns) return doubles.slice(this.address / 8, this.at(this.rows) / 8);
    const copy = new Float64Array(this.rows * this.columns);
    for (let i = 0; i < this.rows; i++) copy.set(this.row(i).values, i * this.columns);
    return copy;
  }

  /** Each row's sum of squares. */
  rowSquares(): Float64Array {
    return withScratch(() => {
      const sums = new Vector(this.rows);
      kernels().squareRows(sums.address, this.address, this.rows, this.stride, this.columns);
      return sums.toArray();
    });
  }

  fill(value: number): this {
    for (let i = 0; i < this.rows; i++) kernels().fillRow(this.at(i), value, this.columns);
    return this;
  }

  copyFrom({ address, rows, columns, stride }: Matrix): void {
    checkSizes(rows === this.rows && columns === this.columns);
    kernels().copyBlock(rows, columns, address, stride, this.address, this.stride);
  }

  /** this = scale × A B. */
  setProduct(a: Matrix, b: Matrix, scale = 1): this {
    return this.multiply(a, b, false, scale, false);
  }

  /** this += scale × A B. */
  addProduct(a: Matrix, b: Matrix, scale = 1): this {
    return this.multiply(a, b, false, scale, true);
  }

  /** this = scale × A Bᵀ. */
  setProductTransposed(a: Matrix, b: Matrix, scale = 1): this {
    return this.multiply(a, b, true, scale, false);
  }

  /** this += scale × A Bᵀ. */
  addProductTransposed(a: Matrix, b: Matrix, scale = 1): this {
    return this.multiply(a, b, true, scale, true);
  }

  private multiply(a: Matrix, b: Matrix, transposed: boolean, scale: number, add: boolean): this {
    const { rows, columns, address, stride } = this;
    const depth = a.columns;
    checkSizes(a.rows === rows && b.rows === (transposed ? columns : depth));
    checkSizes(b.columns === (transposed ? depth : columns));
    const kernel = transposed && depth > 0 ? kernels().multiplyTransposed : kernels().multiply;
    kernel(rows, columns, depth, a.address, a.stride, b.address, b.stride, address, stride, scale, add);
    return this;
  }
}

/** Products are fastest on whole tiles of four rows and columns. */
export const wholeTiles = (count: number): number => 4 * Math.ceil(count / 4);

/** The product of two row-major lists that have `depth` as their inner dimension. */
export function product(a: Numbers, b: Numbers, depth: number): Float64Array {
  const [rows, columns] = [a.length / depth, b.length / depth];
  return withScratch(() =>
    new Matrix(rows, columns)
      .setProduct(Matrix.from(a, depth), new Vector(b).asMatrix(depth, columns))
      .toArray(),
  );
}

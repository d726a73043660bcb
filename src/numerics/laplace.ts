// A prior and a posterior as assembly/descent.ts reads them. Each lives as long as the enclosing scratch.
import { type Matrix, Vector } from "./matrix";
import type { Numbers } from "./vectors";

const [NOISE, TAIL, MEAN] = [0, 1, 2];
const [COST, SQUARES, LOG_DETERMINANT, POINT] = [0, 1, 2, 3];

/** Normal in the coordinates, and inverse-gamma in the variance of the residuals. */
export class Prior {
  readonly record: Vector;
  /** One row. */
  readonly mean: Matrix;
  readonly precision: Vector;

  /** `tail` is the degrees of freedom of that variance about `noise`. */
  constructor(size: number, noise: number, tail: number) {
    this.record = new Vector(MEAN + size + size * size);
    this.mean = this.record.part(MEAN, size).asMatrix(1, size);
    this.precision = this.record.part(MEAN + size, size * size);
    this.noise = noise;
    this.record.set(TAIL, tail);
  }

  get noise(): number {
    return this.record.get(NOISE);
  }

  set noise(noise: number) {
    this.record.set(NOISE, noise);
  }
}

/** A start, and after a climb the normal approximation at the mode that lay downhill from it. */
export class Mode {
  readonly record: Vector;
  readonly size: number;

  constructor(point: Numbers, doubt?: Numbers) {
    this.size = point.length;
    this.record = new Vector(POINT + this.size * (1 + this.size));
    this.record.write(point, POINT);
    if (doubt) this.record.write(doubt, POINT + this.size);
  }

  get point(): number[] {
    return this.record.toList(POINT, this.size);
  }

  /** The point's covariance. */
  get doubt(): number[] {
    return this.record.toList(POINT + this.size, this.size ** 2);
  }

  /** −2 log posterior. */
  get cost(): number {
    return this.record.get(COST);
  }

  get squares(): number {
    return this.record.get(SQUARES);
  }

  /** Of the inverse of `doubt`. */
  get logDeterminant(): number {
    return this.record.get(LOG_DETERMINANT);
  }
}

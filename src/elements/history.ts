import { Vector } from "../numerics/matrix";
import { lagrangeValues } from "../numerics/polynomials";
import { range } from "../numerics/vectors";

/** The last few values of a vector along a path, newest first. It lives as long as the enclosing scratch. */
export class History {
  readonly times: number[] = [];
  private readonly values: Vector[];

  constructor(length: number, kept: number) {
    this.values = range(kept).map(() => new Vector(length));
  }

  push(time: number, value: Vector): void {
    this.values.unshift(this.values.pop()!);
    this.values[0].setScaled(value);
    if (this.times.unshift(time) > this.values.length) this.times.pop();
  }

  /** Forgets the newest value. */
  pop(): void {
    this.times.shift();
    this.values.push(this.values.shift()!);
  }

  /** Moves every time by the same amount. */
  shift(by: number): void {
    this.times.forEach((time, k) => (this.times[k] = time + by));
  }

  /** Writes a weighted sum of the newest values. */
  combine(weights: number[], out: Vector): void {
    out.setScaled(this.values[0], weights[0]);
    for (let k = 1; k < weights.length; k++) out.addScaled(this.values[k], weights[k]);
  }

  /** Writes the value at a time of the polynomial through the newest `count` values, or all if there are fewer. */
  estimate(time: number, count: number, out: Vector): void {
    this.combine(lagrangeValues(this.times.slice(0, count), time), out);
  }
}

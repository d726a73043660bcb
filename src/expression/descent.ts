// Drivers of assembly/descent.ts, which runs a whole fit in one call. Each lives as long as the enclosing scratch.
// oxlint-disable-next-line no-restricted-imports -- the tape and its drivers hand addresses to the kernels
import { type Address, kernels, storeWords } from "../numerics/kernels";
import type { Mode, Prior } from "../numerics/laplace";
import { type Box, type Minimum, type SearchOptions, searchState } from "../numerics/leastSquares";
import { checkSizes, Vector } from "../numerics/matrix";
import { Transform } from "../numerics/transform";
import type { Residuals } from "./response";

/** The coordinates that fits move in, and room that any number of them can share. */
export class Space {
  readonly size: number;
  readonly transforms: Vector;
  readonly search: Vector;
  readonly work: Vector;
  readonly point: Vector;

  /** Each transform gives one parameter. */
  constructor(transforms: Transform[], box?: Box) {
    this.size = transforms.length;
    this.transforms = Transform.stored(transforms);
    this.search = searchState(this.size, box);
    this.work = new Vector(3 * this.size + 3 * (this.size + 1) ** 2);
    this.point = new Vector(this.size);
  }
}

/** Levenberg–Marquardt on some residuals. One descent serves either least squares or priors. */
export class Descent {
  private readonly space: Space;
  private readonly record: Address;
  private readonly products: Vector;

  constructor(residuals: Residuals, space: Space) {
    const { size, transforms, search, work } = space;
    checkSizes(residuals.response.rows.rows === size + 1);
    this.space = space;
    this.products = new Vector((size + 1) ** 2);
    const linearised = new Vector(size).fill(NaN);
    this.record = storeWords([
      size,
      residuals.record,
      transforms.address,
      search.address,
      linearised.address,
      this.products.address,
      work.address,
    ]);
  }

  /** The least sum of squares that lies downhill from a start. */
  descend(
    start: number[],
    { iterations, tolerance, longestStep }: Required<Omit<SearchOptions, keyof Box | "smallestGain">>,
  ): Minimum {
    const cost = kernels().descend(this.record, this.load(start), iterations, tolerance, longestStep);
    return { x: this.space.point.toList(), cost };
  }

  /** The inner products of the residuals' slopes by each coordinate, and themselves. */
  productsAt(x: number[]): Vector {
    kernels().lineariseDescent(this.record, this.load(x));
    return this.products;
  }

  /** Moves a mode downhill in −2 log posterior, until a step gains less than `smallestGain`. */
  climb(prior: Prior, mode: Mode, iterations: number, smallestGain: number, longestStep: number): void {
    checkSizes(mode.size === this.space.size && prior.mean.columns === mode.size);
    const { record } = this;
    kernels().climb(record, prior.record.address, mode.record.address, iterations, smallestGain, longestStep);
  }

  private load(x: number[]): Address {
    checkSizes(x.length === this.space.size);
    this.space.point.write(x);
    return this.space.point.address;
  }
}

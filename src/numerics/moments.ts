// A normal population and the sums that update it, as assembly/moments.ts reads them. Each lives as long as the
// enclosing scratch.
import { kernels } from "./kernels";
import type { Mode } from "./laplace";
import { checkSizes, type Matrix, Vector } from "./matrix";

const [CHANGE, LOG_DETERMINANT, COEFFICIENTS] = [0, 1, 2];

/** Member i is centred on the sum over the terms t of design[i][t] × row t of the coefficients. */
export class Distribution {
  readonly record: Vector;
  /** A row for each term. The first term is the constant 1. */
  readonly coefficients: Matrix;
  readonly covariance: Vector;
  readonly precision: Vector;
  /** The sum of the members' squared deviations and their doubts, before any shrinking. */
  readonly scatter: Vector;
  /** The covariance of the coefficients, were the distribution exact. */
  readonly doubt: Vector;

  constructor(size: number, terms: number) {
    const [all, square] = [size * terms, size * size];
    this.record = new Vector(COEFFICIENTS + all + 3 * square + all * all).fill(0);
    const after = (squares: number, length = square): Vector =>
      this.record.part(COEFFICIENTS + all + squares * square, length);
    this.coefficients = this.record.part(COEFFICIENTS, all).asMatrix(terms, size);
    this.covariance = after(0);
    this.precision = after(1);
    this.scatter = after(2);
    this.doubt = after(3, all * all);
  }

  /** The squared length of the step that led to these coefficients, in standard errors. */
  get change(): number {
    return this.record.get(CHANGE);
  }

  /** Of the covariance. */
  get logDeterminant(): number {
    return this.record.get(LOG_DETERMINANT);
  }
}

export interface PopulationPrior {
  /** A vague normal prior on each coordinate's centre. */
  coordinates: { centre: number; width: number }[];
  /** The covariance is shrunk towards this spread in every direction, with the weight of this many members. */
  spread: number;
  members: number;
}

/** Sums over members about a distribution, so that leaving some out is a subtraction. */
export class Moments {
  readonly around: Distribution;
  private readonly record: Vector;

  constructor(around: Distribution, { coordinates, spread, members }: PopulationPrior) {
    const { rows: terms, columns: size } = around.coefficients;
    checkSizes(coordinates.length === size);
    const head = [size, terms, spread, members].concat(
      coordinates.map(({ centre }) => centre),
      coordinates.map(({ width }) => width),
    );
    const all = size * terms;
    this.around = around;
    this.record = new Vector(head.length + terms * terms + size * size + 3 * all + 4 * all * all);
    this.record.write(head);
    this.clear();
  }

  clear(): void {
    kernels().clearMoments(this.record.address);
  }

  /** `terms` is the member's row of the design. */
  add(mode: Mode, terms: Matrix, weight = 1): void {
    const { record, coefficients } = this.around;
    checkSizes(mode.size === coefficients.columns && terms.columns === coefficients.rows);
    kernels().addMember(this.record.address, record.address, mode.record.address, terms.address, weight);
  }

  /** Writes the next distribution, whose coefficients take a share of their step. */
  update(next: Distribution, share = 1): void {
    const { record } = this.around;
    checkSizes(next.record.length === record.length);
    if (!kernels().updateDistribution(this.record.address, record.address, share, next.record.address))
      throw new RangeError("The population's covariance has no inverse.");
  }
}

import { Matrix, type Vector } from "../../numerics/matrix";
import { Centres, type RadialTable } from "../../numerics/radial";
import type { Numbers } from "../../numerics/vectors";
import type { Model } from "../types/emulators";
import { KERNEL_FORMS, kernelTable } from "./kernelTables";

/** What the covariance depends on, apart from its scale. */
export type Shape = Pick<Model, "kernel" | "degree" | "joint" | "lengthScales" | "nugget" | "guide">;

/** Whether the trend is more than a constant, and is fitted with the process. */
export function hasJointTerms({ joint, degree, guide }: Pick<Shape, "joint" | "degree" | "guide">): boolean {
  return joint && (degree > 0 || guide !== undefined);
}

export function inputScales({ kernel, lengthScales }: Shape): number[] {
  return lengthScales.map((length) => KERNEL_FORMS[kernel].reach / length);
}

export function scaleRows(points: Float64Array, scales: number[]): Float64Array {
  const scaled = new Float64Array(points.length);
  for (let at = 0; at < points.length; at += scales.length)
    for (let d = 0; d < scales.length; d++) scaled[at + d] = points[at + d] * scales[d];
  return scaled;
}

/**
 * A joint trend is part of the covariance: each coefficient varies about its least-squares value with this
 * multiple of the process's variance, which is as good as a flat prior and needs no algebra of its own.
 */
export function trendVariance(shape: Shape): number {
  return hasJointTerms(shape) ? 100 : Number(shape.joint);
}

/** Training runs laid out for the kernels. Lives until the enclosing `withScratch` returns. */
export class Sites {
  readonly count: number;
  /** In scaled coordinates. */
  readonly centres: Centres;
  private readonly shape: Shape;
  private readonly scaled: Float64Array;
  private readonly table: RadialTable;
  /** The trend's terms, a run a row, where they add more than a constant to the covariance. */
  private readonly terms?: Matrix;

  constructor(shape: Shape, scaled: Float64Array, terms: Float64Array) {
    const inputs = shape.lengthScales.length;
    this.shape = shape;
    this.scaled = scaled;
    this.count = scaled.length / inputs;
    this.terms = hasJointTerms(shape) ? Matrix.from(terms, terms.length / this.count) : undefined;
    this.table = kernelTable(shape.kernel, "value", this.terms ? 0 : trendVariance(shape));
    this.centres = new Centres(scaled, inputs);
  }

  /** Adds each scaled point's correlations with the runs, times their weights, to its mean. */
  addWeightedCorrelations(points: Matrix, weights: Vector, means: Float64Array): void {
    this.centres.addWeightedSums(this.table, points, weights, means);
  }

  /** Writes a row for each picked point: its covariance with as many runs as the padded `out` has columns. */
  writeCovariances(points: Matrix, terms: Matrix, picked: number[], out: Matrix): void {
    this.centres.writeValues(this.table, points, picked, out);
    if (this.terms) picked.forEach((point, i) => this.addTrend(terms.rowRange(point, 1), out.rowRange(i, 1)));
  }

  private addTrend(terms: Matrix, out: Matrix): void {
    if (this.terms)
      out.addProductTransposed(terms, this.terms.rowRange(0, out.columns), trendVariance(this.shape));
  }

  /** The lower triangle of the runs' own covariance and then, if asked for, of its derivative by r². */
  covariance(nuggetShares?: Numbers, withSlopes = false): Matrix[] {
    const { kernel, nugget, lengthScales } = this.shape;
    const tables = withSlopes ? [this.table, kernelTable(kernel, "slope")] : [this.table];
    const matrices = this.centres.pairwise(tables, Matrix.from(this.scaled, lengthScales.length));
    const { values, stride } = matrices[0];
    for (let i = 0; i < this.count; i++) values[i * stride + i] += nugget * (nuggetShares?.[i] ?? 1);
    if (this.terms) this.addTrend(this.terms, matrices[0]);
    return matrices;
  }
}

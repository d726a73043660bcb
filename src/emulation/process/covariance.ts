import type { CholeskyKernels } from "../../numerics/cholesky";
import type { DistanceKernel } from "../../numerics/furthestFirst";
import type { RowKernels } from "../../numerics/rows";
import { type Address, Block, kernels } from "../../numerics/simd";
import type { Model } from "../types";
import { FIRST_CELL, KERNEL_FORMS, kernelTable, LAST_CELL } from "./kernelTables";

/** See assembly/covariance.ts. */
export interface CovarianceKernels extends CholeskyKernels, DistanceKernel, RowKernels {
  lookUp: (table: Address, first: number, last: number, values: Address, count: number, out: Address) => void;
  addPulls: (
    row: number,
    precision: Address,
    slopes: Address,
    a: Address,
    inputs: number,
    runs: Address,
    stride: number,
    pulls: Address,
  ) => void;
}

/** What the covariance depends on, apart from its scale. */
export type Shape = Pick<Model, "kernel" | "degree" | "joint" | "lengthScales" | "nugget">;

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
export function trendVariance({ joint, degree }: Shape): number {
  return !joint ? 0 : degree === 0 ? 1 : 100;
}

/** A multiple of 8 for the kernels, and not of 16, so that a column does not crowd a few cache sets. */
export function strideFor(count: number): number {
  return (Math.ceil(count / 8) | 1) * 8;
}

/** Training runs laid out for the kernels. Lives until the enclosing `withScratch` returns. */
export class Sites {
  readonly count: number;
  readonly inputs: number;
  readonly stride: number;
  /** Scaled coordinates, an input a row. */
  readonly columns: Block;
  private readonly shape: Shape;
  private readonly kernels = kernels<CovarianceKernels>();
  private readonly table: Address;
  /** The trend's terms, a run a row, where they add more than a constant to the covariance. */
  private readonly terms?: Block;

  constructor(shape: Shape, scaled: Float64Array, terms: Float64Array) {
    this.shape = shape;
    this.inputs = shape.lengthScales.length;
    this.count = scaled.length / this.inputs;
    this.stride = strideFor(this.count);
    this.terms = shape.joint && shape.degree > 0 ? new Block(terms) : undefined;
    this.table = kernelTable(shape.kernel, "value", this.terms ? 0 : trendVariance(shape));
    this.columns = new Block(this.inputs * this.stride);
    const columns = this.columns.values.fill(0);
    const { count, inputs, stride } = this;
    for (let d = 0; d < inputs; d++)
      for (let i = 0; i < count; i++) columns[d * stride + i] = scaled[i * inputs + d];
  }

  /** Writes a scaled point's correlation with the first `count` runs. */
  correlate(point: Address, count: number, row: Address): void {
    this.distances(point, count, row);
    this.kernels.lookUp(this.table, FIRST_CELL, LAST_CELL, row, count, row);
  }

  private distances(point: Address, count: number, row: Address): void {
    this.kernels.squaredDistances(point, this.inputs, this.columns.address, this.stride, count, row);
  }

  /** Adds the joint trend's covariance between some points and the first `count` runs, to rows from `correlate`. */
  addTrend(terms: Address, points: number, count: number, rows: Address): void {
    if (!this.terms) return;
    const [own, width, scale] = [
      this.terms.address,
      this.terms.length / this.count,
      trendVariance(this.shape),
    ];
    this.kernels.multiplyTransposed(
      points,
      count,
      width,
      terms,
      width,
      own,
      width,
      rows,
      this.stride,
      scale,
      true,
    );
  }

  /** The lower triangle of the runs' own covariance, and optionally of its derivative by r². */
  covariance(scaled: Float64Array, slopes?: Block): Block {
    const { count, inputs, stride } = this;
    const [points, matrix] = [new Block(scaled), new Block(count * stride)];
    const slopeTable = slopes && kernelTable(this.shape.kernel, "slope");
    const { lookUp } = this.kernels;
    const values = matrix.values.fill(0);
    for (let i = 0; i < count; i++) {
      const row = matrix.at(i * stride);
      this.distances(points.at(i * inputs), i + 1, row);
      if (slopeTable) lookUp(slopeTable, FIRST_CELL, LAST_CELL, row, i + 1, slopes.at(i * stride));
      lookUp(this.table, FIRST_CELL, LAST_CELL, row, i + 1, row);
      values[i * stride + i] += this.shape.nugget;
    }
    if (this.terms) this.addTrend(this.terms.address, count, count, matrix.address);
    return matrix;
  }
}

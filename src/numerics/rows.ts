import { type Address, kernels, type ProductKernel } from "./simd";

/** See assembly/rows.ts and assembly/likelihood.ts. */
export interface RowKernels extends ProductKernel {
  scaleRow: (out: Address, x: Address, scale: number, offset: number, lanes: number) => void;
  fillRow: (out: Address, value: number, lanes: number) => void;
  combineRows: (out: Address, a: number, x: Address, b: number, y: Address, count: number) => void;
  innerProduct: (a: Address, b: Address, count: number) => number;
  innerProducts: (out: Address, rows: Address, size: number, count: number) => void;
  addSquares: (out: Address, rows: Address, count: number, stride: number, lanes: number) => void;
  addCurvature: (
    out: Address,
    size: number,
    precision: number,
    rows: Address,
    count: number,
    stride: number,
  ) => void;
  addWeights: (
    totals: Address,
    runs: number,
    scale: number,
    values: Address,
    factors: Address,
    each: number,
  ) => number;
  exponentiateRow: (row: Address, lanes: number) => number;
  modeLikelihoods: (
    out: Address,
    outStride: number,
    projections: Address,
    stride: number,
    distance: Address,
    terms: Address,
    modes: number,
    lanes: number,
  ) => void;
}

export const rowKernels = (): RowKernels => kernels<RowKernels>();

/** The product kernel is fastest on whole tiles of four. */
export const wholeTiles = (count: number): number => 4 * Math.ceil(count / 4);

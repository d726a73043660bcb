// A simulator's inputs, targets and runs.
import type { Progress } from "../../common/runner";

/** A value for each input, in the order of the ranges and in the user's units. */
export type Point = number[];

/**
 * The values that an input takes, all equally likely at the start.
 * - `linear`: any from low to high.
 * - `log`: the same, spread evenly in their logarithm. Both ends are above zero.
 * - `integer`: the whole numbers from low to high, which are whole themselves.
 * - `switch`: low or high, and nothing between.
 * - `levels`: named choices in no order. A point holds the index of its level, so low is 0 and high the last index.
 */
export const SCALES = ["linear", "log", "integer", "switch", "levels"] as const;
export type Scale = (typeof SCALES)[number];

export interface Range {
  name: string;
  low: number;
  high: number;
  /** Linear when absent. Then nobody has chosen, and another scale may be proposed. */
  scale?: Scale;
  /** The names, for the scale `levels` alone. */
  levels?: string[];
}

/** Either a `mean`, or one or both of `low` and `high`: every value within those meets the target equally well. */
export interface Target {
  output: string;
  mean?: number;
  low?: number;
  high?: number;
  /** Of the measured mean, or of the bounds: 0 where they are exact. */
  sd: number;
  /** The standard deviation of the gap between simulator and reality. */
  discrepancy: number;
  /** In a wave alone: the curve of whose points this is a weighted sum. */
  curve?: string;
}

export interface Outcome {
  /** Null where the run gave no value. A failed run has nothing else. */
  outputs: (number | null)[];
  /** Why the run failed, if that is known. */
  failure?: string;
}

export interface Run extends Outcome {
  inputs: Point;
}

/** Outputs that are one quantity along time or space. */
export interface Curve {
  name: string;
  /** What the positions measure. */
  axis: string;
  /** Names of outputs, in the order of their positions. */
  columns: string[];
  /** Rising. */
  positions: number[];
}

export interface CheapRun extends Run {
  /** The wave that the loop made it for, counted from 0. One that the user gave serves every wave. */
  wave?: number;
  /** Whether the loop made it at the point of a costly run. */
  paired?: boolean;
}

/** Runs of a cheaper simulator with the same inputs. Emulators of the outputs that it has too learn the difference. */
export interface CheapRuns {
  /** Of the simulator, or of its table. */
  name: string;
  outputs: string[];
  runs: CheapRun[];
}

export interface RunTable {
  inputs: Range[];
  outputs: string[];
  /** When absent, they are recognised from the outputs' names: see `curvesOf`. */
  curves?: Curve[];
  runs: Run[];
  cheap?: CheapRuns;
}

export type OnProgress = (progress: Progress) => void;

/** Runs a design, and gives an outcome for each of its points, in order. */
export type Simulate = (design: Point[], onProgress?: OnProgress) => Promise<Outcome[]>;

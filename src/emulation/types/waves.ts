// The waves of history matching.
import type { TargetKind } from "../settings";
import type { Interval, Model, Scores } from "./emulators";
import type { Point, Range, Target } from "./runs";

/** Why nothing survives a wave, judged at the least implausible point that was found. */
export interface Diagnosis {
  closest: Point;
  /** The smallest cutoff that would leave something. */
  cutoff: number;
  outputs: {
    name: string;
    /** At the closest point. A curve has none. */
    mean?: number;
    implausibility: number;
    /** Whether it passes the cutoff at the closest point. */
    conflicts: boolean;
    /** Whether it was met anywhere, with the other outputs set aside. */
    reachable: boolean;
    /** The discrepancy that would keep the closest point. */
    discrepancy: number;
  }[];
  /** The same in words. */
  message: string;
}

/** Where runs fail: an emulator of 1 for a completed run and −1 for a failed one. */
export interface FailureModel {
  model: Model;
  /** Indices of its training runs. */
  runs: number[];
  /** The log odds of completing are intercept + slope × mean / sd. */
  intercept: number;
  slope: number;
}

export interface Wave {
  cutoff: number;
  rank: number;
  /** The ranges and targets in force. If the study's differ, the next match works every wave out again. */
  inputs: Range[];
  targets: Target[];
  /** The measured curves. In `targets`, their weighted sums stand for them. */
  curves?: MatchedCurve[];
  /** The wave knew the study's first `runCount` runs. */
  runCount: number;
  /** One for each target, with the indices of its training runs. */
  emulators: { model: Model; runs: number[] }[];
  failures?: FailureModel;
  ruleOutFailures: boolean;
  /** A realisation when absent. */
  targetIs?: TargetKind;
  /** The share of the box that no wave so far rules out. */
  volume: number;
  /** Its standard error, roughly. */
  volumeError: number;
  /** Uniform on that region, in random order. None when nothing survives. */
  samples: Point[];
  /** The share of runs in the region that would fail, where failures follow a pattern. */
  failingShare?: number;
  /** For each target: the share of the previous region that it rules out by itself. */
  ruledOutBy: number[];
  /** For each target: the median over the region of emulator sd / √(target sd² + discrepancy²). */
  uncertainty: number[];
  diagnosis?: Diagnosis;
}

/** The region seen along two inputs. Grids are indexed [y bin][x bin]. */
export interface Projection {
  inputs: [x: number, y: number];
  /** Centres of the bins. */
  x: number[];
  y: number[];
  /** The least found over the other inputs, on the scale of the last cutoff. NaN where no point fell. */
  minimumImplausibility: number[][];
  /** The share of the other inputs' box that is not ruled out. */
  opticalDepth: number[][];
}

/** The values that one input takes in some samples. */
export interface Spread {
  median: number;
  /** The central 95 %. */
  central: Interval;
  /** For a switch or named levels, which have no order worth the name: each value that occurs, and its share. */
  choices?: { value: number | string; share: number }[];
}

export interface Posterior {
  /** Of equal weight. */
  samples: Point[];
  inputs: ({ name: string; mean: number; sd: number; interval: Interval } & Omit<Spread, "central">)[];
}

/** How a measured curve fared in a wave. */
export interface MatchedCurve {
  name: string;
  /** The measured points, as the user gave them. */
  targets: Target[];
  /** Of its weighted sums together, or of the curve's own emulator where that is flagged. */
  leaveOneOut: Scores;
  flag?: string;
  /** The share of the previous region that it rules out by itself. */
  ruledOut: number;
}

import type { Emulator, Scores, Sensitivity, Validation } from "../types/emulators";
import type { Curve } from "../types/runs";

/** Where `curves` is absent, they are recognised from the outputs' names. */
export interface Columns {
  outputs: string[];
  curves?: Curve[];
}

/** The curve is centre + Σ component × shape, and a truncation error. */
export interface CurveEmulator extends Curve {
  /** How many gave the whole curve. */
  runs: number;
  centre: number[];
  /** Of the leading principal components' scores. */
  components: Emulator[];
  /** [component][position], in the curve's unit. */
  shapes: number[][];
  /** Of the curve's variance, for each component. */
  shares: number[];
  /** At each position, the sd of what the components leave out. */
  truncation: number[];
  /** R² is that of the whole curve, and the coverage is the components' mean. */
  leaveOneOut: Scores;
  /** Why the emulator cannot be trusted. Such a curve rules nothing out. */
  flag?: string;
}

/** At one point of the inputs, with a value for each position. */
export interface CurvePrediction {
  mean: number[];
  sd: number[];
  extrapolated: boolean;
}

/** What an emulator predicts at one or more points. */
export interface PredictedCurve {
  curve: CurveEmulator;
  predictions: CurvePrediction[];
}

/** Its scores are over all runs and positions. */
export interface CurveValidation extends Curve, Scores {
  along: Validation[];
  flag?: string;
}

export interface CurveSensitivity extends Curve {
  /** Each position counts by its variance. */
  whole: Sensitivity;
  /** `spread` is the curve's sd over the box at that position. Where it is zero, so are the indices. */
  along: (Sensitivity & { spread: number })[];
}

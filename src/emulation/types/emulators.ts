// Emulators, and what is learnt from them.
import type { Kernel } from "../settings";

/** Maps low … high to 0 … 1: straight for a bend of 0, and like a logarithm for log(high / low). */
export interface Warp {
  low: number;
  high: number;
  bend: number;
}

/** How a process takes an input: as it is, by its logarithm, or as a column of 0 or 1 for each of so many levels. */
export type Encoding = "plain" | "log" | number;

/** How one run of a stochastic simulator scatters about the mean. */
export interface Noise {
  /** On the warped output. */
  variance: number;
  /** Whether replicates measured it. Otherwise it may be an effect that is too fine for the runs. */
  replicated: boolean;
  /** Where the noise varies: an emulator, on the same runs, of the logarithm of a factor on that variance. */
  pattern?: Model;
}

/** The emulator of a cheap simulator, as the last term of a costly one's trend. */
export interface Guide {
  model: Model;
  /** The inputs of the cheap runs, one a row. */
  design: number[];
  /** Whether the term is the cheap output on its warp. Otherwise it is on a straight scale. */
  warped: boolean;
  /** The term at each of the costly runs. */
  atRuns: number[];
  /** What the costly runs reach without it, left out one at a time. */
  alone: Scores;
}

/** What a fit finds. With the runs that it was trained on, it makes an Emulator. */
export interface Model {
  name: string;
  kernel: Kernel;
  /** Of the polynomial trend; 0 is a constant. */
  degree: number;
  /** Whether the trend's coefficients were fitted with the process, and count towards its uncertainty. */
  joint: boolean;
  /** One for each input. All are plain when absent. */
  encodings?: Encoding[];
  /** One for each encoded column. Each spans the training runs, unless those all have one value. */
  inputWarps: Warp[];
  outputWarp: Warp;
  /** On the warped inputs, which span 0 to 1. */
  lengthScales: number[];
  /** Of the process, on the warped output. */
  variance: number;
  /** As a share of `variance`. */
  nugget: number;
  /** The multiple of the nugget that each training run has, where they differ. */
  nuggetShares?: number[];
  /** Where the runs show it. It then takes the nugget's place in predictions. */
  noise?: Noise;
  /** Where a cheap simulator predicts the runs better than they predict each other. */
  guide?: Guide;
  coefficients: number[];
  /** One for each training run. */
  weights: number[];
  /** Leave-one-out scores from this single fit: a cheap diagnostic, kinder than cross-validation. */
  leaveOneOut: Scores;
  /** Why the emulator cannot be trusted, in a sentence. Such an emulator rules nothing out. */
  flag?: string;
  voids?: Void[];
  jump?: Jump;
}

/** Where an output leaps between regimes. */
export interface Jump {
  /** For each training run, its regime, counted from the lowest. */
  sides: number[];
  /** On the warped output. */
  size: number;
}

/** A part of the box without runs: where a weighted sum of one or two of the process's columns lies between two values. */
export interface Void {
  terms: { input: number; column: number; weight: number }[];
  from: number;
  to: number;
}

export interface Emulator extends Model {
  /** The inputs of the training runs, one a row. */
  design: Float64Array;
  /** Where replicates were pooled, each row of the design stands for several runs. This is the index of the first. */
  firstRuns?: number[];
  /** The leave-one-out R² that the flag goes by: see scores.ts. */
  lenientR2?: number;
}

/** What the places of the runs leave unknown. Numbers are indices of inputs. */
export interface Confounding {
  /** Those with the same value in every run, but for a stray one or two. */
  unvaried: number[];
  /** Groups whose members vary only together. */
  tied: number[][];
  /** Whether the runs, or those of some two inputs, keep to a few lines along the axes. */
  oneAtATime: boolean;
}

export interface Scores {
  r2: number;
  /** The share of runs inside their 95 % interval. */
  coverage: number;
}

export interface Prediction {
  mean: number[];
  /** Of one run: it includes the nugget, or the noise. */
  sd: number[];
  /** Of the mean of many runs. */
  sdOfMean: number[];
  /** Whether the point lies outside the range of the training runs, or in a void. */
  extrapolated: boolean[];
}

/** Each completed run, or the mean of its replicates, predicted by an emulator that knew nothing of its fold. */
export interface Validation extends Scores {
  name: string;
  folds: number;
  /** Indices into the table's runs. */
  runs: number[];
  actual: number[];
  mean: number[];
  sd: number[];
  /** (actual − mean) / sd. */
  residuals: number[];
  /** That of the emulator. */
  flag?: string;
}

/** One output at a point, and along one input through that point. */
export interface Slices {
  name: string;
  flag?: string;
  mean: number;
  sd: number;
  extrapolated: boolean;
  along: { values: number[]; mean: number[]; sd: number[]; extrapolated: boolean[] };
}

export type Interval = [low: number, high: number];

export interface SobolIndex {
  value: number;
  /** 95 %, from the bootstrap of the Monte Carlo sample alone. */
  sampling: Interval;
  /** 95 %, with the emulator's own uncertainty as well. */
  overall: Interval;
}

export interface Sensitivity {
  name: string;
  /** Of a whole curve: the most that each input's total index may be at any position that varies. */
  peaks?: number[];
  /** In the order of the inputs. Null where the runs cannot tell: see `Confounding`. */
  first: (SobolIndex | null)[];
  total: (SobolIndex | null)[];
  /** Of the pairs whose inputs both have an index. */
  second: (SobolIndex & { inputs: [number, number] })[];
  /** Of each group of inputs that vary only together, spread as they are in the runs. */
  together: { inputs: number[]; first: SobolIndex; total: SobolIndex }[];
  /** The inputs that have one value in every run. The indices hold them at it. */
  unvaried: number[];
  /** The share of the variance that is left to interactions of three or more inputs. */
  higherOrders: number | null;
  flag?: string;
}

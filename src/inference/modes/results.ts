import type { StressUnit } from "../../lab/cohort";
import type { Model } from "../../materials/model";
import type { Axis, Control, Interval, Settings } from "../settings";
import type { BiaxialCurve } from "../../experiments/biaxial";
import type { ClassicalFit, Criteria, LeftOut, Scope, SpecimenFit, Verdict } from "../resultParts";
import type { BiaxialCohort } from "./block";

export type Pair = [x: number, y: number];

/** A smooth curve at the 100 standard points, in the data's units. */
export type Response = BiaxialCurve;

/** How one axis of one measured curve was interpolated. */
export interface CurveFit {
  /** Indices into the cohort. */
  specimen: number;
  protocol: number;
  axis: Axis;
  rSquared: number;
  /** Mean squared error in stress. */
  error: number;
  /** Of the Freed–Rajagopal function; under stress control only. */
  parameters?: { beta: number; Ee: number; Ec: number };
}

export interface Population {
  mean: Float64Array;
  /** Unit vectors, one for each mode up to the rank. */
  directions: Float64Array[];
  deviations: number[];
  /** [specimen][mode]. */
  amplitudes: Float64Array[];
  /** σ² of the discarded modes, by M. */
  residualVariance: number[];
}

export interface ParameterPosterior {
  mean: number;
  sd: number;
  map: number;
  median: number;
  /** The central 95 % credible interval. */
  interval: Interval;
  /** Probability in each of 20 equal bins across the prior. */
  marginal: number[];
  /** Set where the posterior piles up against an edge of the prior that could be moved. */
  edge?: "low" | "high";
}

/** Lists are indexed by M, from 0 to the rank. The rest holds at the M in force. */
export interface Evidence {
  logEvidence: number[];
  logEvidenceError: number[];
  effectiveSamples: number[];
  probability: number[];
  probabilityError: number[];
  samples: number;
  /** Samples that could not reach a target or overflowed, and so had no likelihood. */
  failedSamples: number;
  convergence: { samples: number[]; logEvidence: number[] };
  /** Log evidence = best log likelihood − Occam penalty. */
  bestLogLikelihood: number;
  occamPenalty: number;
  /** Empty where no sample had any likelihood. */
  posterior: Record<string, ParameterPosterior>;
  /** Equally weighted posterior draws, by parameter. */
  draws: Record<string, Float64Array>;
  /** Pairs of parameters that the data cannot separate. */
  entangled: { parameters: [string, string]; correlation: number }[];
  /** Posterior mean and standard deviation of the model's vector. */
  predictive: { mean: Float64Array; sd: Float64Array };
  /** R² against the mean curves, along the mean paths. */
  estimateRSquared: { map: number; mean: number };
}

export interface ModesModel extends ClassicalFit {
  name: string;
  /** The classical fit along the mean paths, for each protocol. */
  response: Response[];
  prior: Record<string, Interval>;
  /** Absent with fewer than three specimens. */
  evidence?: Evidence;
  /** With the checks, or with fewer than three specimens. Needs two protocols or more. */
  leftOut?: LeftOut;
  /** With fewer than three specimens. */
  criteria?: Criteria;
}

export interface Check {
  id: "bayesFactor" | "modes" | "priors" | "bootstrap" | "control" | "leftOut";
  title: string;
  outcome: "agrees" | "disagrees" | "skipped";
  /** One sentence with the check's figure. */
  summary: string;
  /** The models that this check puts on the shortlist. */
  favoured: string[];
}

export type PriorKind = "uniform" | "logUniform" | "specimenRange";

export interface NextTest {
  /** The end of a straight stretch path from rest, within the range tested. */
  stretch: Pair;
  /** The leader's stresses there, which give the loading ratio. */
  stress: Pair;
  /** The two models that it separates best, and by how many of the cohort's standard deviations. */
  between: [string, string];
  separation: number;
  /** The shortlisted models' predictions along that path. */
  predictions: { name: string; response: Response }[];
  summary: string;
}

export interface ModesVerdict extends Verdict {
  /** Empty when the checks are off or still running; the status is then undecided. */
  checks: Check[];
  /** Probability [model][M], over the usable M, under each prior. */
  byPrior?: Record<PriorKind, number[][]>;
  /** The share of resamples in which each model came first. */
  bootstrap?: { unit: "specimen" | "subject"; resamples: number; firsts: number[] };
  /** Probability of each model under the other control. */
  otherControl?: { control: Control; modes: number; probability: number[] };
  nextTest?: NextTest;
}

/** The cohort, or one of its groups. Lists by model follow `ModesStudy.definitions`. */
export interface ModesAnalysis extends Scope {
  stressScale: number;
  noiseVariance: number;
  /** By protocol: end stresses under stress control, end stretches under stretch control. */
  targets: Pair[];
  /** The mean stretch path, [protocol][100]. */
  paths: Pair[][];
  /** A row for each member, laid out as docs/method.md says. */
  vectors: Float64Array[];
  population: Population;
  /** The M in force, and the largest M that the number of specimens supports. */
  modes: number;
  usableModes: number;
  models: ModesModel[];
  /** Model names, best first. */
  ranking: string[];
  rankedBy: "probability" | "leftOutError" | "bic";
  verdict: ModesVerdict;
}

export interface ModesStudy {
  settings: Settings;
  /** The part of the cohort that it rests on. Indices of specimens and protocols are into this. */
  block: BiaxialCohort;
  definitions: Model[];
  stressUnit: StressUnit;
  protocols: string[];
  specimens: { id: string; group?: string; subject?: string }[];
  control: Control;
  controlReason: string;
  fibreAxis: Axis;
  curveFits: CurveFit[];
  /** By specimen: the stretches at which its vector has its stresses, laid out as those are. */
  ownPaths: Float64Array[];
  cohort: ModesAnalysis;
  groups: ModesAnalysis[];
  /** [model][specimen], on the measured points. Comes with the checks. */
  specimenFits?: SpecimenFit[][];
  warnings: string[];
}

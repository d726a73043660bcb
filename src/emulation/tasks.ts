import type { Runner } from "../common/runner";
import { principalComponents } from "./curves/components";
import { predictCurve } from "./curves/predict";
import { curveIndices } from "./curves/sobol";
import { firstDesign } from "./design";
import type { Criterion } from "./matching/criteria";
import { diagnose } from "./matching/diagnosis";
import { completionChances, fitFailures } from "./matching/failures";
import { Judge } from "./matching/judge";
import { candidates, logLikelihoods, screenCandidates, walk } from "./matching/moves";
import { nextDesign } from "./matching/nextDesign";
import { roughShare } from "./matching/rough";
import { relativeUncertainty, shareRuledOut } from "./matching/survey";
import { Predictor } from "./process/predictor";
import { distinctRuns } from "./replicates";
import { slices } from "./slices";
import { sobolIndices } from "./sobolIndices";
import { flatten } from "./trainingSet";
import { firstTwins } from "./twins";
import type { Emulator, Prediction } from "./types/emulators";
import type { Point } from "./types/runs";
import { fitJudged, planValidation, predictHeldOut } from "./validation";

export const tasks = {
  design: firstDesign,

  firstTwins,
  distinctRuns,
  fit: fitJudged,
  predict: (emulator: Emulator, points: Point[]): Prediction =>
    new Predictor(emulator).predict(flatten(points)),
  planValidation,
  predictHeldOut,
  slices,
  sobolIndices,

  principalComponents,
  predictCurve,
  curveIndices,

  fitFailures,
  completionChances,
  candidates,
  screenCandidates,
  ratios: (criteria: Criterion[], inputs: number, points: Float64Array): Float64Array =>
    new Judge(criteria, inputs).ratios(points),
  roughShare,
  walk,
  logLikelihoods,
  shareRuledOut,
  relativeUncertainty,
  nextDesign,
  diagnose,
};

export type EmulationRunner = Runner<typeof tasks>;

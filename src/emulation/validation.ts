// The one judgement of an emulator, which every screen and command shows.
import { confoundingFlag, confoundingOf } from "./confounding";
import { type Fold, FOLDS, heldOutOf, splitFolds } from "./folds";
import { fitEmulator } from "./process/choose";
import { inputCount } from "./process/encoding";
import type { TrainingSet } from "./process/fit";
import { Predictor } from "./process/predictor";
import { pool, type Pooled } from "./replicates";
import { poorScoreFlag } from "./scores";
import type { EmulatorSettings } from "./settings";
import type { Emulator, Prediction } from "./types/emulators";
import { voidsOf } from "./voids";

export function predictHeldOut(
  set: TrainingSet,
  settings: EmulatorSettings,
  points: Float64Array,
): Prediction {
  return new Predictor(fitEmulator(set, settings)).predict(points);
}

/**
 * Whether cross-validation could overturn good leave-one-out scores. Those flatter an emulator the more, the fewer
 * runs it has for its hyperparameters.
 */
function isInDoubt({ leaveOneOut, lenientR2, weights, inputWarps, outputWarp }: Emulator): boolean {
  const scarcity = (inputWarps.length + 2) / weights.length;
  // The score of an output that spans decades hangs on its few greatest runs.
  if (Math.abs(outputWarp.bend) > 4 && scarcity > 0.1) return true;
  // Among plenty of runs, cross-validation would forgive the same remote ones.
  const r2 = scarcity < 0.05 ? (lenientR2 ?? leaveOneOut.r2) : leaveOneOut.r2;
  return (1 - r2) * (1.25 + 600 * scarcity ** 2) > 0.5;
}

/** An emulator whose flag also takes in the design and, where it could matter, cross-validation. */
export function fitJudged(set: TrainingSet, settings: EmulatorSettings): Emulator {
  const { ranges, narrowed, tried = narrowed ? undefined : set.design } = set;
  const voids = ranges && tried ? voidsOf(tried, ranges) : [];
  const emulator = { ...fitEmulator(set, settings), ...(voids.length > 0 && { voids }) };
  const constant = emulator.outputWarp.low === emulator.outputWarp.high;
  const confounded =
    ranges &&
    !narrowed &&
    !constant &&
    confoundingFlag(confoundingOf(emulator.design, inputCount(emulator)), ranges);
  if (confounded) return { ...emulator, flag: confounded };
  if (emulator.flag || !isInDoubt(emulator)) return emulator;
  const folds = splitFolds(set, settings.seed);
  if (folds.length < FOLDS) return emulator;
  const predictions = folds.map(({ training, points }) => predictHeldOut(training, settings, points));
  return { ...emulator, flag: poorScoreFlag(heldOutOf(pool(set), folds, predictions), "cross-validated") };
}

/** What cross-validation in parallel starts from. */
export function planValidation(set: TrainingSet, seed: number): { pooled: Pooled; folds: Fold[] } {
  return { pooled: pool(set), folds: splitFolds(set, seed) };
}

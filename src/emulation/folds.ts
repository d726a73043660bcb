import { createRandom, permutation } from "../numerics/random";
import { pickRows } from "../numerics/spaceFilling";
import { range } from "../numerics/vectors";
import type { TrainingSet } from "./process/fit";
import type { Pooled } from "./replicates";
import type { HeldOut } from "./scores";
import { firstTwins, twinsAmong } from "./twins";
import type { Prediction } from "./types/emulators";

export const FOLDS = 5;

export interface Fold {
  training: TrainingSet;
  /** Indices into the whole set. */
  heldOut: number[];
  points: Float64Array;
}

/** The runs of each fold. Those with the same entry in `twins` stay together. */
export function foldMembers(twins: number[], seed: number): number[][] {
  const leaders = [...new Set(twins)];
  const order = permutation(leaders.length, createRandom(seed, "folds"));
  const foldOf = new Map(leaders.map((leader, i) => [leader, order[i] % FOLDS]));
  return range(Math.min(FOLDS, leaders.length)).map((fold) =>
    range(twins.length).filter((run) => foldOf.get(twins[run]) === fold),
  );
}

function withRows(set: TrainingSet, rows: number[]): TrainingSet {
  const { design, values } = set;
  return {
    ...set,
    design: pickRows(design, design.length / values.length, rows),
    values: pickRows(values, 1, rows),
  };
}

/** A new point has no cheap run of its own, so a point that is held out must not have one either. */
function withoutPoints(cheap: TrainingSet, points: Float64Array): TrainingSet | undefined {
  const twins = twinsAmong(cheap.design, points, cheap.design.length / cheap.values.length);
  const kept = range(twins.length).filter((run) => twins[run] < 0);
  return kept.length < 3 ? undefined : withRows(cheap, kept);
}

/** Runs at the same point, or nearly, stay in one fold. */
export function splitFolds(set: TrainingSet, seed: number): Fold[] {
  const { design, values } = set;
  const inputs = design.length / values.length;
  return foldMembers(firstTwins(design, inputs), seed).map((heldOut) => {
    const left = new Set(heldOut);
    const kept = range(values.length).filter((run) => !left.has(run));
    const points = pickRows(design, inputs, heldOut);
    const training = { ...withRows(set, kept), cheap: set.cheap && withoutPoints(set.cheap, points) };
    return { training, heldOut, points };
  });
}

/** The mean of each point's runs against what the other folds predict of it. */
export function heldOutOf({ set, groups }: Pooled, folds: Fold[], predictions: Prediction[]): HeldOut {
  const byRun = new Map(folds.flatMap(({ heldOut }, fold) => heldOut.map((run, i) => [run, { fold, i }])));
  const actual = Array.from(set.values);
  const predicted = groups.map((runs) => {
    const { fold, i } = byRun.get(runs[0])!;
    const { mean, sd, sdOfMean } = predictions[fold];
    return { mean: mean[i], sd: Math.sqrt(sdOfMean[i] ** 2 + (sd[i] ** 2 - sdOfMean[i] ** 2) / runs.length) };
  });
  const [mean, sd] = [predicted.map((each) => each.mean), predicted.map((each) => each.sd)];
  const residuals = actual.map((value, i) => (sd[i] > 0 ? (value - mean[i]) / sd[i] : 0));
  return { actual, mean, sd, residuals };
}

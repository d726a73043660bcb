import { Cache } from "../../common/cache";
import { argMax, sum } from "../../numerics/vectors";
import { splitFolds } from "../folds";
import { pool } from "../replicates";
import type { EmulatorSettings, Kernel } from "../settings";
import type { Emulator } from "../types/emulators";
import { columnWidths } from "./encoding";
import { fitProcess, type Recipe, type TrainingSet } from "./fit";
import { fitGuided } from "./guide";
import { findJump } from "./jump";
import { fitWithNoise } from "./noise";
import { Predictor } from "./predictor";
import { affordableDegree } from "./trend";

/** The first leads the search. */
const CANDIDATES: Kernel[] = ["matern52", "squared-exponential", "matern32"];

function heldOutError(set: TrainingSet, recipe: Recipe): number {
  const errors = splitFolds(set, recipe.seed).flatMap(({ training, heldOut, points }) => {
    const predictor = new Predictor(fitProcess(training, recipe).emulator);
    const means = predictor.latentMeans(points);
    return heldOut.map((run, i) => (predictor.unwarp(means[i]) - set.values[run]) ** 2);
  });
  return sum(errors);
}

/** The paper's two methods pick kernel and degree by five-fold R². */
function recipeFor(set: TrainingSet, { method, kernel, degree, seed }: EmulatorSettings): Recipe {
  const kernels = kernel ? [kernel] : CANDIDATES;
  if (method === "default") return { method, kernels, degree: 0, seed };
  const count = set.values.length;
  const columns = set.ranges ? columnWidths(set.ranges).length : set.design.length / count;
  const wanted = degree === undefined ? [1, 2, 3] : [degree];
  const degrees = new Set(wanted.map((each) => affordableDegree(columns, count, each)));
  const recipes = [...degrees].flatMap((each) =>
    kernels.map((one) => ({ method, kernels: [one], degree: each, seed })),
  );
  return recipes[recipes.length === 1 ? 0 : argMax(recipes.map((recipe) => -heldOutError(set, recipe)))];
}

/** Every fold of a validation asks for the cheap simulator's emulator again. */
const cheapEmulators = new Cache(64);

export function fitEmulator(set: TrainingSet, settings: EmulatorSettings): Emulator {
  const pooled = pool(set);
  const [recipe, { cheap }] = [recipeFor(pooled.set, settings), set];
  const smooth = cheap
    ? fitGuided(
        pooled,
        recipe,
        cheapEmulators.get([cheap, settings], () => fitEmulator(cheap, settings)),
      )
    : fitWithNoise(pooled, recipe);
  const jump = findJump(smooth, pooled.set.values);
  const emulator = jump ? { ...smooth, jump } : smooth;
  const { groups } = pooled;
  return groups.length < set.values.length
    ? { ...emulator, firstRuns: groups.map(([first]) => first) }
    : emulator;
}

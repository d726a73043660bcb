// A cheap simulator guides the emulator of a costly one: costly = offset + scale × cheap + a process for the rest
// (Kennedy and O'Hagan, 2000, in the recursive form of Le Gratiet and Garnier, 2014). The cheap simulator's own
// emulator is one more term of the trend, so the doubt about offset and scale counts like that about any trend.
import { argMax, dot, maximum, mean, minimum, sum } from "../../numerics/vectors";
import type { Pooled } from "../replicates";
import { fewestRuns, flagFor, scoresOf } from "../scores";
import { twinsAmong } from "../twins";
import type { Emulator, Guide } from "../types/emulators";
import { trendVariance } from "./covariance";
import { inputCount } from "./encoding";
import { condition, modelOf, type Recipe } from "./fit";
import { fitWithNoise } from "./noise";
import { guideAt, Predictor } from "./predictor";
import { logSlope, unwarper, warper } from "./warp";

/** What a guide must add to the log density of the runs that are left out. Chance gives a useless one less. */
const LEAST_GAIN = 4;
/** And how many standard errors its scale must be from zero, since another search alone can move that density. */
const LEAST_SCALE = 3;

function hasClearScale(emulator: Emulator): boolean {
  const { guide, joint, variance } = emulator;
  const centre = joint ? 0 : mean(guide!.atRuns);
  const term = Float64Array.from(guide!.atRuns, (value) => value - centre);
  const precision = dot(term, condition(emulator, term).weights);
  const doubt = variance * (1 / precision - trendVariance(emulator));
  return new Predictor(emulator).scale ** 2 > LEAST_SCALE ** 2 * doubt;
}

/** For each run, latent: its own value less what the others predict of it, and the sd of that prediction. */
function leftOutErrors(emulator: Emulator): { errors: number[]; sds: number[] } {
  const { weights, variance } = emulator;
  const { precisions } = condition(emulator, new Float64Array(weights.length));
  return {
    errors: weights.map((weight, i) => weight / precisions[i]),
    sds: precisions.map((precision) => Math.sqrt(variance / precision)),
  };
}

/**
 * The same with the cheap emulator's error. A new point has no cheap run of its own, so one at a costly run's point is
 * left out with it.
 */
function guidedErrors(emulator: Emulator, cheap: Emulator): { errors: number[]; sds: number[] } {
  const { design, guide } = emulator;
  const [own, ofCheap] = [leftOutErrors(emulator), leftOutErrors(cheap)];
  const predictor = new Predictor(cheap, true);
  const [means, doubts] = [predictor.latentMeans(design), predictor.latentSds(design)];
  const twins = twinsAmong(design, cheap.design, inputCount(cheap));
  const twinsMeans = twins.map((twin, i) => {
    if (twin < 0) return means[i];
    doubts[i] = ofCheap.sds[twin];
    const smoothed = cheap.weights[twin] * cheap.nugget * (cheap.nuggetShares?.[twin] ?? 1);
    return means[i] + smoothed - ofCheap.errors[twin];
  });
  const { scale } = new Predictor(emulator);
  const { value, sd } = guideAt(guide!, predictor);
  return {
    errors: own.errors.map((error, i) => error + scale * (guide!.atRuns[i] - value(twinsMeans[i]))),
    sds: own.sds.map((each, i) => Math.hypot(each, scale * sd(twinsMeans[i], doubts[i]))),
  };
}

/** An emulator with its leave-one-out scores, and their log density, in which warps of any bend can be compared. */
function scored(emulator: Emulator, values: Float64Array, cheap: Emulator): [Emulator, logDensity: number] {
  const { outputWarp, guide } = emulator;
  const { errors, sds } = guide ? guidedErrors(emulator, cheap) : leftOutErrors(emulator);
  const latent = Array.from(values, warper(outputWarp));
  const residuals = errors.map((error, i) => (sds[i] > 0 ? error / sds[i] : 0));
  const logDensity = sum(
    residuals.map((z, i) => logSlope(outputWarp.bend, latent[i]) - Math.log(sds[i] || 1e-300) - (z * z) / 2),
  );
  if (!guide) return [emulator, logDensity];
  const predicted = latent.map((value, i) => value - errors[i]).map(unwarper(outputWarp));
  const heldOut = { actual: Array.from(values), mean: predicted, sd: sds, residuals };
  const flag = flagFor(heldOut, inputCount(emulator));
  return [{ ...emulator, leaveOneOut: scoresOf(heldOut), flag }, logDensity];
}

/** The best of an emulator that ignores the cheap one, and those that it guides. */
export function fitGuided(pooled: Pooled, recipe: Recipe, cheap: Emulator): Emulator {
  const { design, values } = pooled.set;
  const alone = fitWithNoise(pooled, recipe);
  const predictor = new Predictor(cheap, true);
  const means = Array.from(predictor.latentMeans(design));
  const varies = maximum(means) - minimum(means) > 1e-6 && alone.outputWarp.high > alone.outputWarp.low;
  // With fewer runs, anything can be scaled to pass through them.
  if (!varies || values.length < fewestRuns(1)) return alone;

  // Either the values themselves are in proportion, or their warps are, as with a factor between two logarithms.
  const guided = (recipe.method === "default" ? [false, true] : [false]).map((warped) => {
    const atRuns = means.map(guideAt({ warped }, predictor).value);
    const guide: Guide = {
      model: modelOf(cheap),
      design: Array.from(cheap.design),
      warped,
      atRuns,
      alone: alone.leaveOneOut,
    };
    return fitWithNoise(pooled, { ...recipe, guide, outputBend: warped ? undefined : 0 });
  });
  const candidates = [alone, ...guided.filter(hasClearScale)].map((emulator) =>
    scored(emulator, values, cheap),
  );
  const merits = candidates.map(([{ guide, flag }, logDensity]) =>
    !guide ? logDensity : flag && !alone.flag ? -Infinity : logDensity - LEAST_GAIN,
  );
  return candidates[argMax(merits)][0];
}

// The noise of a stochastic simulator. Replicates measure it, and so do leave-one-out errors where it is most of them.
// If it varies, a second process fits its logarithm, in turns with the first (Kersting and others, 2007).
import { argMax, columnsOf, dot, linspace, quantiles, sum } from "../../numerics/vectors";
import type { Pooled } from "../replicates";
import { trimmedR2 } from "../scores";
import type { Emulator, Noise } from "../types/emulators";
import { locate } from "./factor";
import { type Fit, fitProcess, modelOf, type Recipe, type TrainingSet } from "./fit";
import { Predictor } from "./predictor";
import { evenBend, logSlope, straightWarp, unwarper, warper } from "./warp";

/** Turns of fitting the noise and then the mean. */
const TURNS = 3;
/** Without replicates, the pattern of the noise is sought from so many runs, if the nugget is this share of their errors. */
const [FEWEST_RUNS, NOISY_SHARE] = [30, 0.6];
/** Or if, with so many runs for each input, R² is still below this. */
const [PLENTY, ROUGH_R2] = [20, 0.9];
/** What the pattern must then add to the log density of the runs that are left out. */
const LEAST_GAIN = 5;
/** The chance that even noise is taken to vary. */
const FALSE_ALARMS = 0.01;
/** Degrees of freedom that stand for a variance which is known. */
const KNOWN = 1e4;

/** At each point, an estimate of one run's latent variance and its degrees of freedom. */
interface Evidence {
  variances: number[];
  freedoms: number[];
}

const pooledVariance = ({ variances, freedoms }: Evidence): number =>
  dot(variances, freedoms) / sum(freedoms);

/** The replicates' own scatter, on the scale of a warp. */
function scatterOf({ set, counts, scatters }: Pooled, bend: number): Evidence {
  const warp = { ...straightWarp(set.values), bend };
  const [apply, span] = [warper(warp), warp.high - warp.low || 1];
  return {
    variances: scatters.map(
      (each, i) => (each * Math.exp(2 * logSlope(bend, apply(set.values[i])))) / span ** 2,
    ),
    freedoms: counts.map((count) => count - 1),
  };
}

/** The bend of the output that makes the replicates' scatter most even, if it plainly does. */
function steadyingBend(pooled: Pooled): number {
  const { values } = pooled.set;
  const even = evenBend(values);
  const bends = [0, ...linspace(Math.min(even, 0) - 2, Math.max(even, 0) + 2, 41)];
  const logLikelihoods = bends.map((bend) => {
    const scatter = scatterOf(pooled, bend);
    const latent = values.map(warper({ ...straightWarp(values), bend }));
    const logSlopes = latent.map((value) => logSlope(bend, value));
    const gain =
      dot(scatter.freedoms, logSlopes) - (sum(scatter.freedoms) * Math.log(pooledVariance(scatter))) / 2;
    return bend === 0 ? gain : gain - 4;
  });
  return bends[argMax(logLikelihoods)];
}

/** The nugget's share of each run's leave-one-out variance. */
function noiseShares({ emulator: { variance, nugget, nuggetShares }, leftOut }: Fit): number[] {
  return leftOut.sds.map((sd, i) => (variance * nugget * (nuggetShares?.[i] ?? 1)) / sd ** 2);
}

/** Scatter where there are replicates, and elsewhere the noise's part of the leave-one-out error, or all of it. */
function evidenceOf(pooled: Pooled, fit: Fit, whole = false): Evidence {
  const { outputWarp } = fit.emulator;
  const { variances, freedoms } = scatterOf(pooled, outputWarp.bend);
  const [latent, shares] = [pooled.set.values.map(warper(outputWarp)), noiseShares(fit)];
  return {
    variances: variances.map((each, i) =>
      freedoms[i] > 0 ? each : (whole ? 1 : shares[i]) * (latent[i] - fit.leftOut.means[i]) ** 2,
    ),
    freedoms: freedoms.map((freedom) => freedom || 1),
  };
}

/** Whether the size of the noise follows a line or a parabola in some input, or in the output (Glejser's test). */
function varies({ variances, freedoms }: Evidence, { emulator, leftOut }: Fit): boolean {
  const total = sum(freedoms);
  const centred = (values: number[]): number[] => {
    const centre = dot(values, freedoms) / total;
    return values.map((value) => value - centre);
  };
  const inner = (a: number[], b: number[]): number => sum(a.map((value, i) => freedoms[i] * value * b[i]));
  const sizes = centred(variances.map(Math.sqrt));
  const { scaled } = locate(emulator, emulator.design);
  const columns = [...columnsOf(scaled, emulator.inputWarps.length), leftOut.means];
  const features = columns.flatMap((column) => {
    const line = centred(Array.from(column));
    return [line, centred(line.map((value) => value * value))];
  });
  const explained = features.map(
    (each) => inner(each, sizes) ** 2 / (inner(each, each) * inner(sizes, sizes)),
  );
  // The chance of so high a correlation is below (1 − r²) to the power of half the degrees of freedom.
  return explained.some((r2) => (1 - r2) ** ((sizes.length - 2) / 2) < (3 * FALSE_ALARMS) / features.length);
}

/** A process for the logarithm of the variance: from the estimates' own logarithms, or by a step of Fisher scoring. */
function fitPattern(set: TrainingSet, evidence: Evidence, seed: number, before?: number[]): Emulator {
  const { variances, freedoms } = evidence;
  const least = 1e-5 * pooledVariance(evidence);
  const values = Float64Array.from(variances, (each, i) =>
    before
      ? Math.log(before[i]) + Math.min(each / before[i], 12) - 1
      : Math.log(Math.max(each, least)) + 1 / freedoms[i] + 0.27 / freedoms[i] ** 2,
  );
  const { low, high } = straightWarp(values);
  const errors = freedoms.map(
    (freedom) => (2 / freedom + (before ? 0 : 3 / freedom ** 2)) / (high - low) ** 2,
  );
  const noise = { variances: errors, freedom: KNOWN };
  return fitProcess(
    { ...set, values },
    { method: "default", kernels: ["matern52"], degree: 0, seed, outputBend: 0, noise },
  ).emulator;
}

/** Few estimates may all have come out small, so a new run is given a little more. */
function withNoise({ emulator, leftOut }: Fit, noise: Noise, freedom: number): Fit {
  return {
    emulator: { ...emulator, noise: { ...noise, variance: noise.variance * (1 + 8 / freedom) } },
    leftOut,
  };
}

function logScore({ values }: TrainingSet, { emulator, leftOut: { means, sds } }: Fit): number {
  const latent = values.map(warper(emulator.outputWarp));
  return -sum(sds.map((sd, i) => ((latent[i] - means[i]) / sd) ** 2 / 2 + Math.log(sd)));
}

function fitVarying(pooled: Pooled, recipe: Recipe, first: Fit): Fit {
  const { set, counts } = pooled;
  const scatterFreedom = sum(counts) - counts.length;
  let [fit, evidence] = [first, evidenceOf(pooled, first, true)];
  let [pattern, variance, variances] = [first.emulator, 0, undefined as number[] | undefined];
  for (let turn = 0; turn < TURNS; turn++) {
    pattern = fitPattern(set, evidence, recipe.seed, variances);
    const predictor = new Predictor(pattern);
    const factors = Array.from(predictor.latentMeans(set.design), (latent) =>
      Math.exp(predictor.unwarp(latent)),
    );
    const level = pooledVariance({
      ...evidence,
      variances: evidence.variances.map((each, i) => each / factors[i]),
    });
    [variance, variances] = [level, factors.map((factor) => level * factor)];
    const noise = { variances: variances.map((each, i) => each / counts[i]), freedom: scatterFreedom };
    fit = fitProcess(set, { ...recipe, noise });
    evidence = evidenceOf(pooled, fit);
  }
  return withNoise(
    fit,
    { variance, replicated: scatterFreedom > 0, pattern: modelOf(pattern) },
    sum(evidence.freedoms),
  );
}

function fitReplicated(pooled: Pooled, given: Recipe): Fit {
  const outputBend = given.method === "default" ? steadyingBend(pooled) : 0;
  const [recipe, scatter] = [{ ...given, outputBend }, scatterOf(pooled, outputBend)];
  const noise = {
    variances: pooled.counts.map((count) => pooledVariance(scatter) / count),
    freedom: sum(scatter.freedoms),
  };
  const fit = fitProcess(pooled.set, { ...recipe, noise });
  const evidence = evidenceOf(pooled, fit);
  if (varies(evidence, fit)) return fitVarying(pooled, recipe, fit);
  return withNoise(fit, { variance: pooledVariance(evidence), replicated: true }, sum(evidence.freedoms));
}

/** Uneven noise can pass for a very rough function, which plenty of runs still predict poorly. A few wild runs are not that. */
function isRough({ values }: TrainingSet, { emulator, leftOut }: Fit): boolean {
  if (values.length < PLENTY * emulator.inputWarps.length) return false;
  const unwarp = unwarper(emulator.outputWarp);
  const heldOut = { actual: Array.from(values), mean: leftOut.means.map(unwarp) };
  return Math.max(emulator.leaveOneOut.r2, trimmedR2(heldOut)) < ROUGH_R2;
}

/** An emulator of the mean, which knows the noise of a run as far as the runs show it. */
export function fitWithNoise(pooled: Pooled, recipe: Recipe): Emulator {
  const { set, counts } = pooled;
  if (counts.some((count) => count > 1)) return fitReplicated(pooled, recipe).emulator;
  const fit = fitProcess(set, recipe);
  if (recipe.method !== "default" || counts.length < FEWEST_RUNS) return fit.emulator;
  const { outputWarp } = fit.emulator;
  const isNoisy = quantiles(noiseShares(fit), [0.5])[0] > NOISY_SHARE;
  if (!(isNoisy || isRough(set, fit)) || !varies(evidenceOf(pooled, fit, true), fit)) return fit.emulator;
  // A slight bend was only an attempt to even the noise out.
  const fixed = { ...recipe, outputBend: Math.abs(outputWarp.bend) > 2 ? outputWarp.bend : 0 };
  const even = fitProcess(set, fixed);
  const varying = fitVarying(pooled, fixed, even);
  const gain = logScore(set, varying) - logScore(set, even);
  return gain > LEAST_GAIN ? varying.emulator : fit.emulator;
}

import { withScratch } from "../../numerics/matrix";
import { createRandom } from "../../numerics/random";
import { columnsOf, dot, mean, quantiles, range } from "../../numerics/vectors";
import { isConstant } from "../roundOff";
import { flagFor, lenientR2, scoresOf, Z_95 } from "../scores";
import type { Kernel, Method } from "../settings";
import type { Emulator, Guide, Model } from "../types/emulators";
import type { Range } from "../types/runs";
import { columnWidths, encode, encodingsOf } from "./encoding";
import { factorise, type Geometry, locate, stripsOf } from "./factor";
import { fitHyperparameters } from "./hyperparameters";
import type { Problem } from "./likelihood";
import { fitTrend, trendTerms, withGuideTerm } from "./trend";
import { straightWarp, unwarper, warper, warpRows } from "./warp";

/** One output's completed runs. */
export interface TrainingSet {
  name: string;
  /** One run a row. */
  design: Float64Array;
  values: Float64Array;
  /** They give the inputs' scales, and a width to one that the runs never vary, so that doubt grows along it. */
  ranges?: Range[];
  /** Whether the runs come only from a region that earlier waves left, which may itself tie inputs together. */
  narrowed?: boolean;
  /** The same output of a cheaper simulator. */
  cheap?: TrainingSet;
  /** The inputs of every run that was made, where the set holds only some. */
  tried?: Float64Array;
}

export interface Recipe {
  method: Method;
  /** The likelihood chooses among them. */
  kernels: readonly Kernel[];
  degree: number;
  seed: number;
  /** Keeps the default method from choosing the output's warp. */
  outputBend?: number;
  guide?: Guide;
  /** The variance of each value on the warped output, and the degrees of freedom with which its level is known. */
  noise?: { variances: number[]; freedom: number };
}

export interface Fit {
  emulator: Emulator;
  /** Latent means and sds of each run, predicted from the others. */
  leftOut: { means: number[]; sds: number[] };
}

interface Conditioned {
  nugget: number;
  weights: number[];
  /** The diagonal of the inverse covariance. */
  precisions: number[];
}

export function condition(geometry: Geometry, residuals: Float64Array): Conditioned {
  const conditioned = withScratch(() => {
    const factor = factorise(geometry);
    if (!factor) return undefined;
    const { order, cholesky } = factor;
    const solution = cholesky.solve(order.map((run) => residuals[run]));
    const [weights, precisions] = [range(order.length), range(order.length)];
    order.forEach((run, i) => {
      const row = cholesky.inverseFactor.row(i, i).values;
      [weights[run], precisions[run]] = [solution[i], dot(row, row)];
    });
    stripsOf(geometry, factor);
    return { nugget: geometry.nugget, weights, precisions };
  });
  return conditioned ?? condition({ ...geometry, nugget: 10 * geometry.nugget }, residuals);
}

/**
 * The variance that makes leave-one-out intervals cover. Those errors are too kind when few runs have set many
 * hyperparameters; the allowance for that was fitted to the coverage of the simulators in bench/emulation.
 */
function calibratedVariance(errors: number[], inputs: number, least: number): number {
  const sizes = errors.map(Math.abs);
  const needed = Math.max(
    least,
    mean(sizes.map((size) => size * size)),
    (quantiles(sizes, [0.95])[0] / Z_95) ** 2,
  );
  const scarcity = (inputs + 2) / errors.length;
  return needed * (1 + 1.2 * scarcity + 9 * scarcity ** 2) ** 2;
}

export function modelOf(emulator: Emulator): Model {
  const { design: _design, firstRuns: _firstRuns, lenientR2: _lenientR2, ...model } = emulator;
  return model;
}

/** The variances as multiples of their mean. A floor keeps the covariance definite. */
function sharesOf(noise: Recipe["noise"]): Pick<Problem, "nuggetShares" | "scatter"> {
  if (!noise) return {};
  const variance = mean(noise.variances);
  return {
    nuggetShares: noise.variances.map((each) => Math.max(each / variance, 1e-6)),
    scatter: { variance, freedom: noise.freedom },
  };
}

export function fitProcess({ name, design, values, ranges }: TrainingSet, recipe: Recipe): Fit {
  const { method, kernels, degree, seed, guide } = recipe;
  const count = values.length;
  const encodings = ranges && encodingsOf(ranges);
  const [encoded, widths] = [encode(design, encodings), ranges && columnWidths(ranges)];
  const inputs = encoded.length / count;
  const spans = columnsOf(encoded, inputs).map((column, d) => {
    const [span, width] = [straightWarp(column), widths?.[d] ?? 0];
    if (!isConstant(column)) return span;
    return { ...span, high: isConstant([span.low, span.low + width]) ? span.low : span.low + width };
  });
  const { nuggetShares, scatter } = sharesOf(recipe.noise);
  const span = straightWarp(values);
  const [units, unitValues] = [warpRows(encoded, spans), values.map(warper(span))];
  const [warped, joint] = [method === "default", method !== "published"];
  const terms = withGuideTerm(trendTerms(units, inputs, degree), guide?.atRuns);
  const observed = warped ? unitValues : fitTrend(terms, unitValues).residuals;
  const problem = {
    columns: columnsOf(units, inputs),
    values: observed,
    terms,
    degree,
    joint,
    guide,
    warped,
    outputBend: recipe.outputBend,
    nuggetShares,
    scatter,
  };
  const { bends, outputBend, ...found } = fitHyperparameters(problem, kernels, createRandom(seed, "fit"));

  const inputWarps = spans.map((each, d) => ({ ...each, bend: bends[d] }));
  const outputWarp = { ...span, bend: outputBend };
  const geometry = {
    ...found,
    degree,
    joint,
    encodings,
    inputWarps,
    nuggetShares,
    design,
    ...(guide && { guide }),
  };
  const latent = Array.from(values, warper(outputWarp));
  const { coefficients, residuals } = fitTrend(locate(geometry, design, guide?.atRuns).terms, latent);
  const { nugget, weights, precisions } = condition(geometry, residuals);
  const errors = weights.map((weight, i) => weight / Math.sqrt(precisions[i]));
  const freedom = count - (joint ? coefficients.length : 0);
  // Replicates measure the noise, and with it the variance, however well the runs happen to predict each other.
  const least = scatter?.freedom ? scatter.variance / nugget : 0;
  // Levels have a column each, though one of them follows from the others.
  const varying = inputs - (encodings?.filter((each) => typeof each === "number").length ?? 0);
  const variance = warped
    ? calibratedVariance(errors, varying + (guide ? 1 : 0), least)
    : Math.max(dot(residuals, weights) / freedom, least);

  const means = latent.map((value, i) => value - weights[i] / precisions[i]);
  const sds = precisions.map((precision) => Math.sqrt(variance / precision));
  const heldOut = {
    actual: Array.from(values),
    mean: means.map(unwarper(outputWarp)),
    sd: sds,
    residuals: errors.map((error) => (variance > 0 ? error / Math.sqrt(variance) : 0)),
  };
  const [leaveOneOut, flag] = [scoresOf(heldOut), flagFor(heldOut, varying)];
  const emulator = {
    name,
    ...geometry,
    nugget,
    outputWarp,
    variance,
    coefficients,
    weights,
    leaveOneOut,
    lenientR2: lenientR2(heldOut),
    flag,
  };
  return { emulator, leftOut: { means, sds } };
}

import { minimise } from "../../numerics/lbfgs";
import { mean, sum } from "../../numerics/vectors";
import { fitProcess, type TrainingSet } from "../process/fit";
import { Predictor } from "../process/predictor";
import { flatten } from "../trainingSet";
import type { Emulator } from "../types/emulators";
import type { Point, Run } from "../types/runs";
import type { FailureModel } from "../types/waves";
import { emulatorOf } from "./criteria";

/** The gain in log likelihood over a constant failure rate that shows a pattern rather than chance. */
const LEAST_GAIN = 6;

const logistic = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));
const softplus = (x: number): number => Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)));

export function completionChances(failures: FailureModel, runs: Run[], points: Point[]): number[] {
  const { mean: labels, sd } = new Predictor(emulatorOf(failures, runs)).predict(flatten(points));
  return labels.map((label, i) => logistic(failures.intercept + (failures.slope * label) / sd[i]));
}

/**
 * Regresses on labels of 1 (completed) and −1 (failed), and turns leave-one-out predictions into chances by
 * Platt's scaling. Undefined where failures follow no pattern.
 */
export function fitFailures(
  set: TrainingSet,
  seed: number,
): { emulator: Emulator; intercept: number; slope: number } | undefined {
  const { emulator, leftOut } = fitProcess(set, {
    method: "default",
    kernels: ["matern32"],
    degree: 0,
    seed,
    outputBend: 0,
  });
  const scores = leftOut.means.map((latent, i) => (latent - 0.5) / leftOut.sds[i]);
  const completed = Array.from(set.values, (label) => Number(label > 0));
  const misfit = ([intercept, slope]: number[]): { value: number; gradient: number[] } => {
    const logOdds = scores.map((score) => intercept + slope * score);
    const excess = logOdds.map((each, i) => logistic(each) - completed[i]);
    return {
      value: sum(logOdds.map((each, i) => softplus(each) - completed[i] * each)),
      gradient: [sum(excess), sum(excess.map((each, i) => each * scores[i]))],
    };
  };
  const rate = mean(completed);
  const constant = [Math.log(rate / (1 - rate)), 0];
  const { x, value } = minimise(
    misfit,
    constant,
    { lower: [-20, 0], upper: [20, 4] },
    { tolerance: 1e-4, maxEvaluations: 100 },
  );
  if (!(misfit(constant).value - value >= LEAST_GAIN)) return undefined;
  return { emulator: { ...emulator, flag: undefined }, intercept: x[0], slope: x[1] };
}

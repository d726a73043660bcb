import { formatNumber, formatPercent } from "../common/format";
import { maximum, mean, minimum, quantiles, range, sum } from "../numerics/vectors";
import type { Scores } from "./types/emulators";

export const Z_95 = 1.96;

const LEAST_R2 = 0.5;
const LEAST_COVERAGE = 0.8;
/** A few remote runs, which the emulator admits that it cannot predict, are not held against it. */
const FORGIVEN = 0.02;

/** Runs, each predicted without its own value. */
export interface HeldOut {
  actual: number[];
  mean: number[];
  sd: number[];
  /** Standardised. */
  residuals: number[];
}

type Predicted = Pick<HeldOut, "actual" | "mean">;

function explained({ actual, mean: predicted }: Predicted, runs: number[]): number {
  const values = runs.map((run) => actual[run]);
  if (minimum(values) === maximum(values)) return 1;
  const centre = mean(values);
  return (
    1 -
    sum(runs.map((run) => (actual[run] - predicted[run]) ** 2)) /
      sum(values.map((value) => (value - centre) ** 2))
  );
}

export function scoresOf(heldOut: HeldOut): Scores {
  const coverage = mean(heldOut.residuals.map((z) => Number(Math.abs(z) <= Z_95)));
  return { r2: explained(heldOut, range(heldOut.actual.length)), coverage };
}

/** R² without the few runs that are predicted worst. */
export function trimmedR2(heldOut: Predicted): number {
  const misses = heldOut.actual.map((value, run) => Math.abs(value - heldOut.mean[run]));
  const order = range(misses.length).sort((a, b) => misses[b] - misses[a]);
  return explained(heldOut, order.slice(Math.floor(FORGIVEN * order.length)));
}

/** R² as a flag judges it: that of all runs or, if it is better, of all but the remote. */
export function lenientR2(heldOut: HeldOut): number {
  const { actual, sd } = heldOut;
  const [typical, widest] = quantiles(sd, [0.5, 1 - FORGIVEN]);
  const familiar = range(sd.length).filter((run) => sd[run] <= Math.max(widest, 5 * typical));
  const constant = new Set(familiar.map((run) => actual[run])).size === 1;
  return Math.max(explained(heldOut, range(sd.length)), constant ? -Infinity : explained(heldOut, familiar));
}

/** With fewer runs, a fit can pass through them all by chance and its own diagnostics cannot tell. */
export function fewestRuns(inputs: number): number {
  return 2 * inputs + 3;
}

/** Why the emulator must not rule points out, if there is a reason. */
export function flagFor(heldOut: HeldOut, inputs: number): string | undefined {
  const { actual } = heldOut;
  if (minimum(actual) === maximum(actual))
    return `The output is constant: it is ${formatNumber(actual[0])} in every run, so the runs say nothing of where it changes.`;
  if (actual.length < fewestRuns(inputs))
    return `It has ${actual.length} distinct completed runs, and needs at least ${fewestRuns(inputs)}.`;
  return poorScoreFlag(heldOut, "leave-one-out");
}

export function poorScoreFlag(
  heldOut: HeldOut,
  scoring: "leave-one-out" | "cross-validated",
): string | undefined {
  const { r2, coverage } = scoresOf(heldOut);
  if (lenientR2(heldOut) < LEAST_R2)
    return `It predicts runs that were left out poorly (${scoring} R² = ${r2.toFixed(2)}).`;
  if (coverage < LEAST_COVERAGE)
    return `It is overconfident: its 95 % intervals hold ${formatPercent(coverage)} of the runs that were left out.`;
  return undefined;
}

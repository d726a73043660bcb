import { formatNumber } from "../common/format";
import { normalCdf } from "../numerics/normal";
import type { Interval } from "./types/emulators";
import type { Target } from "./types/runs";

/** The values that meet a target exactly: one for a mean, and without end on the open side of a bound. */
export function targetEnds({ mean, low = -Infinity, high = Infinity }: Target): Interval {
  return mean === undefined ? [low, high] : [mean, mean];
}

/** How far a value lies above (positive) or below (negative) those. */
export function gapFrom([low, high]: Interval, value: number): number {
  return value < low ? value - low : value <= high ? 0 : value - high;
}

/** The measurement's and the discrepancy's standard deviations together. */
export function targetSpread({ sd, discrepancy }: Target): number {
  return Math.hypot(sd, discrepancy);
}

/** Up to a constant: the normal density at a mean, or the chance of lying within bounds. */
export function logLikelihood([low, high]: Interval, mean: number, sd: number): number {
  if (low === high) return -(((low - mean) / sd) ** 2) / 2 - Math.log(sd);
  // Mirrored into the lower tail, where the normal distribution function keeps its digits.
  const [far, near] = (mean < low ? [mean - high, mean - low] : [low - mean, high - mean]).map(
    (gap) => gap / sd,
  );
  return near < -30
    ? -(near * near) / 2 - Math.log(-near * Math.sqrt(2 * Math.PI))
    : Math.log(normalCdf(near) - normalCdf(far));
}

/** "9.5", "2 to 3", "at least 2" or "at most 3". */
export function formatTarget(target: Target): string {
  const [low, high] = targetEnds(target);
  if (low === high) return formatNumber(low, 4);
  if (high === Infinity) return `at least ${formatNumber(low, 4)}`;
  if (low === -Infinity) return `at most ${formatNumber(high, 4)}`;
  return `${formatNumber(low, 4)} to ${formatNumber(high, 4)}`;
}

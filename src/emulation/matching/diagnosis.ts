import { formatList, formatNumber } from "../../common/format";
import { groupBy } from "../../common/groupBy";
import { argMax, maximum, minimum } from "../../numerics/vectors";
import { Predictor } from "../process/predictor";
import { gapFrom } from "../targets";
import type { Point, Target } from "../types/runs";
import type { Diagnosis } from "../types/waves";
import type { Test } from "./criteria";
import { shareRuledOut } from "./survey";

/** Up, to three digits, so that the figure as printed is enough. */
function roundUp(value: number): number {
  const unit = 10 ** (Math.floor(Math.log10(value)) - 2);
  return Number((Math.ceil((1.02 * value) / unit) * unit).toPrecision(3));
}

/** Whether any of the points tried meets a test, or would between them. */
function isReachable(test: Test, cutoff: number, tried: Float64Array): boolean {
  const predictor = new Predictor(test.emulator);
  const means = predictor.latentMeans(tried).map(predictor.unwarp);
  return (
    (minimum(means) <= test.ends[1] && test.ends[0] <= maximum(means)) ||
    shareRuledOut(test, cutoff, tried) < 1
  );
}

/** `trusted` holds the outputs that may rule points out. */
export function diagnose(
  closest: Point,
  trusted: { test: Test; target: Target }[],
  tried: Float64Array,
  cutoff: number,
  rank: number,
): Diagnosis {
  const parts = trusted.map(({ test, target }) => {
    const [predictor, point] = [new Predictor(test.emulator, test.ofMean), Float64Array.from(closest)];
    const [[latent], [latentSd]] = [predictor.latentMeans(point), predictor.latentSds(point)];
    const mean = predictor.unwarp(latent);
    const excess = gapFrom(test.ends, mean);
    const gap = Math.abs(excess);
    const variance = predictor.sd(latent, latentSd, excess) ** 2 + target.sd ** 2;
    const implausibility = gap / Math.sqrt(variance + target.discrepancy ** 2);
    const conflicts = implausibility > cutoff;
    const discrepancy = conflicts ? roundUp(Math.sqrt((gap / cutoff) ** 2 - variance)) : target.discrepancy;
    return {
      name: target.curve ?? target.output,
      mean: target.curve === undefined ? mean : undefined,
      implausibility,
      conflicts,
      reachable: !conflicts || isReachable(test, cutoff, tried),
      discrepancy,
    };
  });
  // A curve is as bad as the worst of its weighted sums.
  const outputs = groupBy(parts, ({ name }) => name).map((own) => ({
    ...own[argMax(own.map(({ implausibility }) => implausibility))],
    reachable: own.every(({ reachable }) => reachable),
    discrepancy: maximum(own.map(({ discrepancy }) => discrepancy)),
  }));
  const worst = outputs.map(({ implausibility }) => implausibility).sort((a, b) => b - a)[rank - 1] ?? 0;
  if (worst <= cutoff) {
    const message =
      "Nothing survives: the targets are met only where runs fail. Fix those runs, or keep the places where they fail.";
    return { closest, cutoff, outputs, message };
  }

  const conflicting = outputs.filter(({ conflicts }) => conflicts);
  const names = (list: typeof outputs): string => formatList(list.map(({ name }) => name));
  const beyond = conflicting.filter(({ reachable }) => !reachable);
  const cause =
    beyond.length > 0 || conflicting.length === 1
      ? `no point was found that meets ${names(beyond.length > 0 ? beyond : conflicting)}`
      : `${names(conflicting)} can each be met, but not together`;
  const discrepancies = formatList(
    conflicting.map(({ name, discrepancy }) => `${formatNumber(discrepancy)} for ${name}`),
  );
  const message =
    `Nothing survives a cutoff of ${formatNumber(cutoff)}: ${cause}. A cutoff of ${formatNumber(roundUp(worst))} would leave ` +
    `something, and so would a discrepancy of ${discrepancies}. Check the targets' units and the ranges too.`;
  return { closest, cutoff: roundUp(worst), outputs, message };
}

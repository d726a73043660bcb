// Figures read off a study's results, light enough for the page's own thread.
import { argMax, maximum, mean, minimum, quantiles, sum } from "../numerics/vectors";
import { withCurveGaps } from "./curves/gaps";
import { givenTargets } from "./curves/waveOutputs";
import { hasFailed, isOutdated, type Study } from "./study";
import { cellOf, shareOfRange, valueAtShare, valueCount } from "./scales";
import { gapFrom, targetEnds, targetSpread } from "./targets";
import type { Interval, Sensitivity } from "./types/emulators";
import type { Range, Run, Target } from "./types/runs";
import type { Spread } from "./types/waves";

/**
 * Shares of an output's variance that add up to 1: each pair's interaction is split between its inputs. A group of
 * tied inputs takes its total. All are 0 where the runs give no index.
 */
export function contributions({ first, second, together, higherOrders }: Sensitivity): {
  inputs: number[];
  together: number;
  higherOrders: number;
} {
  const shares = first.map((index) => index?.value ?? 0);
  for (const { inputs, value } of second) for (const input of inputs) shares[input] += value / 2;
  const [tied, rest] = [sum(together.map(({ total }) => total.value)), higherOrders ?? 0];
  const whole = sum(shares) + tied + rest || 1;
  return { inputs: shares.map((share) => share / whole), together: tied / whole, higherOrders: rest / whole };
}

/** The study with the ranges and targets that its last wave judged by, which may have been edited since. */
export function asMatched(study: Study): Study {
  const wave = study.waves.at(-1);
  return wave && isOutdated(wave, study)
    ? { ...study, inputs: wave.inputs, targets: givenTargets(wave).flat() }
    : study;
}

export function spreadOf(input: Range, values: number[]): Spread {
  const [low, median, high] = quantiles(values, [0.025, 0.5, 0.975]);
  if (valueCount(input) === undefined) return { median, central: [low, high] };
  // A quantile between two values of a discrete input is no value of it.
  const snapped = (value: number): number => valueAtShare(input, shareOfRange(value, input));
  const choices = [...new Set(values)]
    .sort((a, b) => a - b)
    .map((value) => ({
      value: cellOf(input, value),
      share: mean(values.map((each) => Number(each === value))),
    }));
  return {
    median: snapped(median),
    central: [snapped(low), snapped(high)],
    ...(input.scale !== "integer" && { choices }),
  };
}

/** The values that one input takes in the region. */
export interface Extent extends Spread {
  input: Range;
  /** From the least sample to the greatest. */
  whole: Interval;
  /** The whole extent as a share of the input's range, on its scale; or the share of its named levels. */
  share: number;
}

/** None before the first wave, or when nothing survives. */
export function regionExtents({ waves }: Study): Extent[] {
  const wave = waves.at(-1);
  if (!wave?.samples.length) return [];
  return wave.inputs.map((input, i) => {
    const values = wave.samples.map((point) => point[i]);
    const whole: Interval = [minimum(values), maximum(values)];
    const count = valueCount(input);
    const spanned = shareOfRange(whole[1], input) - shareOfRange(whole[0], input);
    const wide = input.high > input.low ? spanned + 1 / (count ?? Infinity) : 1;
    const share = input.levels ? new Set(values).size / input.levels.length : wide;
    return { input, whole, ...spreadOf(input, values), share };
  });
}

export interface Contrast {
  name: string;
  extents: [Extent, Extent];
  /** Whether the whole extents are apart, only their central 95 %, or neither. */
  separation: "separate" | "nearly separate" | "overlapping";
  /** The chance that a point of the second region has a higher value than a point of the first; ties count half. NaN for named levels. */
  higher: number;
}

function valuesOf({ waves }: Study, name: string): Float64Array {
  const { inputs, samples } = waves.at(-1)!;
  const input = inputs.findIndex((each) => each.name === name);
  return Float64Array.from(samples, (point) => point[input]).sort();
}

/** Both lists are sorted. */
function chanceHigher(first: Float64Array, second: Float64Array): number {
  let [below, notAbove, total] = [0, 0, 0];
  for (const value of second) {
    while (first[below] < value) below++;
    while (first[notAbove] <= value) notAbove++;
    total += (below + notAbove) / 2;
  }
  return total / (first.length * second.length);
}

/** The inputs that two studies share by name. */
export function contrastRegions(first: Study, second: Study): Contrast[] {
  const apart = (a: Interval, b: Interval): boolean => a[1] < b[0] || b[1] < a[0];
  const others = regionExtents(second);
  return regionExtents(first).flatMap((a): Contrast[] => {
    const b = others.find((other) => other.input.name === a.input.name);
    if (!b) return [];
    if (a.input.levels || b.input.levels) {
      const shared = a.choices?.some(({ value }) => b.choices?.some((other) => other.value === value));
      return [
        { name: a.input.name, extents: [a, b], separation: shared ? "overlapping" : "separate", higher: NaN },
      ];
    }
    const separation = apart(a.whole, b.whole)
      ? "separate"
      : apart(a.central, b.central)
        ? "nearly separate"
        : "overlapping";
    const { name } = a.input;
    return [
      {
        name,
        extents: [a, b],
        separation,
        higher: chanceHigher(valuesOf(first, name), valuesOf(second, name)),
      },
    ];
  });
}

export interface Agreement {
  runs: number;
  completed: number;
  /** Completed runs with every target within three standard deviations. */
  matching: number;
  outputs: { target: Target; values: number[]; within: number }[];
}

export const MATCHING_SDS = 3;

export function agreementOf(study: Study, tried: Run[]): Agreement {
  const { outputs, targets, runs } = withCurveGaps({ ...study, runs: tried });
  const completed = runs.filter((run) => !hasFailed(run));
  const valueOf = (run: Run, { output }: Target): number => run.outputs[outputs.indexOf(output)] ?? NaN;
  const meets = (run: Run, target: Target): boolean =>
    Math.abs(gapFrom(targetEnds(target), valueOf(run, target))) <= MATCHING_SDS * targetSpread(target);
  return {
    runs: runs.length,
    completed: completed.length,
    matching: completed.filter((run) => targets.every((target) => meets(run, target))).length,
    outputs: targets.map((target) => ({
      target,
      values: completed.map((run) => valueOf(run, target)).filter(Number.isFinite),
      within: completed.filter((run) => meets(run, target)).length,
    })),
  };
}

/** The index of the completed run whose worst miss of a target is least. For targets that are no part of a curve. */
export function closestRun({ runs, outputs, targets }: Study): number {
  const miss = (run: Run, target: Target): number => {
    const gap = Math.abs(
      gapFrom(targetEnds(target), run.outputs[outputs.indexOf(target.output)] ?? Infinity),
    );
    return gap && gap / targetSpread(target);
  };
  return argMax(
    runs.map((run) => (hasFailed(run) ? -Infinity : -Math.max(0, ...targets.map((each) => miss(run, each))))),
  );
}

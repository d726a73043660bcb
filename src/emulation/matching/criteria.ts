import type { TargetKind } from "../settings";
import { targetEnds, targetSpread } from "../targets";
import { designOf } from "../trainingSet";
import type { Emulator, Interval, Prediction } from "../types/emulators";
import type { Run, Target } from "../types/runs";
import type { Wave } from "../types/waves";

/** One output against its target. */
export interface Test {
  emulator: Emulator;
  /** The values that meet the target exactly. */
  ends: Interval;
  /** Of the target and the discrepancy together. */
  variance: number;
  /** Whether the target is the mean of many runs, so that the noise of one does not count. */
  ofMean?: boolean;
  /** The tests of one curve count as one towards the rank. */
  curve?: string;
  /** Makes the test rough: the variance is taken as this share of its quick bound. See rough.ts. */
  roughShare?: number;
}

/** Rules a point out when `rank` of its tests pass the cutoff. A region is what a list of these leaves. */
export interface Criterion {
  tests: Test[];
  cutoff: number;
  rank: number;
}

/** A place is ruled out where a run's chance of completing is below this, and well below the rate of all runs. */
const HOPELESS = 0.03;

export function emulatorOf({ model, runs: rows }: Wave["emulators"][number], runs: Run[]): Emulator {
  return { ...model, design: designOf(runs, rows) };
}

export function testOf(emulator: Emulator, target: Target, targetIs?: TargetKind): Test {
  return {
    emulator,
    ends: targetEnds(target),
    variance: targetSpread(target) ** 2,
    ofMean: targetIs === "mean",
    curve: target.curve,
  };
}

/** The sds that count for a test. */
export function sdsFor({ ofMean }: Test, { sd, sdOfMean }: Prediction): number[] {
  return ofMean ? sdOfMean : sd;
}

export type Judged = Pick<
  Wave,
  "cutoff" | "rank" | "targets" | "emulators" | "failures" | "ruleOutFailures" | "targetIs" | "ruledOutBy"
>;

/** The outputs first, those that rule out most leading; then the failures, if they rule anything out. */
export function criteriaOf(wave: Judged, runs: Run[]): Criterion[] {
  const { cutoff, rank, failures, ruledOutBy } = wave;
  const tests = wave.emulators
    .map((trained, i) => ({
      test: testOf(emulatorOf(trained, runs), wave.targets[i], wave.targetIs),
      power: ruledOutBy[i],
    }))
    .filter(({ test }) => !test.emulator.flag)
    .sort((a, b) => b.power - a.power)
    .map(({ test }) => test);
  if (!failures || !wave.ruleOutFailures) return [{ tests, cutoff, rank }];
  const completes: Test = { emulator: emulatorOf(failures, runs), ends: [0, Infinity], variance: 0 };
  const [rate] = failures.model.coefficients;
  const chance = Math.min(HOPELESS, rate / 5);
  const limit = (failures.intercept - Math.log(chance / (1 - chance))) / failures.slope;
  return [
    { tests, cutoff, rank },
    { tests: [completes], cutoff: Math.max(limit, 0.5), rank: 1 },
  ];
}

/** The newest wave first, since it rules out most. */
export function regionOf(waves: Judged[], runs: Run[]): Criterion[] {
  return waves.toReversed().flatMap((wave) => criteriaOf(wave, runs));
}

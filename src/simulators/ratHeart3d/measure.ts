// From the left ventricle's course over one beat to the run's features.
import type { RunResult } from "../../common/simulator";
import { between } from "../../elements/mesh";
import { lagrangeSlopes } from "../../numerics/polynomials";
import { argMax, clamp, dot } from "../../numerics/vectors";
import { HEART_FEATURES } from "../ratHeart/description";
import type { PhaseCourse } from "../ratHeart/features";
import { completed, failed, stuckIn } from "../ratHeart/outcome";
import type { Phase } from "../ratHeart/ventricle";

export interface Sample {
  time: number;
  /** Up to this time. */
  phase: Phase;
  pressure: number;
  volume: number;
}

/** Samples that give one slope. */
const STENCIL = 4;
/** Of the step beside it. A valve of the other ventricle can leave a shorter gap, whose slope would be noise. */
const LEAST_GAP = 0.3;
const [EDV, ESV, MIN_DP] = ["EDV", "ESV", "mindP"].map((feature) =>
  HEART_FEATURES.findIndex(({ name }) => name === feature),
);
/** Of the unloaded volume. A collapse of pressure below it is up to 9 % too slow on the usual mesh. */
const SQUEEZED = 0.35;
/** Of the unloaded volume. A heart that fills no further has so short a stroke that a small error in ESV is large in EF and ET. */
const CONTRACTURE = 0.7;
/** Of the steepest fall of pressure. A fall this steep could be the steepest on a finer mesh. */
const NEARLY = 0.9;
/** An outflow below this share of its peak is a trickle. */
const TRICKLE = 0.02;
/** Of the ejection. After a longer trickle, the mesh's error can move the valve's closing by tens of ms. */
const LONGEST_TRICKLE = 0.15;

function ratesOf(time: number[], values: number[]): number[] {
  return time.map((at, i) => {
    const from = clamp(i - STENCIL / 2, 0, Math.max(0, time.length - STENCIL));
    return dot(lagrangeSlopes(time.slice(from, from + STENCIL), at), values.slice(from, from + STENCIL));
  });
}

function courseOf(samples: Sample[]): PhaseCourse {
  const gap = (i: number): number =>
    i > 0 && i < samples.length ? samples[i].time - samples[i - 1].time : 0;
  const crowded = (i: number): boolean => gap(i) <= LEAST_GAP * Math.max(gap(i - 1), gap(i + 1));
  const last = samples.length - 1;
  const kept = samples.filter(
    (_, i) => i === 0 || i === last || !(crowded(i) || (i === last - 1 && crowded(last))),
  );
  const [time, pressure, volume] = (["time", "pressure", "volume"] as const).map((key) =>
    kept.map((one) => one[key]),
  );
  return { time, pressure, pressureRate: ratesOf(time, pressure), volume };
}

/** Whether the outflow only grazes zero: it trickles for long, or the pressure would open the valve again. */
function hasNoClearEnd({ time, volume }: PhaseCourse, { pressure }: PhaseCourse): boolean {
  const outflow = ratesOf(time, volume).map((rate) => -rate);
  const peak = argMax(outflow);
  const limit = TRICKLE * outflow[peak];
  const low = outflow.findIndex((flow, i) => i > peak && flow <= limit);
  if (low < 0) return false;
  const start = between(
    time[low - 1],
    time[low],
    (outflow[low - 1] - limit) / (outflow[low - 1] - outflow[low]),
  );
  const end = time.at(-1)!;
  return end - start > LONGEST_TRICKLE * (end - time[0]) || argMax(pressure) > 0;
}

/** Times count from the end of filling, as in the paper. `hasEjected` is of all the run's beats. */
export function measureBeat(beat: Sample[], hasEjected: boolean): RunResult {
  const lastOf = (phase: Phase, before = Infinity): number =>
    beat.findLastIndex((sample, i) => i < before && sample.phase === phase);
  const [closes, end] = [lastOf("ejection"), beat.length - 1];
  const opens = lastOf("contraction", closes);
  const shuts = lastOf("filling", opens);
  if (closes < 0) return stuckIn(hasEjected && lastOf("filling") < 0 ? "relaxation" : "contraction");
  if (closes === end || opens < 0) return stuckIn("ejection");
  if (beat[end].phase !== "filling" || shuts < 0) return stuckIn("relaxation");
  const borders = [shuts, opens, closes, lastOf("relaxation"), end];
  const samples = beat.map((sample) => ({ ...sample, time: sample.time - beat[shuts].time }));
  const phases = borders.slice(1).map((to, k) => courseOf(samples.slice(borders[k], to + 1)));
  return hasNoClearEnd(phases[1], phases[2])
    ? failed("the outflow lingered so near zero that ejection had no clear end")
    : completed(phases);
}

/** Whether the left ventricle empties so far that the usual mesh would be more than 3 % out. */
export function isSqueezed(beat: Sample[], { outputs }: RunResult, unloadedVolume: number): boolean {
  const least = SQUEEZED * unloadedVolume;
  if (outputs[EDV] < CONTRACTURE * unloadedVolume && outputs[ESV] < least) return true;
  const { pressureRate, volume } = courseOf(beat.filter(({ phase }) => phase === "ejection"));
  const steepest = argMax(pressureRate.map((rate) => -rate));
  return pressureRate[steepest] < NEARLY * outputs[MIN_DP] && volume[steepest] < least;
}

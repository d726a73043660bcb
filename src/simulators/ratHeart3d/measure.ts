// From the left ventricle's course over one beat to the run's features.
import type { RunResult } from "../../common/simulator";
import { lagrangeSlopes } from "../../numerics/polynomials";
import { argMax, clamp, dot } from "../../numerics/vectors";
import { HEART_FEATURES } from "../ratHeart/description";
import type { PhaseCourse } from "../ratHeart/features";
import { completed, stuckIn } from "../ratHeart/outcome";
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
const MIN_DP = HEART_FEATURES.findIndex(({ name }) => name === "mindP");
/** Of the steepest fall of pressure. A fall this steep could be the steepest on a finer mesh. */
const NEARLY = 0.9;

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
  const pressureRate = time.map((at, i) => {
    const from = clamp(i - STENCIL / 2, 0, Math.max(0, time.length - STENCIL));
    return dot(lagrangeSlopes(time.slice(from, from + STENCIL), at), pressure.slice(from, from + STENCIL));
  });
  return { time, pressure, pressureRate, volume };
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
  return completed(borders.slice(1).map((to, k) => courseOf(samples.slice(borders[k], to + 1))));
}

/** The volume at which the pressure falls fastest, if the ventricle is still ejecting then. Infinity otherwise. */
export function volumeAtCollapse(beat: Sample[], { outputs }: RunResult): number {
  const { pressureRate, volume } = courseOf(beat.filter(({ phase }) => phase === "ejection"));
  const steepest = argMax(pressureRate.map((rate) => -rate));
  return pressureRate[steepest] < NEARLY * outputs[MIN_DP] ? volume[steepest] : Infinity;
}

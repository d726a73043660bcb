import type { RunResult } from "../../common/simulator";
import { Sampler } from "../../elements/sampler";
import { Vector, withScratch } from "../../numerics/matrix";
import type { Phenotype } from "../ratHeart/description";
import { failed, refusalOf } from "../ratHeart/outcome";
import { LEFT, RIGHT, VOLUMES } from "./anatomy";
import { PRESSURE, VOLUME } from "./circulation";
import { Cycle } from "./cycle";
import { isSqueezed, measureBeat, type Sample } from "./measure";
import type { Loop, RecordedBeat } from "./recording";
import { type HeartState, Ventricles } from "./ventricles";

const BEATS = 4;
/** A beat that ends this near to where it began, in the solver's measure, would only be repeated. */
const PERIODIC = 5e-4;

/** Each divides the size of the elements or of the time steps, to show convergence. */
export interface Refinement {
  mesh?: number;
  time?: number;
}

interface Outcome<Kept> {
  result: RunResult;
  beat: (Sample & { kept: Kept })[];
}

/** Runs the beats, and returns what `keep` makes of each state of the last. */
function run<Kept>(heart: Ventricles, keep: (state: HeartState) => Kept, refinement = 1): Outcome<Kept> {
  const state = heart.createState();
  const drift = new Vector(state.body.length);
  let beat: Outcome<Kept>["beat"] = [];
  if (!heart.inflate(state))
    return { result: failed("the solver found no equilibrium at the filling pressure"), beat };
  const cycle = new Cycle(heart, state, refinement);
  let hasEjected = false;
  for (let count = 1; count <= BEATS; count++) {
    beat = [];
    drift.setScaled(state.body);
    const solved = cycle.beat((time, phase) => {
      const { values } = state.circulations[LEFT];
      beat.push({ time, phase, pressure: values[PRESSURE], volume: values[VOLUME], kept: keep(state) });
    });
    if (!solved)
      return {
        result: failed(`the solver found no equilibrium during ${heart.circulations[LEFT].phase}`),
        beat,
      };
    hasEjected ||= beat.some(({ phase }) => phase === "ejection");
    drift.addScaled(state.body, -1);
    // The first beat begins with cells that have never seen calcium, which the body's state does not show.
    if (count > 1 && heart.equilibrium.sizeOf(drift) < PERIODIC) break;
  }
  return { result: measureBeat(beat, hasEjected), beat };
}

/** Runs the heart on the usual mesh, and again on a finer one if it needs that. */
function onAdequateMesh<Kept, Made extends RunResult>(
  inputs: number[],
  phenotype: Phenotype,
  { mesh, time }: Refinement,
  keep: (state: HeartState) => Kept,
  finish: (outcome: Outcome<Kept>, heart: Ventricles) => Made,
): Made {
  const attempt = (squeezed: boolean): Made =>
    withScratch(() => {
      const heart = new Ventricles(inputs, phenotype, { squeezed, refinement: mesh });
      const refusal = refusalOf(inputs);
      const outcome = refusal ? { result: refusal, beat: [] } : run(heart, keep, time);
      const isAdequate = squeezed || !isSqueezed(outcome.beat, outcome.result, VOLUMES[phenotype].left);
      return isAdequate ? finish(outcome, heart) : undefined;
    }) ?? attempt(true);
  return attempt(false);
}

export const simulateHeart3d = (
  inputs: number[],
  phenotype: Phenotype,
  refinement: Refinement = {},
): RunResult =>
  onAdequateMesh(
    inputs,
    phenotype,
    refinement,
    () => {},
    ({ result }) => result,
  );

export function recordHeart3d(inputs: number[], phenotype: Phenotype): RecordedBeat {
  const keep = ({ body, tension, circulations }: HeartState) => ({
    body: body.values.slice(),
    tension: tension.values.slice(),
    circulations: circulations.map(({ values }) => values.slice()),
  });
  return onAdequateMesh(inputs, phenotype, {}, keep, ({ result, beat }, heart) => {
    const sampler = new Sampler(heart.body);
    const loop = (side: number): Loop => ({
      pressure: beat.map(({ kept }) => kept.circulations[side][PRESSURE]),
      volume: beat.map(({ kept }) => kept.circulations[side][VOLUME]),
    });
    return {
      ...result,
      mesh: sampler.mesh,
      time: beat.map(({ time }) => time),
      frames: beat.map(({ kept }) => sampler.frameOf(kept.body, kept.tension)),
      left: loop(LEFT),
      right: loop(RIGHT),
    };
  });
}

import { type CheapSimulator, runsFrom, withCheapRuns } from "./cheapRuns";
import { designNextRuns, matchWave } from "./match";
import { shareOfRange, valueCount } from "./scales";
import { fewestRuns } from "./scores";
import { hasFailed, isOutdated, type Study } from "./study";
import type { EmulationRunner } from "./tasks";
import type { OnProgress, Simulate } from "./types/runs";
import type { Wave } from "./types/waves";

export type Step = "design" | "simulate" | "match" | "done";

/** A wave that keeps more than this share of the region has stopped shrinking it. */
const STEADY = 0.8;
const FEW_FAILURES = 0.04;
/** Designs over the whole box to try, while too few runs complete to emulate. */
const FIRST_DESIGNS = 4;

/** A gap of this share of an input's range parts an island from the rest of the region. */
const ISLAND_GAP = 0.15;

/** Whether a few samples lie far from the rest. However few, they stretch the ranges that are reported. */
function hasStrays({ samples, inputs }: Wave): boolean {
  const few = Math.floor(FEW_FAILURES * samples.length);
  return inputs.some((input, d) => {
    const shares = samples.map((point) => shareOfRange(point[d], input)).sort((a, b) => a - b);
    return (
      valueCount(input) === undefined &&
      shares.some((share, i) => share - shares[i - 1] > ISLAND_GAP && Math.min(i, shares.length - i) <= few)
    );
  });
}

function hasSettled({ waves, settings }: Study): boolean {
  const steady = (index: number): boolean => {
    const [wave, before] = [waves.at(index), waves.at(index - 1)];
    return !!wave && !!before && wave.cutoff <= settings.finalCutoff && wave.volume > STEADY * before.volume;
  };
  // An output that is not trusted yet, or a part that may fail, gets one more wave to be settled.
  const waiting = (wave: Wave): boolean => {
    const { emulators, failingShare = 0 } = wave;
    const mayFail = failingShare > FEW_FAILURES || (failingShare > 0 && hasStrays(wave));
    return emulators.some(({ model }) => model.flag) || (settings.ruleOutFailures && mayFail);
  };
  return steady(-1) && (!waiting(waves.at(-1)!) || steady(-2));
}

/** Why the loop has ended, or undefined while it has not. */
export function endingOf(study: Study): "empty" | "settled" | "limit" | undefined {
  const { waves, runs, settings } = study;
  const last = waves.at(-1);
  if (!last || last.runCount < runs.length || isOutdated(last, study)) return undefined;
  if (last.diagnosis) return "empty";
  if (study.toRedo?.length) return undefined;
  if (hasSettled(study)) return "settled";
  return waves.length >= settings.maxWaves ? "limit" : undefined;
}

/** What `advance` will do. It follows from the study alone, so a saved study resumes where it stopped. */
export function nextStep(study: Study): Step {
  const { waves, runs, pending, inputs, settings } = study;
  if (endingOf(study)) return "done";
  if (study.toRedo?.length || waves.some((wave) => isOutdated(wave, study))) return "match";
  if (pending.length > 0) return "simulate";
  if (waves.length > 0) return waves.at(-1)!.runCount < runs.length ? "match" : "design";
  const enough = runs.filter((run) => !hasFailed(run)).length >= fewestRuns(inputs.length);
  return enough || runs.length >= FIRST_DESIGNS * settings.firstRuns ? "match" : "design";
}

/** The study after one more step. */
export async function advance(
  study: Study,
  simulate: Simulate,
  runner: EmulationRunner,
  onProgress?: OnProgress,
  cheap?: CheapSimulator,
): Promise<Study> {
  const { inputs, runs, waves, pending, settings } = study;
  switch (nextStep(study)) {
    case "design":
      if (waves.length > 0) return designNextRuns(study, Math.max(1, settings.waveRuns), runner, onProgress);
      return {
        ...study,
        pending: await runner.run(
          "design",
          inputs,
          settings.firstRuns,
          settings.seed + runs.length,
          settings.replicates,
        ),
      };
    case "simulate": {
      // The cheap runs come first, so that a fault of theirs costs no costly ones.
      const guided = cheap ? await withCheapRuns(study, cheap, onProgress) : study;
      const added = runsFrom(pending, await simulate(pending, onProgress));
      return { ...guided, runs: [...runs, ...added], pending: [] };
    }
    case "match": {
      const matched = await matchWave(study, {}, runner, onProgress);
      return endingOf(matched) ? { ...matched, pending: [] } : matched;
    }
    case "done":
      return study;
  }
}

export interface LoopOptions {
  cheap?: CheapSimulator;
  /** Called, and awaited, after each step: the place to save the study. */
  onStep?: (study: Study, step: Step) => void | Promise<void>;
  onProgress?: OnProgress;
}

/** Design, run, emulate and rule out until the region stops shrinking. */
export async function runWaves(
  start: Study,
  simulate: Simulate,
  runner: EmulationRunner,
  { cheap, onStep, onProgress }: LoopOptions = {},
): Promise<Study> {
  let study = start;
  for (let step = nextStep(study); step !== "done"; step = nextStep(study)) {
    study = await advance(study, simulate, runner, onProgress, cheap);
    await onStep?.(study, step);
  }
  return study;
}

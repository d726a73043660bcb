import { InputError } from "../common/errors";
import { regionOf } from "./matching/criteria";
import { Sampler } from "./matching/sampler";
import type { Study } from "./study";
import type { EmulationRunner } from "./tasks";
import { flatten, unflatten } from "./trainingSet";
import type { OnProgress, Point } from "./types/runs";
import type { Wave } from "./types/waves";

/** The last wave, which must have left something. */
export function lastRegion({ waves }: Study): Wave {
  const wave = waves.at(-1);
  if (!wave) throw new InputError("There is no region yet. Match a wave first.");
  if (wave.diagnosis) throw new InputError(wave.diagnosis.message);
  return wave;
}

/** Uniform on what no wave has ruled out. */
export async function drawFromRegion(
  study: Study,
  count: number,
  runner: EmulationRunner,
  onProgress?: OnProgress,
): Promise<Point[]> {
  const { inputs, samples } = lastRegion(study);
  const sampler = new Sampler(inputs, study.settings.seed, "draws", runner, onProgress);
  return unflatten(
    await sampler.replenish(regionOf(study.waves, study.runs), flatten(samples), count),
    inputs.length,
  );
}

/**
 * Each point's implausibility in the wave that is hardest on it, on the scale of the last wave's cutoff:
 * a point is ruled out exactly when this is above that cutoff.
 */
export async function implausibilityAt(
  study: Study,
  points: Point[],
  runner: EmulationRunner,
  onProgress?: OnProgress,
): Promise<number[]> {
  const { inputs, waves, runs, settings } = study;
  const sampler = new Sampler(inputs, settings.seed, "implausibility", runner, onProgress);
  const ratios = await sampler.ratios(regionOf(waves, runs), flatten(points));
  return Array.from(ratios, (ratio) => ratio * waves.at(-1)!.cutoff);
}

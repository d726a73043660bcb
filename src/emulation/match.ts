import { InputError } from "../common/errors";
import { formatCount } from "../common/format";
import { joinRows, mean } from "../numerics/vectors";
import { countTargets } from "./curves/measured";
import { trainWithCurves, withSharesRuledOut } from "./curves/waves";
import { pointCount, replicated } from "./design";
import { criteriaOf, emulatorOf, regionOf, testOf } from "./matching/criteria";
import { descend } from "./matching/descent";
import { closestPoint } from "./matching/nearMiss";
import { CHOICE } from "./matching/nextDesign";
import { type Sample, Sampler, SAMPLES } from "./matching/sampler";
import { drawFromRegion } from "./region";
import { fewestRuns } from "./scores";
import { hasFailed, isOutdated, planOf, scheduledCutoff, type Study, type WavePlan } from "./study";
import type { EmulationRunner } from "./tasks";
import { flatten, unflatten } from "./trainingSet";
import type { OnProgress } from "./types/runs";
import type { Wave } from "./types/waves";

/** Points that tell which outputs rule out most, and how uncertain each emulator is. */
const PILOT_POINTS = 500;
const UNCERTAINTY_POINTS = 100;

async function previousSample({ waves, inputs, settings }: Study, runner: EmulationRunner): Promise<Sample> {
  const last = waves.at(-1);
  if (!last)
    return {
      points: await runner.run("candidates", inputs, 0, SAMPLES, settings.seed),
      volume: 1,
      logVariance: 0,
    };
  return {
    points: flatten(last.samples),
    volume: last.volume,
    logVariance: (last.volumeError / last.volume) ** 2,
  };
}

async function nextWave(
  study: Study,
  cutoff: number,
  runner: EmulationRunner,
  onProgress?: OnProgress,
): Promise<Wave> {
  const { inputs, runs, waves, settings } = study;
  const { rank, ruleOutFailures, targetIs, candidates, seed } = settings;
  const { targets, curves, ...trained } = await trainWithCurves(study, runner, onProgress);
  const tests = trained.emulators.map((each, i) => testOf(emulatorOf(each, runs), targets[i], targetIs));
  const previous = await previousSample(study, runner);
  const pilot = previous.points.slice(0, PILOT_POINTS * inputs.length);
  const ruledOutBy = await Promise.all(
    tests.map(async (test) => (test.emulator.flag ? 0 : runner.run("shareRuledOut", test, cutoff, pilot))),
  );
  const judged = {
    cutoff,
    rank,
    inputs,
    targets,
    ...(curves && { curves: await withSharesRuledOut(curves, { tests, cutoff }, pilot, runner) }),
    runCount: runs.length,
    ...trained,
    ruleOutFailures,
    targetIs,
    ruledOutBy,
  };

  const [old, added] = [regionOf(waves, runs), criteriaOf(judged, runs)];
  const sampler = new Sampler(inputs, seed, `wave ${waves.length}`, runner, onProgress);
  const screened =
    previous.volume * candidates >= SAMPLES
      ? await sampler.screenBox([...added, ...old], candidates)
      : undefined;
  const found = screened ?? (await descend(sampler, previous, old, added));

  const probe = ("nearest" in found ? found.nearest : found.points).slice(
    0,
    UNCERTAINTY_POINTS * inputs.length,
  );
  const uncertainty = await Promise.all(tests.map((test) => runner.run("relativeUncertainty", test, probe)));
  if ("nearest" in found) {
    const closest = await closestPoint(found, added, sampler, inputs.length);
    const trusted = tests.flatMap((test, i) => (test.emulator.flag ? [] : [{ test, target: targets[i] }]));
    const diagnosis = await runner.run(
      "diagnose",
      closest,
      trusted,
      joinRows([previous.points, found.nearest]),
      cutoff,
      rank,
    );
    return { ...judged, volume: 0, volumeError: 0, samples: [], uncertainty, diagnosis };
  }
  const { points, volume, logVariance } = found;
  const samples = unflatten(points, inputs.length);
  const chances =
    trained.failures &&
    (await runner.run("completionChances", trained.failures, runs, samples.slice(0, PILOT_POINTS)));
  return {
    ...judged,
    volume,
    volumeError: volume * Math.sqrt(logVariance),
    samples,
    failingShare: chances && 1 - mean(chances),
    uncertainty,
  };
}

/** The waves that a new one builds on, and those that cannot be worked out because an earlier one leaves nothing. */
async function standingWaves(
  study: Study,
  runner: EmulationRunner,
  onProgress?: OnProgress,
): Promise<{ waves: Wave[]; blocked: WavePlan[] }> {
  const { runs, inputs, toRedo = [] } = study;
  const earlier = study.waves.filter(({ diagnosis, runCount }) => !diagnosis && runCount < runs.length);
  // What a mistyped target ruled out must come back once the target is mended.
  const outdated = earlier.some((wave) => isOutdated(wave, study));
  const waves = outdated ? [] : earlier;
  const plans = [...(outdated ? earlier.map(planOf) : []), ...toRedo];
  for (const [i, { runCount, cutoff, rank }] of plans.entries()) {
    const known = runs.slice(0, runCount);
    // Deleted runs may have left a wave too few, or none of its own.
    const enough = known.filter((run) => !hasFailed(run)).length >= fewestRuns(inputs.length);
    if (!enough || runCount >= runs.length || runCount === waves.at(-1)?.runCount) continue;
    const settings = { ...study.settings, rank: Math.min(rank, countTargets(study)) };
    const wave = await nextWave({ ...study, runs: known, waves, settings }, cutoff, runner, onProgress);
    if (wave.diagnosis) return { waves, blocked: plans.slice(i) };
    waves.push(wave);
  }
  return { waves, blocked: [] };
}

/** `count` next runs, spread over the last wave's region and away from failures. */
export async function designNextRuns(
  study: Study,
  count: number,
  runner: EmulationRunner,
  onProgress?: OnProgress,
): Promise<Study> {
  const { samples, failures } = study.waves.at(-1)!;
  if (count === 0 || samples.length === 0) return { ...study, pending: [] };
  const probe = study.waves.length > 1 && study.settings.ruleOutFailures;
  const { inputs, runs, settings } = study;
  const wanted = pointCount(count, settings.replicates);
  const pool =
    CHOICE * wanted <= samples.length
      ? samples
      : await drawFromRegion(study, CHOICE * wanted, runner, onProgress);
  const points = await runner.run("nextDesign", pool, wanted, { inputs, runs }, failures, probe);
  return { ...study, pending: replicated(points, count, settings.replicates) };
}

/**
 * One wave of history matching on the runs so far, with the next design in `pending`. It replaces the last wave
 * if that one left nothing or no run has come since.
 */
export async function matchWave(
  study: Study,
  { cutoff }: { cutoff?: number },
  runner: EmulationRunner,
  onProgress?: OnProgress,
): Promise<Study> {
  const { targets, settings } = study;
  if (targets.length === 0)
    throw new InputError("There are no targets. Give the mean and sd of at least one output.");
  if (settings.rank > countTargets(study))
    throw new InputError(
      `A rank of ${settings.rank} would rule nothing out with ${formatCount(countTargets(study), "target")}. Lower the rank.`,
    );
  const { waves, blocked } = await standingWaves(study, runner, onProgress);
  const wave = await nextWave(
    { ...study, waves },
    cutoff ?? scheduledCutoff(settings, waves.length),
    runner,
    onProgress,
  );
  const toRedo = wave.diagnosis && blocked.length > 0 ? blocked : undefined;
  return designNextRuns({ ...study, waves: [...waves, wave], toRedo }, settings.waveRuns, runner, onProgress);
}

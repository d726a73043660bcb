import { InputError } from "../../common/errors";
import { formatCount } from "../../common/format";
import type { CheapSimulator } from "../../emulation/cheapRuns";
import { readTargets } from "../../emulation/readTables";
import { hasFailed, runsOfWave, type Study } from "../../emulation/study";
import type { Simulate } from "../../emulation/types/runs";
import { advance, endingOf, nextStep, runWaves, type Step } from "../../emulation/waveLoop";
import { formatVolume } from "../../figures/simulator/sentences";
import type { Phenotype } from "../../simulators/ratHeart/description";
import {
  builtInOf,
  cheapHeartOf,
  heartOf,
  heartStudy,
  readyToRun,
  whyNoMoreRuns,
} from "../../simulators/ratHeart/study";
import { type SimulatorName, SIMULATORS } from "../../simulators/registry";
import { withPool } from "../../workers/nodePool";
import type { Pool } from "../../workers/pool";
import { showProgress } from "../output";
import { withCheap } from "./cheap";
import { saveReport } from "./reportFile";
import { loadTable, note, overlay } from "./shared";
import { openStudy, saveStudy } from "./studyFile";
import { reportWaves, type WaveOptions, waveSettings } from "./waves";

export interface CalibrateOptions extends WaveOptions {
  phenotype?: Phenotype;
  firstRuns?: number;
  waveRuns?: number;
  firstCutoff?: number;
  cutoff?: number;
  maxWaves?: number;
}

function announce(study: Study): void {
  const { length } = study.waves;
  const [{ cutoff, volume }, runs] = [study.waves[length - 1], runsOfWave(study, length - 1)];
  const made = `${formatCount(runs.length, "run")}, ${runs.filter(hasFailed).length} failed`;
  process.stderr.write(
    `Wave ${length}: ${made}; cutoff ${cutoff} leaves ${formatVolume(volume)} of the box.\n`,
  );
}

function checkCompletion(study: Study): void {
  const { runs } = study;
  if (nextStep(study) !== "match" || !runs.every(hasFailed)) return;
  const reason = runs.at(-1)?.failure;
  throw new InputError(
    `All ${formatCount(runs.length, "run")} failed${reason ? ` (the last: ${reason})` : ""}. ` +
      "Fix the simulator, narrow the ranges or raise --first-runs, and give the command again.",
  );
}

function withSettings(study: Study, options: CalibrateOptions): Study {
  const { firstRuns, waveRuns, firstCutoff, cutoff: finalCutoff, maxWaves } = options;
  const settings = overlay(study.settings, {
    ...waveSettings(options),
    firstRuns,
    waveRuns,
    firstCutoff,
    finalCutoff,
    maxWaves,
  });
  settings.firstCutoff = Math.max(settings.firstCutoff, finalCutoff ?? 0);
  return { ...study, settings };
}

/** A study without runs, saved with the design that `calibrate` will begin with. */
export async function withFirstDesign(start: Study, pool: Pool, options: CalibrateOptions): Promise<Study> {
  if (start.pending.length > 0) return start;
  const study = await advance(withSettings(start, options), async () => [], pool.runner("emulation"));
  await saveStudy(options.study, study);
  return study;
}

/** `advice` is for a region that has not settled. */
async function reportEnding(
  study: Study,
  pool: Pool,
  options: CalibrateOptions,
  advice: string,
): Promise<void> {
  const ending = endingOf(study) ?? "limit";
  const warnings =
    ending === "limit"
      ? [`The region had not settled after ${formatCount(study.waves.length, "wave")}. ${advice}`]
      : [];
  await reportWaves(study, { draws: options.json ? 100 : 0, ...options }, pool.runner("emulation"), {
    json: { ending },
    text: [],
    warnings,
  });
  await saveReport(options.report, study, pool);
}

/** Takes any simulator's study to its end, saving it after each step, and reports it. */
export async function calibrate(
  start: Study,
  simulate: Simulate,
  pool: Pool,
  options: CalibrateOptions,
  cheap?: CheapSimulator,
): Promise<void> {
  const runner = pool.runner("emulation");
  const onStep = async (study: Study, step: Step): Promise<void> => {
    await saveStudy(options.study, study);
    if (step === "match") announce(study);
    if (step === "simulate") checkCompletion(study);
  };
  const study = await runWaves(withSettings(await withCheap(start, options), options), simulate, runner, {
    cheap,
    onStep,
    onProgress: showProgress,
  });
  await reportEnding(study, pool, options, "Raise --max-waves to go on.");
}

/** Matches the runs that a study has, and reports it. */
async function finishWithoutRuns(
  start: Study,
  refusal: string,
  pool: Pool,
  options: CalibrateOptions,
): Promise<void> {
  let study = withSettings(await withCheap(start, options), options);
  while (nextStep(study) === "match") {
    study = await advance(study, async () => [], pool.runner("emulation"), showProgress);
    await saveStudy(options.study, study);
    announce(study);
  }
  if (study.waves.length === 0) throw new InputError(refusal);
  await reportEnding(study, pool, options, refusal);
}

export async function calibrateHeart(
  name: SimulatorName,
  targetsPath: string | undefined,
  options: CalibrateOptions,
): Promise<void> {
  await withPool(options.workers, async (pool) => {
    pool.warm("emulation");
    const study = (await openStudy(options.study)) ?? heartStudy(options.phenotype ?? "sham", name);
    const builtIn = builtInOf(study);
    if (builtIn?.name !== name || builtIn.phenotype !== (options.phenotype ?? builtIn.phenotype))
      throw new InputError(
        `${options.study} holds a study of ${builtIn ? `the ${builtIn.phenotype} ${SIMULATORS[builtIn.name].title}` : "another simulator"}. Name a new study file.`,
      );
    const targets = targetsPath
      ? readTargets(await loadTable(targetsPath), study.outputs, note)
      : study.targets;
    const refusal = whyNoMoreRuns(study);
    if (refusal) return finishWithoutRuns({ ...study, targets }, refusal, pool, options);
    await calibrate(
      readyToRun({ ...study, targets }),
      heartOf(study, pool.runner("simulators")),
      pool,
      options,
      options.cheap === undefined ? cheapHeartOf(study, pool.runner("simulators")) : undefined,
    );
  });
}

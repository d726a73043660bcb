import { Cache } from "../common/cache";
import { InputError, isInputError } from "../common/errors";
import type { Progress } from "../common/runner";
import { type Cohort, protocolsOf } from "../lab/cohort";
import { type Context, type SelectionRunner, SMALLEST_POPULATION } from "./context";
import { duplicateWarnings } from "./duplicates";
import { modelsFor } from "./modelsFor";
import { asStudy } from "./modes/asStudy";
import { biaxialBlock } from "./modes/block";
import type { ModesStudy } from "./modes/results";
import { runModes, whyNotModes } from "./modes/study";
import { runPopulation } from "./population/study";
import { howMethodsDiffer } from "./population/verdict";
import type { Study } from "./results";
import type { Settings } from "./settings";

/** The cost of a fit grows with the protocols; real studies have up to about twenty. */
const MOST_PROTOCOLS = 100;

const DRAWS = 2000;

export interface StudyOptions {
  runner: SelectionRunner;
  /** If only the first few virtual specimens are wanted. The checks need them all. */
  draws?: number;
  /** Kept between runs, so that only the tasks downstream of a change rerun. */
  cache?: Cache;
  onProgress?: (progress: Progress) => void;
  /** Receives the study each time a part of it is ready. */
  onUpdate?: (study: Study) => void;
}

function checkCohort(cohort: Cohort): void {
  if (cohort.specimens.length === 0)
    throw new InputError("There is no specimen left. Put at least one back.");
  const { length } = protocolsOf(cohort);
  if (length > MOST_PROTOCOLS) {
    throw new InputError(
      `There are ${length} protocols, and the limit is ${MOST_PROTOCOLS}. Check which column or name gives the protocol.`,
    );
  }
}

function workOf(
  { runner, onProgress }: StudyOptions,
  cache: Cache | undefined,
): Pick<Context, "workers" | "announce" | "run"> {
  let progress: Progress = { stage: "", done: 0, total: 0 };
  const report = (change: Partial<Progress>): void => onProgress?.((progress = { ...progress, ...change }));
  return {
    workers: runner.size,
    announce: (stage) => report({ stage, done: 0, total: 0 }),
    run(name, ...args) {
      const start = () => {
        report({ total: progress.total + 1 });
        return runner.run(name, ...args).finally(() => report({ done: progress.done + 1 }));
      };
      return cache ? cache.getAsync([name, args], start) : start();
    },
  };
}

/** Adds the paper's method as a second view. What stops that method does not stop the study. */
async function withModes(context: Context, study: Study, onUpdate: StudyOptions["onUpdate"]): Promise<Study> {
  const block = biaxialBlock(context.cohort);
  const whyNoModes = whyNotModes(block, SMALLEST_POPULATION);
  if (whyNoModes) return { ...study, whyNoModes };
  onUpdate?.(study);
  const settings = { ...context.settings, fibreAxis: study.fibreAxis };
  const beside = (modes: ModesStudy): Study => ({
    ...study,
    modes,
    methodsDiffer: howMethodsDiffer(study.cohort.verdict, modes.cohort.verdict),
  });
  try {
    return beside(await runModes({ ...context, settings }, block, (part) => onUpdate?.(beside(part))));
  } catch (error) {
    if (!isInputError(error)) throw error;
    const reason = `The paper's method could not be run. ${error.message}`;
    return { ...study, whyNoModes: reason, warnings: [...study.warnings, reason] };
  }
}

async function byMethod(context: Context, onUpdate: StudyOptions["onUpdate"]): Promise<Study> {
  const { method } = context.settings;
  if (method !== "modes") {
    const study = await runPopulation(context, (part) => onUpdate?.(part));
    return method === "both" ? withModes(context, study, onUpdate) : study;
  }
  const block = biaxialBlock(context.cohort);
  const obstacle = whyNotModes(block, 1);
  if (obstacle) throw new InputError(`${obstacle} Choose the population method.`);
  return asStudy(await runModes(context, block, (part) => onUpdate?.(asStudy(part))));
}

/** The whole analysis: a pure function of the cohort and the settings. */
export async function runStudy(cohort: Cohort, settings: Settings, options: StudyOptions): Promise<Study> {
  checkCohort(cohort);
  // Within one run, hashing the arguments pays only for the paper's checks, which ask for many tasks again.
  const repeats = settings.checks && settings.method !== "population";
  const cache = options.cache ?? (repeats ? new Cache() : undefined);
  const { models, warnings } = modelsFor(cohort, settings);
  const whole = (study: Study): Study => ({ ...study, warnings: [...twins, ...warnings, ...study.warnings] });
  const draws = settings.checks ? DRAWS : (options.draws ?? DRAWS);
  const context = { cohort, settings, models, draws, ...workOf(options, cache) };
  const running = byMethod(context, (part) => options.onUpdate?.(whole(part)));
  // While the workers do their first tasks.
  const twins = duplicateWarnings(cohort);
  const study = await running;
  cache?.sweep();
  return whole(study);
}

import { InputError } from "../common/errors";
import { inlineRunner } from "../common/runner";
import type { Cohort } from "../lab/cohort";
import { importFiles, NO_MAPPING, warningsForStudy } from "../lab/importFiles";
import type { Mapping } from "../lab/mapping";
import { QUESTIONS } from "../lab/questions";
import type { Review } from "../lab/review";
import { tasks } from "../lab/tasks";
import type { Threads } from "../workers/pool";
import { readSourceFile, readSourceFiles } from "./sourceFile";
import { type InputOptions, MAPPING_FLAGS } from "./inputOptions";

/** Below this, handing tables to workers costs more than reading them here. */
const BYTES_FOR_WORKERS = 8_000_000;

async function mappingOf(options: InputOptions): Promise<Mapping> {
  const saved =
    options.mapping === undefined
      ? NO_MAPPING
      : (await import("../lab/mapping")).parseMapping(
          options.mapping,
          (await readSourceFile(options.mapping)).bytes,
        );
  return {
    ...saved,
    ...Object.fromEntries(
      MAPPING_FLAGS.flatMap((key) => (options[key] === undefined ? [] : [[key, options[key]]])),
    ),
    ...options.test,
    // The later of two for one protocol holds.
    ...(options.test?.tests && { tests: [...(saved.tests ?? []), ...options.test.tests] }),
  };
}

export async function loadCohort(
  paths: string[],
  options: InputOptions,
  pool: Threads,
): Promise<{ cohort: Cohort; warnings: string[]; review: Review; mapping: Mapping }> {
  const mapping = await mappingOf(options);
  const { files, chosen } = await readSourceFiles(paths);
  const isLarge =
    files.length > 1 && files.reduce((sum, { bytes }) => sum + bytes.length, 0) > BYTES_FOR_WORKERS;
  const review = await importFiles(
    files,
    mapping,
    isLarge ? pool.runner("lab") : inlineRunner(tasks),
    chosen,
  );
  if (review.cohort) return { cohort: review.cohort, warnings: warningsForStudy(review), review, mapping };
  const questions = review.questions.map(
    ({ question, place }) => `${place} ${QUESTIONS[question].unknown}. Give ${QUESTIONS[question].flag}.`,
  );
  throw new InputError(review.problem ?? questions.join("\n"));
}

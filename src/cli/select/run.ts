import { InputError } from "../../common/errors";
import { testsUnder } from "../../inference/modelsFor";
import { formatList } from "../../common/format";
import type { Study } from "../../inference/results";
import { AS_PUBLISHED, type Settings } from "../../inference/settings";
import { runStudy } from "../../inference/study";
import type { Cohort } from "../../lab/cohort";
import { candidatesFor } from "../../materials/candidates";
import type { Threads } from "../../workers/pool";
import { candidatesFrom } from "../candidateOptions";
import type { SelectOptions } from "../commands/select";
import { print, printJson, showProgress, warn } from "../output";
import { writeOutput } from "../outputFile";
import { studyJson } from "./json";
import { loadProject, saveProject } from "./project";
import { studySummary } from "./summary";

/** The flags that only the paper's method reads. */
const PAPER_FLAGS = ["modes", "sampler", "samples", "vectors"] as const;

function checkMethod({ method }: Settings, options: SelectOptions): void {
  if (options.asPublished && method !== "modes")
    throw new InputError(
      `--as-published is the paper's method alone, so --method ${method} cannot apply. Leave one out.`,
    );
  const flag = PAPER_FLAGS.find((key) => options[key] !== undefined);
  if (flag && method === "population")
    throw new InputError(
      `--${flag} belongs to the paper's method. Leave it out, or use --method both or modes.`,
    );
}

function unusedFlags({ whyNoModes }: Study, options: SelectOptions): string[] {
  const flags = PAPER_FLAGS.filter((key) => options[key] !== undefined).map((key) => `--${key}`);
  return whyNoModes && flags.length > 0 ? [`${formatList(flags)} had no effect. ${whyNoModes}`] : [];
}

function settingsFrom(options: SelectOptions, stored: Settings, cohort: Cohort): Settings {
  const base = { ...stored, ...(options.asPublished && AS_PUBLISHED) };
  const method = options.method ?? base.method;
  return {
    ...base,
    method,
    control: options.control ?? base.control,
    fibreAxis: options.fibreAxis ?? base.fibreAxis,
    candidates: candidatesFrom(options, candidatesFor(base.candidates, testsUnder(cohort, method))),
    modes: options.modes ?? base.modes,
    sampler: options.sampler ?? base.sampler,
    samples: options.samples ?? base.samples,
    seed: options.seed ?? base.seed,
    checks: options.checks ?? base.checks,
  };
}

export async function select(paths: string[], options: SelectOptions, pool: Threads): Promise<void> {
  const project = await loadProject(paths, options, pool);
  const { cohort, source, warnings } = project.data;
  const settings = settingsFrom(options, project.settings, cohort);
  checkMethod(settings, options);
  const result = await runStudy(cohort, settings, {
    runner: pool.runner("selection"),
    draws: options.report ? undefined : options.draws,
    onProgress: showProgress,
  });
  const study = { ...result, warnings: [...warnings, ...result.warnings, ...unusedFlags(result, options)] };
  const statistics =
    options.json && settings.checks
      ? (await import("../../inference/statistics/statistics")).studyStatistics(cohort, study)
      : undefined;
  if (options.save) await saveProject(options.save, { ...project, settings });
  if (options.report)
    await writeOutput(
      options.report,
      await pool.runner("reports").run("materialReport", cohort, study, source),
    );
  // The workers shut down while this thread prints.
  pool.close();
  const seconds = options.timing ? performance.now() / 1000 : undefined;

  study.warnings.forEach(warn);
  if (options.json) printJson({ ...studyJson(cohort, study, options), statistics, seconds });
  else print(studySummary(study) + (seconds ? `\n\nTook ${seconds.toFixed(2)} s.` : ""));
}

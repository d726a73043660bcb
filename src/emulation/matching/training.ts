import { InputError } from "../../common/errors";
import { formatList } from "../../common/format";
import { tracked } from "../../common/runner";
import { range } from "../../numerics/vectors";
import { cheapSet } from "../cheapRuns";
import { modelOf } from "../process/fit";
import { LIMITS } from "../settings";
import type { Study } from "../study";
import type { EmulationRunner } from "../tasks";
import { completedRows, designOf, trainingRows, trainingSet } from "../trainingSet";
import type { Emulator } from "../types/emulators";
import type { OnProgress } from "../types/runs";
import type { FailureModel, Wave } from "../types/waves";

/** Fewer failures, or fewer completions, show no pattern. */
const FEWEST_OF_A_KIND = 4;

/** A wave's new runs, and the latest earlier ones: those lie in and around the region that is left. */
export function latest(rows: number[], { waves, settings }: Study): number[] {
  const known = waves.at(-1)?.runCount ?? 0;
  return rows.slice(-Math.max(settings.trainingRuns, rows.filter((row) => row >= known).length));
}

/** An emulator as a wave keeps it. `rows` are those of its training set. */
export function trainedOf(emulator: Emulator, rows: number[]): Wave["emulators"][number] {
  return { model: modelOf(emulator), runs: emulator.firstRuns?.map((run) => rows[run]) ?? rows };
}

async function learnFailures(study: Study, runner: EmulationRunner): Promise<FailureModel | undefined> {
  const { inputs, runs, settings } = study;
  const recent = latest(range(runs.length), study).slice(-LIMITS.runs);
  const wanted = study.targets.map(({ output }) => study.outputs.indexOf(output));
  const label = (row: number): number =>
    wanted.some((output) => runs[row].outputs[output] === null) ? -1 : 1;
  // A run that failed and then completed on another try counts as completed.
  const ordered = recent.toSorted((a, b) => label(b) - label(a));
  const twins = await runner.run("firstTwins", designOf(runs, ordered), inputs.length);
  const rows = ordered.filter((_, i) => twins[i] === i);
  const failed = rows.filter((row) => label(row) < 0).length;
  if (Math.min(failed, rows.length - failed) < FEWEST_OF_A_KIND) return undefined;
  const set = {
    name: "completion",
    design: designOf(runs, rows),
    values: Float64Array.from(rows, label),
    ranges: inputs,
  };
  const fit = await runner.run("fitFailures", set, settings.seed);
  return fit && { model: modelOf(fit.emulator), runs: rows, intercept: fit.intercept, slope: fit.slope };
}

/** The emulators of the study's next wave. */
export async function trainWave(
  study: Study,
  runner: EmulationRunner,
  onProgress?: OnProgress,
): Promise<Pick<Wave, "emulators" | "failures">> {
  const planning = study.targets.map(async ({ output: name }) => {
    const output = study.outputs.indexOf(name);
    if (output < 0)
      throw new InputError(
        `There is a target for ${name}, but the runs' outputs are ${formatList(study.outputs)}. Give both the same name.`,
      );
    const completed = completedRows(study.runs, output);
    const recent = latest(completed, study);
    const runs = await trainingRows(study, output, recent, runner);
    const narrowed = study.waves.length > 0 && recent.length < completed.length;
    const cheap = cheapSet(study, output, runs, study.waves.length);
    return { runs, set: { ...trainingSet(study, output, runs), narrowed, cheap } };
  });
  const plans = await Promise.all(planning);
  const learning = learnFailures(study, runner);
  const jobs = plans.map(async ({ runs, set }) =>
    trainedOf(await runner.run("fit", set, study.settings), runs),
  );
  const [failures, emulators] = await Promise.all([learning, tracked("Fitting emulators", jobs, onProgress)]);
  return { emulators, failures };
}

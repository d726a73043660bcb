import { InputError } from "../common/errors";
import { tracked } from "../common/runner";
import { cheapSet } from "./cheapRuns";
import { FOLDS, heldOutOf } from "./folds";
import type { TrainingSet } from "./process/fit";
import { scoresOf } from "./scores";
import type { EmulatorSettings } from "./settings";
import type { EmulationRunner } from "./tasks";
import { completedRows, trainingRows, trainingSet } from "./trainingSet";
import type { Emulator, Model, Validation } from "./types/emulators";
import type { OnProgress, RunTable } from "./types/runs";

function prepare(table: RunTable, runner: EmulationRunner): Promise<{ rows: number[]; set: TrainingSet }[]> {
  const sets = table.outputs.map(async (_, output) => {
    const rows = await trainingRows(table, output, completedRows(table.runs, output), runner);
    return { rows, set: { ...trainingSet(table, output, rows), cheap: cheapSet(table, output, rows) } };
  });
  return Promise.all(sets);
}

/** An emulator for each output, from the runs that gave it a value. */
export async function fitEmulators(
  table: RunTable,
  settings: EmulatorSettings,
  runner: EmulationRunner,
  onProgress?: OnProgress,
): Promise<Emulator[]> {
  const jobs = (await prepare(table, runner)).map(({ set }) => runner.run("fit", set, settings));
  return tracked("Fitting emulators", jobs, onProgress);
}

/** Five-fold: every choice and hyperparameter is made again without the fold. The flags are the emulators' own. */
export async function crossValidate(
  table: RunTable,
  emulators: Model[],
  settings: EmulatorSettings,
  runner: EmulationRunner,
  onProgress?: OnProgress,
): Promise<Validation[]> {
  const planning = (await prepare(table, runner)).map(async ({ rows, set }) => {
    const plan = await runner.run("planValidation", set, settings.seed);
    if (plan.folds.length < FOLDS)
      throw new InputError(
        `${set.name} has runs at fewer than ${FOLDS} different points, too few to validate. Add runs.`,
      );
    return { rows, ...plan };
  });
  const plans = await Promise.all(planning);
  const jobs = plans.flatMap(({ folds }) =>
    folds.map(({ training, points }) => runner.run("predictHeldOut", training, settings, points)),
  );
  const predictions = await tracked("Cross-validating", jobs, onProgress);

  return plans.map(({ rows, pooled, folds }, output) => {
    const heldOut = heldOutOf(pooled, folds, predictions.slice(output * FOLDS));
    const { name, flag } = emulators[output];
    const runs = pooled.groups.map(([first]) => rows[first]);
    return { name, folds: FOLDS, runs, ...heldOut, ...scoresOf(heldOut), flag };
  });
}

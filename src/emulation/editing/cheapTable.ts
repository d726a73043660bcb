// A table of a cheap simulator's runs, into a study and out again.
import { InputError } from "../../common/errors";
import { formatCount } from "../../common/format";
import { placeOf, quoted } from "../../tables/grid";
import type { Table } from "../../tables/table";
import { inColumns } from "../cheapRuns";
import { scalarOutputs } from "../curves/recognise";
import { columnFinder, type Note, someOf } from "../reading/columns";
import { readRuns } from "../reading/runs";
import { fewestRuns } from "../scores";
import { LIMITS } from "../settings";
import { hasFailed, type Study } from "../study";
import type { CheapRun } from "../types/runs";
import { withdrawWaves } from "./editRuns";

/** The outputs that a cheap simulator can guide. */
export function guidedOutputs(study: Study): string[] {
  const scalars = scalarOutputs(study);
  if (scalars.length > 0) return scalars;
  throw new InputError(
    "A cheap simulator guides outputs that are single numbers, and this study has none. Emulate its curves without one.",
  );
}

/** Takes back the waves that learnt from the cheap runs. */
const withoutGuidedWaves = (study: Study): Study =>
  withdrawWaves(study, ({ emulators }) => emulators.some(({ model }) => model.guide));

export function withoutCheap(study: Study): Study {
  const { cheap: _cheap, ...rest } = withoutGuidedWaves(study);
  return rest;
}

/** Columns are found by the names of the study's inputs and outputs. A row replaces an earlier table's at its point. */
export function withCheapTable(study: Study, table: Table, note: Note): Study {
  const [place, find, scalars] = [placeOf(table.grid), columnFinder(table), guidedOutputs(study)];

  const shared = scalars.filter((name) => find(name));
  if (shared.length === 0)
    throw new InputError(
      `${place} has none of the outputs ${someOf(scalars.map(quoted))}. Give the cheap simulator's columns the same names.`,
    );
  const read = readRuns(table, { ranges: study.inputs, outputs: shared }, note).runs;
  const outputs = [...new Set([...(study.cheap?.outputs ?? []), ...shared])];
  const rows = inColumns({ name: place, outputs: shared, runs: read }, outputs).map(
    ({ inputs, outputs: values }) => ({ inputs, outputs: values }),
  );
  const points = new Set(rows.map(({ inputs }) => inputs.join()));
  const results = new Set(rows.map((run) => [run.inputs, run.outputs].join()));
  const earlier = inColumns(study.cheap, outputs);
  const replaced = new Set(earlier.filter(({ inputs }) => points.has(inputs.join())));
  const runs: CheapRun[] = [...earlier.filter((run) => !replaced.has(run)), ...rows];

  const completed = runs.filter((run) => run.wave === undefined && !hasFailed(run)).length;
  if (completed > LIMITS.runs)
    throw new InputError(
      `With ${place} there are ${completed} completed cheap runs, and an emulator takes at most ${LIMITS.runs}. Keep a random sample of the rows.`,
    );
  const fewest = fewestRuns(study.inputs.length);
  if (completed < fewest && earlier.length === 0)
    throw new InputError(
      `${place} has ${formatCount(completed, "completed run")}, and the cheap simulator's emulator needs at least ${fewest}. Give it several times as many runs as the costly one.`,
    );
  const unguided = study.outputs.filter((name) => !outputs.includes(name));
  if (unguided.length > 0)
    note(
      `Emulated without the cheap simulator, being part of a curve or not in ${place}: ${someOf(unguided.map(quoted))}.`,
    );
  const corrects = [...replaced].some((run) => !results.has([run.inputs, run.outputs].join()));
  const name = table.grid.path.replace(/^.*[/\\]/, "");
  return { ...(corrects ? withoutGuidedWaves(study) : study), cheap: { name, outputs, runs } };
}

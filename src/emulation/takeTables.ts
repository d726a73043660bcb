// Tables that arrive together, with no word of what each is, as they do when dropped on the page.
import { InputError } from "../common/errors";
import { formatCount, formatList } from "../common/format";
import { placeOf, quoted } from "../tables/grid";
import type { Table } from "../tables/table";
import { withoutFalseCurves } from "./curves/continuity";
import { curvesOf, placeOnCurve } from "./curves/recognise";
import { changeRanges } from "./editing/editRuns";
import { type Comparison, compareRuns, mergeRuns } from "./editing/mergeRuns";
import type { Repeats } from "./editing/repeats";
import { nameFinder, type Note, someOf, unheard } from "./reading/columns";
import { isRangesTable, isTargetsTable } from "./reading/headings";
import { holdsOneCurve } from "./reading/measuredCurve";
import { readRanges } from "./reading/ranges";
import { readRunsAndOthers, type RunColumns } from "./reading/runs";
import { readTargets, targetNames } from "./reading/targets";
import { rangeOfRuns, withSeenLevels } from "./scales";
import { createStudy, type Study } from "./study";
import type { Target } from "./types/runs";

export interface SortedTables {
  ranges?: Table;
  targets?: Table;
  runs: Table[];
}

export interface Taking extends Pick<RunColumns, "inputs" | "outputs"> {
  note?: Note;
  /** A table of one measured curve replaces that curve's targets alone. */
  addsCurves?: boolean;
  /** Chooses the curves, once the runs are in and before the targets are placed on them. */
  group?: (study: Study) => Study;
  /** Says what a table's other results for the study's inputs are. It is asked once for each table of runs. */
  decide?: (study: Study, comparison: Comparison, table: Table) => Repeats;
}

export function sortTables(tables: Table[]): SortedTables {
  const only = (found: Table[], kind: string): Table | undefined => {
    if (found.length < 2) return found.at(0);
    throw new InputError(
      `${formatList(found.map(({ grid }) => placeOf(grid)))} each hold ${kind}. Give one of them.`,
    );
  };
  const targets = only(tables.filter(isTargetsTable), "targets");
  const ranges = only(
    tables.filter((table) => table !== targets && isRangesTable(table)),
    "ranges",
  );
  return { ranges, targets, runs: tables.filter((table) => table !== ranges && table !== targets) };
}

const valuesOf = ({ runs }: Study, input: number): number[] => runs.map((run) => run.inputs[input]);

/** A design made for other ranges is dropped, unless runs have been made. */
export function withRanges(study: Study, table: Table, note = unheard): Study {
  const ranges = readRanges(table, note);
  if (JSON.stringify(ranges) === JSON.stringify(study.inputs)) return study;
  if (study.runs.length === 0) {
    if (study.pending.length > 0) note("The waiting design was for other ranges, and is dropped.");
    if (study.cheap) note("The cheap simulator's runs were for other ranges, and are dropped.");
    return { ...study, inputs: ranges, pending: [], cheap: undefined };
  }
  const find = nameFinder(ranges.map(({ name }) => name));
  const inputs = study.inputs.flatMap(({ name }, d) =>
    find(name).map((i) => withSeenLevels({ ...ranges[i], name }, valuesOf(study, d))),
  );
  if (inputs.length === ranges.length && inputs.length === study.inputs.length)
    return changeRanges(study, inputs);
  throw new InputError(
    `${placeOf(table.grid)} must give a range for each of this study's inputs (${formatList(study.inputs.map(({ name }) => name))}) and no others. Correct it, or start a new study.`,
  );
}

/** Targets may have come before any run gave the outputs their spelling. */
function withOutputs(study: Study, outputs: string[], note: Note): Study {
  const find = nameFinder(outputs);
  const targets = study.targets.map((each) => ({
    ...each,
    output: outputs[find(each.output)[0]] ?? each.output,
  }));
  const curves = curvesOf({ ...study, outputs });
  const stray = targets
    .filter(({ output }) => find(output).length === 0 && !placeOnCurve(curves, output))
    .map(({ output }) => quoted(output));
  if (stray.length > 0) note(`The runs have no output for the target of ${someOf(stray)}.`);
  return { ...study, outputs, targets };
}

function withRuns(start: Study, table: Table, needed: string[], taking: Taking): Study {
  const { note = unheard, decide = () => "replicate" } = taking;
  const isFirst = start.runs.length === 0;
  const known = start.outputs.length > 0 && (!isFirst || start.simulator) ? start.outputs : undefined;
  const ranges = start.inputs.length > 0 ? start.inputs : undefined;
  const outputs = known ?? taking.outputs;
  const choice = { inputs: taking.inputs, ranges, outputs, needed: outputs && !known ? outputs : needed };
  const read = readRunsAndOthers(table, choice, note);

  // A column that is no output is kept all the same, so that it can be chosen as one later.
  const others = read.others();
  const spare = [...new Set([...(start.spare ?? []), ...others.map(({ name }) => name)])];
  const fresh = spare.slice(start.spare?.length).map(quoted);
  if (known && fresh.length > 0)
    note(
      `${placeOf(table.grid)} has ${formatCount(fresh.length, "column")} besides the study's outputs: ${someOf(fresh)}. The values are kept, and are used only if you choose them as outputs.`,
    );
  const spareValues = spare.map((name) => others.find((each) => each.name === name)?.values);
  const rows = read.runs.map((run, i) =>
    spare.length > 0 ? { ...run, spare: spareValues.map((values) => values?.[i] ?? null) } : run,
  );

  const study = {
    ...(known ? start : withOutputs(start, read.outputs, note)),
    ...(isFirst && { inputs: read.inputs }),
    ...(spare.length > 0 && { spare }),
  };
  const comparison = compareRuns(study, rows, read.lacking);
  return mergeRuns(study, comparison, decide(study, comparison, table));
}

/** The study with the tables in it, or a new one. `taking` says which columns are inputs where no ranges do. */
export function takeTables(
  start: Study | undefined,
  { ranges, targets, runs }: SortedTables,
  taking: Taking = {},
): Study {
  const { note = unheard } = taking;
  let study = start ?? createStudy({ inputs: [] });
  const rangesFromRuns = study.inputs.length === 0 && !ranges;
  if (ranges) study = withRanges(study, ranges, note);
  const needed = targets ? targetNames(targets) : study.targets.map(({ output }) => output);
  // A new table of targets replaces the old ones, so those need no outputs.
  if (targets) study = { ...study, targets: [] };
  for (const table of runs) {
    study = withRuns(study, table, needed, taking);
    // The next table may reach further, or take a third value where this one took two.
    if (rangesFromRuns && runs.length > 1)
      study.inputs = study.inputs.map((input) => (input.levels ? input : { ...input, scale: undefined }));
  }
  if (rangesFromRuns && runs.length > 1)
    study.inputs = study.inputs.map((input, d) =>
      input.levels ? input : rangeOfRuns(input.name, valuesOf(study, d)),
    );
  if (!start?.runs.length) study = withoutFalseCurves(study);
  study = taking.group?.(study) ?? study;
  if (!targets) return study;
  const outputs = study.outputs.length > 0 ? study.outputs : undefined;
  const curves = curvesOf(study);
  const read = readTargets(targets, outputs, note, curves);
  const measured = read.length > 0 && holdsOneCurve(targets) && placeOnCurve(curves, read[0].output)?.curve;
  const isOther = ({ output }: Target): boolean => placeOnCurve(curves, output)?.curve !== measured;
  const kept = taking.addsCurves && measured ? (start?.targets.filter(isOther) ?? []) : [];
  return { ...study, targets: [...kept, ...read] };
}

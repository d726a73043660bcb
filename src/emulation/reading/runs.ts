import { InputError } from "../../common/errors";
import { nameKey, placeOf, quoted } from "../../tables/grid";
import type { Table } from "../../tables/table";
import { withCurveColumns } from "../curves/recognise";
import { LIMITS } from "../settings";
import type { Range, Run, RunTable } from "../types/runs";
import {
  checkCount,
  type Column,
  columnFinder,
  type Note,
  noteUnused,
  refuseMissing,
  someOf,
  textAt,
  unheard,
} from "./columns";
import { dropFailed, dropStandIns, endingsIn, noteRemarks } from "./failedRuns";
import { inputColumns, readInput, withEveryPoint } from "./inputColumns";
import { widened } from "./longForm";
import { findOutputs, isFailureColumn, resultsIn, surveyOf } from "./outputColumns";

export interface RunColumns {
  /** A count of leading columns, or names. By default, those of the ranges. */
  inputs?: number | string[];
  /** By default, every other column that holds numbers. */
  outputs?: string[];
  /** The outputs that the work cannot do without, such as those with targets. The table may lack any other. */
  needed?: string[];
  /** By default, those of the runs. */
  ranges?: Range[];
}

/** Undefined for an output that is not needed, and that the table lacks or has text in. */
function namedOutputs(table: Table, outputs: string[], needed: string[], note: Note): (Column | undefined)[] {
  checkCount(table, outputs.length, "output", LIMITS.columns);
  const find = columnFinder(table);
  const required = new Set(needed.map(find));
  const found = outputs.map(
    (name) => find(name) ?? (needed.includes(name) ? refuseMissing(table, name) : undefined),
  );
  if (!found.some(Boolean)) refuseMissing(table, outputs[0]);
  const isFaulty = (column?: Column): boolean =>
    required.size > 0 && !!column && !required.has(column) && surveyOf(table, column).faulty > 0;
  const columns = found.map((column) => (isFaulty(column) ? undefined : column));
  const lacking = outputs.filter((_, i) => !columns[i]).map(quoted);
  if (lacking.length > 0)
    note(
      `${placeOf(table.grid)} has no column of numbers for ${someOf(lacking)}. Its runs get no value there.`,
    );
  return columns;
}

/** A table's runs, the outputs that it is `lacking`, and its `others`: columns of numbers that are not outputs. */
export function readRunsAndOthers(
  given: Table,
  chosen: RunColumns,
  note: Note,
): RunTable & { lacking: Set<string>; others: () => { name: string; values: (number | null)[] }[] } {
  const inputs = inputColumns(given, chosen.inputs, chosen.ranges);
  const { table, headings: wide } = widened(withEveryPoint(given, inputs, chosen.ranges, note), inputs, note);
  const widen = (names?: string[]): string[] | undefined => names?.flatMap((name) => wide.get(name) ?? name);
  const choice = { ...chosen, outputs: widen(chosen.outputs), needed: widen(chosen.needed) };
  const reasons = table.columns.find((column) => isFailureColumn(column) && !inputs.includes(column));
  const isReasons = reasons && surveyOf(table, reasons).numbers === 0;
  const asked = new Set([...(choice.outputs ?? []), ...(choice.needed ?? [])].map(nameKey));
  const endings = endingsIn(
    table,
    table.columns.filter((column) => !inputs.includes(column) && !asked.has(nameKey(column.name))),
  );
  const spoken = [...inputs, ...endings.map(({ column }) => column), isReasons && reasons];
  const rest = table.columns.filter((column) => !spoken.includes(column));

  const headings = rest.map(({ name }) => name);
  const named = choice.outputs && [...new Set(withCurveColumns(choice.outputs, headings))];
  const outputs = named
    ? namedOutputs(table, named, choice.needed ?? named, note)
    : findOutputs(table, rest, inputs.length, choice.needed, note);
  const both = inputs.find((column) => outputs.includes(column));
  if (both)
    throw new InputError(
      `${placeOf(table.grid)}: ${quoted(both.name)} cannot be both an input and an output. Choose one.`,
    );
  noteUnused(table, table.columns, "A column needs a name in the header.", note);

  const read = inputs.map((column, i) => readInput(table, column, choice.ranges?.[i]));
  const results = outputs.map((column) => column && resultsIn(table, column));
  const present = results.filter((each) => each !== undefined);
  dropFailed(table, present, endings, note);
  dropStandIns(table, present, note);
  if (isReasons) noteRemarks(table, present, reasons, note);
  const runs = table.rows.map((row, i): Run => {
    const values = results.map((each) => each?.[i] ?? null);
    const reason = textAt(table, row, reasons) || endings.find((each) => each.reasons[i])?.reasons[i];
    const failure = values.every((value) => value === null) ? reason : "";
    return { inputs: read.map((each) => each.values[i]), outputs: values, ...(failure && { failure }) };
  });
  const taken = new Set(outputs);
  return {
    inputs: read.map(({ input }) => input),
    outputs: named ?? outputs.map((column) => column!.name),
    runs,
    lacking: new Set(named?.filter((_, i) => !outputs[i])),
    others: () =>
      rest.flatMap((column) => {
        const survey = taken.has(column) ? undefined : surveyOf(table, column);
        const usable = survey && survey.numbers > 0 && survey.faulty === 0;
        if (!usable) return [];
        const values = resultsIn(table, column);
        dropFailed(table, [values], endings, unheard);
        dropStandIns(table, [values], unheard);
        return [{ name: column.name, values }];
      }),
  };
}

/** A run for each row. One without outputs has failed, for the reason in a column called `failure`, if any. */
export function readRuns(table: Table, choice: RunColumns, note = unheard): RunTable {
  const { inputs, outputs, runs } = readRunsAndOthers(table, choice, note);
  return { inputs, outputs, runs };
}

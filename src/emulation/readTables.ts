import { InputError } from "../common/errors";
import { formatCount, formatList } from "../common/format";
import { maximum, minimum } from "../numerics/vectors";
import { cellAt } from "../tables/cells";
import { nameKey, placeOf, quoted, textOf } from "../tables/grid";
import { isMissing, numberAt, parseNumber, valueAt } from "../tables/numbers";
import { findColumn, requireColumn, type Table, textColumn } from "../tables/table";
import { LIMITS } from "./settings";
import type { Point, Range, Run, RunTable, Target } from "./types";

/** What simulators and spreadsheets write in place of a result. */
const NO_RESULT =
  /^(?:[+-]?inf(?:inity)?|fail\w*|err(?:or)?|crash\w*|diverged|time[d ]*out|missing|#\S+[!?]|\*+)$/i;

const INPUT = ["input", "parameter", "name"];
const LOW = ["low", "lower", "min", "minimum"];
const HIGH = ["high", "upper", "max", "maximum"];
const OUTPUT = ["output", "feature", "name"];
const MEAN = ["mean", "value", "target"];
const SD = ["sd", "std", "stdev", "standard deviation"];

/** Whether it has a column of names with one of the first headings, and some column with one of the second. */
function lists({ grid, rows, columns }: Table, names: string[], values: string[]): boolean {
  const called = (headings: string[]): Table["columns"] =>
    columns.filter(({ name }) => headings.map(nameKey).includes(nameKey(name)));
  const holdsNames = ({ column }: { column: number }): boolean =>
    Number.isNaN(valueAt(grid, rows[0], column));
  return called(names).some(holdsNames) && called(values).length > 0;
}

export const isRangesTable = (table: Table): boolean => lists(table, INPUT, [...LOW, ...HIGH]);
export const isTargetsTable = (table: Table): boolean => lists(table, OUTPUT, [...MEAN, ...SD]);

export function spanOf(names: string[], runs: Run[]): Range[] {
  return names.map((name, d) => {
    const values = runs.map((run) => run.inputs[d]);
    return { name, low: minimum(values), high: maximum(values) };
  });
}

function requiredNumber(table: Table, row: number, column: number): number {
  const value = numberAt(table.grid, row, column);
  if (!Number.isNaN(value)) return value;
  const { name } = table.columns.find((each) => each.column === column)!;
  throw new InputError(
    `${placeOf(table.grid, row, column)}: ${quoted(name)} has no value. Fill it in, or remove the row.`,
  );
}

/** The first of a column's usual names that the table has. */
function columnCalled(table: Table, ...names: string[]): number {
  return requireColumn(table, names.find((name) => findColumn(table, name) !== undefined) ?? names[0]);
}

function rowNames(table: Table, column: number): string[] {
  const names = textColumn(table, column);
  const seen = new Set<string>();
  names.forEach((name, i) => {
    const fault =
      name === "" ? "has no name. Name it" : seen.has(name) ? `repeats ${quoted(name)}. Keep one` : "";
    if (fault) throw new InputError(`${placeOf(table.grid, table.rows[i])} ${fault}, or remove the row.`);
    seen.add(name);
  });
  return names;
}

function checkCount(table: Table, count: number, noun: "input" | "output", limit: number): void {
  if (count > limit)
    throw new InputError(
      `${placeOf(table.grid)} has ${formatCount(count, noun)}, and the limit is ${limit}. Leave some out.`,
    );
}

/** `input,low,high`. */
export function readRanges(table: Table): Range[] {
  checkCount(table, table.rows.length, "input", LIMITS.inputs);
  const names = rowNames(table, columnCalled(table, ...INPUT));
  const ends = [columnCalled(table, ...LOW), columnCalled(table, ...HIGH)];
  return table.rows.map((row, i) => {
    const [low, high] = ends.map((column) => requiredNumber(table, row, column));
    if (low > high)
      throw new InputError(
        `${placeOf(table.grid, row)}: the low end of ${quoted(names[i])} is above its high end. Swap them.`,
      );
    return { name: names[i], low, high };
  });
}

/** `output,mean,sd` and an optional `discrepancy`. Given the runs' outputs, names take their spelling. */
export function readTargets(table: Table, outputs?: string[]): Target[] {
  checkCount(table, table.rows.length, "output", LIMITS.outputs);
  const names = rowNames(table, columnCalled(table, ...OUTPUT));
  const [means, sds] = [columnCalled(table, ...MEAN), columnCalled(table, ...SD)];
  const discrepancies = findColumn(table, "discrepancy");
  const taken = new Set<string>();
  return table.rows.map((row, i) => {
    const refuse = (fault: string): never => {
      throw new InputError(`${placeOf(table.grid, row)}: ${quoted(names[i])} ${fault}`);
    };
    const alike =
      !outputs || outputs.includes(names[i])
        ? [names[i]]
        : outputs.filter((name) => nameKey(name) === nameKey(names[i]));
    if (alike.length !== 1)
      refuse(`is not one of the outputs, which are ${formatList(outputs!)}. Rename it, or remove the row.`);
    if (taken.has(alike[0])) refuse("has a target already. Keep one.");
    taken.add(alike[0]);
    const sd = requiredNumber(table, row, sds);
    const discrepancy = discrepancies === undefined ? 0 : numberAt(table.grid, row, discrepancies) || 0;
    if (sd < 0 || discrepancy < 0) refuse("has a standard deviation below zero. Remove the sign.");
    return { output: alike[0], mean: requiredNumber(table, row, means), sd, discrepancy };
  });
}

/** The columns that bear the inputs' names, in any order. */
export function readPoints(table: Table, inputs: { name: string }[]): Point[] {
  const columns = inputs.map(({ name }) => requireColumn(table, name));
  return table.rows.map((row) => columns.map((column) => requiredNumber(table, row, column)));
}

export interface RunColumns {
  /** A count of leading columns, or names. By default, those of the ranges. */
  inputs?: number | string[];
  /** By default, every other column that holds numbers. */
  outputs?: string[];
  /** By default, those of the runs. */
  ranges?: Range[];
}

function inputColumns(table: Table, { inputs, ranges }: RunColumns): number[] {
  const chosen = inputs ?? ranges?.map(({ name }) => name);
  if (chosen === undefined)
    throw new InputError(
      `Say which columns of ${placeOf(table.grid)} are inputs: a count of leading columns, their names, or their ranges.`,
    );
  const names = typeof chosen === "number" ? table.columns.slice(0, chosen).map(({ name }) => name) : chosen;
  checkCount(table, names.length, "input", LIMITS.inputs);
  const columns = [...new Set(names.map((name) => requireColumn(table, name)))];
  if (!ranges) return columns;
  const ranged = ranges.map(({ name }) => requireColumn(table, name));
  const odd = table.columns.find(({ column }) => columns.includes(column) !== ranged.includes(column));
  if (odd)
    throw new InputError(
      `${placeOf(table.grid)}: ${quoted(odd.name)} ${ranged.includes(odd.column) ? "has a range but is not an input" : "is an input but has no range"}. Make the inputs and the ranges agree.`,
    );
  return ranged;
}

function outputColumns(table: Table, inputs: number[], names?: string[]): number[] {
  const { grid, rows } = table;
  const isText = (column: number): boolean => {
    const cells = rows.map((row) => cellAt(grid, row, column));
    const isNumber = (cell: (typeof cells)[number]): boolean =>
      !Number.isNaN(parseNumber(cell, "decimal")) || !Number.isNaN(parseNumber(cell, "thousands"));
    return !cells.some(isNumber);
  };
  const others = table.columns.filter(({ column }) => !inputs.includes(column));
  const numeric = others.filter(({ column }) => !isText(column));
  // When every run failed, the outputs are the columns that hold nothing at all.
  const blank = (): Table["columns"] =>
    others.filter(
      ({ name, column }) =>
        nameKey(name) !== "failure" && rows.every((row) => isMissing(cellAt(grid, row, column))),
    );
  const chosen = names ?? (numeric.length > 0 ? numeric : blank()).map(({ name }) => name);
  const columns = [...new Set(chosen.map((name) => requireColumn(table, name)))];
  const both = table.columns.find(({ column }) => inputs.includes(column) && columns.includes(column));
  if (both)
    throw new InputError(
      `${placeOf(grid)}: ${quoted(both.name)} cannot be both an input and an output. Choose one.`,
    );
  if (columns.length === 0)
    throw new InputError(
      `${placeOf(grid)} has no column of numbers besides its ${formatCount(inputs.length, "input")}. Add the outputs, or name fewer inputs.`,
    );
  checkCount(table, columns.length, "output", LIMITS.outputs);
  return columns;
}

/** A run for each row. One without outputs has failed, for the reason in a column called `failure`, if any. */
export function readRuns(table: Table, choice: RunColumns): RunTable {
  const { grid } = table;
  const inputs = inputColumns(table, choice);
  const outputs = outputColumns(table, inputs, choice.outputs);
  const reasons = findColumn(table, "failure");
  const runs = table.rows.map((row): Run => {
    const values = outputs.map((column) =>
      NO_RESULT.test(textOf(cellAt(grid, row, column))) ? NaN : numberAt(grid, row, column),
    );
    const failure =
      reasons !== undefined && values.every(Number.isNaN) ? textOf(cellAt(grid, row, reasons)) : "";
    return {
      inputs: inputs.map((column) => requiredNumber(table, row, column)),
      outputs: values.map((value) => (Number.isNaN(value) ? null : value)),
      ...(failure && { failure }),
    };
  });
  const nameOf = (column: number): string => table.columns.find((each) => each.column === column)!.name;

  return {
    inputs: choice.ranges ?? spanOf(inputs.map(nameOf), runs),
    outputs: choice.outputs?.length === outputs.length ? choice.outputs : outputs.map(nameOf),
    runs,
  };
}

import { InputError } from "../../common/errors";
import { filledRows } from "../../tables/cells";
import { placeOf, quoted } from "../../tables/grid";
import { isMissing, valueAt } from "../../tables/numbers";
import type { Table } from "../../tables/table";
import { rangeOfRuns, withSeenLevels } from "../scales";
import { LIMITS } from "../settings";
import type { Point, Range } from "../types/runs";
import {
  checkCount,
  type Column,
  columnFinder,
  noteUnused,
  refuseMissing,
  requiredNumber,
  textAt,
  unheard,
} from "./columns";
import { faultOfValue, levelsRange, truthOf, valueReader } from "./levels";
import { withEveryRow } from "./rows";

function columnsCalled(table: Table, names: string[]): Column[] {
  const find = columnFinder(table);
  return names.map((name) => find(name) ?? refuseMissing(table, name));
}

/** `inputs` is a count of leading columns, or names. With ranges, the columns come in their order. */
export function inputColumns(table: Table, inputs?: number | string[], ranges?: Range[]): Column[] {
  const chosen = inputs ?? ranges?.map(({ name }) => name);
  if (chosen === undefined)
    throw new InputError(
      `Say which columns of ${placeOf(table.grid)} are inputs: a count of leading columns, their names, or their ranges.`,
    );
  const names = typeof chosen === "number" ? table.columns.slice(0, chosen).map(({ name }) => name) : chosen;
  checkCount(table, names.length, "input", LIMITS.inputs);
  const columns = [...new Set(columnsCalled(table, names))];
  if (!ranges) return columns;
  const ranged = columnsCalled(
    table,
    ranges.map(({ name }) => name),
  );
  const odd = table.columns.find((column) => columns.includes(column) !== ranged.includes(column));
  if (odd)
    throw new InputError(
      `${placeOf(table.grid)}: ${quoted(odd.name)} ${ranged.includes(odd) ? "has a range but is not an input" : "is an input but has no range"}. Make the inputs and the ranges agree.`,
    );
  return ranged;
}

/** A last row that starts with "max" or "mean" is a run if that is a level of an input. */
export function withEveryPoint(table: Table, columns: Column[], ranges?: Range[], note = unheard): Table {
  const isLevel = (row: number, column: Column, i: number): boolean => {
    const word = textAt(table, row, column);
    if (!word || !Number.isNaN(valueAt(table.grid, row, column.column))) return false;
    if (ranges) return !Number.isNaN(valueReader(ranges[i])(word, NaN));
    return table.rows.some((other) => textAt(table, other, column).toLowerCase() === word.toLowerCase());
  };
  const isRun = (row: number): boolean => columns.some((column, i) => isLevel(row, column, i));
  const end = table.rows.at(-1)!;
  // Summaries come after every run.
  const lastRun = filledRows(table.grid).findLast((row) => row > end && isRun(row)) ?? end;
  return withEveryRow(table, (row) => (row > end ? row <= lastRun : isRun(row)), note);
}

function valuesOf(table: Table, column: Column, input: Range): number[] {
  const read = valueReader(input);
  return table.rows.map((row) => {
    const number = valueAt(table.grid, row, column.column);
    const text = input.levels || Number.isNaN(number) ? textAt(table, row, column) : "";
    const value = read(text, number);
    if (Number.isNaN(value) && !(input.levels && text)) requiredNumber(table, row, column);
    const fault = faultOfValue(input, value);
    if (!fault) return value;
    throw new InputError(
      `${placeOf(table.grid, row, column.column)}: ${quoted(textAt(table, row, column))} ${fault} Correct the cell, or the input's range.`,
    );
  });
}

/** The words of a column that has no number, if they repeat as levels do and labels do not. */
export function levelsIn(table: Table, column: Column): string[] | undefined {
  if (table.rows.some((row) => !Number.isNaN(valueAt(table.grid, row, column.column)))) return undefined;
  const words = new Map<string, string>();
  for (const row of table.rows) {
    const word = textAt(table, row, column);
    if (word && !words.has(word.toLowerCase())) words.set(word.toLowerCase(), word);
  }
  const levels = [...words.values()].sort((a, b) => (truthOf(a) ?? 0) - (truthOf(b) ?? 0));
  const repeat = levels.length <= LIMITS.levels && levels.length < table.rows.length;
  return repeat && !levels.every(isMissing) ? levels : undefined;
}

/** An input's value in each row, and its range: the given one, or else what the column shows. */
export function readInput(table: Table, column: Column, given?: Range): { input: Range; values: number[] } {
  const levels = given ? undefined : levelsIn(table, column);
  const known = given ?? (levels && levelsRange(column.name, levels));
  const values = known
    ? valuesOf(table, column, known)
    : table.rows.map((row) => requiredNumber(table, row, column));
  return { input: known ? withSeenLevels(known, values) : rangeOfRuns(column.name, values), values };
}

/** The columns that bear the inputs' names, in any order. */
export function readPoints(given: Table, inputs: Range[], note = unheard): Point[] {
  const columns = inputColumns(given, undefined, inputs);
  const table = withEveryPoint(given, columns, inputs, note);
  const values = columns.map((column, i) => valuesOf(table, column, inputs[i]));
  noteUnused(table, columns, "Only the inputs are read.", note);
  return table.rows.map((_, row) => values.map((each) => each[row]));
}

import { InputError } from "../../common/errors";
import { formatList } from "../../common/format";
import type { CsvCell } from "../../tables/csv";
import { nameKey, placeOf, quoted } from "../../tables/grid";
import { numberAt } from "../../tables/numbers";
import type { Table } from "../../tables/table";
import { curvesOf, placeOnCurve } from "../curves/recognise";
import { LIMITS } from "../settings";
import type { Target } from "../types/runs";
import {
  checkCount,
  type Column,
  columnCalled,
  nameFinder,
  noteUnused,
  refuseMissing,
  requiredNumber,
  rowNames,
  someOf,
  textAt,
  unheard,
} from "./columns";
import { HIGH, LOW, MEAN, OUTPUT, SD } from "./headings";
import { curveLayout } from "./measuredCurve";
import { withNamedRows } from "./rows";

export const TARGET_FIELDS = ["mean", "low", "high", "sd", "discrepancy"] as const;

const DISCREPANCY =
  /d[ie]scr[ea]p|^(?:sd)?disc(?:sd)?$|inadequacy|^(?:model|structural)(?:error|sd|uncertainty)/;
const NOT_IN_UNITS = /%|percent|\bpct\b|\brel(?:ative)?\b|\bcv\b|fraction/i;
const VARIANCE = /variance|\bvar\b|²|\^2/i;
const NO_END = /^[+\-−]?(?:inf(?:inity)?|∞)$/i;

const words = ({ name }: Column): string => name.replaceAll("_", " ");

function discrepancyColumn(table: Table): Column | undefined {
  const found = table.columns.filter(({ name }) => DISCREPANCY.test(nameKey(name)));
  if (found.length < 2) return found.at(0);
  throw new InputError(
    `${placeOf(table.grid)}: ${formatList(found.map(({ name }) => quoted(name)))} could each be the discrepancy. Keep one.`,
  );
}

/**
 * `output,mean,sd`, or `low` and `high` in place of the mean, and an optional `discrepancy`. Given the runs'
 * outputs, names take their spelling.
 */
export function readTargets(
  given: Table,
  outputs?: string[],
  note = unheard,
  curves = curvesOf({ outputs: outputs ?? [] }),
): Target[] {
  const layout = curveLayout(given, outputs && curves);
  const nameColumn = layout?.key ?? columnCalled(given, OUTPUT) ?? refuseMissing(given, OUTPUT[0]);
  const table = withNamedRows(given, nameColumn, note);
  const { grid } = table;
  checkCount(table, table.rows.length, "output", LIMITS.columns);
  const names = rowNames(table, nameColumn, layout?.nameOf);
  const means = layout?.means ?? columnCalled(table, MEAN);
  const [lows, highs] = [LOW, HIGH].map((headings) => columnCalled(table, headings));
  const [sds, discrepancies] = [columnCalled(table, [...SD, "variance"]), discrepancyColumn(table)];
  const relative = [sds, discrepancies].find((column) => column && NOT_IN_UNITS.test(words(column)));
  if (relative)
    throw new InputError(
      `${placeOf(grid)}: ${quoted(relative.name)} is not in the outputs' own units. Give it as a standard deviation in those.`,
    );
  const optional = (row: number, column?: Column): number | undefined => {
    const value = column ? numberAt(grid, row, column.column) : NaN;
    return Number.isNaN(value) ? undefined : value;
  };
  const spread = (row: number, column?: Column): number => {
    const value = optional(row, column) ?? 0;
    return value > 0 && VARIANCE.test(words(column!)) ? Math.sqrt(value) : value;
  };

  const find = nameFinder(outputs ?? names);
  const taken = new Set<string>();
  const targets = table.rows.flatMap((row, i): Target | [] => {
    const about = `${placeOf(grid, row)}: ${quoted(names[i])}`;
    const refuse = (fault: string): never => {
      throw new InputError(`${about} ${fault}`);
    };
    const alike = find(names[i]);
    // A curve may be measured between its columns, and have gaps.
    const onCurve = outputs ? placeOnCurve(curves, names[i]) !== undefined : !!layout;
    if (alike.length !== 1 && !onCurve)
      refuse(`is not one of the outputs, which are ${someOf(outputs!, 30)}. Rename it, or remove the row.`);
    const output = alike.length === 1 ? (outputs ?? names)[alike[0]] : names[i];
    if (taken.has(output)) refuse("has a target already. Keep one.");
    taken.add(output);

    const spreads = { sd: spread(row, sds), discrepancy: spread(row, discrepancies) };
    if (spreads.sd < 0 || spreads.discrepancy < 0)
      refuse("has a standard deviation below zero. Remove the sign.");
    const [low, high] = [lows, highs].map((column) =>
      NO_END.test(textAt(table, row, column)) ? undefined : optional(row, column),
    );
    const [bounded, hasMean] = [(low ?? high) !== undefined, optional(row, means) !== undefined];
    if (onCurve && !bounded && !hasMean) return [];
    if (!bounded || (hasMean && optional(row, sds) !== undefined)) {
      if (!hasMean && (lows ?? highs)) refuse("has neither a mean nor a bound. Give one, or remove the row.");
      const mean = requiredNumber(table, row, means ?? refuseMissing(table, MEAN[0]));
      requiredNumber(table, row, sds ?? refuseMissing(table, SD[0]));
      if (bounded) note(`${about} has a mean and an SD, so its bounds are not used.`);
      return { output, mean, ...spreads };
    }
    if (hasMean) note(`${about} has bounds and no SD, so its mean is not used.`);
    if (low! > high!) refuse("has its low end above its high end. Swap them.");
    return { output, ...(low !== undefined && { low }), ...(high !== undefined && { high }), ...spreads };
  });
  const used = [nameColumn, layout?.positions, means, lows, highs, sds, discrepancies];
  noteUnused(table, used, `Targets have the columns ${formatList(["output", ...TARGET_FIELDS])}.`, note);
  return targets;
}

/** The names in a table of targets, whatever else is wrong with it. */
export function targetNames(table: Table): string[] {
  const column = columnCalled(table, OUTPUT);
  return column ? withNamedRows(table, column, unheard).rows.map((row) => textAt(table, row, column)) : [];
}

/** The table that reads back as these targets. */
export function targetsRows(targets: Target[]): CsvCell[][] {
  const bounded = targets.some(({ mean }) => mean === undefined);
  const fields = TARGET_FIELDS.filter((field) => bounded || (field !== "low" && field !== "high"));
  return [["output", ...fields], ...targets.map((each) => [each.output, ...fields.map((key) => each[key])])];
}

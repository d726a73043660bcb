import { InputError, isInputError } from "../common/errors";
import { cellAt, rowCount } from "../tables/cells";
import { type Grid, placeOf, quoted, textOf } from "../tables/grid";
import { isMissing } from "../tables/numbers";
import { type Table, tableOf } from "../tables/table";
import { detailsIn } from "./layout/details";
import { type Plan, planOf } from "./layout/plan";
import type { Reading } from "./layout/scales";
import type { Layout, Mapping } from "./mapping";
import { labelKey, type Parts, wordsOf } from "./names/template";

import type { Details } from "./trace";

/** A row for each specimen, or for each subject. */
export interface SideTable {
  place: string;
  rows: { name: string; details: Details }[];
}

const MAX_ROWS = 5000;

function plainTable(grid: Grid): Table | undefined {
  try {
    return rowCount(grid) > MAX_ROWS ? undefined : tableOf(grid);
  } catch (error) {
    if (isInputError(error)) return undefined;
    throw error;
  }
}

/** The plan of a grid taken as one header over rows of any kind. */
export function sidePlanOf(grid: Grid, layouts: Layout[], mapping: Mapping): Plan | undefined {
  const table = plainTable(grid);
  if (!table || table.columns.length < 2) return undefined;
  const { rows, header, columns } = table;
  const section = {
    grid,
    header,
    above: [],
    title: "",
    rows,
    numeric: [],
    width: columns.at(-1)!.column + 1,
  };
  const aimed = layouts.filter(
    (layout) => (layout.tables ?? layout.header) !== undefined && !layout.curves?.length,
  );
  return planOf(section, aimed, mapping);
}

/** Undefined unless the header names a specimen or subject, or something that only a specimen has. */
export function readSideTable(reading: Reading): SideTable | undefined {
  const { plan } = reading;
  const { grid, rows } = plan.section;
  const { roles, columns } = plan;
  const key =
    roles.specimen ??
    roles.subject ??
    ((roles.thickness ?? roles.group) && columns.find(({ role }) => !role));
  if (!key || plan.layout.skip) return undefined;
  const text = (row: number, column = key): string | undefined =>
    isMissing(cellAt(grid, row, column.index)) ? undefined : textOf(cellAt(grid, row, column.index));
  const named = rows.filter((row) => text(row));
  const seen = new Map<string, number>();
  for (const row of named) {
    const name = labelKey(text(row)!);
    if (!seen.has(name)) seen.set(name, row);
    else if (
      !roles.thickness ||
      roles.time ||
      new Set(named.map((other) => text(other))).size < named.length / 2
    )
      return undefined;
    else
      throw new InputError(
        `${placeOf(grid, row)}: ${quoted(text(row))} is already in row ${seen.get(name)! + 1}. Keep one row for each specimen.`,
      );
  }
  const others = columns.filter(
    (column) =>
      column.name &&
      column !== key &&
      ![roles.group, roles.subject, roles.thickness, roles.sizeX, roles.sizeY].includes(column),
  );
  return {
    place: placeOf(grid),
    rows: named.map((row) => ({
      name: text(row)!,
      details: {
        ...detailsIn(reading, [row], others),
        group: roles.group && text(row, roles.group),
        subject: roles.subject && text(row, roles.subject),
      },
    })),
  };
}

/** "Sample 03" and "sample_3" are the same name. */
const keyOf = (words: string[]): string =>
  words.map((word) => word.toLowerCase().replace(/^0+(?=\d)/, "")).join(" ");
const fineWords = (name: string): string[] => wordsOf(name.toLowerCase(), true).map(({ text }) => text);

/**
 * The row for a specimen: that with its name, else with the name of its file, folder or subject, else the
 * only one whose name is a run of whole words in its own.
 */
export function rowFinder({
  rows,
}: SideTable): (id: string, parts: Parts, subject?: string) => SideTable["rows"][number] | undefined {
  const exact = new Map(rows.map((row) => [labelKey(row.name), row]));
  const byKey = new Map(rows.map((row) => [keyOf(fineWords(row.name)), row]));
  const find = (name?: string): SideTable["rows"][number] | undefined =>
    name ? (exact.get(labelKey(name)) ?? byKey.get(keyOf(fineWords(name)))) : undefined;
  return (id, parts, subject) => {
    const whole = [id, parts.specimen, parts.file, parts.folder, parts.sheet, subject]
      .map(find)
      .find(Boolean);
    if (whole) return whole;
    const words = wordsOf(id).map(({ text }) => text);
    const runs = words.flatMap((_, from) =>
      words.slice(from).map((__, extra) => words.slice(from, from + extra + 1).join(" ")),
    );
    const numbers = id.match(/\d+/g) ?? [];
    const found = new Set(
      [...runs.filter((run) => /\p{L}/u.test(run)), ...(numbers.length === 1 ? numbers : [])]
        .map(find)
        .filter(Boolean),
    );
    return found.size === 1 ? [...found][0] : undefined;
  };
}

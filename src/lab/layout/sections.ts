import { InputError } from "../../common/errors";
import { type Cell, cellAt, filledRows, isBlank, longestRow, rowAt, rowLength } from "../../tables/cells";
import { type Grid, placeOf, textOf } from "../../tables/grid";
import { isFailure, isMissing, parseNumber, valueAt } from "../../tables/numbers";
import { withoutSummary } from "../../tables/table";
import { roleOf } from "./vocabulary";

/** A run of data rows, with the text above it. A table that stacks titled blocks has several. */
export interface Section {
  grid: Grid;
  /** The rows that name the columns. A section with only a title has those of the one before. */
  header: number[];
  /** Every row of text between the section before and this one. */
  above: number[];
  title: string;
  rows: number[];
  /** The columns that mostly hold numbers. */
  numeric: number[];
  width: number;
}

const SAMPLED_ROWS = 100;
/** Rows of details such as "Size, 10, 10" look like data, but come few at a time. */
const MIN_ROWS = 3;
const MAX_HEADER_ROWS = 6;
const MAX_SECTIONS = 20_000;
/** Such as "ca. 1.2", "(0.45)" or "0.45-". */
const SPOILT = /^(?:ca\.?|about|approx\.?|[~<>≈(])? ?-?[\d.,]+ ?[-)*?]?$/i;

/** Takes time in proportion to `more` alone, and may change `rows`. */
export function joined(rows: number[], more: number[]): number[] {
  if (rows.length <= more.length) return rows.concat(more);
  for (const row of more) rows.push(row);
  return rows;
}

const filledCells = (row: Cell[]): Cell[] => row.filter((cell) => !isBlank(cell));

/** Mostly numbers, judged on a sample of the rows that have at least two. */
function numericColumns(grid: Grid, rows: number[]): number[] {
  const balance: number[] = [];
  const step = Math.ceil(rows.length / SAMPLED_ROWS);
  for (let at = 0; at < rows.length; at += at < 20 ? 1 : step) {
    const row = rows[at];
    const votes: number[] = [];
    for (let column = 0, length = rowLength(grid, row); column < length; column++)
      votes.push(isNumber(grid, row, column) ? 1 : isMissing(cellAt(grid, row, column)) ? 0 : -1);
    if (votes.filter((vote) => vote > 0).length < 2) continue;
    votes.forEach((vote, column) => (balance[column] = (balance[column] ?? 0) + vote));
  }
  return balance.flatMap((votes, column) => (votes > 0 ? [column] : []));
}

/** Even a failed one, or one whose separators are ambiguous, which is refused by its row when it is read. */
function isNumber(grid: Grid, row: number, column: number): boolean {
  return (
    !Number.isNaN(valueAt(grid, row, column)) ||
    isFailure(cellAt(grid, row, column)) ||
    !Number.isNaN(parseNumber(cellAt(grid, row, column), grid.comma === "decimal" ? "thousands" : "decimal"))
  );
}

/** The end of the stretch of `rows`, from `from`, that have a number in both columns. */
function endOfNumbers(grid: Grid, rows: number[], from: number, left: number, right: number): number {
  const { rowStarts, numbers } = grid;
  for (let at = from; at < rows.length; at++) {
    const row = rows[at];
    const first = rowStarts[row];
    const arePlain =
      first + right < rowStarts[row + 1] && !Number.isNaN(numbers[first + left] + numbers[first + right]);
    if (!arePlain && !(isNumber(grid, row, left) && isNumber(grid, row, right))) return at;
  }
  return rows.length;
}

function kindOf(grid: Grid, index: number, numeric: number[]): "data" | "sparse" | "text" {
  const row = rowAt(grid, index);
  // A comment, but not a spreadsheet's error or a specimen called "#3".
  if (/^\s*#(?!\d)/.test(String(row[0])) && !isFailure(row[0]) && !isMissing(row[0])) return "text";
  let [numbers, texts] = [0, 0];
  for (const column of numeric) {
    if (isNumber(grid, index, column)) numbers++;
    else if (!isMissing(row[column])) texts++;
  }
  // The same word under every column, such as "error", is a failed reading and not a header.
  if (texts > 2 && new Set(numeric.map((column) => row[column])).size === 1) return "sparse";
  // So are failed readings and missing values beside a number.
  const words = new Set(
    numeric.filter((column) => !isNumber(grid, index, column)).map((column) => row[column]),
  );
  if (
    numbers > 0 &&
    numeric.length > 2 &&
    words.size === 1 &&
    !isBlank([...words][0]) &&
    isNumber(grid, index, numeric[0])
  )
    return "data";
  // Columns that are numbered, as pandas writes them.
  const values = numeric.flatMap((column) => (isBlank(row[column]) ? [] : [Number(row[column])]));
  if (numbers > 3 && values[0] <= 1 && values.every((value, at) => value === Math.round(values[0]) + at))
    return "text";
  // With one number left, a spoilt reading is told from a title by its looks, or by the names that the next row repeats.
  if (texts === 1 && numbers === 1) {
    const names = row.flatMap((cell, column) => (numeric.includes(column) || isBlank(cell) ? [] : [column]));
    const isRepeated =
      names.length > 0 &&
      [-1, 1].some((step) => names.every((column) => cellAt(grid, index + step, column) === row[column]));
    const isSpoilt = numeric.some(
      (column) => !isNumber(grid, index, column) && SPOILT.test(textOf(row[column])),
    );
    if (isRepeated || isSpoilt) return "data";
  }
  if (texts > 0) return numbers > 1 && numbers >= texts ? "data" : "text";
  if (numbers > 0) return numbers > 1 ? "data" : "sparse";
  return row.filter((cell) => !isMissing(cell)).length === 1 ? "text" : "sparse";
}

/** Splits the text above a section into a header, with more than one cell a row, and a title. */
function describe(grid: Grid, above: number[], numeric: number[]): { header: number[]; title: string } {
  const cells = (row: number): Cell[] => filledCells(rowAt(grid, row));
  const named = (row: number): number =>
    numeric.filter((column) => !isBlank(cellAt(grid, row, column))).length;
  const last = above.findLastIndex((row) => named(row) >= Math.max(2, numeric.length / 2) || named(row) > 2);
  const isLone = (row: number): boolean =>
    cells(row).length === 1 && (!isBlank(cellAt(grid, row, 0)) || !isBlank(cellAt(grid, row, numeric[0])));
  const places = (row: number): number[] =>
    rowAt(grid, row).flatMap((cell, column) => (isBlank(cell) ? [] : [column]));
  const pattern = (row: number): string =>
    places(row)
      .map((column) => (isNumber(grid, row, column) ? "N" : "T"))
      .join("");
  // Such as "Data Acquisition, Time:, 4.1, s".
  const isStamped = (row: number): boolean =>
    cells(row).some((cell, at) => at > 0 && textOf(cell).endsWith(":") && pattern(row)[at + 1] === "N");
  // Such as "Speed, 10, mm/min".
  const isDetail = (row: number): boolean =>
    isStamped(row) ||
    pattern(row) === "TNT" ||
    (pattern(row).startsWith("TN") &&
      /length|width|thickness|height|diameter|area/.test(roleOf(textOf(cells(row)[0])) ?? "")) ||
    (places(row).length < Math.min(4, numeric.length) && places(row).every((column, at) => column === at));
  const isSpread = (row: number): boolean =>
    places(row).every((column, at, all) => at === 0 || column - all[at - 1] > 1);
  const joins = (row: number, below: number): boolean =>
    !isLone(row) && !isDetail(row) && (row === below - 1 || isSpread(row));
  let first = last;
  while (first > 0 && last - first < MAX_HEADER_ROWS && joins(above[first - 1], above[first])) first--;
  const header = last < 0 ? [] : above.slice(first, last + 1);
  const titles = above.filter((row) => !header.includes(row));
  if (titles.length > 0 && isStamped(titles.at(-1)!))
    return { header, title: textOf(cells(titles.at(-1)!)[0]) };
  const title = titles.findLast(isLone) ?? titles.at(-1);
  return {
    header,
    title:
      title === undefined
        ? ""
        : cells(title)
            .map(textOf)
            .join(" ")
            .replace(/^#+\s*/, ""),
  };
}

/** `range` holds the first and last row of data, from 1, where the user gave them. */
export function sectionsOf(grid: Grid, range?: [number, number]): Section[] {
  const filled = filledRows(grid, range?.[1]);
  const numeric = numericColumns(grid, filled);
  const isFull = (row: number): boolean => numeric.every((column) => !isBlank(cellAt(grid, row, column)));
  const isDetails = ({ above, rows }: (typeof runs)[number]): boolean =>
    rows.length < MIN_ROWS && !(above.some(isFull) && rows.every(isFull));
  const runs: { above: number[]; rows: number[] }[] = [{ above: [], rows: [] }];
  for (let at = 0; at < filled.length; at++) {
    const run = runs[runs.length - 1];
    const row = filled[at];
    // Most rows merely continue a run, which two cells are enough to show.
    const end = run.rows.length > 0 ? endOfNumbers(grid, filled, at, numeric[0], numeric.at(-1)!) : at;
    if (end > at) {
      run.rows = joined(run.rows, filled.slice(at, end));
      at = end - 1;
      continue;
    }
    const kind = range && row + 1 < range[0] ? "text" : kindOf(grid, row, numeric);
    if (kind === "data" || (kind === "sparse" && run.rows.length > 0)) run.rows.push(row);
    else if (run.rows.length === 0) run.above.push(row);
    else if (runs.length === 1 && isDetails(run) && row !== filled.at(-1))
      run.above.push(...run.rows.splice(0), row);
    else if (runs.push({ above: [row], rows: [] }) > MAX_SECTIONS)
      throw new InputError(
        `${placeOf(grid)} has more than 20,000 blocks of numbers with text between them, which is the limit. Remove the text.`,
      );
  }
  const sections: Section[] = [];
  for (const { above, rows } of runs.filter((run) => run.rows.length > 0)) {
    const own = numericColumns(grid, rows);
    const { header, title } = describe(grid, above, own);
    const before = header.length === 0 ? sections.at(-1) : undefined;
    const width = Math.max(longestRow(grid, header), longestRow(grid, rows));
    sections.push({
      grid,
      header: before?.header ?? header,
      above,
      title,
      rows: withoutSummary(grid, rows),
      numeric: own,
      width,
    });
  }
  return sections;
}

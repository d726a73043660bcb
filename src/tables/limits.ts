import { InputError } from "../common/errors";

const MAX_TABLES = 10_000;
const MAX_BYTES = 500_000_000;
const MAX_ZIP_BYTES = 2_000_000_000;
export const MAX_ROWS = 2_000_000;
const MAX_COLUMNS = 16_384;
const MAX_CELLS = 16_000_000;
const MAX_CELLS_IN_ALL = 60_000_000;
/** A workbook takes far more memory to open than its text does. */
const MAX_WORKBOOK_BYTES = 120_000_000;

/** Call it with sizes alone, before anything is read or unzipped. */
export function checkLimits(tables: number, bytes: number): void {
  const remedy = "Give one study at a time, or only the folders that hold its tests.";
  if (tables > MAX_TABLES)
    throw new InputError(`There are more than 10,000 tables, which is the limit. ${remedy}`);
  if (bytes > MAX_BYTES)
    throw new InputError(`The tables hold more than 500 MB once unzipped, which is the limit. ${remedy}`);
}

function checkTable(place: string, rows: number, columns: number, cells: number): void {
  const passed =
    (rows > MAX_ROWS && "2 million rows") ||
    (columns > MAX_COLUMNS && "16,384 columns") ||
    (cells > MAX_CELLS && "16 million cells");
  if (passed)
    throw new InputError(
      `${place} has more than ${passed}, which is the limit for one table. Export fewer points, or split it.`,
    );
}

/** Empty cells count, up to the width of the longest row. */
export function checkExtent(place: string, rows: ({ length: number } | undefined)[]): void {
  let width = 0;
  for (let row = 0; row < rows.length; row++) width = Math.max(width, rows[row]?.length ?? 0);
  checkTable(place, rows.length, width, rows.length * width);
}

const LINE_ENDS = [0x0a, 0x0d];
const SEPARATORS = [0x09, 0x20, 0x2c, 0x3b, 0x7c];

/** The rows and cells of a text, from its commonest line end and separator. A run of spaces parts two cells. */
function extentOf(bytes: Uint8Array): { rows: number; cells: number } {
  const counts = new Uint32Array(256);
  for (let at = 0; at < bytes.length; at++)
    if (bytes[at] !== 0x20 || bytes[at - 1] !== 0x20) counts[bytes[at]]++;
  const [rows, gaps] = [LINE_ENDS, SEPARATORS].map((marks) => Math.max(...marks.map((mark) => counts[mark])));
  return { rows, cells: rows + gaps };
}

/** Call it before the text is parsed, which takes some fifty bytes for each cell. */
export function checkText(path: string, bytes: Uint8Array): void {
  if (bytes.length <= MAX_ROWS) return;
  const { rows, cells } = extentOf(bytes);
  checkTable(path, rows, 0, cells);
}

export function checkCellsInAll(files: { bytes: Uint8Array }[]): void {
  if (files.reduce((sum, { bytes }) => sum + bytes.length, 0) <= MAX_CELLS_IN_ALL) return;
  let cells = 0;
  if (files.length > 1 && files.some(({ bytes }) => (cells += extentOf(bytes).cells) > MAX_CELLS_IN_ALL))
    throw new InputError(
      "The tables hold more than 60 million cells, which is the limit. Give one study at a time, or export fewer points.",
    );
}

export function checkWorkbook(path: string, bytes: number): void {
  if (bytes > MAX_WORKBOOK_BYTES)
    throw new InputError(
      `${path} holds more than 120 MB once unzipped, which is the limit for a workbook. Save its sheets as CSV.`,
    );
}

export const isZipPath = (path: string): boolean => /\.zip$/i.test(path);

/** What a file adds to the bytes of tables. A zip adds none until it is opened, since it may be mostly images. */
export function tableBytes(path: string, size: number): number {
  if (!isZipPath(path)) return size;
  if (size > MAX_ZIP_BYTES)
    throw new InputError(`${path} is over 2 GB, the limit for a zip. Unzip it and give the folder.`);
  return 0;
}

/** By name alone, so that images and the like are never opened. Hidden files and Excel's lock files are not. */
export function isTablePath(path: string): boolean {
  return (
    /\.(?:csv|tsv|txt|dat|tra|xls[xm]?|ods|zip)$/i.test(path) &&
    !/(?:^|\/)(?:__MACOSX\/|(?:\.|~\$)[^/]*$)/.test(path)
  );
}

import { InputError } from "../common/errors";
import { filledRows } from "./cells";
import { readDelimited } from "./delimited";
import { type Grid, type SourceFile } from "./grid";
import { checkLimits, isZipPath } from "./limits";

/** A zip (.xlsx, .ods) or a compound file (.xls). Many rigs write plain text and call it .xls. */
const WORKBOOK_MARKS = [
  [0x50, 0x4b, 0x03, 0x04],
  [0xd0, 0xcf, 0x11, 0xe0],
];

/** The sheets of a workbook that hold anything, or the one grid of a text file. */
export async function readGrids(file: SourceFile): Promise<Grid[]> {
  checkLimits(1, file.bytes.length);
  const isWorkbook = WORKBOOK_MARKS.some((mark) => mark.every((byte, at) => file.bytes[at] === byte));
  const grids = isWorkbook ? (await import("./workbook")).readWorkbook(file) : [readDelimited(file)];
  const filled = grids.filter((grid) => filledRows(grid, 1).length > 0 || filledRows(grid).length > 0);
  if (filled.length === 0) throw new InputError(`${file.path} is empty. Export or save it again.`);
  return filled;
}

/** Replaces each zip by the tables in it. */
export async function unzipAll(files: SourceFile[]): Promise<SourceFile[]> {
  const isZip = ({ path }: SourceFile): boolean => isZipPath(path);
  const plain = files.filter((file) => !isZip(file));
  const tally = { tables: plain.length, bytes: plain.reduce((sum, { bytes }) => sum + bytes.length, 0) };
  checkLimits(tally.tables, tally.bytes);
  if (plain.length === files.length) return files;
  const { unzipTables } = await import("./zip");
  return files.flatMap((file) => (isZip(file) ? unzipTables(file, tally) : [file]));
}

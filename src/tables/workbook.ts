import { type CellObject, read, type WorkBook } from "@e965/xlsx";
import { InputError } from "../common/errors";
import type { Cell } from "./cells";
import type { Grid, SourceFile } from "./grid";
import { checkLimits } from "./limits";
import { gridOf } from "./numbers";
import { listZip } from "./zip";

/** Excel turns a typed "1:1" into a time, and "1-2" into a date. Such cells are names, so they keep their look. */
const isDateFormat = (format: string): boolean =>
  /[dmyh]/i.test(format.replace(/"[^"]*"|\\.|\[[^\]h]*\]/g, ""));

function cellOf(cell: CellObject | undefined): Cell {
  if (!cell || cell.t === "z") return "";
  if (cell.t === "n" && !isDateFormat(String(cell.z ?? ""))) return cell.v as number;
  return cell.t === "s" ? String(cell.v ?? "") : (cell.w ?? String(cell.v));
}

function open(file: SourceFile): WorkBook {
  if (file.bytes[0] === 0x50)
    checkLimits(
      1,
      listZip(file).reduce((sum, entry) => sum + entry.originalSize, 0),
    );
  try {
    return read(file.bytes, {
      type: "array",
      dense: true,
      cellNF: true,
      cellFormula: false,
      cellHTML: false,
    });
  } catch {
    throw new InputError(
      `${file.path} cannot be opened as a workbook: it is damaged or has a password. Save it again, or as CSV.`,
    );
  }
}

export function readWorkbook(file: SourceFile): Grid[] {
  const { SheetNames, Sheets } = open(file);
  return SheetNames.map((sheet) => {
    const cells: (CellObject[] | undefined)[] = Sheets[sheet]?.["!data"] ?? [];
    const rows = Array.from(cells, (row) => Array.from(row ?? [], cellOf));
    return { ...gridOf(file.path, rows), sheet };
  });
}

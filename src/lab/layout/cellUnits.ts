import { cellAt, rowCount } from "../../tables/cells";
import type { Grid } from "../../tables/grid";
import { parseNumber } from "../../tables/numbers";
import { speltUnits } from "./units";

const WITH_UNIT = /^\s*([+\-−]?[.,]?\d[\d.,]*(?:e[+-]?\d+)?)\s*([%‰°\p{L}][\p{L}/²]{0,7})\s*$/u;

function isUnit(text: string): boolean {
  const { rest, ...units } = speltUnits(text);
  return text === "°" || (rest.trim() === "" && Object.keys(units).length > 0);
}

/** Reads a column of cells such as "5.0%" or "0.4 mm" as numbers in that unit. One such cell alone may be a name. */
export function readCellUnits(grid: Grid): void {
  const { rowStarts, numbers, contents, since, words } = grid;
  if (![...words].some((word) => WITH_UNIT.test(word))) return;
  const split = (row: number, column: number): string[] | null =>
    WITH_UNIT.exec(String(cellAt(grid, row, column) ?? ""));
  for (let row = 0, count = rowCount(grid); row < count; row++)
    for (let at = rowStarts[row], column = 0; at < rowStarts[row + 1]; at++, column++) {
      if (!Number.isNaN(numbers[at]) || !contents[at]) continue;
      if (since[at] < row) {
        numbers[at] = numbers[rowStarts[row - 1] + column];
        continue;
      }
      const [, number, unit] = split(row, column) ?? [];
      if (!unit || !isUnit(unit)) continue;
      const known = grid.cellUnits?.[column] ?? (row + 1 < count ? split(row + 1, column)?.[2] : undefined);
      if (known !== unit) continue;
      (grid.cellUnits ??= [])[column] = unit;
      // The vote on the decimal mark did not count these cells.
      const isDecimalComma = grid.comma !== "thousands" && /,(?!\d{3}$)/.test(number);
      const hasPoint = /^\S?0\.|\.(?!\d{3}$)/.test(number);
      numbers[at] = parseNumber(number, isDecimalComma ? "decimal" : hasPoint ? "thousands" : grid.comma);
    }
}

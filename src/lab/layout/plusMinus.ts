import { range } from "../../numerics/vectors";
import { type Cell, longestRow, rowAt, rowCount } from "../../tables/cells";
import type { Grid } from "../../tables/grid";
import { gridOf } from "../../tables/numbers";

const MEAN_AND_SCATTER = /^\s*([+\-−]?[\d.,]+(?:e[+-]?\d+)?)\s*(?:±|\+\/-)\s*([\d.,]+(?:e[+-]?\d+)?)\s*$/i;
const KIND = /(?:±|\+\/-)\s*(s\.?d|s\.?e\.?m?|std|standard (?:deviation|error))\.?/i;
/** Tables from papers are short. */
const MAX_ROWS = 2000;

/**
 * Cells such as "4.2 ± 0.3" keep their mean. Their scatter gets a column at the far right, so that no other moves.
 * It is an SD or SEM only if the text above says which.
 */
export function withScatterApart(grid: Grid, note: (text: string) => void): Grid {
  const count = rowCount(grid);
  const isPair = (cell: Cell | undefined): boolean => typeof cell === "string" && MEAN_AND_SCATTER.test(cell);
  if (count > MAX_ROWS || ![...grid.words].some(isPair)) return grid;
  const rows = range(count).map((row) => rowAt(grid, row));
  const width = longestRow(grid, range(count));
  const columns = range(width).filter((column) => rows.filter((row) => isPair(row[column])).length > 2);
  if (columns.length === 0) return grid;
  const first = rows.findIndex((row) => columns.some((column) => isPair(row[column])));
  const kind = KIND.exec(rows.slice(0, first).flat().join(" "))?.[1].replaceAll(".", "");
  if (!kind) note('the number after "±" is not used, because the header does not say "± SD" or "± SEM".');
  const split = rows.map((row, at) => {
    const cells = range(width).map((column) => row[column] ?? "");
    const scatters = columns.map((column) => {
      const text = String(cells[column]);
      const [, mean, scatter] = MEAN_AND_SCATTER.exec(text) ?? [];
      if (mean) cells[column] = mean;
      else if (at < first && /\p{L}/u.test(text))
        return `${(cells[column] = text.replace(KIND, ""))} ${kind}`;
      return scatter ?? (text && Number.isFinite(Number(text)) ? 0 : "");
    });
    return kind ? [...cells, ...scatters] : cells;
  });
  return { ...gridOf(grid.path, split, grid.comma), sheet: grid.sheet };
}

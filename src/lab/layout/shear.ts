import { nameKey } from "../../tables/grid";
import { valueAt } from "../../tables/numbers";
import type { Plan } from "./plan";

const GRADIENT = [/^f(?:12|xy)$/, /^f(?:21|yx)$/];
const STRAIN = /^(?:e|ε|eps|epsilon|(?:green)?strain)(?:12|xy)$/;

/**
 * Degrees of shear at each row, where a table of one curve has F12 or E12 beside the diagonal.
 * `toStretch` converts the diagonal, and so knows whether strains are in per cent.
 */
export function shearIn(
  { section: { grid }, columns, blocks }: Plan,
  rows: number[],
  [x, y]: Float64Array[],
  toStretch: (value: number) => number,
): Float64Array | undefined {
  const { symbol, quantity } = blocks[0].deformation[0];
  const patterns = quantity === "strain" ? [STRAIN] : symbol === "f" ? GRADIENT : [];
  const found = patterns.map((pattern) => columns.find(({ name }) => pattern.test(nameKey(name))));
  if (blocks.length > 1 || !found.some(Boolean)) return undefined;
  return Float64Array.from(rows, (row, at) => {
    const [upper, lower] = found.map((column) => (column && valueAt(grid, row, column.index)) || 0);
    const angle =
      quantity === "strain"
        ? Math.asin(Math.min(1, (toStretch(Math.abs(upper)) ** 2 - 1) / (x[at] * y[at])))
        : Math.atan2(upper, y[at]) + Math.atan2(lower, x[at]);
    return (angle * 180) / Math.PI;
  });
}

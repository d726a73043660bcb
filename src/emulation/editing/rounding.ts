// A table comes back rounded: to 15 digits by a spreadsheet, to 6 by a script, or to 4 by hand.
import { maximum, minimum, range } from "../../numerics/vectors";
import type { Point, Range } from "../types/runs";

const FEWEST_DIGITS = 4;
/** Half a unit in the last of that many digits, or decimals. */
const [RELATIVE, ABSOLUTE] = [5.001e-4, 5.001e-5];
/** A spreadsheet cuts digits past the 15th off, and does not round them. */
const ROUND_OFF = 2e-14;
/** Values further apart than this share of their column's width differ, however they are written. */
const WIDEST = 0.01;

function digitsOf(value: number): { digits: number; exponent: number } {
  const [mantissa, exponent] = Math.abs(value).toExponential().split("e");
  return { digits: Math.max(1, mantissa.length - 1), exponent: Number(exponent) };
}

/** `fixed` allows a number of decimals as well as of significant digits. */
function isRoundingOf(short: number, long: number, fixed: boolean): boolean {
  const gap = Math.abs(short - long);
  const { digits, exponent } = digitsOf(short);
  if (fixed && gap <= 0.5001 * 10 ** -Math.max(FEWEST_DIGITS, digits - 1 - exponent)) return true;
  return short !== 0 && gap <= 0.5001 * 10 ** (exponent + 1 - Math.max(FEWEST_DIGITS, digits));
}

/** The furthest that a value can lie from one that is the same but for rounding. */
function reachOf(value: number, width: number): number {
  const size = Math.abs(value);
  const rounding = Math.max(RELATIVE * size * 1.001, ABSOLUTE);
  return Math.max(
    ROUND_OFF * size,
    width > 1e-9 * size ? Math.min(rounding, WIDEST * width) : RELATIVE * size,
  );
}

/** Whether one is the other with fewer digits. `width` is that of their column. */
export function sameButForRounding(a: number, b: number, width: number, fixed = true): boolean {
  const gap = Math.abs(a - b);
  if (gap <= ROUND_OFF * Math.abs(a)) return true;
  return gap <= reachOf(a, width) && (isRoundingOf(a, b, fixed) || isRoundingOf(b, a, fixed));
}

export function widthOf(values: number[]): number {
  return values.length > 0 ? maximum(values) - minimum(values) : 0;
}

/** Gives the indices of the points that are the same as another, in order. Exact copies shut out rounded ones. */
export function pointFinder(points: Point[], inputs: Range[]): (point: Point) => number[] {
  const widths = inputs.map(({ low, high }) => high - low);
  const same = (a: Point, b: Point): boolean =>
    inputs.every(({ scale = "linear" }, d) =>
      scale === "linear" || scale === "log"
        ? sameButForRounding(a[d], b[d], widths[d], scale === "linear")
        : a[d] === b[d],
    );
  // Sorted along the input with most values, only a few neighbours need a look.
  const counts = inputs.map((_, d) => new Set(points.map((point) => point[d])).size);
  const axis = counts.indexOf(Math.max(...counts));
  const order = range(points.length).sort((i, j) => points[i][axis] - points[j][axis]);
  return (point) => {
    const reach = reachOf(point[axis], widths[axis]) * 1.001;
    let first = 0;
    for (let end = order.length; first < end;) {
      const middle = (first + end) >> 1;
      if (points[order[middle]][axis] < point[axis] - reach) first = middle + 1;
      else end = middle;
    }
    const found: number[] = [];
    for (let at = first; at < order.length && points[order[at]][axis] <= point[axis] + reach; at++)
      if (same(point, points[order[at]])) found.push(order[at]);
    const exact = found.filter((i) => points[i].every((value, d) => value === point[d]));
    return (exact.length > 0 ? exact : found).sort((i, j) => i - j);
  };
}

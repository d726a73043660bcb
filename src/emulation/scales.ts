// What an input's scale means: which values it takes, and where they lie between its ends.
import { formatNumber } from "../common/format";
import { clamp, linspace, maximum, minimum, type Numbers, quantiles, range } from "../numerics/vectors";
import type { Point, Range } from "./types/runs";

/** How many values a discrete input takes. Undefined for a continuous one. */
export function valueCount({ low, high, scale }: Range): number | undefined {
  if (scale === "switch") return high > low ? 2 : 1;
  return scale === "integer" || scale === "levels" ? high - low + 1 : undefined;
}

/** The value at a share from 0 to 1 of the range. Each value of a discrete input has an equal slice. */
export function valueAtShare(input: Range, share: number): number {
  const { low, high, scale } = input;
  if (scale === "log") return clamp(low * (high / low) ** share, low, high);
  const count = valueCount(input);
  if (count === undefined) return low + (high - low) * share;
  const slice = clamp(Math.floor(share * count), 0, count - 1);
  return slice === count - 1 ? high : low + slice;
}

/** The reverse. A discrete value lies in the middle of its slice, and so does a fixed input. */
export function shareOfRange(value: number, input: Range): number {
  const { low, high, scale } = input;
  if (!(high > low)) return 0.5;
  if (scale === "log") return Math.log(Math.max(value, Number.MIN_VALUE) / low) / Math.log(high / low);
  const [share, count] = [(value - low) / (high - low), valueCount(input)];
  return count === undefined ? share : (share * (count - 1) + 0.5) / count;
}

/** About `count` values from end to end, evenly spaced on the scale. A discrete input may have fewer. */
export function valuesAcross(input: Range, count: number): number[] {
  return [...new Set(linspace(0, 1, count).map((share) => valueAtShare(input, share)))];
}

/** Which of so many equal bins of the range a value fills: one, or several where a discrete input has fewer values. */
export function binsOf(value: number, input: Range, bins: number): number[] {
  const [share, count] = [shareOfRange(value, input), valueCount(input) ?? Infinity];
  if (count >= bins) return [clamp(Math.floor(bins * share), 0, bins - 1)];
  return range(bins).filter((bin) => Math.floor((count * (bin + 0.5)) / bins) === Math.floor(count * share));
}

/** Rows of the unit cube as rows of the box. */
export function toBox(units: Numbers, ranges: Range[]): Float64Array {
  const points = new Float64Array(units.length);
  ranges.forEach((input, d) => {
    const { low, high, scale = "linear" } = input;
    for (let at = d; at < units.length; at += ranges.length)
      points[at] = scale === "linear" ? low + (high - low) * units[at] : valueAtShare(input, units[at]);
  });
  return points;
}

/** As a table holds it: a level by its name. */
export function cellOf({ levels }: Range, value: number): number | string {
  return levels?.[value] ?? value;
}

export function cellsOf(inputs: Range[], point: Point): (number | string)[] {
  return point.map((value, d) => cellOf(inputs[d], value));
}

export function formatValue(input: Range, value: number, digits = 4): string {
  const cell = cellOf(input, value);
  return typeof cell === "string" || input.scale === "integer" ? String(cell) : formatNumber(cell, digits);
}

const spansDecades = ({ low, high }: Range): boolean => low > 0 && high > 100 * low;

/** Whether to propose a log scale: no scale was chosen, and the range is positive and over two decades wide. */
export function suggestsLog(input: Range): boolean {
  return input.scale === undefined && spansDecades(input);
}

/** Each value must come up about this often before the runs show that there are no others. */
const REPEATS = 3;

/** A switch, where no scale was chosen and the runs take both ends of the range and nothing else. */
export function withSeenLevels(input: Range, values: number[]): Range {
  const seen = new Set(values);
  const twoLevels = seen.size === 2 && seen.has(input.low) && seen.has(input.high) && input.high > input.low;
  return input.scale === undefined && twoLevels && values.length >= 2 * REPEATS
    ? { ...input, scale: "switch" }
    : input;
}

/** The range of an input that has none but its runs, on the scale that they were plainly spread on. */
export function rangeOfRuns(name: string, values: number[]): Range {
  const input = withSeenLevels({ name, low: minimum(values), high: maximum(values) }, values);
  const { low, high, scale } = input;
  if (scale || !(high > low)) return input;
  const count = new Set(values).size;
  if (values.every(Number.isInteger) && count === high - low + 1 && values.length >= REPEATS * count)
    return { ...input, scale: "integer" };
  if (!spansDecades(input)) return input;
  const [median] = quantiles(values, [0.5]);
  const offCentre = (on: Range): number => Math.abs(shareOfRange(median, on) - 0.5);
  const logarithmic: Range = { ...input, scale: "log" };
  // Evenly spread runs come close to zero by chance, which is no reason to propose a log scale.
  if (offCentre(input) <= 0.35) return { ...input, scale: "linear" };
  return offCentre(logarithmic) < 0.2 ? logarithmic : input;
}

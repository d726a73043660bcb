// A process sees columns of numbers in which nearness means something. Most inputs are one such column as they are.
import type { Numbers } from "../../numerics/vectors";
import { valueCount } from "../scales";
import type { Encoding, Model } from "../types/emulators";
import type { Range } from "../types/runs";

/** Undefined where every input is plain. Two levels need no more than their index. */
export function encodingsOf(ranges: Range[]): Encoding[] | undefined {
  const encodings = ranges.map((input): Encoding => {
    if (input.scale === "log") return "log";
    return input.scale === "levels" && valueCount(input)! > 2 ? valueCount(input)! : "plain";
  });
  return encodings.every((each) => each === "plain") ? undefined : encodings;
}

export const columnCount = (encoding: Encoding): number => (typeof encoding === "number" ? encoding : 1);

export function inputCount({ encodings, inputWarps }: Pick<Model, "encodings" | "inputWarps">): number {
  return (encodings ?? inputWarps).length;
}

/** Points in the user's units, one a row, as rows of the process's columns. */
export function encode(points: Numbers, encodings?: Encoding[]): Numbers {
  if (!encodings) return points;
  const width = encodings.reduce<number>((total, each) => total + columnCount(each), 0);
  const rows = new Float64Array((points.length / encodings.length) * width);
  for (let from = 0, to = 0; from < points.length; from++) {
    const encoding = encodings[from % encodings.length];
    if (typeof encoding === "number") rows[to + points[from]] = 1;
    else rows[to] = encoding === "log" ? Math.log(Math.max(points[from], Number.MIN_VALUE)) : points[from];
    to += columnCount(encoding);
  }
  return rows;
}

/** The width of each column over the ranges. */
export function columnWidths(ranges: Range[]): number[] {
  const encodings = encodingsOf(ranges);
  return ranges.flatMap(({ low, high }, d) => {
    const encoding = encodings?.[d] ?? "plain";
    if (typeof encoding === "number") return Array<number>(encoding).fill(1);
    return encoding === "log" ? Math.log(high / low) : high - low;
  });
}

/** Each input's length scale: for named levels, the shortest of theirs. */
export function lengthScalesByInput({ encodings, lengthScales }: Model): number[] {
  const left = [...lengthScales];
  return encodings?.map((each) => Math.min(...left.splice(0, columnCount(each)))) ?? left;
}

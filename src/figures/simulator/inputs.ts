// Inputs as figures and tables show them: on their own scales, and named levels by their names.
import { formatList, formatNumber, formatPercent } from "../../common/format";
import { formatValue, valueCount, valuesAcross } from "../../emulation/scales";
import type { Study } from "../../emulation/study";
import type { Interval } from "../../emulation/types/emulators";
import type { Range, Scale } from "../../emulation/types/runs";
import type { Spread } from "../../emulation/types/waves";
import type { Axis } from "../figure";
import { axisTitle } from "./labels";

export const SCALE_NAMES: Record<Scale, string> = {
  linear: "linear",
  log: "logarithmic",
  integer: "whole numbers",
  switch: "two values",
  levels: "named levels",
};

/** A discrete input with up to this many values gets a tick for each. */
const MOST_TICKS = 12;

export function inputAxis(study: Pick<Study, "simulator">, input: Range): Axis {
  const [title, count] = [axisTitle(study, input.name), valueCount(input) ?? Infinity];
  if (input.levels) return { title, categories: input.levels };
  if (input.scale === "log") return { title, type: "log" };
  return count <= MOST_TICKS ? { title, tickvals: valuesAcross(input, count) } : { title };
}

/** With enough digits to tell its ends apart. */
export function formatInterval([low, high]: Interval): string {
  const ratio = Math.max(Math.abs(low), Math.abs(high)) / (high - low);
  const digits = high > low ? Math.min(10, 3 + Math.max(0, Math.floor(Math.log10(ratio)))) : 3;
  return `${formatNumber(low, digits)} to ${formatNumber(high, digits)}`;
}

/** "1 to 3", "0 or 1" or "fine, medium or coarse". */
export function formatRange(input: Range): string {
  const { low, high, scale, levels } = input;
  if (levels) return formatList(levels, "or");
  return scale === "switch"
    ? `${formatValue(input, low)} or ${formatValue(input, high)}`
    : formatInterval([low, high]);
}

/** An interval of an input's values, or for a choice the share of each value: "fine 80 %, coarse 20 %". */
export function formatSpread({ choices }: Pick<Spread, "choices">, interval: Interval): string {
  return (
    choices?.map(({ value, share }) => `${value} ${formatPercent(share)}`).join(", ") ??
    formatInterval(interval)
  );
}

/** Which scales are not linear, for a summary. Empty if all are. */
export function scalesSentence(inputs: Range[]): string {
  const named = inputs.flatMap(({ name, scale = "linear" }) =>
    scale === "linear" ? [] : `${name} (${SCALE_NAMES[scale]})`,
  );
  return named.length > 0 ? ` Inputs that are not on a linear scale: ${formatList(named)}.` : "";
}

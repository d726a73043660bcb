// Values of an input that are written as words.
import { formatList } from "../../common/format";
import { quoted, textOf } from "../../tables/grid";
import { LIMITS } from "../settings";
import type { Range } from "../types/runs";
import { nameFinder } from "./columns";

/** 0 for a word such as "off", 1 for one such as "on", and otherwise undefined. */
export function truthOf(word: string): number | undefined {
  return /^(?:off|false|no)$/i.test(word) ? 0 : /^(?:on|true|yes)$/i.test(word) ? 1 : undefined;
}

/** "coarse | fine", or with semicolons or commas between them. */
export function splitLevels(text: string): string[] {
  const separator = ["|", ";"].find((each) => text.includes(each)) ?? ",";
  return text.split(separator).map(textOf).filter(Boolean);
}

export const joinLevels = (levels: string[]): string => levels.join(" | ");

export function levelsRange(name: string, levels: string[]): Range {
  return { name, low: 0, high: Math.max(0, levels.length - 1), scale: "levels", levels };
}

/** Why no study can hold the range, as the rest of a sentence about it. */
export function faultOfRange({ name, low, high, scale, levels = [] }: Range): string | undefined {
  const input = quoted(name);
  if (scale === "levels") {
    const repeated = levels.find((level, i) => levels.indexOf(level) < i);
    if (levels.length === 0) return `${input} has no levels. List them, as in coarse | fine.`;
    if (repeated !== undefined) return `${input} has the level ${quoted(repeated)} twice. Keep one.`;
    if (levels.length > LIMITS.levels)
      return `${input} has ${levels.length} levels, and the limit is ${LIMITS.levels}. Leave some out.`;
  }
  if (low > high) return `the low end of ${input} is above its high end. Swap them.`;
  if (scale === "log" && low <= 0)
    return `${input} has a log scale, so its low end must be above zero. Raise it, or choose a linear scale.`;
  if (scale === "integer" && !(Number.isInteger(low) && Number.isInteger(high)))
    return `${input} takes whole numbers, so its ends must be whole. Round them, or choose a linear scale.`;
  return undefined;
}

/** Turns a cell, given as its text and its number or NaN, into the input's value. NaN where it is none. */
export function valueReader(input: Range): (text: string, number: number) => number {
  const { low, high, scale, levels } = input;
  if (!levels) {
    const isSwitch = scale === "switch" || (scale !== "log" && low === 0 && high === 1);
    return (text, number) =>
      Number.isNaN(number) && isSwitch ? ([low, high][truthOf(text)!] ?? NaN) : number;
  }
  const find = nameFinder(levels);
  return (text, number) => {
    const found = [find(text), find(String(number))].find(({ length }) => length === 1);
    if (found) return found[0];
    // A spreadsheet turns "true" into TRUE, and a script may write 1.
    const truth = truthOf(text) ?? number;
    const level = levels.findIndex((each) => truthOf(each) === truth);
    return level < 0 ? NaN : level;
  };
}

/** Why a run cannot have this value, as the rest of a sentence about the value. One beyond the ends it can. */
export function faultOfValue({ name, low, high, scale, levels }: Range, value: number): string | undefined {
  if (levels && Number.isNaN(value))
    return `is not a level of ${quoted(name)}, which has ${formatList(levels.map(quoted))}.`;
  if (Number.isNaN(value)) return `is not a number, and ${quoted(name)} has no named levels.`;
  if (scale === "log" && value <= 0) return `is not above zero, and ${quoted(name)} has a log scale.`;
  if (scale === "integer" && !Number.isInteger(value))
    return `is not a whole number, and ${quoted(name)} has the scale "integer".`;
  if (scale === "switch" && value !== low && value !== high)
    return `is neither ${low} nor ${high}, and ${quoted(name)} has the scale "switch".`;
  return undefined;
}

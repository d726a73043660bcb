import { InputError } from "../../common/errors";
import { formatList } from "../../common/format";
import type { CsvCell } from "../../tables/csv";
import { nameKey, placeOf, quoted } from "../../tables/grid";
import type { Table } from "../../tables/table";
import { LIMITS } from "../settings";
import { type Range, type Scale, SCALES } from "../types/runs";
import {
  checkCount,
  columnCalled,
  noteUnused,
  refuseMissing,
  requiredNumber,
  rowNames,
  textAt,
  unheard,
} from "./columns";
import { HIGH, INPUT, LEVELS, LOW } from "./headings";
import { faultOfRange, joinLevels, levelsRange, splitLevels, truthOf } from "./levels";
import { withNamedRows } from "./rows";

const SCALE_WORDS: Record<Scale, RegExp> = {
  linear: /^(?:lin(?:ear)?|unif(?:orm)?|continuous|real|float|double)$/,
  log: /^(?:log(?:arithmic|10|2|e|scale|unif(?:orm)?)?|ln)$/,
  integer: /^(?:int(?:eger)?|whole(?:numbers?)?|discrete)$/,
  switch: /^(?:switch|onoff|binary|bool(?:ean)?|logical)$/,
  levels: /^(?:(?:named)?levels?|categor(?:y|ical)|factor|nominal|choice)$/,
};
/** Headings that a column of scales may have, but so may one of anything else. */
const LOOSE_HEADINGS = ["type", "kind", "distribution", "dist", "spacing", "transform"];

const scaleCalled = (word: string): Scale | undefined =>
  SCALES.find((scale) => SCALE_WORDS[scale].test(nameKey(word)));

/** `input,low,high`, with an optional `scale`, and `levels` for an input that has names in place of ends. */
export function readRanges(given: Table, note = unheard): Range[] {
  const nameColumn = columnCalled(given, INPUT) ?? refuseMissing(given, INPUT[0]);
  const table = withNamedRows(given, nameColumn, note);
  checkCount(table, table.rows.length, "input", LIMITS.inputs);
  const names = rowNames(table, nameColumn);
  const [lows, highs, lists] = [LOW, HIGH, LEVELS].map((headings) => columnCalled(table, headings));
  const scales =
    columnCalled(table, ["scale", "scaling"]) ??
    LOOSE_HEADINGS.map((heading) => columnCalled(table, [heading])).find((column) =>
      table.rows.some((row) => scaleCalled(textAt(table, row, column))),
    );

  const rangeIn = (row: number, name: string, refuse: (fault: string) => never): Range => {
    const [word, low, high, list] = [scales, lows, highs, lists].map((column) => textAt(table, row, column));
    if (word.includes("|")) return levelsRange(name, splitLevels(word));
    const scale = scaleCalled(word);
    if (!scale && nameKey(word))
      refuse(`${quoted(word)} is not a scale. Write ${formatList(SCALES, "or")}, or leave the cell empty.`);
    const levels = splitLevels(list);
    if (scale === "levels" || levels.length > 1) {
      if (scale === "linear" || scale === "log")
        refuse(`${quoted(name)} has both levels and a ${scale} scale. Keep one.`);
      return levelsRange(name, levels);
    }
    if (nameKey(list))
      refuse(`${quoted(name)} has the one level ${quoted(list)}. List all, as in 1 | 2 | 4.`);
    if (truthOf(low) === 0 && truthOf(high) === 1) return levelsRange(name, [low, high]);
    if (scale === "switch" && !low && !high) return { name, low: 0, high: 1, scale };
    return {
      name,
      low: requiredNumber(table, row, lows ?? refuseMissing(table, LOW[0])),
      high: requiredNumber(table, row, highs ?? refuseMissing(table, HIGH[0])),
      ...(scale && { scale }),
    };
  };
  const ranges = table.rows.map((row, i) => {
    const refuse = (fault: string): never => {
      throw new InputError(`${placeOf(table.grid, row)}: ${fault}`);
    };
    const range = rangeIn(row, names[i], refuse);
    const fault = faultOfRange(range);
    return fault ? refuse(fault) : range;
  });
  const used = [nameColumn, lows, highs, scales, lists];
  noteUnused(table, used, "Ranges have the columns input, low, high, scale and levels.", note);
  return ranges;
}

/** The table that reads back as these ranges. */
export function rangesRows(inputs: Range[]): CsvCell[][] {
  const rows = inputs.map(({ name, low, high, scale, levels }) =>
    levels ? [name, null, null, scale, joinLevels(levels)] : [name, low, high, scale, null],
  );
  const width = inputs.some(({ levels }) => levels) ? 5 : inputs.some(({ scale }) => scale) ? 4 : 3;
  return [["input", "low", "high", "scale", "levels"], ...rows].map((row) => row.slice(0, width));
}

import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { cellAt, cellsOfSheet, eachRow, filledRows, runStarts, UNREAD } from "./cells";
import { parseNumber } from "./numbers";
import { splitText } from "./splitText";

const textsOf = (...pieces) => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 40, size: "max" });

test("any text is split as Papa Parse splits it", () => {
  fc.assert(
    fc.property(textsOf("a", "1", ".", " ", ",", ",", '"', "\n", "µ"), (lines) => {
      const { data, errors } = Papa.parse(`${lines}\n`, { delimiter: ",", newline: "\n" });
      const { cells, unclosed } = splitText(`${lines}\n`, ",");
      expect(unclosed).toBe(errors.find(({ code }) => code === "MissingQuotes")?.row);
      if (unclosed === undefined) expect([...eachRow(cells)]).toEqual(data.slice(0, -1));
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test.each([
  [".", "thousands"],
  [",", "decimal"],
])("numbers that are read while splitting at %j are those that the cells spell", (mark, role) => {
  const decimal = fc
    .tuple(fc.double({ min: -1e6, max: 1e6, noNaN: true }), fc.nat(16))
    .map(([value, digits]) => value.toFixed(digits).replace(".", mark));
  const odd = fc.string({ unit: fc.constantFrom("0", "7", "9", ".", ",", "-", "e", " "), maxLength: 6 });
  const row = fc.sample(fc.oneof(decimal, odd), { seed: 1, numRuns: 10_000 });
  const { numbers } = splitText(`${row.join(";")}\n`, ";", mark).cells;
  const read = row.flatMap((_, at) => (numbers[at] === UNREAD ? [] : [at]));
  expect(read.length).toBeGreaterThan(2000);
  expect(read.map((at) => numbers[at])).toEqual(read.map((at) => parseNumber(row[at], role)));
});

test("a run of rows holds one value, and a column of labels has no more runs than labels", () => {
  const table = fc.array(fc.array(fc.constantFrom("a", "ab", "1", "1.0", "", "a,b"), { maxLength: 2 }));
  fc.assert(
    fc.property(table, fc.nat(1), fc.nat(5), (distinct, column, skipped) => {
      const rows = distinct.flatMap((row) => [row, row, row]);
      const text = `${Papa.unparse(rows, { newline: "\n" })}\n`;
      for (const cells of [cellsOfSheet(rows), splitText(text, ",").cells]) {
        const some = filledRows(cells).filter((row) => row % 5 !== skipped);
        const starts = runStarts(cells, some, [column]);
        const firstOfRun = (at) => some[starts.findLast((start) => start <= at)];
        expect(some.map((_, at) => cellAt(cells, firstOfRun(at), column))).toEqual(
          some.map((row) => rows[row][column]),
        );
        if (column === 0) expect(starts.length).toBeLessThanOrEqual(distinct.length);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});

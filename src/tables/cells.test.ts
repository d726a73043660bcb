import fc from "fast-check";
import { expect, test } from "vitest";
import { cellAt, cellsOf, filledRows, runStarts, rowAt } from "./cells";

test("a run of rows holds one value, and a column of labels has no more runs than labels", () => {
  const table = fc.array(fc.array(fc.constantFrom("a", "ab", "1", "1.0", "", "a,b"), { maxLength: 2 }));
  fc.assert(
    fc.property(table, fc.nat(1), fc.nat(5), (distinct, column, skipped) => {
      const rows = distinct.flatMap((row) => [row, row, row]);
      const cells = cellsOf(rows, parseFloat);
      expect(rows.map((_, row) => rowAt(cells, row))).toEqual(rows);
      expect([...cells.numbers]).toEqual(rows.flat().map(parseFloat));
      const some = filledRows(cells).filter((row) => row % 5 !== skipped);
      const starts = runStarts(cells, some, [column]);
      const firstOfRun = (at) => some[starts.findLast((start) => start <= at)];
      expect(some.map((_, at) => cellAt(cells, firstOfRun(at), column))).toEqual(
        some.map((row) => rows[row][column]),
      );
      if (column === 0) expect(starts.length).toBeLessThanOrEqual(distinct.length);
    }),
    { seed: 1, numRuns: 500 },
  );
});

import { mean } from "../../numerics/vectors";
import { gapFrom, targetEnds, targetSpread } from "../targets";
import type { RunTable, Target } from "../types/runs";
import { readerAt, splitTargets } from "./measured";
import { runCurves, withOutputs } from "./runCurves";

/** Each measured curve becomes one output, with a target of 0: the root mean square of a run's gaps, in SDs. */
export function withCurveGaps<Table extends RunTable & { targets: Target[] }>(table: Table): Table {
  const { scalars, measured } = splitTargets(table);
  if (measured.length === 0) return table;
  const made = measured.map(({ curve: whole, points }) => {
    const { curve, rows, values } = runCurves(table, whole);
    const gaps = points.map(({ target, position }) => {
      const reader = rows.length > 0 ? readerAt(curve, position) : undefined;
      return (run: Float64Array): number =>
        gapFrom(targetEnds(target), reader!.valueOf(run)) / (targetSpread(target) || 1);
    });
    const sizes = values.map((run) => Math.sqrt(mean(gaps.map((gap) => gap(run) ** 2))));
    return { name: `${curve.name} (RMS gap in SDs)`, rows, values: sizes };
  });
  const kept = scalars.map(({ output }) => output).filter((name) => table.outputs.includes(name));
  const targets = [...scalars, ...made.map(({ name }) => ({ output: name, mean: 0, sd: 1, discrepancy: 0 }))];
  return { ...withOutputs(table, kept, made), targets };
}

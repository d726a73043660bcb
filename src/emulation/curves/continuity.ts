// Headings such as y1, y2 or 0, 1, 2 may also number outputs that have nothing to do with each other.
import { dot, quantiles, range } from "../../numerics/vectors";
import { LIMITS } from "../settings";
import type { Curve, RunTable } from "../types/runs";
import { UNNAMED_AXIS } from "./headings";
import { curvesOf } from "./recognise";
import { centred, runCurves } from "./runCurves";

/** Neighbouring columns of a curve rise and fall together over the runs, and by similar amounts. */
const LEAST_LIKENESS = 0.7;
const FEWEST_RUNS = 5;

function isContinuous(table: RunTable, curve: Curve): boolean {
  const { values } = runCurves(table, curve);
  if (values.length < FEWEST_RUNS) return true;
  const { sds, rows } = centred(values);
  const columns = range(sds.length).flatMap((j) => (sds[j] > 0 ? [rows.map((row) => row[j])] : []));
  const likenesses = columns
    .slice(1)
    .map((b, j) => (2 * dot(columns[j], b)) / (dot(columns[j], columns[j]) + dot(b, b)));
  return likenesses.length === 0 || quantiles(likenesses, [0.5])[0] >= LEAST_LIKENESS;
}

/** The table without those recognised curves that name no axis, and that its runs show to be separate outputs. */
export function withoutFalseCurves<Table extends RunTable>(table: Table): Table {
  if (table.curves) return table;
  const recognised = curvesOf(table);
  const curves = recognised.filter(
    (curve) =>
      curve.axis !== UNNAMED_AXIS || curve.columns.length > LIMITS.outputs || isContinuous(table, curve),
  );
  return curves.length < recognised.length ? { ...table, curves } : table;
}

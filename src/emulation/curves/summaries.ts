// A measured curve is matched through a few weighted sums of its points. Each is an exact function of the
// simulator's output, so it is emulated and judged like any scalar. Nobody knows how the points' errors are
// correlated, so a sum gets the largest sd that any correlation could give it: Σ |weight| × sd. That does not
// shrink as the curve is sampled more densely.
import { addScaled, dot, maximum, mean, range, standardDeviation, sum } from "../../numerics/vectors";
import type { EmulationRunner } from "../tasks";
import { targetSpread } from "../targets";
import type { RunTable, Target } from "../types/runs";
import type { Components } from "./components";
import { type MeasuredCurve, readerAt } from "./measured";
import { centred, foldsOf, type MadeOutput, trainingCurves } from "./runCurves";

const MOST_SUMMARIES = 8;
/** A sum that varies over the runs by less than this share of its sd can rule nothing out. */
const TELLING = 0.25;
/** No point is weighed as if it were known to better than this share of its spread over the runs. */
const SHARPEST = 0.01;
/** In sds. A shape that the runs miss by less is not worth an emulator. */
const NOTABLE_MISS = 2;

export interface Summary extends MadeOutput {
  values: number[];
  target: Target;
}

/**
 * The direction in which the measurement leaves the span of the components. The runs hardly vary along it, so a
 * little of the first component is mixed in, to give its emulator something that it can be seen to predict.
 */
function missedDirection(
  measured: Float64Array,
  rows: Float64Array[],
  basis: Components,
  used: number,
): Float64Array {
  const missed = measured.slice();
  for (const direction of basis.directions.slice(0, used))
    addScaled(missed, direction, -dot(missed, direction));
  const length = Math.sqrt(dot(missed, missed)) || 1;
  const direction = missed.map((part) => part / length);
  const own = standardDeviation(rows.map((row) => dot(row, direction)));
  addScaled(direction, basis.directions[0], Math.max(5 * own, 0.1) / standardDeviation(basis.scores[0]));
  return direction;
}

/** Along the principal components of the `recent` last runs, at the measured positions and in units of the measurement's sd. */
export async function summariesOf(
  table: RunTable,
  { curve: whole, points }: MeasuredCurve,
  recent: number,
  seed: number,
  runner: EmulationRunner,
): Promise<Summary[]> {
  const { curve, rows, values } = trainingCurves(table, whole);
  const readers = points.map(({ position }) => readerAt(curve, position));
  const sampled = values.map((run) => Float64Array.from(readers, ({ valueOf }) => valueOf(run)));
  const sds = points.map(({ target }, j) =>
    Math.hypot(target.sd, Math.sqrt(mean(values.map((run) => readers[j].errorOf(run) ** 2)))),
  );
  const { centre, sds: spreads, rows: deviations } = centred(sampled.slice(-recent));
  const scales = points.map(
    ({ target, reach }, j) =>
      Math.hypot(sds[j], target.discrepancy, reach / 3, SHARPEST * (spreads[j] || maximum(spreads))) || 1,
  );
  const scaled = deviations.map((row) => row.map((value, j) => value / scales[j]));
  const folds = await foldsOf(table, rows.slice(-recent), seed, runner);
  const basis = await runner.run("principalComponents", scaled, MOST_SUMMARIES, folds);

  /** Its weights' sizes add up to 1, so it has the curve's unit. `slack` is a further sd along the direction. */
  const summary = (direction: Float64Array, label: string, slack = 0): Summary => {
    const raw = direction.map((part, j) => part / scales[j]);
    const size = sum(raw.map(Math.abs));
    const weights = raw.map((weight) => weight / size);
    const largest = (errors: number[]): number => dot(weights.map(Math.abs), errors);
    const middle = dot(
      weights,
      points.map(({ value }) => value),
    );
    const reach = largest(points.map((point) => point.reach));
    const name = `${curve.name}, ${label}`;
    const target = {
      output: name,
      curve: curve.name,
      ...(reach > 0 ? { low: middle - reach, high: middle + reach } : { mean: middle }),
      sd: Math.hypot(largest(sds), slack / size),
      discrepancy: largest(points.map((point) => point.target.discrepancy)),
    };
    return { name, rows, values: sampled.map((run) => dot(weights, run)), target };
  };

  const all = basis.directions.map((direction, k) => summary(direction, `component ${k + 1}`));
  const isTelling = (each: Summary): boolean =>
    standardDeviation(each.values.slice(-recent)) > TELLING * targetSpread(each.target);
  const used = Math.max(1, all.findLastIndex(isTelling) + 1);
  if (used === points.length || maximum(spreads) === 0) return all;

  // A new run may leave the span too, by the truncation error.
  const measured = Float64Array.from(range(points.length), (j) => (points[j].value - centre[j]) / scales[j]);
  const rest = summary(missedDirection(measured, scaled, basis, used), "remainder", basis.longestLeft[used]);
  const miss = Math.abs((rest.target.mean ?? rest.target.low!) - mean(rest.values.slice(-recent)));
  return [...all.slice(0, used), ...(miss > NOTABLE_MISS * targetSpread(rest.target) ? [rest] : [])];
}

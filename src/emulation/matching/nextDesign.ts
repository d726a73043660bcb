import { furthestFirst } from "../../numerics/furthestFirst";
import { quantiles, standardDeviation } from "../../numerics/vectors";
import { shareOfRange } from "../scales";
import { flatten } from "../trainingSet";
import type { Point, RunTable } from "../types/runs";
import type { FailureModel } from "../types/waves";
import { completionChances } from "./failures";

/** Earlier runs that the new ones keep their distance from. */
const REMEMBERED_RUNS = 2000;
/** Points of the region to choose among, for each new run. */
export const CHOICE = 3;

/** The most of a design that may go to places that will probably fail, to settle whether they do. */
const PROBING = 1 / 8;

type Made = Pick<RunTable, "inputs" | "runs">;

/** Maximin, with each input on its own scale and measured by its spread in the pool. No point is chosen twice. */
function spreadOut(points: Point[], count: number, pool: Point[], { inputs, runs }: Made): Point[] {
  const choices = [...new Map(points.map((point) => [point.join(), point])).values()];
  const spreads = inputs.map((input, d) => {
    const shares = pool.map((point) => shareOfRange(point[d], input));
    return standardDeviation(shares.map((share) => share - shares[0])) || Infinity;
  });
  const taken = runs.slice(-REMEMBERED_RUNS).map((run) => run.inputs);
  const scaled = flatten(
    [...taken, ...choices].map((point) =>
      point.map((value, d) => shareOfRange(value, inputs[d]) / spreads[d]),
    ),
  );
  return furthestFirst(scaled, spreads.length, count, taken.length).map(
    (index) => choices[index - taken.length],
  );
}

/**
 * Points of the region that are more likely to complete than to fail, or else the likeliest. With `probe`, a few
 * go to the rest: a place that is never tried is never ruled out, and would make up ever more of the region.
 */
export function nextDesign(
  pool: Point[],
  count: number,
  made: Made,
  failures: FailureModel | undefined,
  probe: boolean,
): Point[] {
  if (!failures) return spreadOut(pool, count, pool, made);
  const chances = completionChances(failures, made.runs, pool);
  const least = Math.min(0.5, ...quantiles(chances, [Math.max(0, 1 - (2 * count) / pool.length)]));
  const [promising, doubtful] = [true, false].map((wanted) =>
    pool.filter((_, i) => chances[i] >= least === wanted),
  );
  const probes = probe ? Math.floor(count * Math.min(PROBING, (2 * doubtful.length) / pool.length)) : 0;
  // The pool is in random order, so its first doubtful points are typical ones.
  return [...spreadOut(promising, count - probes, pool, made), ...doubtful.slice(0, probes)];
}

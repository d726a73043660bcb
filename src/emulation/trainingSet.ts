import { InputError } from "../common/errors";
import { formatCount } from "../common/format";
import type { Runner } from "../common/runner";
import { range } from "../numerics/vectors";
import type { TrainingSet } from "./process/fit";
import type { distinctRuns } from "./replicates";
import { LIMITS } from "./settings";
import type { Point, Run, RunTable } from "./types/runs";

const FEWEST_RUNS = 3;

export function flatten(points: Point[]): Float64Array {
  const width = points[0]?.length ?? 0;
  const flat = new Float64Array(points.length * width);
  points.forEach((point, i) => flat.set(point, i * width));
  return flat;
}

export function unflatten(points: Float64Array, inputs: number): Point[] {
  return range(points.length / inputs).map((i) => Array.from(points.subarray(i * inputs, (i + 1) * inputs)));
}

export function completedRows(runs: Run[], output: number): number[] {
  return range(runs.length).filter((row) => runs[row].outputs[output] !== null);
}

/** Those of some completed runs that an output trains on: see `distinctRuns`. */
export async function trainingRows(
  table: RunTable,
  output: number,
  rows: number[],
  runner: Runner<{ distinctRuns: typeof distinctRuns }>,
): Promise<number[]> {
  const { runs, inputs, outputs } = table;
  if (inputs.length > LIMITS.inputs)
    throw new InputError(
      `There are ${inputs.length} inputs, and the limit is ${LIMITS.inputs}. Leave out those that matter least.`,
    );
  const checkCount = (count: number): void => {
    if (count > LIMITS.runs)
      throw new InputError(
        `${outputs[output]} has ${count} completed runs, not counting replicates, and an emulator takes at most ${LIMITS.runs}. Keep a random sample of the rows.`,
      );
  };
  // Finding runs that are nearly the same takes the square of their number.
  if (rows.length > LIMITS.runs) checkCount(new Set(rows.map((row) => runs[row].inputs.join())).size);
  const { design, values } = trainingSet(table, output, rows);
  const distinct = rows.length > 0 ? await runner.run("distinctRuns", design, values) : { rows, points: 0 };
  checkCount(distinct.points);
  if (distinct.points < FEWEST_RUNS)
    throw new InputError(
      `${outputs[output]} has ${formatCount(distinct.points, "distinct completed run")}, too few to emulate. ` +
        `Add runs that complete: about ${10 * inputs.length} is a good start.`,
    );
  return distinct.rows.map((i) => rows[i]);
}

export function designOf(runs: Run[], rows: number[]): Float64Array {
  return flatten(rows.map((row) => runs[row].inputs));
}

export function trainingSet(
  { runs, inputs, outputs }: RunTable,
  output: number,
  rows: number[],
): TrainingSet {
  const values = Float64Array.from(rows, (row) => runs[row].outputs[output]!);
  return {
    name: outputs[output],
    design: designOf(runs, rows),
    values,
    ranges: inputs,
    tried: designOf(runs, range(runs.length)),
  };
}

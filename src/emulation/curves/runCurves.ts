// The curves that a table's runs hold, and the tables of scalars that are made from them.
import { InputError } from "../../common/errors";
import { formatCount } from "../../common/format";
import { dot, mean, type Numbers, range } from "../../numerics/vectors";
import { foldMembers } from "../folds";
import { isConstant } from "../roundOff";
import { LIMITS } from "../settings";
import type { EmulationRunner } from "../tasks";
import { designOf } from "../trainingSet";
import type { Curve, RunTable } from "../types/runs";
import { curvesOf, scalarOutputs } from "./recognise";

/** A run's gap is bridged by a straight line if it spans no more than this share of the columns. */
const LONGEST_GAP = 0.02;
const FEWEST_RUNS = 3;

export interface RunCurves {
  /** Without the columns that no run fills. */
  curve: Curve;
  /** Indices of the runs that gave the whole curve, and their values. */
  rows: number[];
  values: Float64Array[];
  /** How many of those had gaps, and how many other runs gave too little of the curve to be used. */
  bridged: number;
  partial: number;
}

function bridge(cells: (number | null)[], positions: number[]): Float64Array | undefined {
  const values = new Float64Array(cells.length);
  let last = -1;
  for (let j = 0; j < cells.length; j++) {
    if (cells[j] === null) continue;
    if (j - last > 1 && (last < 0 || j - last - 1 > LONGEST_GAP * cells.length)) return undefined;
    values[j] = cells[j]!;
    for (let at = last + 1; at < j; at++) {
      const share = (positions[at] - positions[last]) / (positions[j] - positions[last]);
      values[at] = values[last] + share * (values[j] - values[last]);
    }
    last = j;
  }
  return last >= 0 && last === cells.length - 1 ? values : undefined;
}

export function runCurves({ outputs, runs }: RunTable, whole: Curve): RunCurves {
  const places = new Map(outputs.map((name, i) => [name, i]));
  const indices = whole.columns.map((name) => places.get(name)!);
  const filled = range(indices.length).filter((j) => runs.some((run) => run.outputs[indices[j]] !== null));
  const [columns, positions] = [filled.map((j) => whole.columns[j]), filled.map((j) => whole.positions[j])];
  const found: RunCurves = {
    curve: { ...whole, columns, positions },
    rows: [],
    values: [],
    bridged: 0,
    partial: 0,
  };
  runs.forEach((run, row) => {
    const cells = filled.map((j) => run.outputs[indices[j]]);
    const values = bridge(cells, positions);
    if (values) {
      found.rows.push(row);
      found.values.push(values);
      if (cells.includes(null)) found.bridged++;
    } else if (cells.some((cell) => cell !== null)) found.partial++;
  });
  return found;
}

/** The same, where there must be enough to emulate. */
export function trainingCurves(table: RunTable, curve: Curve): RunCurves {
  const found = runCurves(table, curve);
  if (found.rows.length >= FEWEST_RUNS) return found;
  const remedy =
    found.partial > 0
      ? `${formatCount(found.partial, "other")} gave only a part. Leave out the columns that they lack, or fill them in`
      : `Add runs that complete: about ${10 * table.inputs.length} is a good start`;
  throw new InputError(
    `The curve ${curve.name} is complete in only ${formatCount(found.rows.length, "run")}, which is too few to emulate. ${remedy}.`,
  );
}

/** Each column's mean and standard deviation, and the rows less the mean. A constant column is exactly zero. */
export function centred(values: Float64Array[]): { centre: number[]; sds: number[]; rows: Float64Array[] } {
  const rows = values.map((row) => new Float64Array(row.length));
  const columns = range(values[0].length).map((j) => {
    const column = values.map((row) => row[j]);
    if (isConstant(column)) return { centre: column[0], sd: 0 };
    const centre = mean(column);
    const deviations = column.map((value, i) => (rows[i][j] = value - centre));
    return { centre, sd: Math.sqrt(dot(deviations, deviations) / values.length) };
  });
  return { centre: columns.map(({ centre }) => centre), sds: columns.map(({ sd }) => sd), rows };
}

/** Indices into `rows`. Runs at one point stay in one fold. */
export async function foldsOf(
  { runs, inputs }: RunTable,
  rows: number[],
  seed: number,
  runner: EmulationRunner,
): Promise<number[][]> {
  const twins = await runner.run("firstTwins", designOf(runs, rows), inputs.length);
  return foldMembers(twins, seed);
}

export interface MadeOutput {
  name: string;
  /** The runs that have a value, and those values. */
  rows: number[];
  values: Numbers;
}

/** The table with only some of its outputs, and then some that are made from its curves. */
export function withOutputs<Table extends RunTable>(
  table: Table,
  kept: string[],
  made: MadeOutput[] = [],
): Table {
  const indices = kept.map((name) => table.outputs.indexOf(name));
  const runs = table.runs.map((run) => ({
    ...run,
    outputs: [...indices.map((i) => run.outputs[i]), ...made.map(() => null)],
  }));
  made.forEach(({ rows, values }, k) =>
    rows.forEach((row, i) => (runs[row].outputs[kept.length + k] = values[i])),
  );
  return { ...table, outputs: [...kept, ...made.map(({ name }) => name)], runs, curves: [] };
}

/** The table without its curves. */
export function scalarTable<Table extends RunTable>(table: Table): Table {
  const names = scalarOutputs(table);
  if (names.length > LIMITS.outputs)
    throw new InputError(
      `There are ${names.length} outputs that are not part of a curve, and the limit is ${LIMITS.outputs}. Group them as curves, or leave some out.`,
    );
  return curvesOf(table).length > 0 ? withOutputs(table, names) : table;
}

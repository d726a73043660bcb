// Each call of the user's program has a numbered design and results file. They are the record of finished runs.
import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../../common/errors";
import { groupBy } from "../../common/groupBy";
import { readPoints, readRuns } from "../../emulation/readTables";
import { hasFailed, SAME_POINT } from "../../emulation/study";
import type { Outcome, Point, Range, Run, RunTable } from "../../emulation/types/runs";
import { argMax } from "../../numerics/vectors";
import { placeOf } from "../../tables/grid";
import { readTable } from "../../tables/table";
import { loadTable } from "../emulation/shared";
import { readSourceFile } from "../sourceFile";

export interface Batch {
  design: string;
  results: string;
  /** Exists once the program has ended well, so that its last line is known to be whole. */
  ended: string;
}

/** Without `outputs`, every other column of numbers is one. */
export type Columns = Pick<RunTable, "inputs"> & { outputs?: string[] };

const LINE_FEED = 10;

const keyOf = (point: Point): string => point.join();

export function batchIn(folder: string, number: number): Batch {
  const path = (kind: string, extension: string): string => join(folder, `${kind}-${number}.${extension}`);
  return { design: path("design", "csv"), results: path("results", "csv"), ended: path("results", "done") };
}

/** In order. */
export async function batchNumbers(folder: string): Promise<number[]> {
  const names = existsSync(folder) ? await readdir(folder) : [];
  const numbers = names.flatMap((name) => /^(?:design|results)-(\d+)\./.exec(name)?.[1] ?? []).map(Number);
  return [...new Set(numbers)].sort((a, b) => a - b);
}

/** The largest difference, as a share of the input's range. */
function distance(a: Point, b: Point, inputs: Range[]): number {
  let largest = 0;
  inputs.forEach(
    ({ low, high }, i) =>
      (largest = Math.max(largest, Math.abs(a[i] - b[i]) / (high - low || Math.abs(low) || 1))),
  );
  return largest;
}

/** The batch's finished runs, if its design has any of the wanted points. */
async function runsOf(batch: Batch, points: Point[], { inputs, outputs }: Columns): Promise<Run[]> {
  if (!existsSync(batch.results) || !existsSync(batch.design)) return [];
  const design = readPoints(await loadTable(batch.design), inputs);
  const wanted = new Set(points.map(keyOf));
  if (!design.some((point) => wanted.has(keyOf(point)))) return [];

  const { path, bytes: written } = await readSourceFile(batch.results);
  // A program that was stopped may have left 12.3 where it was writing 12.3456e-7.
  const bytes = existsSync(batch.ended) ? written : written.subarray(0, written.lastIndexOf(LINE_FEED) + 1);
  if (!new TextDecoder().decode(bytes).trim().includes("\n")) return [];
  const table = await readTable(
    { path, bytes },
    inputs.map(({ name }) => name),
  );
  const { runs } = readRuns(table, { ranges: inputs, outputs });
  // A run that was stopped halfway along its curve could not be told from one that had ended.
  if (runs.length < table.rows.length)
    throw new InputError(
      `${placeOf(table.grid)} has a row for each run and position. Make the program write one row for each run, with columns such as V(t=0) and V(t=1), then delete that file and give the command again.`,
    );
  return runs.map(({ inputs: given, ...outcome }, row) => {
    const point = design[argMax(design.map((each) => -distance(each, given, inputs)))];
    if (distance(point, given, inputs) > SAME_POINT)
      throw new InputError(
        `${placeOf(table.grid, table.rows[row])} has inputs that are not in ${batch.design}. Make the program copy them with all their digits, then correct or delete that file and give the command again.`,
      );
    return { ...outcome, inputs: point };
  });
}

/** The latest run at each point. Where a design repeats a point, each repeat gets a run of its own if there is one. */
function outcomesAt(points: Point[], runs: Run[]): (Outcome | undefined)[] {
  const groups = groupBy(runs, ({ inputs }) => keyOf(inputs));
  const byPoint = new Map(groups.map((group) => [keyOf(group[0].inputs), group]));
  return points.map((point) => {
    const group = byPoint.get(keyOf(point)) ?? [];
    return group.length > 1 ? group.pop() : group.at(0);
  });
}

export async function finishedRuns(
  batch: Batch,
  points: Point[],
  columns: Columns,
): Promise<(Outcome | undefined)[]> {
  return outcomesAt(points, await runsOf(batch, points, columns));
}

/** From every earlier batch but those in which no run completed: their simulator may have been mended since. */
export async function keptRuns(
  folder: string,
  points: Point[],
  columns: Columns,
): Promise<(Outcome | undefined)[]> {
  const kept: Run[] = [];
  for (const number of await batchNumbers(folder)) {
    const runs = await runsOf(batchIn(folder, number), points, columns);
    if (!runs.every(hasFailed)) kept.push(...runs);
  }
  return outcomesAt(points, kept);
}

/** Those of the latest results, besides the inputs'. */
export async function lastHeadings(folder: string, inputs: Range[]): Promise<string[]> {
  const batches = (await batchNumbers(folder)).map((number) => batchIn(folder, number));
  const { results } = batches.findLast((batch) => existsSync(batch.results))!;
  const names = inputs.map(({ name }) => name);
  const { columns } = await readTable(await readSourceFile(results), names);
  return columns.map(({ name }) => name).filter((name) => !names.includes(name));
}

// Small studies for the tests of this layer.
import { inlineRunner } from "../common/runner";
import { createRandom } from "../numerics/random";
import { latinHypercube } from "../numerics/spaceFilling";
import { range } from "../numerics/vectors";
import { fitEmulators } from "./emulate";
import { toBox } from "./scales";
import { analyseSensitivity } from "./sensitivity";
import { DEFAULT_SETTINGS } from "./settings";
import { tasks } from "./tasks";
import { unflatten } from "./trainingSet";
import type { Sensitivity } from "./types/emulators";
import type { Point, Range, RunTable, Target } from "./types/runs";

export const runner = inlineRunner(tasks);

export function cube(inputs: number, low = 0, high = 1): Range[] {
  return range(inputs).map((d) => ({ name: `x${d}`, low, high }));
}

export function scatter(ranges: Range[], count: number, seed: number): Point[] {
  return unflatten(toBox(latinHypercube(count, ranges.length, createRandom(seed)), ranges), ranges.length);
}

/** The outputs are called y0, y1 and so on. */
export function tableOf(
  inputs: Range[],
  count: number,
  simulator: (point: Point) => (number | null)[],
  seed = 0,
): RunTable {
  const runs = scatter(inputs, count, seed).map((point) => ({ inputs: point, outputs: simulator(point) }));
  return { inputs, outputs: runs[0].outputs.map((_, i) => `y${i}`), runs };
}

export function targetsOf(...targets: [mean: number, sd: number][]): Target[] {
  return targets.map(([mean, sd], i) => ({ output: `y${i}`, mean, sd, discrepancy: 0 }));
}

/** Of the table's first output. */
export async function sensitivityOf(table: RunTable, samples?: number): Promise<Sensitivity> {
  const emulators = await fitEmulators(table, DEFAULT_SETTINGS, runner);
  return (await analyseSensitivity(emulators, table.inputs, { seed: 0, samples }, runner))[0];
}

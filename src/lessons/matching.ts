import { testOf } from "../emulation/matching/criteria";
import { Judge } from "../emulation/matching/judge";
import { nextDesign } from "../emulation/matching/nextDesign";
import { fitEmulator } from "../emulation/process/choose";
import { Predictor } from "../emulation/process/predictor";
import { DEFAULT_SETTINGS } from "../emulation/settings";
import { flatten } from "../emulation/trainingSet";
import type { Point } from "../emulation/types/runs";
import { linspace } from "../numerics/vectors";
import { INPUT_END, type MatchingSettings } from "./settings";

/** Stand-ins for a slow simulator: waves on a slope. Each meets a target in more than one place. */
export function toySimulator([x, y]: Point): number {
  if (y === undefined) return 1 + 0.85 * x + 2 * Math.sin(1.15 * x) + 0.3 * Math.sin(2.6 * x);
  return 1 + 0.45 * (x + y) + 2 * Math.sin(0.8 * x) * Math.cos(0.6 * y);
}

/** Lists are by point of the grid, with the first input running fastest. */
export interface Matching {
  settings: MatchingSettings;
  runs: { inputs: Point; output: number }[];
  /** The grid's values along each input. */
  axis: number[];
  truth: number[];
  mean: number[];
  sd: number[];
  implausibility: number[];
  /** Why the emulator rules nothing out, if it is not to be trusted. */
  flag?: string;
  /** Whether each point is still possible; and whether it would be with a perfect emulator. */
  kept: boolean[];
  matches: boolean[];
  /** The place still possible that is furthest from every run. */
  suggestion?: Point;
}

export function emulateAndMatch(settings: MatchingSettings): Matching {
  const { inputs, target, sd, cutoff } = settings;
  const axis = linspace(0, INPUT_END, inputs === 1 ? 501 : 81);
  const grid = inputs === 1 ? axis.map((x) => [x]) : axis.flatMap((y) => axis.map((x) => [x, y]));
  const design = settings.designs[inputs - 1];
  const values = Float64Array.from(design, toySimulator);
  const emulator = fitEmulator({ name: "Output", design: flatten(design), values }, DEFAULT_SETTINGS);
  const points = flatten(grid);
  const test = testOf(emulator, { output: emulator.name, mean: target, sd, discrepancy: 0 });
  const implausibility = Array.from(
    new Judge([{ tests: [test], cutoff: 1, rank: 1 }], inputs).ratios(points),
  );
  const kept = implausibility.map((value) => emulator.flag !== undefined || value <= cutoff);
  const truth = grid.map(toySimulator);
  const pool = grid.filter((_, i) => kept[i]);
  const ranges = grid[0].map((_, d) => ({ name: `x${d}`, low: 0, high: INPUT_END }));
  const done = design.map((point) => ({ inputs: point, outputs: [] }));
  const prediction = new Predictor(emulator).predict(points);
  return {
    settings,
    runs: design.map((point, i) => ({ inputs: point, output: values[i] })),
    axis,
    truth,
    mean: prediction.mean,
    sd: prediction.sd,
    implausibility,
    flag: emulator.flag,
    kept,
    matches: truth.map((value) => Math.abs(value - target) <= cutoff * sd),
    suggestion:
      pool.length > 1 ? nextDesign(pool, 1, { inputs: ranges, runs: done }, undefined, false)[0] : pool[0],
  };
}

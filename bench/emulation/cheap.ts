// Emulators with and without a cheap simulator, on published two-fidelity functions and with a cheap one that is unrelated.
// Forrester and others, Proc R Soc A 463 (2007) 3251; Xiong, Qian and Wu, Technometrics 55 (2013) 37.
import { fitEmulators } from "../../src/emulation/emulate";
import { DEFAULT_SETTINGS } from "../../src/emulation/settings";
import { cube, runner, scatter, tableOf } from "../../src/emulation/testing";
import type { Point, RunTable } from "../../src/emulation/types/runs";
import { mean, quantiles, range, variance } from "../../src/numerics/vectors";
import { borehole } from "./simulators";

type Formula = (point: Point) => number;

const forrester: Formula = ([x]) => (6 * x - 2) ** 2 * Math.sin(12 * x - 4);
const currin: Formula = ([a, b]) =>
  ((1 - Math.exp(-1 / (2 * b))) * (2300 * a ** 3 + 1900 * a ** 2 + 2092 * a + 60)) /
  (100 * a ** 3 + 500 * a ** 2 + 4 * a + 20);
const cheapCurrin: Formula = ([a, b]) =>
  mean([-0.05, 0.05].flatMap((da) => [-0.05, 0.05].map((db) => currin([a + da, Math.max(0, b + db)]))));

const CASES: [name: string, inputs: number, runs: number, costly: Formula, cheap: Formula][] = [
  ["Forrester", 1, 7, forrester, ([x]) => 0.5 * forrester([x]) + 10 * (x - 0.5) - 5],
  ["Currin", 2, 12, currin, cheapCurrin],
  ["borehole", 8, 24, (u) => borehole(u), (u) => borehole(u, 5, 1.5)],
  ["Currin, unrelated", 2, 12, currin, ([a, b]) => Math.sin(9 * a * b + 5 * b)],
  ["borehole, unrelated", 8, 24, (u) => borehole(u), (u) => Math.sin(4 * u[1]) + u[2] * u[4]],
];
const CHEAP_RUNS_A_COSTLY = 5;
const seeds = Number(process.argv[2] ?? 20);

for (const [name, inputs, runs, costly, cheap] of CASES) {
  const [box, fresh] = [cube(inputs), scatter(cube(inputs), 500, 1000)];
  const truth = fresh.map(costly);
  const score = async (table: RunTable): Promise<{ error: number; coverage: number; used: number }> => {
    const [emulator] = await fitEmulators(table, DEFAULT_SETTINGS, runner);
    const { mean: means, sd } = await runner.run("predict", emulator, fresh);
    return {
      error: Math.sqrt(mean(truth.map((value, i) => (value - means[i]) ** 2)) / variance(truth)),
      coverage: mean(truth.map((value, i) => Number(Math.abs(value - means[i]) <= 1.96 * sd[i]))),
      used: Number(emulator.guide !== undefined),
    };
  };
  for (const guided of [false, true]) {
    const trials = range(seeds).map((seed) => {
      const table = tableOf(box, runs, (point) => [costly(point)], seed);
      const others = tableOf(box, CHEAP_RUNS_A_COSTLY * runs, (point) => [cheap(point)], 100 + seed);
      return score(guided ? { ...table, cheap: { name, ...others } } : table);
    });
    const scores = await Promise.all(trials);
    const [error] = quantiles(
      scores.map((each) => each.error),
      [0.5],
    );
    const [coverage, used] = (["coverage", "used"] as const).map((key) =>
      mean(scores.map((each) => each[key])),
    );
    console.log(
      `${name}, ${runs} runs, ${guided ? "with cheap" : "alone"}: median error ${error.toPrecision(2)} of the sd, coverage ${coverage.toFixed(2)}, cheap used in ${used.toFixed(2)}`,
    );
  }
}

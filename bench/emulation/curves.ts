// For each curve simulator: how often the band holds new runs, the intervals hold the true Sobol indices, and the
// known inputs survive two waves, whatever the measurement's error is like. Arguments: the first seed, and the number of seeds.
import { fitCurves } from "../../src/emulation/curves/emulate";
import { headingOf, timesOf } from "../../src/emulation/curves/testing";
import { matchWave } from "../../src/emulation/match";
import { implausibilityAt } from "../../src/emulation/region";
import { createStudy, type Study } from "../../src/emulation/study";
import { tasks } from "../../src/emulation/tasks";
import { cube, runner, scatter } from "../../src/emulation/testing";
import type { Point, Run } from "../../src/emulation/types/runs";
import { createRandom } from "../../src/numerics/random";
import { mean, range, sum } from "../../src/numerics/vectors";
import { CURVE_SIMULATORS, type CurveSimulator, ERRORS, measure } from "./curveSimulators";

const [FIRST_SEED, SEEDS] = [Number(process.argv[2] ?? 0), Number(process.argv[3] ?? 24)];
const TIMES = timesOf(201);
const CHECKED = [20, 60, 100, 140, 180];

function runsAt({ value }: CurveSimulator, points: Point[]): Run[] {
  return points.map((inputs) => ({ inputs, outputs: TIMES.map((time) => value(inputs, time)) }));
}

/** Jansen's estimator on the simulator itself: for each input, at each checked time and then of the whole curve. */
function trueTotals(simulator: CurveSimulator): number[][] {
  const [a, b] = [1, 2].map((seed) => scatter(cube(simulator.inputs), 20_000, seed));
  const base = runsAt(simulator, a);
  const halfSquares = (points: Point[]): number[] => {
    const others = runsAt(simulator, points);
    const along = TIMES.map((_, j) =>
      mean(base.map((run, i) => (run.outputs[j]! - others[i].outputs[j]!) ** 2)),
    );
    return [...CHECKED.map((j) => along[j]), sum(along)];
  };
  const whole = halfSquares(b);
  return range(simulator.inputs).map((d) =>
    halfSquares(a.map((point, i) => point.with(d, b[i][d]))).map((part, j) => part / whole[j]),
  );
}

async function trial(simulator: CurveSimulator, totals: number[][], seed: number): Promise<number[]> {
  const inputs = cube(simulator.inputs);
  const count = (seed % 2 ? 10 : 6) * inputs.length;
  const random = createRandom(seed, simulator.name);
  const truth = inputs.map(() => random.uniform());
  // Every other measurement is taken between the simulator's own times.
  const times = seed % 4 < 2 ? TIMES : timesOf(77);
  let study: Study = createStudy({
    inputs,
    outputs: TIMES.map(headingOf),
    runs: runsAt(simulator, tasks.design(inputs, count, seed)),
    targets: measure(simulator, truth, times, ERRORS[seed % ERRORS.length], random),
    settings: { seed, waveRuns: count, candidates: 20_000 },
  });

  const [emulator] = await fitCurves(study, study.settings, runner);
  const fresh = runsAt(simulator, scatter(inputs, 100, 1000 + seed));
  const inBand = tasks
    .predictCurve(
      emulator,
      fresh.map((run) => run.inputs),
    )
    .flatMap((curve, i) =>
      curve.mean.map((value, j) => Math.abs(value - fresh[i].outputs[j]!) <= 1.96 * curve.sd[j]),
    );
  const { along, whole } = tasks.curveIndices(emulator, inputs, 1024, seed);
  const inInterval = totals.flatMap((truths, d) =>
    [...CHECKED.map((j) => along[j]), whole].flatMap(({ total }, j) => {
      // Where the curve does not vary, it has no index.
      if (Number.isNaN(truths[j])) return [];
      const [low, high] = total[d]!.overall;
      // The reference has a Monte Carlo error of its own.
      return low <= 1.02 * truths[j] && 0.98 * truths[j] <= high;
    }),
  );

  study = await matchWave(study, {}, runner);
  study = await matchWave(
    { ...study, runs: [...study.runs, ...runsAt(simulator, study.pending)] },
    {},
    runner,
  );
  const [implausibility] = await implausibilityAt(study, [truth], runner);
  const shares = [inBand, inInterval, [implausibility <= 3], [Boolean(emulator.flag)]];
  return [...shares.map((list) => mean(list.map(Number))), study.waves.at(-1)!.volume];
}

console.log(["Simulator", "In the band", "Indices held", "Survived", "Flagged", "Box left"].join("\t"));
for (const simulator of CURVE_SIMULATORS) {
  const totals = trueTotals(simulator);
  const trials: number[][] = [];
  for (const i of range(SEEDS)) trials.push(await trial(simulator, totals, FIRST_SEED + i));
  const cells = trials[0].map((_, i) => `${(100 * mean(trials.map((each) => each[i]))).toFixed(1)} %`);
  console.log([simulator.name, ...cells].join("\t"));
}

// Calibrates simulators of each kind to targets made from known inputs, with 5 to 10 points an input in each wave.
// Counts how often those inputs survive, and how often the 95 % interval of a Sobol index holds the true one.
// Arguments: the first seed, the number of seeds, and a word to choose simulators by.
import { fitEmulators } from "../../src/emulation/emulate";
import { implausibilityAt } from "../../src/emulation/region";
import { valueAtShare } from "../../src/emulation/scales";
import { analyseSensitivity } from "../../src/emulation/sensitivity";
import { createStudy, runsOfWave, type Study } from "../../src/emulation/study";
import { runner } from "../../src/emulation/testing";
import type { Sensitivity } from "../../src/emulation/types/emulators";
import type { Point, Range, Target } from "../../src/emulation/types/runs";
import { runWaves } from "../../src/emulation/waveLoop";
import { createRandom, type Random } from "../../src/numerics/random";
import { mean, quantiles, range, standardDeviation, sum, variance } from "../../src/numerics/vectors";
import { KIND_SIMULATORS, type KindSimulator } from "./kindSimulators";

const [firstSeed, seeds, word] = [
  Number(process.argv[2] ?? 0),
  Number(process.argv[3] ?? 6),
  process.argv[4] ?? "",
];
const WAVES = 3;
/** A target's sd, as a share of its output's over the box. */
const PRECISION = 0.05;
const TRUTH_ROWS = 200_000;

const anyPoint = (inputs: Range[], random: Random): Point =>
  inputs.map((input) => valueAtShare(input, random.uniform()));

/** Each output's sd, and its first-order and then total indices, by plain Monte Carlo on the simulator itself. */
function truthOf({ inputs, mean: run }: KindSimulator): { sd: number; indices: number[] }[] {
  const random = createRandom(0, "truth");
  const rows = range(TRUTH_ROWS).map(() => {
    const [a, b] = [anyPoint(inputs, random), anyPoint(inputs, random)];
    return { a: run(a), b: run(b), mixed: inputs.map((_, d) => run(a.with(d, b[d]))) };
  });
  return rows[0].a.map((_, k) => {
    const values = rows.flatMap(({ a, b }) => [a[k], b[k]]);
    const [centre, whole] = [mean(values), variance(values)];
    const first = inputs.map((_, d) =>
      mean(rows.map(({ a, b, mixed }) => (b[k] - centre) * (mixed[d][k] - a[k]))),
    );
    const total = inputs.map((_, d) => mean(rows.map(({ a, mixed }) => (mixed[d][k] - a[k]) ** 2 / 2)));
    return {
      sd: standardDeviation(values),
      indices: [...first, ...total].map((part) => Math.max(0, part / whole)),
    };
  });
}

function runOnce({ mean: run, noise }: KindSimulator, point: Point, random: Random): number[] {
  const means = run(point);
  const sds = noise?.(point, means);
  return means.map((value, k) => value + (sds ? sds[k] * random.normal() : 0));
}

function targetFor(output: string, value: number, sd: number, bounds: boolean, random: Random): Target {
  if (!bounds) return { output, mean: value + sd * random.normal(), sd, discrepancy: 0 };
  const [low, high] = [value - 4 * sd * random.uniform(), value + 4 * sd * random.uniform()];
  return { output, ...[{ low, high }, { low }, { high }][random.integer(3)], sd: 0, discrepancy: 0 };
}

interface Trial {
  survived: boolean;
  volume: number;
  /** For each index of each output. */
  indices: { held: boolean; width: number; flagged: boolean }[];
}

function judgeIndices({ first, total, flag }: Sensitivity, truth: number[]): Trial["indices"] {
  return [...first, ...total].map((index, k) => {
    const [low, high] = index!.overall;
    return { held: low <= truth[k] && truth[k] <= high, width: high - low, flagged: flag !== undefined };
  });
}

async function firstIndices(study: Study): Promise<Sensitivity[]> {
  const emulators = await fitEmulators({ ...study, runs: runsOfWave(study, 0) }, study.settings, runner);
  return analyseSensitivity(emulators, study.inputs, study.settings, runner);
}

async function trial(
  simulator: KindSimulator,
  truths: ReturnType<typeof truthOf>,
  seed: number,
): Promise<Trial> {
  const { inputs, replicates = 1, bounds = false } = simulator;
  const random = createRandom(seed, simulator.name);
  const runs = (5 + (seed % 6)) * inputs.length * replicates;
  const known = anyPoint(inputs, random);
  const targetIs = random.uniform() < 0.5 ? "mean" : "realisation";
  const measured = targetIs === "mean" ? simulator.mean(known) : runOnce(simulator, known, random);
  const targets = measured.map((value, k) =>
    targetFor(`y${k}`, value, PRECISION * truths[k].sd, bounds, random),
  );
  const settings = { seed, firstRuns: runs, waveRuns: runs, maxWaves: WAVES, candidates: 10_000, replicates };
  const study = await runWaves(
    createStudy({
      inputs,
      outputs: targets.map(({ output }) => output),
      targets,
      settings: { ...settings, targetIs: simulator.noise && targetIs },
    }),
    (design) => Promise.resolve(design.map((point) => ({ outputs: runOnce(simulator, point, random) }))),
    runner,
  );
  const [implausibility] = await implausibilityAt(study, [known], runner);
  const { cutoff, volume } = study.waves.at(-1)!;
  const indices = (await firstIndices(study)).flatMap((found, k) => judgeIndices(found, truths[k].indices));
  return { survived: implausibility <= cutoff, volume, indices };
}

function printRow(name: string, trials: Trial[]): void {
  const percent = (share: number): string => `${(100 * share).toFixed(1)} %`;
  const median = (values: number[]): number => quantiles(values, [0.5])[0];
  const indices = trials.flatMap((each) => each.indices);
  const trusted = indices.filter(({ flagged }) => !flagged);
  const held = (some: Trial["indices"]): string =>
    some.length > 0 ? percent(mean(some.map((each) => Number(each.held)))) : "–";
  const cells = [
    `${sum(trials.map(({ survived }) => Number(survived)))} of ${trials.length}`,
    percent(median(trials.map(({ volume }) => volume))),
    held(indices),
    held(trusted),
    median(indices.map(({ width }) => width)).toFixed(2),
    percent(1 - trusted.length / indices.length),
  ];
  console.log([name, ...cells].join("\t"));
}

console.log(
  "Simulator\tSurvived\tMedian share left\tIndices held\tOf those not flagged\tMedian width\tFlagged",
);
const all: Trial[] = [];
for (const simulator of KIND_SIMULATORS.filter(({ name, kind }) => `${name} ${kind}`.includes(word))) {
  const [truths, trials] = [truthOf(simulator), [] as Trial[]];
  for (let seed = firstSeed; seed < firstSeed + seeds; seed++)
    trials.push(await trial(simulator, truths, seed));
  printRow(`${simulator.name} (${simulator.kind})`, trials);
  all.push(...trials);
}
printRow("All", all);

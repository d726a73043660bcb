import { createRandom } from "../../numerics/random";
import { Sobol } from "../../numerics/sobol";
import { pickRows } from "../../numerics/spaceFilling";
import { joinRows, range } from "../../numerics/vectors";
import { shareOfRange, toBox, valueAtShare, valueCount } from "../scales";
import { Predictor } from "../process/predictor";
import { logLikelihood } from "../targets";
import type { Range } from "../types/runs";
import { type Criterion, sdsFor, type Test } from "./criteria";
import { Judge } from "./judge";

export interface Region {
  ranges: Range[];
  criteria: Criterion[];
}

/** Part of one endless, even sequence of points in the box. */
export function candidates(ranges: Range[], start: number, count: number, seed: number): Float64Array {
  return toBox(new Sobol(ranges.length, createRandom(seed, "candidates")).points(start, count), ranges);
}

/** How many of those candidates survive, and the first `keep` that do. */
export function screenCandidates(
  { ranges, criteria }: Region,
  start: number,
  count: number,
  seed: number,
  keep: number,
): { count: number; points: Float64Array } {
  const points = candidates(ranges, start, count, seed);
  const survivors = new Judge(criteria, ranges.length).survivors(points);
  return { count: survivors.length, points: pickRows(points, ranges.length, survivors.slice(0, keep)) };
}

/** Each target is normal about the emulator's mean, with the variance of its implausibility. */
function likelihoodOf(tests: Test[], inputs: number): (points: Float64Array) => Float64Array {
  const predictors = tests.map(({ emulator }) => new Predictor(emulator));
  return (points) => {
    const logs = new Float64Array(points.length / inputs);
    tests.forEach(({ ends, variance }, t) => {
      const prediction = predictors[t].predict(points);
      const [mean, sd] = [prediction.mean, sdsFor(tests[t], prediction)];
      for (let i = 0; i < logs.length; i++)
        logs[i] += logLikelihood(ends, mean[i], Math.sqrt(variance + sd[i] ** 2));
    });
    return logs;
  };
}

export function logLikelihoods(tests: Test[], inputs: number, points: Float64Array): Float64Array {
  return likelihoodOf(tests, inputs)(points);
}

export interface Walk {
  /** Points of the region, whose differences give the steps their size and direction. */
  guides: Float64Array;
  steps: number;
  /** Walk that far this many times over, and give the points at every stop. Once when absent. */
  stops?: number;
  seed: number;
  label: string;
  /** The walk keeps to the likelihood of these tests, raised to a power. Without, it keeps uniform. */
  weight?: { tests: Test[]; power: number };
}

const AIMED_ACCEPTANCE = 0.23;
/** The share of steps that take a whole difference, which can carry a point from one island to another. */
const LEAPS = 0.12;

/** Metropolis steps by differential evolution (ter Braak, 2006). */
export function walk(
  { ranges, criteria }: Region,
  start: Float64Array,
  { guides, steps, stops = 1, seed, label, weight }: Walk,
): Float64Array {
  const inputs = ranges.length;
  const [count, guideCount] = [start.length / inputs, guides.length / inputs];
  const random = createRandom(seed, "walk", label);
  const likelihood = likelihoodOf(weight?.tests ?? [], inputs);

  const shares = guides.map((value, at) => shareOfRange(value, ranges[at % inputs]));
  const slices = ranges.map((input) => 1 / (valueCount(input) ?? Infinity));

  const propose = (from: Float64Array, scale: number): Float64Array => {
    const to = new Float64Array(from.length);
    for (let at = 0; at < from.length; at += inputs) {
      const [a, b] = [inputs * random.integer(guideCount), inputs * random.integer(guideCount)];
      const length = random.uniform() < LEAPS ? 1 : scale * (0.5 + random.uniform());
      for (let d = 0; d < inputs; d++) {
        // A discrete value steps from anywhere in its slice, so that a short step can leave it too.
        const offset = slices[d] > 0 ? slices[d] * (random.uniform() - 0.5) : 0;
        const moved =
          shareOfRange(from[at + d], ranges[d]) + offset + length * (shares[a + d] - shares[b + d]);
        // Wrapping round the box keeps a step as likely as its reverse, and lets idle inputs move freely.
        to[at + d] = valueAtShare(ranges[d], moved - Math.floor(moved));
      }
    }
    return to;
  };

  const judge = new Judge(criteria, inputs);
  const [points, logs] = [start.slice(), likelihood(start)];
  const visited: Float64Array[] = [];
  judge.repeatedly(() => {
    for (let step = 1, scale = inputs ** -0.75; step <= steps * stops; step++) {
      const proposals = propose(points, scale);
      const proposed = likelihood(proposals);
      const likely = range(count).filter(
        (i) => !weight || Math.log(random.uniform()) < weight.power * (proposed[i] - logs[i]),
      );
      const accepted = judge.survivors(pickRows(proposals, inputs, likely)).map((i) => likely[i]);
      for (const i of accepted) {
        points.set(proposals.subarray(i * inputs, (i + 1) * inputs), i * inputs);
        logs[i] = proposed[i];
      }
      scale = Math.min(1, scale * Math.exp(1.5 * (accepted.length / count - AIMED_ACCEPTANCE)));
      if (step % steps === 0) visited.push(points.slice());
    }
  });
  return joinRows(visited);
}

import { tracked } from "../../common/runner";
import { createRandom, permutation } from "../../numerics/random";
import { pickRows } from "../../numerics/spaceFilling";
import { joinRows, range, sum } from "../../numerics/vectors";
import type { EmulationRunner } from "../tasks";
import type { OnProgress, Range } from "../types/runs";
import type { Criterion, Test } from "./criteria";
import type { Walk } from "./moves";
import { isCostly } from "./rough";

/** Points that stand for a region. */
export const SAMPLES = 1200;
/** The most that a task takes: fixed, so that the number of workers changes nothing. */
const WALKERS_A_TASK = 300;
const CANDIDATES_A_TASK = 16_384;
/** The share of points that each level of a descent keeps. */
export const KEPT = 0.125;

export interface Sample {
  /** Uniform on the region, one a row. */
  points: Float64Array;
  volume: number;
  /** The variance of the volume's logarithm. */
  logVariance: number;
}

/** The least implausible points of an empty region, and the looser criteria that they meet. */
export interface NearMiss {
  nearest: Float64Array;
  criteria: Criterion[];
}

/** Uniform samples and volumes of regions, by rejection where that works and sequential Monte Carlo beyond. */
export class Sampler {
  readonly ranges: Range[];
  private readonly seed: number;
  private readonly label: string;
  private readonly runner: EmulationRunner;
  private readonly onProgress?: OnProgress;
  private draws = 0;

  constructor(
    ranges: Range[],
    seed: number,
    label: string,
    runner: EmulationRunner,
    onProgress?: OnProgress,
  ) {
    this.ranges = ranges;
    this.seed = seed;
    this.label = label;
    this.runner = runner;
    this.onProgress = onProgress;
  }

  /** A value, or a row, for each point, worked out in parts. */
  async inParts(
    stage: string,
    points: Float64Array,
    job: (part: Float64Array, index: number) => Promise<Float64Array>,
  ): Promise<Float64Array> {
    const count = points.length / this.ranges.length;
    const parts = 2 * Math.ceil(count / (2 * WALKERS_A_TASK));
    const size = Math.ceil(count / parts) * this.ranges.length || 1;
    const jobs = range(Math.ceil(points.length / size)).map((i) =>
      job(points.slice(i * size, (i + 1) * size), i),
    );
    return joinRows(await tracked(stage, jobs, this.onProgress));
  }

  ratios(criteria: Criterion[], points: Float64Array): Promise<Float64Array> {
    return this.inParts("Judging points", points, (part) =>
      this.runner.run("ratios", criteria, this.ranges.length, part),
    );
  }

  /** `count` of the points in random order, each repeated as evenly as it takes. */
  choose(points: Float64Array, count: number): Float64Array {
    const inputs = this.ranges.length;
    const order = permutation(points.length / inputs, createRandom(this.seed, this.label, this.draws++));
    return pickRows(
      points,
      inputs,
      range(count).map((i) => order[i % order.length]),
    );
  }

  /** Enough for copies of one point to part. */
  private get steps(): number {
    return 12 + this.ranges.length;
  }

  walk(
    criteria: Criterion[],
    points: Float64Array,
    guides: Float64Array,
    { steps = this.steps, ...rest }: Partial<Pick<Walk, "steps" | "stops" | "weight">> = {},
  ): Promise<Float64Array> {
    const { ranges, seed } = this;
    const label = `${this.label}/${this.draws++}`;
    return this.inParts("Sampling the region", points, (part, i) =>
      this.runner.run("walk", { ranges, criteria }, part, {
        guides,
        steps,
        seed,
        label: `${label}/${i}`,
        ...rest,
      }),
    );
  }

  /** `count` uniform points from some that are: the same ones if there are enough. */
  async replenish(criteria: Criterion[], points: Float64Array, count: number): Promise<Float64Array> {
    const chosen = this.choose(points, count);
    if (chosen.length <= points.length) return chosen;
    const copies = await this.walk(criteria, chosen.subarray(points.length), points);
    return this.choose(joinRows([points, copies]), count);
  }

  /** Undefined where too few candidates survive to stand for the region. */
  async screenBox(criteria: Criterion[], candidates: number): Promise<Sample | undefined> {
    const { ranges, seed } = this;
    const jobs = range(Math.ceil(candidates / CANDIDATES_A_TASK)).map((task) => {
      const start = task * CANDIDATES_A_TASK;
      const size = Math.min(CANDIDATES_A_TASK, candidates - start);
      return this.runner.run("screenCandidates", { ranges, criteria }, start, size, seed, SAMPLES);
    });
    const parts = await tracked("Screening candidates", jobs, this.onProgress);
    const count = sum(parts.map((part) => part.count));
    if (count < KEPT * SAMPLES) return undefined;
    const survivors = joinRows(parts.map((part) => part.points)).subarray(0, SAMPLES * ranges.length);
    const volume = count / candidates;
    return {
      points: await this.replenish(criteria, survivors, SAMPLES),
      volume,
      logVariance: (1 - volume) / count,
    };
  }

  /** The criteria with each costly variance replaced by a guess that is generous around these points. */
  roughen(criteria: Criterion[], points: Float64Array): Promise<Criterion[]> {
    const rough = async (test: Test): Promise<Test> =>
      isCostly(test) ? { ...test, roughShare: await this.runner.run("roughShare", test, points) } : test;
    return Promise.all(
      criteria.map(async (criterion) => ({
        ...criterion,
        tests: await Promise.all(criterion.tests.map(rough)),
      })),
    );
  }

  /**
   * A sample that need only lead to the next level of a descent. Each point starts one chain, and all of its stops
   * count (after Dau and Chopin, 2022): that takes half the steps that parting every copy would.
   */
  async spread(criteria: Criterion[], points: Float64Array): Promise<Float64Array> {
    const inputs = this.ranges.length;
    const stops = Math.ceil((SAMPLES * inputs) / points.length) - 1;
    if (stops === 0) return points;
    const visited = await this.walk(criteria, points, points, { steps: Math.ceil(this.steps / 2), stops });
    return this.choose(joinRows([points, visited]), SAMPLES);
  }
}

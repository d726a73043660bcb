import { createRandom } from "../random";
import { Sobol } from "../sobol";
import { addScaled, joinRows, range } from "../vectors";
import type { Side } from "./box";
import { type Estimate, type Integrand, type Likelihoods, REPLICATES, WeightSums } from "./integrand";
import { addDensities, drawFrom, type Proposal } from "./proposal";

/** "flat" is uniform on the sides' own scales. */
export type Source = "prior" | "flat" | Proposal;

interface Batch {
  source: Source;
  likelihoods: Likelihoods;
}

/** Plain data, so that sampling can go on in another worker. Densities are in the unit cube. */
export interface Samples {
  batches: Batch[];
  /** Rows of positions, and of the parameters that they stand for. */
  points: Float64Array;
  thetas: Float64Array;
  prior: Float64Array;
  /** Σ over batches of count × density. */
  mixture: Float64Array;
  /** The next unused index in each replicate's Sobol sequence. */
  position: number;
}

export function noSamples(): Samples {
  const empty = new Float64Array();
  return {
    batches: [],
    points: empty,
    thetas: empty,
    prior: empty,
    mixture: empty,
    position: 0,
  };
}

// The loops over samples stand alone, on typed arrays: the engine then optimises a few lines, once.

function quotients(a: Float64Array, b: Float64Array): Float64Array {
  const out = new Float64Array(a.length);
  for (let i = 0; i < out.length; i++) out[i] = a[i] / b[i];
  return out;
}

function multiplyInto(out: Float64Array, a: Float64Array, b: Float64Array, scale: number): void {
  for (let i = 0; i < out.length; i++) out[i] = scale * a[i] * b[i];
}

/** Turns rows of uniform numbers into draws from the prior, in place. */
function drawFromPrior(sides: Side[], points: Float64Array): void {
  for (let k = 0; k < points.length; k++) {
    const side = sides[k % sides.length];
    points[k] = side.position(side.quantile(points[k]));
  }
}

/** The parameters at each point, and the prior's density there. */
function place(sides: Side[], points: Float64Array, thetas: Float64Array, prior: Float64Array): void {
  for (let sample = 0, k = 0; sample < prior.length; sample++) {
    prior[sample] = 1;
    for (let i = 0; i < sides.length; i++, k++)
      prior[sample] *= sides[i].density((thetas[k] = sides[i].value(points[k])));
  }
}

/** Adds Σ count × density of the batches' sources at each point. */
function addMixture(
  batches: Batch[],
  points: Float64Array,
  prior: Float64Array,
  mixture: Float64Array,
): void {
  const proposals = batches.flatMap(({ source, likelihoods: { count } }) => {
    if (typeof source !== "string") return { proposal: source, count };
    addScaled(mixture, source === "prior" ? prior : new Float64Array(prior.length).fill(1), count);
    return [];
  });
  addDensities(proposals, points, mixture);
}

/** Multiple importance sampling: every sample is weighted by the whole mixture (Cornuet and others, 2012). */
export class SamplePool {
  readonly samples: Samples;
  private readonly integrand: Integrand;
  private readonly sides: Side[];
  private readonly sequences: Sobol[];
  /** prior / mixture, which turns a likelihood into a weight. */
  private ratios: Float64Array;
  private readonly estimates = new Map<number, Estimate>();

  constructor(integrand: Integrand, sides: Side[], seed: number, samples: Samples) {
    const random = createRandom(seed, "replicates");
    this.integrand = integrand;
    this.sides = sides;
    this.samples = samples;
    this.sequences = range(REPLICATES).map(() => new Sobol(sides.length, random));
    this.ratios = quotients(samples.prior, samples.mixture);
  }

  get size(): number {
    return this.samples.prior.length;
  }

  /** `count` is REPLICATES times a power of two. A batch holds its replicates one after another. */
  private draw(source: Source, count: number): Float64Array {
    const { samples, sides } = this;
    const each = count / REPLICATES;
    // Only an aligned block of a Sobol sequence is evenly spread.
    const start = Math.ceil(samples.position / each) * each;
    samples.position = start + each;
    const points = new Float64Array(count * sides.length);
    this.sequences.forEach((sequence, i) =>
      points.set(sequence.points(start, each), i * each * sides.length),
    );
    if (source === "prior") drawFromPrior(sides, points);
    else if (source !== "flat") drawFrom(source, points);
    return points;
  }

  private extend(orders: { source: Source; count: number }[]): void {
    const { samples, sides } = this;
    const points = joinRows(orders.map(({ source, count }) => this.draw(source, count)));
    const thetas = new Float64Array(points.length);
    const [prior, mixture] = [0, 1].map(() => new Float64Array(points.length / sides.length));
    place(sides, points, thetas, prior);
    let first = 0;
    const batches = orders.map(({ source, count }) => {
      const likelihoods = this.integrand.evaluate(thetas.subarray(first * sides.length), count);
      first += count;
      return { source, likelihoods: { ...likelihoods, values: likelihoods.values.slice() } };
    });
    samples.batches.push(...batches);
    addMixture(batches, samples.points, samples.prior, samples.mixture);
    addMixture(samples.batches, points, prior, mixture);
    samples.points = joinRows([samples.points, points]);
    samples.thetas = joinRows([samples.thetas, thetas]);
    samples.prior = joinRows([samples.prior, prior]);
    samples.mixture = joinRows([samples.mixture, mixture]);
    this.ratios = quotients(samples.prior, samples.mixture);
    this.estimates.clear();
  }

  add(source: Source, count: number): void {
    this.extend([{ source, count }]);
  }

  /** Replaces every sample by a fresh one from the same source. */
  redraw(): void {
    const { batches, position } = this.samples;
    Object.assign(this.samples, noSamples(), { position });
    this.extend(batches.map(({ source, likelihoods: { count } }) => ({ source, count })));
  }

  /** Σ count × density of the sources at one point. */
  coverage(point: Float64Array): number {
    const [prior, density] = [new Float64Array(1), new Float64Array(1)];
    place(this.sides, point, point.slice(), prior);
    addMixture(this.samples.batches, point, prior, density);
    return density[0];
  }

  estimate(column: number): Estimate {
    const known = this.estimates.get(column);
    if (known) return known;
    const sums = new WeightSums();
    let first = 0;
    for (const { likelihoods } of this.samples.batches) {
      const { count, stride, tops, values } = likelihoods;
      sums.add(tops[column], values, column * stride, this.ratios, first, count, 0, REPLICATES);
      first += count;
    }
    const { estimate } = sums;
    this.estimates.set(column, estimate);
    return estimate;
  }

  /** One column's likelihoods times `factors`, up to a common scale. By default these are the weights. */
  weights(column: number, factors = this.ratios): Float64Array {
    const { batches } = this.samples;
    const top = Math.max(...batches.map(({ likelihoods }) => likelihoods.tops[column]));
    const weights = new Float64Array(this.size);
    let first = 0;
    for (const { likelihoods } of batches) {
      const { count, stride, tops, values } = likelihoods;
      const at = weights.subarray(first, first + count);
      multiplyInto(
        at,
        values.subarray(column * stride),
        factors.subarray(first),
        Math.exp(tops[column] - top),
      );
      first += count;
    }
    return weights;
  }
}

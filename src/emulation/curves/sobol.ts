// Sobol's estimators are quadratic in the output, and the curve is linear in its components. So they are worked
// out once for each pair of components, and each position only weighs those pairs.
import { product } from "../../numerics/matrix";
import { createRandom } from "../../numerics/random";
import { normalQuantile } from "../../numerics/normal";
import { pickRows } from "../../numerics/spaceFilling";
import { addScaled, dot, joinRows, maximum, range, sum, variance } from "../../numerics/vectors";
import { latentDeviations } from "../process/draws";
import { Predictor } from "../process/predictor";
import { estimatorTerms, saltelliDesign } from "../saltelli";
import { Z_95 } from "../scores";
import { doubtAt, exploredBy, indexWithin, sensitivityFrom } from "../sobolIndices";
import type { Emulator, Sensitivity, SobolIndex } from "../types/emulators";
import type { Range } from "../types/runs";
import type { CurveEmulator, CurveSensitivity } from "./types";

/** The design is cut into this many blocks, whose scatter gives the sampling error. */
const BLOCKS = 32;
/** Functions drawn from each component, and the rows of the design that they are compared on. */
const [DRAWS, DRAW_ROWS] = [24, 128];

/** A position whose spread is below this share of the largest hardly varies. */
const QUIET = 0.05;
/** They stand in for a bootstrap at each position. */
const NORMAL_SCORES = range(2 * DRAWS).map((i) => normalQuantile((i + 0.5) / (2 * DRAWS)));

interface Sampled {
  values: Float64Array;
  /** On the first rows: the mean, and then each draw. */
  versions: Float64Array[];
  /** Its expected squared error. */
  doubt: number;
}

/** `parts` gives the design a few rows at a time, since the whole of it can be very large. */
function sample(component: Emulator, parts: (() => Float64Array)[], inputs: number, seed: number): Sampled {
  const predictor = new Predictor(component);
  const latent = joinRows(parts.map((part) => predictor.latentMeans(part())));
  const design = parts[0]();
  const values = latent.map(predictor.unwarp);
  const first = values.slice(0, DRAW_ROWS * (2 * inputs + 2));
  const random = createRandom(seed, "sensitivity", component.name);
  const deviations = latentDeviations(component, design, DRAWS, random);
  const drawn = range(DRAWS).map((draw) =>
    first.map((_, i) => predictor.unwarp(latent[i] + deviations[i * DRAWS + draw])),
  );
  const starts = range(first.length / (2 * inputs + 2)).map((row) => row * (2 * inputs + 2));
  const doubt = doubtAt(predictor, pickRows(design, inputs, starts), latent);
  return { values, versions: [first, ...drawn], doubt };
}

/** The estimator's terms as means over each of `blocks` blocks of rows, end to end. */
function blockMeans(values: Float64Array, inputs: number, blocks: number): Float64Array {
  const rows = values.length / (2 * inputs + 2);
  const terms = estimatorTerms(values, inputs);
  const width = terms.length / rows;
  const means = new Float64Array(blocks * width);
  for (let row = 0; row < rows; row++) {
    const at = Math.floor((row * blocks) / rows) * width;
    for (let i = 0; i < width; i++) means[at + i] += (terms[row * width + i] * blocks) / rows;
  }
  return means;
}

/** A row for each pair of components: what their product adds to the block means. */
function pairTerms(
  series: Float64Array[],
  pairs: number[][],
  inputs: number,
  blocks: number,
): Float64Array[] {
  const own = series.map((values) => blockMeans(values, inputs, blocks));
  return pairs.map(([k, l]) => {
    if (k === l) return own[k];
    const both = blockMeans(
      series[k].map((value, i) => value + series[l][i]),
      inputs,
      blocks,
    );
    return both.map((term, i) => term - own[k][i] - own[l][i]);
  });
}

/** Each part of `terms` holds the variance and then the indices' shares of it: the blocks, the mean, the draws. */
function indicesFrom(terms: Float64Array, doubt: number): { spread: number; indices: SobolIndex[] } {
  const width = terms.length / (BLOCKS + 1 + DRAWS);
  const parts = range(BLOCKS + 1 + DRAWS).map((i) => terms.subarray(i * width, (i + 1) * width));
  const [blocks, [baseline, ...draws]] = [parts.slice(0, BLOCKS), parts.slice(BLOCKS)];
  const overall = new Float64Array(width);
  for (const block of blocks) addScaled(overall, block, 1 / BLOCKS);
  const share = (part: Float64Array, k: number): number => (part[0] > 0 ? part[k] / part[0] : 0);
  const unknown = doubt / (doubt + overall[0]) || 0;

  const indices = range(width - 1).map((i) => {
    const [k, value] = [i + 1, share(overall, i + 1)];
    const error = Math.sqrt(
      variance(blocks.map((block) => (block[k] - value * block[0]) / overall[0] || 0)) / BLOCKS,
    );
    const shifts = draws.map((draw) => share(draw, k) - share(baseline, k));
    return indexWithin(
      value,
      NORMAL_SCORES.map((z) => value + z * error),
      shifts,
      unknown,
    );
  });
  return { spread: Math.sqrt(Math.max(overall[0], 0)), indices };
}

/** Indices at each position, and those of the whole curve (Lamboni and others, 2011). */
export function curveIndices(
  emulator: CurveEmulator,
  ranges: Range[],
  rows: number,
  seed: number,
): CurveSensitivity {
  const { name, axis, columns, positions, components, shapes, truncation, flag } = emulator;
  const inputs = ranges.length;
  const explored = exploredBy(components[0]);
  const design = range(Math.ceil(rows / DRAW_ROWS)).map(
    (part) => () =>
      saltelliDesign(explored, ranges, part * DRAW_ROWS, Math.min(DRAW_ROWS, rows - part * DRAW_ROWS), seed),
  );
  const sampled = components.map((component) => sample(component, design, inputs, seed));
  const pairs = range(components.length).flatMap((k) => range(k + 1).map((l) => [k, l]));
  const parts = [
    pairTerms(
      sampled.map(({ values }) => values),
      pairs,
      inputs,
      BLOCKS,
    ),
    ...range(1 + DRAWS).map((i) =>
      pairTerms(
        sampled.map(({ versions }) => versions[i]),
        pairs,
        inputs,
        1,
      ),
    ),
  ];
  const terms = joinRows(pairs.flatMap((_, pair) => parts.map((part) => part[pair])));

  /** Of the variance at these positions together. */
  const at = (label: string, places: number[]): Sensitivity & { spread: number } => {
    const cut = shapes.map((shape) => places.map((j) => shape[j]));
    const weights = pairs.map(([k, l]) => dot(cut[k], cut[l]));
    // No draw shows what truncation does to an index, so it counts at the edge of its 95 % band.
    const doubt =
      sum(sampled.map((each, k) => each.doubt * dot(cut[k], cut[k]))) +
      sum(places.map((j) => (Z_95 * truncation[j]) ** 2));
    const { spread, indices } = indicesFrom(product(weights, terms, pairs.length), doubt);
    return { ...sensitivityFrom({ name: label, flag }, explored, inputs, indices), spread };
  };
  const along = columns.map((column, j) => at(column, [j]));
  const loudest = maximum(along.map(({ spread }) => spread));
  const varying = along.filter(({ spread }) => spread >= QUIET * loudest);
  const peaks = range(inputs).map((d) => maximum(varying.map(({ total }) => total[d]?.overall[1] ?? 1)));
  return { name, axis, columns, positions, whole: { ...at(name, range(columns.length)), peaks }, along };
}

// Saltelli's design: for each of N rows, the points A and B, A with input i from B, and B with input i from A.
import { product } from "../numerics/matrix";
import { createRandom } from "../numerics/random";
import { Sobol } from "../numerics/sobol";
import { mean, range } from "../numerics/vectors";
import { commonest } from "./confounding";
import { toBox } from "./scales";
import type { Confounding } from "./types/emulators";
import type { Range } from "./types/runs";

/** The runs of an emulator, one a row, and what they leave unknown. */
export interface Explored extends Confounding {
  design: Float64Array;
}

/**
 * Keeps to what the runs have explored. An input that they never varied keeps its value. Inputs that are tied take
 * their values from one of the runs, which the first of them picks, and so its index is that of them all.
 */
export function saltelliDesign(
  { design, unvaried, tied }: Explored,
  ranges: Range[],
  start: number,
  rows: number,
  seed: number,
): Float64Array {
  const inputs = ranges.length;
  const base = new Sobol(2 * inputs, createRandom(seed, "Saltelli")).points(start, rows);
  const units = new Float64Array(rows * (2 * inputs + 2) * inputs);
  for (let row = 0, at = 0; row < rows; row++) {
    for (let swapped = -1; swapped < inputs; swapped++)
      for (let side = 0; side < 2; side++)
        for (let d = 0; d < inputs; d++)
          units[at++] = base[2 * (row * inputs + d) + (d === swapped ? 1 - side : side)];
  }
  const points = toBox(units, ranges);
  const usual = unvaried.map((d) => commonest(design.filter((_, at) => at % inputs === d)));
  for (let at = 0; at < points.length; at += inputs) {
    for (const [k, d] of unvaried.entries()) points[at + d] = usual[k];
    for (const group of tied) {
      const run = Math.floor((units[at + group[0]] * design.length) / inputs);
      for (const d of group) points[at + d] = design[run * inputs + d];
    }
  }
  return points;
}

export function pairsOf(inputs: number): [number, number][] {
  return range(inputs).flatMap((i) =>
    range(inputs)
      .slice(i + 1)
      .map((j): [number, number] => [i, j]),
  );
}

/**
 * For each row, terms whose means are the variance and the first-order, total and second-order parts of it.
 * They are products of differences (Jansen's for the total, Azzini and others' for the first order), so
 * an idle input gets exactly zero.
 */
export function estimatorTerms(values: Float64Array, inputs: number): Float64Array {
  const pairs = pairsOf(inputs);
  const centre = mean(values);
  const size = 2 * inputs + 2;
  const terms = new Float64Array((values.length / size) * (1 + 2 * inputs + pairs.length));
  const [fromA, fromB] = [new Float64Array(inputs), new Float64Array(inputs)];
  for (let start = 0, at = 0; start < values.length; start += size) {
    const [a, b] = [values[start] - centre, values[start + 1] - centre];
    for (let i = 0; i < inputs; i++) {
      fromA[i] = values[start + 2 + 2 * i] - values[start];
      fromB[i] = values[start + 3 + 2 * i] - values[start + 1];
    }
    terms[at++] = (a * a + b * b) / 2;
    for (let i = 0; i < inputs; i++) terms[at++] = -(fromA[i] * fromB[i]) / 2;
    for (let i = 0; i < inputs; i++) terms[at++] = (fromA[i] ** 2 + fromB[i] ** 2) / 4;
    for (const [i, j] of pairs) terms[at++] = (fromA[i] * fromB[j] + fromA[j] * fromB[i]) / 2;
  }
  return terms;
}

/** First-order, total and second-order indices in one list, for each weighting of the rows. */
export function indicesOf(values: Float64Array, inputs: number, weights?: Float64Array): number[][] {
  const rows = values.length / (2 * inputs + 2);
  const terms = estimatorTerms(values, inputs);
  const width = terms.length / rows;
  const sums = product(weights ?? new Float64Array(rows).fill(1), terms, rows);
  return range(sums.length / width).map((k) => {
    const [whole, ...parts] = sums.subarray(k * width, (k + 1) * width);
    return parts.map((part) => (whole > 0 ? part / whole : 0));
  });
}

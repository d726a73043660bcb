import { createRandom } from "../numerics/random";
import { spreadLatinHypercube } from "../numerics/spaceFilling";
import { toBox } from "./scales";
import { unflatten } from "./trainingSet";
import type { Point, Range } from "./types/runs";

/** The different points of a design of `runs` rows. */
export function pointCount(runs: number, replicates = 1): number {
  return Math.ceil(runs / replicates);
}

/** Each point `replicates` times over, in `runs` rows at most. */
export function replicated(points: Point[], runs: number, replicates = 1): Point[] {
  return points.flatMap((point) => Array.from({ length: replicates }, () => [...point])).slice(0, runs);
}

/** A Latin hypercube over the ranges, each on its own scale. */
export function firstDesign(ranges: Range[], runs: number, seed: number, replicates?: number): Point[] {
  const units = spreadLatinHypercube(
    pointCount(runs, replicates),
    ranges.length,
    createRandom(seed, "design"),
  );
  return replicated(unflatten(toBox(units, ranges), ranges.length), runs, replicates);
}

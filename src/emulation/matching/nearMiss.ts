import { pickRows } from "../../numerics/spaceFilling";
import { argMax, range } from "../../numerics/vectors";
import type { Point } from "../types/runs";
import type { Criterion } from "./criteria";
import { type NearMiss, type Sampler, SAMPLES } from "./sampler";

/** Fewer points than this cannot be walked into a new sample. */
const FEWEST = 30;

/**
 * The least implausible point, among those that meet as many targets as can be met. Without that care, outputs
 * that play no part in the conflict would miss there by chance, and be blamed.
 */
export async function closestPoint(
  miss: NearMiss,
  added: Criterion[],
  sampler: Sampler,
  inputs: number,
): Promise<Point> {
  let { nearest: points, criteria } = miss;
  let unmet = added.flatMap(({ tests, cutoff }) => tests.map((test) => ({ tests: [test], cutoff, rank: 1 })));
  while (unmet.length > 0) {
    const ratios = await Promise.all(unmet.map((criterion) => sampler.ratios([criterion], points)));
    const meeting = ratios.map((each) => range(each.length).filter((i) => each[i] <= 1));
    const easiest = argMax(meeting.map(({ length }) => length));
    if (meeting[easiest].length < FEWEST) break;
    criteria = [unmet[easiest], ...criteria];
    unmet = unmet.toSpliced(easiest, 1);
    points = pickRows(points, inputs, meeting[easiest]);
    if (meeting[easiest].length < SAMPLES / 4) points = await sampler.replenish(criteria, points, SAMPLES);
  }
  const ratios = await sampler.ratios(added, points);
  return Array.from(pickRows(points, inputs, [argMax(ratios.map((ratio) => -ratio))]));
}

import { maximum, minimum } from "../../numerics/vectors";
import { isNines } from "../../tables/numbers";

/** How many times the range of the other values a wild one lies beyond them. */
const BEYOND = { nines: 0.5, between: 3, atEnd: 30 };
const FEWEST_OTHERS = 4;

function isWild(values: Float64Array, extreme: number): boolean {
  let [low, high, others] = [Infinity, -Infinity, 0];
  for (const value of values) {
    if (value === extreme || Number.isNaN(value)) continue;
    if (value < low) low = value;
    if (value > high) high = value;
    others++;
  }
  const gap = Math.max(extreme - high, low - extreme);
  if (others < values.length / 2) return false;
  if (isNines(extreme)) return gap > (extreme < 0 ? -0.1 * extreme : BEYOND.nines * (high - low));
  if (others < FEWEST_OTHERS || gap <= 0.5 * Math.max(-low, high)) return false;
  const isAtEnd = values[0] === extreme || values.at(-1) === extreme;
  return isAtEnd ? extreme !== 0 && gap > BEYOND.atEnd * (high - low) : gap > BEYOND.between * (high - low);
}

function longestStep(values: Float64Array): number {
  let longest = 0;
  for (let at = 1; at < values.length; at++) {
    const step = Math.abs(values[at] - values[at - 1]);
    if (step > longest) longest = step;
  }
  return longest;
}

/** The values that are no measurement, because they lie far from all the others of their curve. */
export function wildValues(values: Float64Array): number[] {
  const low = minimum(values);
  const high = maximum(values);
  // A curve without a leap has none.
  if (longestStep(values) < 0.3 * (high - low) && low > -999) return [];
  const wild = [low, high].find((extreme) => isWild(values, extreme));
  return wild === undefined ? [] : [wild, ...wildValues(values.filter((value) => value !== wild))];
}

/** The points at which a logger wrote 0, −1 or −99 for a load that it missed, while the pull went on. */
export function dropoutsIn(load: Float64Array, deformations: Float64Array[]): number[] {
  const points: number[] = [];
  for (let at = 2; at + 1 < load.length; at++) {
    if (load[at] > 0 || !Number.isInteger(load[at])) continue;
    const earlier = load[at - 2];
    const before = load[at - 1];
    const after = load[at + 1];
    const isSmooth =
      Math.abs(after - before) < 0.7 * Math.abs(before) &&
      Math.abs(before - earlier) < 0.5 * Math.abs(before);
    const isApart = Math.abs(load[at] - before) > 0.9 * Math.abs(before) && !Number.isInteger(before);
    const goesOn = (values: Float64Array): boolean =>
      (values[at] - values[at - 1]) * (values[at + 1] - values[at]) > 0;
    if (isSmooth && isApart && deformations.some(goesOn)) points.push(at);
  }
  // Readings near zero flicker by themselves.
  const size = points.length > 0 ? load.reduce((most, value) => Math.max(most, Math.abs(value) || 0), 0) : 0;
  return points.filter((at) => Math.abs(load[at] - load[at - 1]) > 0.1 * size);
}

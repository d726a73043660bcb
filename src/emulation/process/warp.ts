// w(u) = log(1 + (e^bend − 1) u) / bend on u in 0 … 1, and its tangent beyond. One family covers straight,
// logarithmic and mirrored scales for values of either sign, and it does not depend on their units or origin.
import { clamp, maximum, minimum, type Numbers, quantiles } from "../../numerics/vectors";
import type { Warp } from "../types/emulators";

const STRAIGHT = 1e-6;
const MAX_BEND = 25;

export function straightWarp(values: Numbers): Warp {
  return { low: minimum(values), high: maximum(values), bend: 0 };
}

/** The bend that takes the median to the middle: log(high / low) for values spread evenly in their logarithm. */
export function evenBend(values: Numbers): number {
  const [low, median, high] = quantiles(values, [0, 0.5, 1]);
  if (median === low || median === high) return 0;
  return clamp(2 * Math.log((high - median) / (median - low)), -MAX_BEND, MAX_BEND);
}

/** log w′ where the warp has the value w. */
export function logSlope(bend: number, w: number): number {
  return Math.abs(bend) < STRAIGHT ? 0 : Math.log(Math.expm1(bend) / bend) - bend * w;
}

export function warper({ low, high, bend }: Warp): (value: number) => number {
  const scale = high > low ? 1 / (high - low) : 0;
  if (Math.abs(bend) < STRAIGHT) return (value) => (value - low) * scale;
  const growth = Math.expm1(bend);
  const [first, last] = [Math.exp(logSlope(bend, 0)), Math.exp(logSlope(bend, 1))];
  return (value) => {
    const u = (value - low) * scale;
    return u < 0 ? first * u : u > 1 ? 1 + last * (u - 1) : Math.log(1 + growth * u) / bend;
  };
}

export function unwarper({ low, high, bend }: Warp): (w: number) => number {
  const span = high - low;
  if (Math.abs(bend) < STRAIGHT) return (w) => low + span * w;
  const growth = Math.expm1(bend);
  const [first, last] = [Math.exp(logSlope(bend, 0)), Math.exp(logSlope(bend, 1))];
  return (w) => low + span * (w < 0 ? w / first : w > 1 ? 1 + (w - 1) / last : Math.expm1(bend * w) / growth);
}

/** Past the runs' values, the truth may follow the warp's curve rather than its tangent: an sd that allows for both. */
export function doubtBeyond({ low, high, bend }: Warp): (w: number) => number {
  if (Math.abs(bend) < STRAIGHT) return () => 0;
  return (w) => {
    const edge = clamp(w, 0, 1);
    const turn = Math.min(bend * (w - edge), MAX_BEND);
    return (0.6 * (high - low) * (Math.expm1(turn) - turn)) / Math.abs(bend * Math.exp(logSlope(bend, edge)));
  };
}

/** The warp of values in 0 … 1, and its derivative by the bend. */
export function bendUnits(units: Numbers, bend: number): { values: Float64Array; slopes: Float64Array } {
  const [values, slopes] = [new Float64Array(units.length), new Float64Array(units.length)];
  const growth = Math.expm1(bend);
  const straight = Math.abs(bend) < STRAIGHT;
  for (let i = 0; i < units.length; i++) {
    const u = units[i];
    values[i] = straight ? u : Math.log1p(growth * u) / bend;
    slopes[i] = straight ? (u * (1 - u)) / 2 : (((growth + 1) * u) / (1 + growth * u) - values[i]) / bend;
  }
  return { values, slopes };
}

/** The derivative by the bend of log w′(0). */
export function firstSlopeRate(bend: number): number {
  return Math.abs(bend) < STRAIGHT ? 0.5 : -1 / Math.expm1(-bend) - 1 / bend;
}

/** Warps each column of a row-major matrix. */
export function warpRows(points: Numbers, warps: Warp[]): Float64Array {
  const warped = new Float64Array(points.length);
  warps.forEach((warp, column) => {
    const apply = warper(warp);
    for (let at = column; at < points.length; at += warps.length) warped[at] = apply(points[at]);
  });
  return warped;
}

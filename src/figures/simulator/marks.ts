import type { Shape } from "plotly.js";
import { targetEnds, targetSpread } from "../../emulation/targets";
import type { Target } from "../../emulation/types/runs";
import { maximum, minimum } from "../../numerics/vectors";
import { MUTED, translucent } from "../palette";
import { rule } from "../traces";

/** A shaded strip across the whole panel, between two values of an axis. */
export function strip(axis: "x" | "y", low: number, high: number, colour = MUTED): Partial<Shape> {
  const fill = {
    type: "rect",
    layer: "below",
    fillcolor: translucent(colour, 0.16),
    line: { width: 0 },
  } as const;
  return axis === "x"
    ? { ...fill, x0: low, x1: high, yref: "y domain", y0: 0, y1: 1 }
    : { ...fill, y0: low, y1: high, xref: "x domain", x0: 0, x1: 1 };
}

/** The target ± 2 SD, if there is one. The open side of a bound ends just past the values that are shown. */
export function targetStrip(
  axis: "x" | "y",
  target: Target | undefined,
  shown: number[],
  colour?: string,
): Partial<Shape>[] {
  if (!target) return [];
  const [low, high] = targetEnds(target).map((end, side) => end + (side ? 2 : -2) * targetSpread(target));
  const all = [...shown, low, high].filter(Number.isFinite);
  const [least, most] = [minimum(all), maximum(all)];
  // Values that all miss a bound would leave its strip no width.
  const overhang = 0.1 * (most - least);
  if (low === high) return [rule(axis, low)];
  return [strip(axis, Math.max(low, least - overhang), Math.min(high, most + overhang), colour)];
}

/** Each marker is a node of the page, and thousands would stall it. */
export const MARKERS_A_PANEL = 500;

/** From −0.5 to 0.5. Multiples of the golden ratio spread markers evenly without a random draw. */
export function jitter(index: number): number {
  return ((0.5 + (index * (Math.sqrt(5) - 1)) / 2) % 1) - 0.5;
}

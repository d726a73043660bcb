// A measured curve is a list of ordinary targets whose names lie on a curve.
import { InputError } from "../../common/errors";
import { formatNumber } from "../../common/format";
import { groupBy } from "../../common/groupBy";
import { targetEnds } from "../targets";
import type { Curve, Target } from "../types/runs";
import { curvesOf, nameAt, placeOnCurve } from "./recognise";
import type { Columns } from "./types";

export interface MeasuredPoint {
  target: Target;
  position: number;
  /** The mean, or the middle of an interval and half its width. */
  value: number;
  reach: number;
}

export interface MeasuredCurve {
  curve: Curve;
  /** By position. */
  points: MeasuredPoint[];
}

/** A one-sided bound says nothing of a weighted sum, so it stays a target of its own column. */
export function splitTargets(table: Columns & { targets: Target[] }): {
  scalars: Target[];
  measured: MeasuredCurve[];
} {
  const curves = curvesOf(table);
  if (curves.length === 0) return { scalars: table.targets, measured: [] };
  const outputs = new Set(table.outputs);
  const scalars: Target[] = [];
  const placed: (MeasuredPoint & { curve: Curve })[] = [];
  for (const target of table.targets) {
    const [place, [low, high]] = [placeOnCurve(curves, target.output), targetEnds(target)];
    const isOwnOutput = outputs.has(target.output) && !place?.curve.columns.includes(target.output);
    if (!place || isOwnOutput || !Number.isFinite(high - low)) scalars.push(target);
    else placed.push({ ...place, target, value: (low + high) / 2, reach: (high - low) / 2 });
  }
  const measured = groupBy(placed, ({ curve }) => curve).map((points) => ({
    curve: points[0].curve,
    points: points.sort((a, b) => a.position - b.position),
  }));
  return { scalars, measured };
}

/** A measured curve counts as one. */
export function countTargets(table: Columns & { targets: Target[] }): number {
  const { scalars, measured } = splitTargets(table);
  return scalars.length + measured.length;
}

/** Targets that are named after the curve follow its new name. */
export function withEditedCurve(
  table: Columns & { targets: Target[] },
  name: string,
  change: Partial<Pick<Curve, "name" | "axis">>,
): { curves: Curve[]; targets: Target[] } {
  const before = curvesOf(table);
  const curves = before.map((curve) => (curve.name === name ? { ...curve, ...change } : curve));
  const targets = table.targets.map((target) => {
    const place = placeOnCurve(before, target.output);
    const isLost = place?.curve.name === name && !placeOnCurve(curves, target.output);
    return isLost ? { ...target, output: nameAt(change.name ?? name, place.position) } : target;
  });
  return { curves, targets };
}

/** Headings are often rounded, so a position may overshoot the ends by this share of a step. */
const OVERSHOOT = 0.01;

export interface Reader {
  /** A run's curve at one position, by a straight line between the columns on either side. */
  valueOf: (values: ArrayLike<number>) => number;
  /** About how far that line is from the curve: by how much a parabola through a third column differs. */
  errorOf: (values: ArrayLike<number>) => number;
}

export function readerAt({ name, positions }: Curve, position: number): Reader {
  const exact = positions.indexOf(position);
  if (exact >= 0) return { valueOf: (values) => values[exact], errorOf: () => 0 };
  const last = positions.length - 1;
  const after = positions.findIndex((each) => each > position);
  const right = after < 0 ? last : Math.max(after, 1);
  const [from, to] = [positions[right - 1], positions[right]];
  const share = (position - from) / (to - from);
  if (!(share >= -OVERSHOOT && share <= 1 + OVERSHOOT))
    throw new InputError(
      `${name} is measured at ${formatNumber(position, 6)}, but the runs give it only from ${formatNumber(positions[0], 6)} to ` +
        `${formatNumber(positions[last], 6)}. Check that the positions have one unit, or remove the targets beyond the runs.`,
    );
  const slope = (values: ArrayLike<number>, j: number): number =>
    (values[j] - values[j - 1]) / (positions[j] - positions[j - 1]);
  const bend = (values: ArrayLike<number>, j: number): number =>
    j > 0 && j < last
      ? Math.abs(slope(values, j + 1) - slope(values, j)) / (positions[j + 1] - positions[j - 1])
      : 0;
  return {
    valueOf: (values) => values[right - 1] + share * (values[right] - values[right - 1]),
    errorOf: (values) =>
      Math.max(bend(values, right - 1), bend(values, right)) * Math.abs((position - from) * (to - position)),
  };
}

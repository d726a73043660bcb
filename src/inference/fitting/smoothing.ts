import { InputError } from "../../common/errors";
import { groupBy } from "../../common/groupBy";
import { kindOf } from "../../experiments/kinds";
import { mapChannels, type Test } from "../../experiments/test";
import type { Specimen } from "../../lab/cohort";
import { Matrix, Vector, withScratch } from "../../numerics/matrix";
import { COEFFICIENTS, fitSplines, splineValues } from "../../numerics/pSpline";
import { addScaled, joinRows, linspace } from "../../numerics/vectors";

/** Along a smooth curve. */
export const POINTS = 100;
export const STANDARD_POSITIONS = linspace(0, 1, POINTS);
/** Penalties for each point. The paper's method takes the first. It flattens a steep curve enough to bias parameters. */
export const ROUGHNESS = { paper: 1e-4, light: 1e-6 };

export const NO_INNER_POINT =
  "no point lies between the curve's first and last stretches. Give one loading from slack to peak, of three points or more.";

/** A row for each of a test's channels, in their order. It lives as long as the enclosing scratch. */
export interface SmoothTest {
  measured: Matrix;
  splines: Matrix;
  /** Each point's share of the way along the chord from the first strains to the last. */
  positions: Vector;
}

/** A P-spline through each channel, along the chord. Undefined for a curve with no point between its ends. */
export function smoothTest(test: Test, roughness: number): SmoothTest | undefined {
  const names = Object.keys(test.channels);
  const measured = Matrix.fromRows(Object.values(test.channels));
  const positions = new Vector(measured.columns).fill(0);
  const moved = new Vector(measured.columns);
  let length = 0;
  for (const { strain } of kindOf(test).coordinates) {
    const values = test.channels[strain];
    const reach = values[values.length - 1] - values[0];
    moved.setScaled(measured.row(names.indexOf(strain)), 1, -values[0]);
    positions.addScaled(moved, reach);
    length += reach * reach;
  }
  // Dividing puts the last point at exactly 1.
  positions.setQuotient(positions, moved.fill(length));
  const splines = fitSplines(positions, measured, roughness * positions.length);
  return splines && { measured, splines, positions };
}

/** Lists of tests whose channels are, in turn, the rows of `all`. One array passes between threads sooner than thousands. */
export function withRows(lists: Test[][], all: Float64Array, columns: number): Test[][] {
  let next = 0;
  const row = (): Float64Array => all.subarray(next, (next += columns));
  return lists.map((tests) => tests.map((test) => ({ ...test, channels: mapChannels(test.channels, row) })));
}

/** For `withRows`: each channel's spline, and its values at some shares of the path. */
export function splineRows(
  specimens: Specimen[],
  positions: number[],
): { splines: Float64Array; values: Float64Array } {
  const splines = joinRows(
    specimens.flatMap(({ id, tests }) =>
      tests.map((test) => {
        const found = withScratch(() => smoothTest(test, ROUGHNESS.light)?.splines.toArray());
        if (found) return found;
        throw new InputError(`Specimen "${id}", protocol "${test.protocol}": ${NO_INNER_POINT}`);
      }),
    ),
  );
  return { splines, values: rowsAt(splines, positions) };
}

function rowsAt(splines: Float64Array, positions: number[]): Float64Array {
  return withScratch(() => splineValues(Matrix.from(splines, COEFFICIENTS), new Vector(positions)).toArray());
}

/** Lists of tests that have a spline in each channel, as curves. */
export function splinesAt(lists: Test[][], positions: number[]): Test[][] {
  const splines = joinRows(lists.flat().flatMap(({ channels }) => Object.values(channels)));
  return withRows(lists, rowsAt(splines, positions), positions.length);
}

export function smoothTests(specimens: Specimen[], positions: number[]): Test[][] {
  const lists = specimens.map(({ tests }) => tests);
  return withRows(lists, splineRows(specimens, positions).values, positions.length);
}

/**
 * Of tests at the same positions, or of their splines. Those of one protocol that differ in kind, mounting or loads
 * stay apart.
 */
export function meanCurves(tests: Test[]): Test[] {
  const keyOf = ({ protocol, kind, angle, channels }: Test): string =>
    `${kind} ${angle ?? 0} ${Object.keys(channels).toSorted().join()} ${protocol}`;
  return groupBy(tests, keyOf).map((alike) => {
    const channels = mapChannels(alike[0].channels, ({ length }) => new Float64Array(length));
    for (const test of alike)
      for (const name in channels) addScaled(channels[name], test.channels[name], 1 / alike.length);
    return { ...alike[0], channels };
  });
}

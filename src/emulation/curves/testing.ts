// Small tables of curves for the tests.
import { linspace } from "../../numerics/vectors";
import { cube, tableOf } from "../testing";
import type { Point, RunTable } from "../types/runs";

export const saturation = ([a, k]: Point, time: number): number =>
  (1 + a) * (1 - Math.exp(-(1 + 5 * k) * time));

export const timesOf = (count: number): number[] =>
  linspace(0, 1, count).map((time) => Number(time.toFixed(6)));

/** A study takes outputs with these names for one curve. */
export const headingOf = (time: number): string => `t=${time}`;

/** On the unit cube, with times from 0 to 1. */
export function curveTable(
  inputs: number,
  runs: number,
  columns: number,
  simulator: (point: Point, time: number) => number,
): RunTable {
  const times = timesOf(columns);
  const table = tableOf(cube(inputs), runs, (point) => times.map((time) => simulator(point, time)));
  return { ...table, outputs: times.map(headingOf) };
}

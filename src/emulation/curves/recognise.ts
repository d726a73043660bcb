import { memoised } from "../../common/cache";
import { InputError } from "../../common/errors";
import { groupBy } from "../../common/groupBy";
import { type Heading, meaningOf, patternOf, readingsOf, UNNAMED_AXIS } from "./headings";
import type { Columns } from "./types";
import type { Curve } from "../types/runs";

/** Columns that make a curve, where the headings give positions, and where they only count, as y1, y2 do. */
const [FEWEST_PLACED, FEWEST_COUNTED] = [5, 20];
export const FEWEST_COLUMNS = 3;
/** The name of a curve whose headings give none. It also stands for a table's only curve. */
export const UNNAMED = "Curve";

type Column = Heading & { column: string };

/** Columns whose names differ in one number, the largest families first. A column may be in several. */
function familiesOf(names: string[]): Column[][] {
  const readings = names.flatMap((column) => readingsOf(column).map((each) => ({ ...each, column })));
  return groupBy(readings, patternOf)
    .filter((family) => new Set(family.map(({ position }) => position)).size === family.length)
    .map((family) => family.sort((a, b) => a.position - b.position))
    .sort((a, b) => Number(isPlaced(b)) - Number(isPlaced(a)) || b.length - a.length);
}

function isPlaced(family: Column[]): boolean {
  return meaningOf(family[0]).axis !== undefined || family.some(({ digits }) => /[.,]|^00\d/.test(digits));
}

function freeName(wanted: string, taken: string[]): string {
  const base = wanted === "" ? UNNAMED : taken.includes(wanted) ? `${wanted} curve` : wanted;
  let name = base;
  for (let number = 2; taken.includes(name); number++) name = `${base} ${number}`;
  return name;
}

function curveOf(family: Column[], taken: string[]): Curve {
  const { name, axis = UNNAMED_AXIS } = meaningOf(family[0]);
  return {
    name: freeName(name, taken),
    axis,
    columns: family.map(({ column }) => column),
    positions: family.map(({ position }) => position),
  };
}

/** The curves that the outputs' names show, in the order of the table. */
export function recogniseCurves(outputs: string[]): Curve[] {
  const free = new Set(outputs);
  const curves: Curve[] = [];
  for (const family of familiesOf(outputs)) {
    if (family.length < (isPlaced(family) ? FEWEST_PLACED : FEWEST_COUNTED)) continue;
    if (!family.every(({ column }) => free.has(column))) continue;
    for (const { column } of family) free.delete(column);
    curves.push(curveOf(family, [...outputs, ...curves.map(({ name }) => name)]));
  }
  return curves.sort((a, b) => outputs.indexOf(a.columns[0]) - outputs.indexOf(b.columns[0]));
}

const REMEMBERED_TABLES = 20;
const recognised = memoised(recogniseCurves, REMEMBERED_TABLES);

/** The table's curves, without any columns that it no longer has. */
export function curvesOf({ outputs, curves }: Columns): Curve[] {
  if (!curves) return recognised(outputs);
  const present = new Set(outputs);
  if (curves.every(({ columns }) => columns.every((column) => present.has(column)))) return curves;
  return curves
    .map((curve) => ({
      ...curve,
      columns: curve.columns.filter((column) => present.has(column)),
      positions: curve.positions.filter((_, i) => present.has(curve.columns[i])),
    }))
    .filter(({ columns }) => columns.length >= FEWEST_COLUMNS);
}

/** The outputs that belong to no curve. */
export function scalarOutputs(table: Columns): string[] {
  const grouped = new Set(curvesOf(table).flatMap(({ columns }) => columns));
  return table.outputs.filter((name) => !grouped.has(name));
}

/** The table's curves and one more, of the ungrouped outputs from `first` to `last`. */
export function withCurve(table: Columns, first: string, last: string, name?: string): Curve[] {
  const [free, curves] = [scalarOutputs(table), curvesOf(table)];
  const ends = [first, last].map((end) => {
    if (free.includes(end)) return free.indexOf(end);
    throw new InputError(`"${end}" is not an output, or is part of a curve already. Name another column.`);
  });
  const span = free.slice(Math.min(...ends), Math.max(...ends) + 1);
  // Where two quantities take turns, as in u1, v1, u2, v2, the ends say which is meant.
  const family =
    familiesOf(span).find((each) =>
      [first, last].every((end) => each.some(({ column }) => column === end)),
    ) ?? span.map((column, i) => ({ column, position: i + 1, before: " ", after: "", digits: "" }));
  if (family.length < FEWEST_COLUMNS)
    throw new InputError(
      `A curve needs at least ${FEWEST_COLUMNS} columns. Choose ends that are further apart.`,
    );
  const taken = [...table.outputs, ...curves.map((each) => each.name)];
  const curve = curveOf(family, taken);
  return [...curves, name ? { ...curve, name: freeName(name, taken) } : curve];
}

/** The names, with that of any curve among the headings replaced by its columns. */
export function withCurveColumns(names: string[], headings: string[]): string[] {
  const known = new Set(headings);
  if (names.every((name) => known.has(name))) return names;
  const curves = recogniseCurves(headings);
  return names.flatMap((name) => curves.find((curve) => curve.name === name)?.columns ?? name);
}

export interface Place {
  curve: Curve;
  /** It may lie between the curve's own positions, or beyond them. */
  position: number;
}

/** How to name any position of a curve, whatever its headings are. */
export const nameAt = (curve: string, position: number): string => `${curve} at ${position}`;

const simplified = (text: string): string => text.toLowerCase().replace(/[^\S\n]/g, "");

/** Finds where a name lies on a curve: it is a column, or is written like one, or is of the form "V at 0.25". */
function placerOf(curves: Curve[]): (name: string) => Place | undefined {
  const columns = new Map(
    curves.flatMap((curve) =>
      curve.columns.map((name, j) => [name, { curve, position: curve.positions[j] }] as const),
    ),
  );
  const patterns = new Map<string, Curve>();
  for (const curve of curves) {
    const family = familiesOf(curve.columns.slice(0, FEWEST_COLUMNS)).find(
      (each) =>
        each.length === FEWEST_COLUMNS && each.every(({ position }, j) => position === curve.positions[j]),
    );
    const names = curves.length === 1 ? [curve.name, UNNAMED] : [curve.name];
    for (const model of [
      ...names.map((name) => readingsOf(nameAt(name, 0))[0]),
      ...(family?.slice(0, 1) ?? []),
    ])
      patterns.set(simplified(patternOf(model)), curve);
  }
  return (name) =>
    columns.get(name) ??
    readingsOf(name).flatMap((reading) => {
      const curve = patterns.get(simplified(patternOf(reading)));
      return curve ? [{ curve, position: reading.position }] : [];
    })[0];
}

const placers = memoised(placerOf, REMEMBERED_TABLES);

export function placeOnCurve(curves: Curve[], name: string): Place | undefined {
  return placers(curves)(name);
}

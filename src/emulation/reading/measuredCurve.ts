// Targets that give their position in a column: `time,V,sd`, or `output,at,mean,sd`.
import { InputError } from "../../common/errors";
import { formatList } from "../../common/format";
import { nameKey, placeOf, quoted } from "../../tables/grid";
import { valueAt } from "../../tables/numbers";
import type { Table } from "../../tables/table";
import { nameAt, UNNAMED } from "../curves/recognise";
import type { Curve } from "../types/runs";
import { type Column, columnCalled, requiredNumber, textAt } from "./columns";
import { HIGH, isPositionColumn, LOW, MEAN, OUTPUT, SD } from "./headings";

export interface CurveLayout {
  /** The column that says whether a row is a target. */
  key: Column;
  positions: Column;
  /** Where it is not called by a usual heading. */
  means?: Column;
  nameOf: (row: number) => string;
}

const UNIT = /\s*[([]\s*([^()[\]]+?)\s*[)\]]$|_(ms|s|min|h|[mcµu]?m)$/;

const unitOf = (heading: string): string | undefined =>
  UNIT.exec(heading)?.slice(1).find(Boolean)?.replace(/^sec$/, "s");
const plainKey = (heading: string): string => nameKey(heading.replace(UNIT, ""));

/** Undefined for a table that names each target in full. Without `curves`, the runs are still to come. */
export function curveLayout(table: Table, curves: Curve[] | undefined): CurveLayout | undefined {
  const { grid, columns, rows } = table;
  const names = columnCalled(table, OUTPUT);
  const startsWithNumbers = !names && !Number.isNaN(valueAt(grid, rows[0], columns[0].column));
  const positions = columns.find(isPositionColumn) ?? (startsWithNumbers ? columns[0] : undefined);
  if (!positions) return undefined;
  const curveCalled = (name: string): Curve | undefined =>
    curves?.find((curve) => curve.name === name) ??
    curves?.find((curve) => plainKey(curve.name) === plainKey(name));

  const nameOn = (curve: Curve | string, row: number): string => {
    const position = requiredNumber(table, row, positions);
    if (typeof curve === "string") return nameAt(curve, position);
    const [given, own] = [unitOf(positions.name), unitOf(curve.axis)];
    if (given && own && given !== own)
      throw new InputError(
        `${placeOf(grid)} gives its positions in ${given}, but those of ${curve.name} are in ${own}. Convert them.`,
      );
    return curve.columns[curve.positions.indexOf(position)] ?? nameAt(curve.name, position);
  };
  if (names) {
    const nameOf = (row: number): string => {
      const name = textAt(table, row, names);
      return textAt(table, row, positions) === "" ? name : nameOn(curveCalled(name) ?? name, row);
    };
    return { key: names, positions, nameOf };
  }

  const usual = [MEAN, LOW, HIGH].some((headings) => columnCalled(table, headings));
  const others = columns.filter((column) => column !== positions && column !== columnCalled(table, SD));
  const means = others.find(({ name }) => curveCalled(name)) ?? (usual ? undefined : others.at(0));
  const curve = curves
    ? ((means && curveCalled(means.name)) ?? (curves.length === 1 ? curves[0] : undefined))
    : (means?.name.replace(UNIT, "") ?? UNNAMED);
  if (curve) return { key: positions, positions, means, nameOf: (row) => nameOn(curve, row) };
  throw new InputError(
    curves!.length > 0
      ? `${placeOf(grid)} does not say which curve was measured. Call its column of values ${formatList(
          curves!.map(({ name }) => quoted(name)),
          "or",
        )}.`
      : `${placeOf(grid)} has no column "output", and the runs have no curve that it could measure. Name the outputs, or group columns as a curve.`,
  );
}

/** Whether a table of targets has no column that names them. */
export const holdsOneCurve = (table: Table): boolean => !columnCalled(table, OUTPUT);

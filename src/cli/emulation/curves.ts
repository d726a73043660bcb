// Curves in the commands' flags and results. In JSON each column is still an output by its own name.
import { InputError } from "../../common/errors";
import { formatNumber, formatPercent } from "../../common/format";
import { thinned } from "../../common/thinned";
import { curvesOf, withCurve } from "../../emulation/curves/recognise";
import type { Columns, CurveEmulator, CurvePrediction, CurveValidation } from "../../emulation/curves/types";
import type { Curve, Range, RunTable } from "../../emulation/types/runs";
import { lengthScalesByInput } from "../../emulation/process/encoding";
import { curveSentence, gapWarnings } from "../../figures/simulator/curves/sentences";
import { range, sum } from "../../numerics/vectors";
import { printable, textTable } from "../output";
import { byInput, note } from "./shared";

export interface CurveOptions {
  /** False for --no-curves. */
  curves?: boolean;
  curve?: string[];
}

function withSpan(table: Columns, span: string): Curve[] {
  // Names may hold dots of their own.
  const splits = [...span.matchAll(/\.(?=\.)/g)].map(({ index }) => [
    span.slice(0, index),
    span.slice(index + 2),
  ]);
  const ends = splits.find((names) => names.every((name) => table.outputs.includes(name)));
  if (!ends) throw new InputError(`--curve ${span} does not name two outputs. Write it as FIRST..LAST.`);
  const known = curvesOf(table);
  return known.some(({ columns }) => columns[0] === ends[0] && columns.at(-1) === ends[1])
    ? known
    : withCurve(table, ends[0], ends[1]);
}

/** The table grouped as the flags say. */
export function withFlags<Table extends Columns>(
  given: Table,
  { curves, curve: spans = [] }: CurveOptions,
): Table & Columns {
  let table = curves === false ? { ...given, curves: [] } : given;
  for (const span of spans) table = { ...table, curves: withSpan(table, span) };
  return table;
}

/** The same, telling the user of each curve and of gaps in them. */
export function grouped<Table extends RunTable>(given: Table, options: CurveOptions): Table {
  const table = withFlags(given, options);
  for (const curve of curvesOf(table))
    process.stderr.write(`${printable(curveSentence(curve))} --no-curves keeps them apart.\n`);
  gapWarnings(table).forEach(note);
  return table;
}

export function inTableOrder<Output extends { name: string }>(table: Columns, outputs: Output[]): Output[] {
  const places = new Map(table.outputs.map((name, i) => [name, i]));
  return outputs.toSorted((a, b) => places.get(a.name)! - places.get(b.name)!);
}

export const curveJson = ({ name, axis, columns, positions }: Curve): Curve => ({
  name,
  axis,
  columns,
  positions,
});

export interface EmulatedCurve {
  emulator: CurveEmulator;
  validation?: CurveValidation;
  predictions?: CurvePrediction[];
}

export function emulatedCurveJson(
  inputs: Range[],
  { emulator, validation, predictions }: EmulatedCurve,
): object {
  const { runs, components, shares, truncation, leaveOneOut, flag } = emulator;
  return {
    ...curveJson(emulator),
    runs,
    components: components.map(({ kernel, leaveOneOut: scores }, k) => ({
      share: shares[k],
      kernel,
      lengthScales: byInput(inputs, lengthScalesByInput(components[k])),
      leaveOneOut: scores,
    })),
    truncation,
    leaveOneOut,
    flag,
    validation: validation && { r2: validation.r2, coverage: validation.coverage },
    prediction: predictions,
  };
}

/** A column has its curve's scores, and the process of its first component. */
export function emulatedColumnsJson(
  inputs: Range[],
  { emulator, validation, predictions }: EmulatedCurve,
): { name: string }[] {
  const [{ kernel, degree }] = emulator.components;
  const { name: curve, runs, leaveOneOut, flag } = emulator;
  return emulator.columns.map((name, j) => ({
    name,
    curve,
    runs,
    kernel,
    degree,
    lengthScales: byInput(inputs, lengthScalesByInput(emulator.components[0])),
    leaveOneOut,
    flag,
    validation: validation?.along[j],
    prediction: predictions && {
      mean: predictions.map(({ mean }) => mean[j]),
      sd: predictions.map(({ sd }) => sd[j]),
      extrapolated: predictions.map(({ extrapolated }) => extrapolated),
    },
  }));
}

function predictionsText({ emulator, predictions = [] }: EmulatedCurve): string[] {
  if (predictions.length === 0) return [];
  const shown = thinned(range(emulator.columns.length), 6);
  const rows = predictions.map(({ mean, sd, extrapolated }, i) => [
    `${i + 1}`,
    ...shown.map((j) => `${formatNumber(mean[j], 5)} ± ${formatNumber(sd[j], 2)}`),
    extrapolated ? "extrapolated" : "",
  ]);
  const table = textTable([["Point", ...shown.map((j) => emulator.columns[j]), ""], ...rows]);
  return [`Predictions of ${emulator.name}, as mean ± sd (--json gives every position):\n${table}`];
}

export function emulatedCurvesText(curves: EmulatedCurve[]): string[] {
  if (curves.length === 0) return [];
  const header = ["Curve", "Runs", "Components", "Variance in them", "Leave-one-out R²"];
  const rows = curves.map(({ emulator: { name, runs, shares, leaveOneOut }, validation }) => [
    ...[name, runs, shares.length].map(String),
    formatPercent(sum(shares), 3),
    leaveOneOut.r2.toFixed(4),
    ...(validation ? [validation.r2.toFixed(4), formatPercent(validation.coverage)] : []),
  ]);
  if (curves[0].validation) header.push("Five-fold R²", "Coverage");
  return [textTable([header, ...rows]), ...curves.flatMap(predictionsText)];
}

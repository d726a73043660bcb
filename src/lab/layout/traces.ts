import { InputError } from "../../common/errors";
import { groupBy } from "../../common/groupBy";
import { cellAt, changesIn, isBlank, runStarts } from "../../tables/cells";
import { placeOf, quoted, textOf } from "../../tables/grid";
import { isMissing, numberAt, numbersIn, valuesIn } from "../../tables/numbers";
import { findCycles, isListedBackwards, labelledCycles, type Phase, restartOf } from "../curves/cycles";
import { labelKey, type Parts, pathParts } from "../names/template";
import type { Cycle, Recording, Trace } from "../trace";
import type { Column } from "./columns";
import { detailsIn, thicknessAbove } from "./details";
import type { Plan } from "./plan";
import { millimetresPer, type Reading, scalesOf } from "./scales";
import { joined } from "./sections";
import { shearIn } from "./shear";

const LABELS = ["specimen", "protocol", "group", "subject"] as const;

interface Labelled {
  labels: Parts;
  rows: number[];
  axis?: string;
}

/** An empty label repeats the one above, as under a merged cell; but a new specimen inherits no group or subject. */
function labelledRows({ section: { grid, rows }, roles }: Plan): Labelled[] {
  const present = LABELS.filter((label) => roles[label]);
  const indices = present.map((label) => roles[label]!.index);
  const found = new Map<string, Labelled>();
  let current: Labelled | undefined;
  const starts = runStarts(grid, rows, indices);
  starts.forEach((start, run) => {
    const row = rows[start];
    const labels: Parts = { ...current?.labels };
    present.forEach((label, at) => {
      const text = textOf(cellAt(grid, row, indices[at]));
      if (label === "specimen" && text && text !== labels.specimen) labels.group = labels.subject = undefined;
      if (text) labels[label] = text;
      if (!labels[label] && (label === "specimen" || label === "protocol"))
        throw new InputError(
          `${placeOf(grid, row, indices[at])}: the ${label} has no name. Fill in the cell.`,
        );
    });
    const key = LABELS.map((label) => labelKey(labels[label] ?? "")).join("\n");
    current = found.get(key) ?? { labels, rows: [] };
    found.set(key, current);
    current.rows = joined(current.rows, rows.slice(start, starts[run + 1]));
  });
  return [...found.values()];
}

/** The rows with a number in every column. A gap is noted unless it is only a short curve's end beside longer ones. */
function readNumbers(
  { plan, remarks }: Reading,
  rows: number[],
  columns: Column[],
): { kept: number[]; values: Float64Array[] } {
  const { grid } = plan.section;
  const values = columns.map(({ index }) => valuesIn(grid, rows, index));
  const hasGaps = values.some((column) => column.includes(NaN));
  const kept = hasGaps ? [] : rows.slice();
  for (let point = 0; hasGaps && point < rows.length; point++) {
    const row = rows[point];
    let missing = 0;
    for (let at = 0; at < columns.length; at++) {
      const value = values[at][point];
      values[at][kept.length] = value;
      if (Number.isNaN(value) && Number.isNaN(numberAt(grid, row, columns[at].index))) missing++;
    }
    if (missing === 0) kept.push(row);
    else if (
      missing < columns.length &&
      !(plan.blocks.length > 1 && columns.slice(-2).every(({ index }) => isMissing(cellAt(grid, row, index))))
    )
      remarks.note("a value is missing, so the point is left out.", placeOf(grid, row));
  }
  // A matrix pads its shorter curves with zeros.
  while (!plan.tidy && kept.length > 0 && values.every((column) => column[kept.length - 1] === 0)) kept.pop();
  return {
    kept,
    values: kept.length < rows.length ? values.map((column) => column.slice(0, kept.length)) : values,
  };
}

/** The stretches of points under one label of cycle and phase. Undefined where no column gives either. */
function phasesIn({ section: { grid }, roles }: Plan, rows: number[]): Phase[] | undefined {
  const columns = [roles.cycle, roles.phase].flatMap((column) => column?.index ?? []);
  if (columns.length === 0) return undefined;
  const phases: Phase[] = [];
  runStarts(grid, rows, columns).forEach((first, at, starts) => {
    const label = columns.map((column) => cellAt(grid, rows[first], column)).join(" ");
    const last = (starts[at + 1] ?? rows.length) - 1;
    if (phases.at(-1)?.label === label) phases.at(-1)!.span[1] = last;
    else phases.push({ label, span: [first, last] });
  });
  return phases;
}

const REPEAT = /cycle|rep(?:eat|etition|licate)?\b|run\b|trial/i;

/** Full columns of text, such as "Leaflet", that have no known role but change under the same labels. */
function titleColumns({ section: { grid }, columns, roles }: Plan, groups: Labelled[]): Column[] {
  return columns.filter(
    (column) =>
      !column.numeric &&
      !Object.values(roles).includes(column) &&
      !REPEAT.test(column.name) &&
      groups.every(({ rows }) => !changesIn(grid, rows, column.index).some(isBlank)) &&
      groups.some(({ rows }) => new Set(changesIn(grid, rows, column.index)).size > 1),
  );
}

/** Every trace in a section. */
export function readTraces(reading: Reading): Trace[] {
  const { plan, remarks } = reading;
  const { section, roles, layout, tidy } = plan;
  const { grid } = section;
  const groups = labelledRows(plan);
  const titled = tidy ? [] : titleColumns(plan, groups);
  const inPath = pathParts(grid);
  const inUse = new Set(
    [
      ...Object.values(roles),
      ...plan.blocks.flatMap(({ deformation, load }) => [...deformation, ...load]),
    ].map((column) => column?.index),
  );
  const others = roles.specimen ? plan.columns.filter(({ index, name }) => name && !inUse.has(index)) : [];
  const thickness = thicknessAbove(reading);
  const sizes =
    roles.sizeX && roles.sizeY && roles.sizeX.high + roles.sizeY.high > roles.sizeX.low + roles.sizeY.low
      ? [roles.sizeX, roles.sizeY]
      : [];

  return plan.blocks.flatMap((block) => {
    const { converts, ...measures } = scalesOf(reading, block);
    const within = (rows: number[]): number[] =>
      block.rows ? rows.filter((row) => row + 1 >= block.rows![0] && row < block.rows![1]) : rows;
    const lone = block.load[0].index === block.load[1].index ? plan.loneAxis : undefined;
    const byAxis = ({ labels, rows }: Labelled): Labelled[] =>
      lone
        ? groupBy(rows, lone.axisAt).map((own) => ({ labels, rows: own, axis: lone.axisAt(own[0]) }))
        : [{ labels, rows }];
    return groups.flatMap(byAxis).flatMap(({ labels, rows, axis }) => {
      const { kept, values } = readNumbers(reading, within(rows), [...block.deformation, ...block.load]);
      if (kept.length === 0) return [];
      const series = tidy ? values : values.map((column, at) => column.map(converts[at]));
      const phases = phasesIn(plan, kept);
      if (!tidy && !phases && !lone && isListedBackwards(series.slice(-2))) {
        for (const list of [kept, ...series]) list.reverse();
        remarks.note(
          "the points run from peak to slack, so they are read from the bottom up.",
          placeOf(grid),
        );
      }
      const isInterrupted = kept.at(-1)! - kept[0] >= kept.length;
      const restart = tidy && isInterrupted ? restartOf(series[0], series[1]) : -1;
      if (
        restart > 0 &&
        groups.some((other) => other.rows[0] > kept[restart - 1] && other.rows[0] < kept[restart])
      )
        throw new InputError(
          `${placeOf(grid, kept[restart])}: specimen ${quoted(labels.specimen)}, protocol ${quoted(labels.protocol)} starts again, after ending in row ${kept[restart - 1] + 1}. Name the two curves apart, or remove one.`,
        );
      const read = ({ index }: Column): Float64Array => numbersIn(grid, kept, index);
      const readLength = (column: Column): Float64Array => {
        const size = millimetresPer(reading, column, "lengthUnit");
        return read(column).map((value) => size * value);
      };
      const recording: Recording = {
        path: grid.path,
        sheet: grid.sheet,
        rows: kept,
        ...measures,
        deformation: series.slice(0, -2),
        load: series.slice(-2),
        size: measures.loadKind === "force" && sizes.length > 0 ? sizes.map(readLength) : undefined,
        time: roles.time?.numeric ? read(roles.time) : undefined,
        shear: tidy ? undefined : shearIn(plan, kept, series, converts[0]),
        tidy,
      };
      const blocks: Cycle[][] =
        tidy || lone
          ? [[{ loading: [0, kept.length - 1] }]]
          : ((phases && labelledCycles(recording, phases)) ?? findCycles(recording));
      const details = detailsIn(reading, rows, others);
      const parts: Parts = {
        ...inPath,
        heading: block.heading,
        title: section.title,
        ...lone?.parts,
        ...labels,
      };
      for (const label of ["specimen", "protocol", "group"] as const)
        parts[label] = block[label] ?? parts[label];
      // Under a full set of labels, or a count of cycles, whatever repeats is a cycle.
      const isOneProtocol = parts.protocol !== undefined && (parts.specimen !== undefined || phases);
      // Text that holds through each of a stack of loadings names them, as a title would.
      const textsIn = ({ loading: [first, last] }: Cycle, { index }: Column): Set<string> =>
        new Set(kept.slice(first, last + 1).map((row) => textOf(cellAt(grid, row, index))));
      const naming = titled.filter((column) =>
        blocks.flat().every((cycle) => !lone && !cycle.unloading && textsIn(cycle, column).size === 1),
      );
      const titleOf = (cycle: Cycle): string =>
        [parts.title, ...naming.flatMap((column) => [...textsIn(cycle, column)])].join(" ").trim();
      return (isOneProtocol ? groupBy(blocks.flat(), titleOf) : blocks).map((cycles) => ({
        recording,
        cycles,
        axis,
        parts: { ...parts, title: titleOf(cycles[0]) },
        names: layout.names,
        details: { ...details, thickness: details.thickness ?? thickness },
      }));
    });
  });
}

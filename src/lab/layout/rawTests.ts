import { InputError } from "../../common/errors";
import { groupBy } from "../../common/groupBy";
import { cellAt } from "../../tables/cells";
import { placeOf, quoted, textOf } from "../../tables/grid";
import {
  byAxialStretch,
  directionsOf,
  findCycles,
  isOneLoading,
  labelledCycles,
  type Phase,
  turnsFrom,
} from "../curves/cycles";
import { isSweep, singleCycles } from "../curves/sweeps";
import { type Parts, pathParts } from "../names/template";
import { type Cycle, isSingle, mergeDetails, type Recording, type RawTest } from "../rawTest";
import { blockClues, tidyBlockFor } from "./blockClues";
import { cluesOfAnswer, merged } from "./clues";
import { type Column, isScattered } from "./columns";
import { detailsAbove, detailsIn } from "./details";
import { type Labelled, labelledRows, phasesIn, titleColumns } from "./labels";
import { declined, otherTestNamed, otherTestShaped } from "./otherTests";
import type { Plan } from "./plan";
import { readRecording } from "./recordings";
import { type Reading, type Scales, scalesOf } from "./scales";

/** In a tidy file, a loading in another direction, or after the rows of another curve, is a second curve of one name. */
function checkOneCurve(
  { section: { grid } }: Plan,
  recording: Recording,
  blocks: Cycle[][],
  labels: Parts,
  groups: Labelled[],
): void {
  const { rows } = recording;
  const [first, ...later] = blocks.flat();
  const stranger = later.find((cycle) => {
    if (cycle.side) return false;
    const [before, after] = [rows[cycle.loading[0] - 1], rows[cycle.loading[0]]];
    return (
      turnsFrom(directionsOf(recording, first), directionsOf(recording, cycle)) ||
      (after - before > 1 && groups.some((other) => other.rows[0] > before && other.rows[0] < after))
    );
  });
  if (!stranger) return;
  const [restart] = stranger.loading;
  throw new InputError(
    `${placeOf(grid, rows[restart])}: specimen ${quoted(labels.specimen)}, protocol ${quoted(labels.protocol)} starts again, after ending in row ${rows[restart - 1] + 1}. Give the two curves different names, or remove one.`,
  );
}

/** Text that holds through each of a stack of loadings names them, as a title would. */
function titler(
  { section: { grid } }: Plan,
  { rows }: Recording,
  title: string,
  blocks: Cycle[][],
  titled: Column[],
): (cycle: Cycle) => string {
  if (titled.length === 0) return () => title.trim();
  const textsIn = ({ loading: [first, last] }: Cycle, { index }: Column): Set<string> =>
    new Set(Array.from(rows.subarray(first, last + 1), (row) => textOf(cellAt(grid, row, index))));
  const naming = titled.filter((column) =>
    blocks.flat().every((cycle) => !cycle.unloading && textsIn(cycle, column).size === 1),
  );
  return (cycle) => [title, ...naming.flatMap((column) => [...textsIn(cycle, column)])].join(" ").trim();
}

function cyclesOf(recording: Recording, phases: Phase[] | undefined): Cycle[][] {
  const single = isSingle(recording);
  const labelled = phases && !(single && isSweep(recording)) && labelledCycles(recording, phases);
  if (labelled) return labelled;
  if (single) return singleCycles(recording);
  return recording.tidy && isOneLoading(recording.deformation[0], recording.deformation[1])
    ? [[{ loading: [0, recording.rows.length - 1] }]]
    : findCycles(recording);
}

/** Every raw test in a section, and a sentence on each test that is not for a hyperelastic model. */
export function readRawTests(reading: Reading): { rawTests: RawTest[]; refusals: string[] } {
  const { plan } = reading;
  const { section, roles, layout, tidy, loneAxis } = plan;
  const { grid } = section;
  const groups = labelledRows(plan);
  const titled = tidy ? [] : titleColumns(plan, groups);
  const inPath = pathParts(grid);
  const inUse = new Set(
    [
      ...Object.entries(roles).flatMap(([role, column]) =>
        /length|width|height|diameter|area|count/.test(role) ? [] : column,
      ),
      ...plan.blocks.flatMap(({ deformation, load }) => [...deformation, ...load]),
    ].map((column) => column?.index),
  );
  const others = plan.columns.filter(
    (column) =>
      column.name && !column.spread && !inUse.has(column.index) && (roles.specimen ?? column === roles.count),
  );
  const above = new Map(plan.blocks.map((block) => [block, detailsAbove(reading, block)]));
  const refusals: string[] = [];
  const isShear = (block: Plan["blocks"][number]): boolean =>
    block.deformation.length === 1 &&
    merged([
      cluesOfAnswer(block.test ?? layout.test),
      blockClues(plan, block, inPath),
      cluesOfAnswer(reading.mapping.test),
    ]).mode === "shear";
  const scales = new Map<Plan["blocks"][number], Scales>();

  function read(block: Plan["blocks"][number], { labels, rows, axis }: Labelled): RawTest[] {
    const [first, last] = block.rows ?? [];
    const own = block.rows ? rows.filter((row) => row + 1 >= first! && row < last!) : rows;
    if (!scales.has(block)) scales.set(block, scalesOf(reading, block, isShear(block)));
    const recording = readRecording(reading, block, scales.get(block)!, own, !roles.cycle && !roles.phase);
    if (!recording) return [];
    const other =
      !layout.curves &&
      !layout.test &&
      (otherTestNamed(tidy ? [labels.test] : [labels.test, labels.protocol, block.heading]) ??
        otherTestShaped(recording));
    if (other) {
      refusals.push(`${placeOf(grid, recording.rows[0])}: ${declined(other)}.`);
      return [];
    }
    // Short curves in a stack leap too, but each returns to the same start.
    const isStack = !tidy && recording.deformation[0].lastIndexOf(recording.deformation[0][0]) > 0;
    const mayBeUnsorted = tidy || (isSingle(recording) && !isStack && !recording.time);
    if (mayBeUnsorted && block.deformation.every((column) => isScattered({ grid, rows: own }, column)))
      throw new InputError(
        `${placeOf(grid, own[0])}: the points of this curve jump up and down. Sort its rows from slack to peak.`,
      );
    const phases = phasesIn(plan, Array.from((roles.cycle ?? roles.phase) ? recording.rows : []));
    const blocks = cyclesOf(recording, phases);
    if (tidy) checkOneCurve(plan, recording, blocks, labels, groups);
    const details = mergeDetails([detailsIn(reading, rows, others), above.get(block)!]);
    const { test, ...names } = labels;
    const parts: Parts = Object.assign(
      { heading: plan.blocks.length > 1 ? block.heading : "", title: section.title },
      inPath,
      names,
      {
        specimen: block.specimen ?? labels.specimen,
        protocol: block.protocol ?? labels.protocol,
        group: block.group ?? labels.group,
      },
    );
    // Under a full set of labels, or a count of cycles, whatever repeats is a cycle.
    const isOneProtocol = parts.protocol !== undefined && (parts.specimen !== undefined || phases);
    const titleOf = titler(plan, recording, section.title, blocks, axis ? [] : titled);
    const steps = recording.tube ? byAxialStretch(recording, blocks.flat()) : [];
    if (steps.length > 1)
      return steps.map((cycles, at) => ({
        recording,
        cycles,
        parts: { ...parts, protocol: `${parts.protocol ?? ""} axial step ${at + 1}`.trim() },
        names: layout.names,
        details,
      }));
    return (isOneProtocol ? groupBy(blocks.flat(), titleOf) : blocks).map((cycles) => {
      const rawTest: RawTest = {
        recording,
        cycles,
        parts: { ...parts, title: titleOf(cycles[0]) },
        names: layout.names,
        details,
      };
      if (!isSingle(recording)) return rawTest;
      const stated = tidy && test ? cluesOfAnswer(test.toLowerCase()) : undefined;
      rawTest.clues = merged([stated, { direction: axis }, blockClues(plan, block, rawTest.parts, test)]);
      rawTest.given = merged([cluesOfAnswer(block.test), cluesOfAnswer(layout.test)]);
      rawTest.undirected = { ...rawTest.parts, ...loneAxis?.parts };
      const { direction } = rawTest.clues;
      if (axis && parts.protocol) rawTest.parts.protocol = `${parts.protocol} ${axis}`;
      else if (axis) rawTest.parts.title = `${rawTest.parts.title} ${axis}`.trim();
      else if (direction && direction === block.load[0].direction && plan.blocks.length > 1) {
        rawTest.undirected.heading = block.load[0].label;
        rawTest.parts.heading = `${block.load[0].label} ${direction}`.trim();
      }
      return rawTest;
    });
  }

  const byAxis = ({ labels, rows }: Labelled): Labelled[] =>
    groupBy(rows, loneAxis!.axisAt).map((own) => ({ labels, rows: own, axis: loneAxis!.axisAt(own[0]) }));
  const rawTests = tidy
    ? groups.flatMap((group) => read(tidyBlockFor(plan, group), group))
    : plan.blocks.flatMap((block) =>
        (loneAxis?.inColumn && block.deformation.length === 1 ? groups.flatMap(byAxis) : groups).flatMap(
          (group) => read(block, group),
        ),
      );
  return { rawTests, refusals };
}

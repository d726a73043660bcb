// What the rows of a later table are to a study: new runs, runs that it holds, corrections or replicates.
import { groupBy } from "../../common/groupBy";
import { shareOfRange } from "../scales";
import { hasFailed, SAME_POINT, type Study, type StudyRun } from "../study";
import type { Point, Run } from "../types/runs";
import { correctRuns } from "./editRuns";
import type { Repeats } from "./repeats";
import { pointFinder, sameButForRounding, widthOf } from "./rounding";

/** A row with the inputs of the study's run `index`, and another result. */
export interface Clash {
  index: number;
  run: StudyRun;
  /** Whether it only gives values where the run had none. */
  fillsGaps: boolean;
}

export interface Comparison {
  rows: StudyRun[];
  /** The rows that the study holds already, with their places in it. */
  known: Map<StudyRun, number>;
  clashes: Clash[];
  /** The outputs that the table has no column for, and so says nothing of. */
  lacking: Set<string>;
}

/** More changed results than this, with hardly any unchanged, could as well be a noisy simulator's. */
const FEW_CORRECTIONS = 3;

/** Each of the study's runs answers for one row at most, so replicates within a table all count. */
export function compareRuns(
  { inputs, outputs, runs }: Study,
  rows: StudyRun[],
  lacking = new Set<string>(),
): Comparison {
  const find = pointFinder(
    runs.map((run) => run.inputs),
    inputs,
  );
  const widths = outputs.map((_, i) => widthOf(runs.flatMap((run) => run.outputs[i] ?? [])));
  const agrees = (held: Run, row: Run, i: number): boolean => {
    const [before, value] = [held.outputs[i], row.outputs[i]];
    if (value === null || before === null) return value === before || lacking.has(outputs[i]);
    return sameButForRounding(before, value, widths[i]);
  };
  const twins = rows.map((row) => find(row.inputs));
  const answered = new Set<number>();
  const claim = (row: number, fits: (held: Run) => boolean): number | undefined => {
    const index = twins[row].find((each) => !answered.has(each) && fits(runs[each]));
    if (index !== undefined) answered.add(index);
    return index;
  };
  const known = new Map<StudyRun, number>();
  rows.forEach((row, at) => {
    const index = claim(at, (held) => outputs.every((_, i) => agrees(held, row, i)));
    if (index !== undefined) known.set(row, index);
  });
  const clashes = rows.flatMap((run, at) => {
    if (known.has(run)) return [];
    const gapped = claim(at, (held) =>
      held.outputs.every((value, i) => value === null || agrees(held, run, i)),
    );
    const index = gapped ?? claim(at, () => true);
    return index === undefined ? [] : [{ index, run, fillsGaps: gapped !== undefined }];
  });
  return { rows, known, clashes, lacking };
}

/** Whether the table is an earlier one once more, with some results changed. */
function isReissue({ runs }: Study, { known, clashes }: Comparison): boolean {
  const results = runs.filter((run) => !hasFailed(run)).map((run) => run.outputs.join());
  // Counts and yes-or-no results often come out the same by chance.
  const areCoarse = new Set(results).size < results.length / 2;
  return known.size >= (areCoarse ? 9 : 1) * clashes.length;
}

function hasReplicates({ runs }: Study): boolean {
  const completed = runs.filter((run) => !hasFailed(run));
  return groupBy(completed, (run) => run.inputs.join()).some(
    (same) => new Set(same.map((run) => run.outputs.join())).size > 1,
  );
}

/** What the clashes most likely are. Undefined where only the user can tell. */
export function likelyRepeats(study: Study, comparison: Comparison): Repeats | undefined {
  const changed = comparison.clashes.filter(({ fillsGaps }) => !fillsGaps);
  if (isReissue(study, comparison) || changed.length === 0) return "correction";
  const awaited = pointFinder(study.pending, study.inputs);
  if (hasReplicates(study) || changed.every(({ run }) => awaited(run.inputs).length > 0)) return "replicate";
  return changed.length <= FEW_CORRECTIONS ? "correction" : undefined;
}

/** A design may repeat a point, so each row strikes off one. */
function stillPending({ pending, inputs }: Study, rows: Run[]): Point[] {
  const find = pointFinder(pending, inputs);
  const made = new Set<number>();
  const isNear = (a: Point, b: Point): boolean =>
    inputs.every((input, d) => Math.abs(shareOfRange(a[d], input) - shareOfRange(b[d], input)) <= SAME_POINT);
  for (const { inputs: point } of rows)
    made.add(
      find(point).find((i) => !made.has(i)) ??
        pending.findIndex((each, i) => isNear(point, each) && !made.has(i)),
    );
  return pending.filter((_, i) => !made.has(i));
}

/** The run with whatever the row has in the columns that are not outputs. */
function withSpare(run: StudyRun, { spare }: StudyRun): StudyRun {
  const merged = spare?.map((value, i) => value ?? run.spare?.[i] ?? null);
  return !merged || merged.join() === run.spare?.join() ? run : { ...run, spare: merged };
}

/** The study with the rows in it, and without them in its pending design. */
export function mergeRuns(study: Study, comparison: Comparison, repeats: Repeats): Study {
  const { rows, known, clashes, lacking } = comparison;
  const corrections = repeats === "correction" ? clashes : [];
  const correct = ({ index, run }: Clash): [number, StudyRun] => {
    // The study's own inputs may have more digits.
    const { failure: _failure, ...before } = withSpare(study.runs[index], run);
    const outputs = run.outputs.map((value, i) =>
      lacking.has(study.outputs[i]) ? before.outputs[i] : value,
    );
    return [index, { ...before, outputs, ...(run.failure && { failure: run.failure }) }];
  };
  const corrected = correctRuns(study, new Map(corrections.map(correct)));
  // In a fresh batch of replicates, a result that equals an earlier one does so by chance, and counts.
  const held = repeats === "replicate" && !isReissue(study, comparison) ? new Map<StudyRun, number>() : known;
  const correcting = new Set(corrections.map(({ run }) => run));
  const runs = [...corrected.runs, ...rows.filter((run) => !held.has(run) && !correcting.has(run))];
  for (const [row, index] of held) runs[index] = withSpare(runs[index], row);
  return { ...corrected, runs, pending: stillPending(study, rows) };
}

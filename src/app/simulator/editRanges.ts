import { isInputError } from "../../common/errors";
import { formatCount } from "../../common/format";
import { changeRanges, renameInput } from "../../emulation/editing/editRuns";
import { faultOfRange, levelsRange } from "../../emulation/reading/levels";
import { cellOf, valueCount } from "../../emulation/scales";
import { LIMITS } from "../../emulation/settings";
import type { Study } from "../../emulation/study";
import type { Range, Scale } from "../../emulation/types/runs";
import { range } from "../../numerics/vectors";
import { setDraft, type TypedRange, useDrafts } from "./drafts";
import { changeStudy, changeWithOffer, openStudy } from "./store";

/** A waiting design was spread over the old ranges, so it goes, with an offer to undo that. */
function withNewBox(study: Study, what: string): void {
  const waiting = openStudy().pending.length;
  const changed = { ...study, pending: [] };
  if (waiting === 0) return changeStudy(changed, what);
  changeWithOffer(
    changed,
    what,
    `The design of ${formatCount(waiting, "run")} was for other ranges, and is dropped.`,
  );
}

const boxOf = ({ low, high, scale = "linear", levels }: Range): string =>
  JSON.stringify([low, high, scale, levels]);

/** A range that the study cannot hold stays a draft, as a low end does that is typed before its high end. */
export function setRange(index: number, typed: TypedRange): void {
  const study = openStudy();
  const { name, low, high } = typed;
  const refuse = (fault: string): void => setDraft("ranges", name, { row: typed, fault });
  if (low === undefined || high === undefined) return refuse("Give both ends.");
  if (low > high) return refuse("The low end is above the high end.");
  const input = { ...typed, low, high };
  const fault = faultOfRange(input);
  if (fault) return refuse(fault);
  try {
    const [before, what] = [study.inputs[index], `the change of the range of ${name}`];
    const changed = changeRanges(study, study.inputs.with(index, input));
    setDraft("ranges", name);
    if (boxOf(input) !== boxOf(before)) withNewBox(changed, what);
    else if (input.scale !== before.scale) changeStudy(changed, what);
  } catch (error) {
    if (!isInputError(error)) throw error;
    refuse(error.message);
  }
}

/** The range on another scale. The few values of a discrete input become its levels. */
export function onScale(typed: TypedRange, saved: Range, scale: Scale): TypedRange {
  if (scale === saved.scale && typed.scale !== scale && (typed.levels || saved.levels)) return saved;
  if (scale !== "levels") {
    const { name, low, high } = typed.levels && !saved.levels ? saved : typed;
    return { name, low, high, scale };
  }
  const count = valueCount(saved) ?? 0;
  const values =
    count === 2
      ? [saved.low, saved.high]
      : range(count > LIMITS.levels ? 0 : count).map((i) => saved.low + i);
  return levelsRange(
    typed.name,
    values.map((value) => String(cellOf(saved, value))),
  );
}

export function rename(index: number, name: string): void {
  const study = openStudy();
  const before = study.inputs[index].name;
  const draft = useDrafts.getState().ranges.get(before);
  setDraft("ranges", before);
  setDraft("ranges", name, draft && { ...draft, row: { ...draft.row, name } });
  changeStudy(renameInput(study, index, name), `the new name of ${before}`);
}

export function addInput(): void {
  const study = openStudy();
  const name = range(study.inputs.length + 1)
    .map((i) => `x${i + 1}`)
    .findLast((each) => !study.inputs.some((input) => input.name === each))!;
  withNewBox(
    { ...study, cheap: undefined, inputs: [...study.inputs, { name, low: 0, high: 1 }] },
    `the new input ${name}`,
  );
}

export function removeInput(index: number): void {
  const study = openStudy();
  const { name } = study.inputs[index];
  setDraft("ranges", name);
  const dropped = study.pending.length > 0 ? ", and the waiting design with it" : "";
  const changed = { ...study, inputs: study.inputs.toSpliced(index, 1), pending: [], cheap: undefined };
  changeWithOffer(changed, `the removal of ${name}`, `Removed ${name}${dropped}.`);
}

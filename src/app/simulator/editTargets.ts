import type { Target } from "../../emulation/types/runs";
import { setDraft, useDrafts } from "./drafts";
import { changeStudy, changeWithOffer, openStudy } from "./store";

/** The target, or why the typed fields make none. */
function targetFrom(
  output: string,
  { mean, low, high, sd, discrepancy = 0 }: Partial<Target>,
): Target | string {
  if ((low ?? high) === undefined) {
    if (mean === undefined) return "Give a mean and its SD, or a low or high bound.";
    return sd === undefined ? "Give the SD of the mean." : { output, mean, sd, discrepancy };
  }
  if (mean !== undefined) return "Give either a mean or bounds, and empty the other.";
  if (low! > high!) return "The low bound is above the high bound.";
  return { output, low, high, sd: sd ?? 0, discrepancy };
}

export function removeTarget(output: string): void {
  const study = openStudy();
  setDraft("targets", output);
  const targets = study.targets.filter((each) => each.output !== output);
  if (targets.length < study.targets.length)
    changeWithOffer(
      { ...study, targets },
      `the removal of the target of ${output}`,
      `Removed the target of ${output}.`,
    );
}

/** The study keeps the target that it had until the row is whole, or empty. */
export function setTarget(output: string, typed: Partial<Target>): void {
  const study = openStudy();
  const target = targetFrom(output, typed);
  const isEmpty = (typed.mean ?? typed.low ?? typed.high) === undefined && !typed.sd && !typed.discrepancy;
  if (isEmpty && study.outputs.includes(output)) return removeTarget(output);
  if (typeof target === "string") return setDraft("targets", output, { row: typed, fault: target });
  setDraft("targets", output);
  const place = study.targets.findIndex((each) => each.output === output);
  if (JSON.stringify(target) === JSON.stringify(study.targets[place])) return;
  const targets = place < 0 ? [...study.targets, target] : study.targets.with(place, target);
  changeStudy({ ...study, targets }, `the change of the target of ${output}`);
}

export function renameTarget(before: string, output: string): void {
  const study = openStudy();
  setDraft("targets", output, useDrafts.getState().targets.get(before));
  setDraft("targets", before);
  if (!study.targets.some((each) => each.output === before)) return;
  const targets = study.targets.map((each) => (each.output === before ? { ...each, output } : each));
  changeStudy({ ...study, targets }, `the new name of ${before}`);
}

// Each screen's answer in words, for the app and the report alike.
import { formatCount, formatList, formatNumber, formatPercent } from "../../common/format";
import { curvesOf, scalarOutputs } from "../../emulation/curves/recognise";
import { waveOutputs } from "../../emulation/curves/waveOutputs";
import { hasFailed, type Study } from "../../emulation/study";
import { type Agreement, type Contrast, MATCHING_SDS, regionExtents } from "../../emulation/summary";
import type { Sensitivity, Validation } from "../../emulation/types/emulators";
import type { Range } from "../../emulation/types/runs";
import { endingOf } from "../../emulation/waveLoop";
import { argMax, maximum, mean, minimum } from "../../numerics/vectors";
import { formatInterval } from "./inputs";

/** A share of the box, which may be one in a billion. */
export function formatVolume(volume: number): string {
  if (volume === 0) return "0 %";
  if (volume >= 1e-4) return `${formatNumber(100 * volume, volume > 0.1 ? 3 : 2)} %`;
  return `1 part in ${new Intl.NumberFormat("en", { notation: "compact", compactDisplay: "long", maximumSignificantDigits: 2 }).format(1 / volume)}`;
}

export function runsSentence(study: Study): string {
  const { runs, inputs } = study;
  const [scalars, curves] = [scalarOutputs(study).length, curvesOf(study).length];
  const held = [
    formatCount(inputs.length, "input"),
    ...(scalars > 0 || curves === 0 ? [formatCount(scalars, "output")] : []),
    ...(curves > 0 ? [formatCount(curves, "curve")] : []),
  ];
  const failed = runs.filter(hasFailed).length;
  const outcome = failed === 0 ? "none failed" : `${failed} failed (${formatPercent(failed / runs.length)})`;
  return `The study holds ${formatCount(runs.length, "run")} with ${formatList(held)}; ${outcome}.`;
}

export function validationSentence(
  validations: Pick<Validation, "name" | "flag" | "r2" | "coverage">[],
): string {
  const flagged = validations.filter(({ flag }) => flag).map(({ name }) => name);
  const trusted = validations.filter(({ flag }) => !flag);
  const warning = `${formatList(flagged)} ${flagged.length > 1 ? "are flagged, and rule" : "is flagged, and rules"} nothing out.`;
  if (trusted.length === 0) return warning;
  const span = (values: number[], decimals: number): string =>
    [...new Set([minimum(values), maximum(values)].map((value) => (100 * value).toFixed(decimals)))].join(
      " to ",
    );
  const scores = `explain ${span(
    trusted.map(({ r2 }) => r2),
    1,
  )} % of the variance of runs that they have not seen, and their 95 % intervals hold ${span(
    trusted.map(({ coverage }) => coverage),
    0,
  )} % of those runs.`;
  return flagged.length > 0 ? `${warning} The other emulators ${scores}` : `The emulators ${scores}`;
}

/** A total index below this, for every output, marks an input that can be fixed. */
const IDLE = 0.02;

export function sensitivitySentence(inputs: Range[], all: Sensitivity[]): string {
  const outputs = all.filter(({ flag }) => !flag);
  if (outputs.length === 0) return "Every output is flagged, so no index can be trusted.";
  const totals = inputs.map((_, i) => outputs.map(({ total }) => total[i]?.value ?? 0));
  const top = argMax(totals.map(mean));
  const leads = outputs.filter((_, k) => argMax(totals.map((each) => each[k])) === top).length;
  // An input is called idle only if the runs show it: its interval must be low too, all along a curve.
  const idle = inputs
    .filter(
      (_, i) =>
        maximum(totals[i]) < IDLE &&
        outputs.every(({ total, peaks }) => (peaks?.[i] ?? total[i]?.overall[1] ?? 1) < 5 * IDLE),
    )
    .map(({ name }) => name);
  const first =
    outputs.length === 1
      ? `${inputs[top].name} matters most to ${outputs[0].name}, with a total index of ${totals[top][0].toFixed(2)}.`
      : `${inputs[top].name} matters most: it has the largest total index for ${leads} of ${outputs.length} ${outputs.length < all.length ? "well-emulated " : ""}outputs.`;
  return idle.length > 0
    ? `${first} ${formatList(idle)} hardly ${idle.length > 1 ? "matter" : "matters"}${outputs.length < all.length ? " to the outputs that emulate well" : ""}.`
    : first;
}

export function wavesSentence({ waves }: Study): string {
  const { volume, cutoff, runCount, samples } = waves.at(-1)!;
  const effort = `After ${formatCount(waves.length, "wave")} and ${formatCount(runCount, "run")}`;
  const left = samples.length === 0 ? "nothing in the box is" : `${formatVolume(volume)} of the box is`;
  return `${effort}, ${left} left at a cutoff of ${formatNumber(cutoff)}.`;
}

/** An input with more of its range left than this counts as unconstrained. */
const FREE = 0.9;

export function regionSentence(study: Study): string {
  if (study.waves.at(-1)!.volume === 1) return "Nothing is ruled out yet: the region is the whole box.";
  const extents = regionExtents(study)
    .filter(({ input }) => input.high > input.low)
    .sort((a, b) => a.share - b.share);
  const free = extents.filter(({ share }) => share > FREE).map(({ input }) => input.name);
  if (free.length === extents.length)
    return "The region still spans nearly the whole of every range: what is ruled out lies in gaps, or in combinations of inputs.";
  const { input, whole, share, choices } = extents[0];
  const left = choices
    ? formatList(
        choices.map(({ value }) => String(value)),
        "or",
      )
    : `${formatInterval(whole)} (${formatPercent(share)} of its range${input.scale === "log" ? ", on a log scale" : ""})`;
  const tightest = `${input.name} is narrowed most, to ${left}.`;
  return free.length > 0
    ? `${tightest} The region still spans nearly the whole range of ${formatList(free)}.`
    : tightest;
}

/** `which` names the runs: "draws from the region". */
export function agreementSentence({ runs, completed, matching, outputs }: Agreement, which: string): string {
  if (completed === 0) return `None of the ${runs} ${which} completed.`;
  const missed = outputs.filter(({ within }) => within < completed / 2).map(({ target }) => target.output);
  const result = `Of ${runs} ${which}, ${completed} completed, and ${formatPercent(matching / completed)} of those meet every target within ${MATCHING_SDS} SD.`;
  return missed.length > 0 ? `${result} Most miss ${formatList(missed)}.` : result;
}

/** Regions differ markedly in an input when it is on the same side in this share of pairs of their points. */
const MARKED = 0.9;

export function contrastSentence([first, second]: string[], contrasts: Contrast[]): string {
  const namesOf = (chosen: Contrast[]): string => formatList(chosen.map(({ name }) => name));
  const separate = contrasts.filter(({ separation }) => separation === "separate");
  const apart =
    separate.length > 0
      ? `The ranges of ${namesOf(separate)} do not overlap.`
      : "The two studies' ranges overlap for every input.";
  const sides = [
    ["higher", namesOf(contrasts.filter(({ higher }) => higher >= MARKED))],
    ["lower", namesOf(contrasts.filter(({ higher }) => higher <= 1 - MARKED))],
  ].flatMap(([side, names]) => (names ? [`${side} ${names}`] : []));
  return sides.length > 0
    ? `“${second}” has ${sides.join(", and ")} than “${first}” in at least nine in ten pairs of points from their regions. ${apart}`
    : `No single input tells “${first}” from “${second}”. ${apart}`;
}

export const OUTDATED =
  "The ranges, targets or rule for failed runs have changed since the last wave. The region shown still follows the earlier ones; the next match works every wave out again.";

/** Whether another wave is worth its runs. */
export function adviceSentence(study: Study): string {
  const wave = study.waves.at(-1)!;
  const { runCount, diagnosis } = wave;
  if (diagnosis) return "";
  const unused = study.runs.length - runCount;
  if (unused > 0) return `${formatCount(unused, "new run is", "new runs are")} ready for the next wave.`;
  if (endingOf(study) === "settled") return "The region has stopped shrinking.";
  const unsure = waveOutputs(wave)
    .filter(({ uncertainty, flag }) => uncertainty > 1 || flag)
    .map(({ name }) => name);
  return unsure.length > 0
    ? `The emulation of ${formatList(unsure)} is still less precise than the measurement, so more runs may rule more out.`
    : "The emulators are now more precise than the targets.";
}

// What limits a result, in words, for the app, the report and the command line alike.
import { formatList, formatPercent } from "../../common/format";
import { shareOfRange, suggestsLog, valueCount } from "../../emulation/scales";
import { hasFailed, runsOfWave, type Study } from "../../emulation/study";
import { flatten } from "../../emulation/trainingSet";
import type { Sensitivity } from "../../emulation/types/emulators";
import type { Range, RunTable } from "../../emulation/types/runs";
import { voidsOf } from "../../emulation/voids";
import { maximum, minimum } from "../../numerics/vectors";
import { formatInterval } from "./inputs";

/** A sentence for each reason to flag an emulator, with the outputs that it applies to. */
export function flagCaveats(outputs: { name: string; flag?: string }[]): string[] {
  const reasons = new Set(outputs.flatMap(({ flag }) => flag ?? []));
  return [...reasons].map((reason) => {
    const names = outputs.filter(({ flag }) => flag === reason).map(({ name }) => name);
    const [subject, verb] = names.length > 1 ? ["emulators", "are"] : ["emulator", "is"];
    return `The ${subject} of ${formatList(names)} ${verb} not trusted. ${reason}`;
  });
}

/** Runs may leave this many of their own gaps, and this share of a range, untried at an end without remark. */
const [USUAL_GAPS, USUAL_SHARE] = [5, 0.1];
const NAMED_VOIDS = 3;

/** The parts of the ranges that no completed run has reached. */
export function unexploredCaveats({ inputs, runs }: RunTable): string[] {
  const completed = runs.filter((run) => !hasFailed(run));
  if (completed.length === 0) return [];
  const short = inputs.flatMap((input, d) => {
    const values = completed.map((run) => run.inputs[d]);
    const [low, high] = [minimum(values), maximum(values)];
    if (input.levels) {
      const untried = input.levels.filter((_, level) => !values.includes(level));
      return untried.length > 0 ? [`${input.name} is never ${formatList(untried, "or")}`] : [];
    }
    // An input that spans decades may do most in its first few per cent.
    const judged: Range = suggestsLog(input) ? { ...input, scale: "log" } : input;
    const gap = Math.max(shareOfRange(low, judged), 1 - shareOfRange(high, judged));
    const usual = Math.max(USUAL_SHARE, USUAL_GAPS / completed.length, 0.6 / (valueCount(input) ?? Infinity));
    if (!(input.high > input.low) || gap <= Math.min(usual, 0.4)) return [];
    const reached = low < high ? `from ${formatInterval([low, high])}` : "with one value";
    return [`${input.name} is tried only ${reached}, of ${formatInterval([input.low, input.high])}`];
  });
  const voids = voidsOf(flatten(runs.map((run) => run.inputs)), inputs).map(({ terms }) =>
    terms.length === 1
      ? `${inputs[terms[0].input].name} has a wide gap`
      : terms
          .map(({ input, weight }) => `a ${weight > 0 ? "high" : "low"} ${inputs[input].name}`)
          .join(" never comes with "),
  );
  if (short.length + voids.length === 0) return [];
  const others =
    voids.length > NAMED_VOIDS ? [`${voids.length - NAMED_VOIDS} more such parts are untried`] : [];
  return [
    `In the completed runs, ${[...short, ...voids.slice(0, NAMED_VOIDS), ...others].join("; ")}. Outside the runs, the emulators are uncertain and can rule out little.`,
  ];
}

export function logScaleCaveats(inputs: Range[]): string[] {
  const names = inputs.filter(suggestsLog).map(({ name }) => name);
  if (names.length === 0) return [];
  return [
    `${formatList(names)} ${names.length > 1 ? "span" : "spans"} over two decades on a linear scale, so the low values hardly count. ` +
      "In the ranges, set the scale to log, or set it to linear to confirm that you want this.",
  ];
}

/** A warning, if so many runs failed that the indices rest on extrapolation. */
export function failuresCaveats(study: Study): string[] {
  // Only the first design tells how much of the box fails.
  const runs = runsOfWave(study, 0);
  const failed = runs.filter(hasFailed).length / runs.length;
  if (failed < 0.05) return [];
  return [
    `${formatPercent(failed)} of the ${study.waves.length > 0 ? "first " : ""}runs failed. The indices cover the whole of the ranges, so they rely on extrapolation where runs fail.`,
  ];
}

export function sensitivityCaveats(study: Study, outputs: Sensitivity[]): string[] {
  const unvaried = study.inputs
    .filter((_, d) => outputs.some((output) => output.unvaried.includes(d)))
    .map(({ name }) => name);
  const [has, its] = unvaried.length > 1 ? ["have", "their usual values"] : ["has", "its usual value"];
  return [
    ...flagCaveats(outputs),
    ...(unvaried.length > 0
      ? [
          `${formatList(unvaried)} never varied in the completed runs, or in only one or two of them, and so ${has} no index. The other indices hold for ${its} in the runs.`,
        ]
      : []),
    ...failuresCaveats(study),
    ...unexploredCaveats(study),
  ];
}

/** What the last wave could not use, and where it could not see. */
export function regionCaveats(study: Study): string[] {
  const { emulators, inputs, runCount } = study.waves.at(-1)!;
  return [
    ...flagCaveats(emulators.map(({ model }) => model)).map(
      (caveat) => `${caveat} A flagged emulator rules nothing out.`,
    ),
    ...unexploredCaveats({ ...study, inputs, runs: study.runs.slice(0, runCount) }),
  ];
}

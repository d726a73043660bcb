// Changes to a study's runs. A wave that rested on a changed run is taken back, so none is ever stale.
import { InputError } from "../../common/errors";
import { curvesOf, placeOnCurve } from "../curves/recognise";
import { givenTargets } from "../curves/waveOutputs";
import { quoted } from "../../tables/grid";
import { isMissing } from "../../tables/numbers";
import { faultOfValue, valueReader } from "../reading/levels";
import { cellOf } from "../scales";
import { planOf, type Study, type StudyRun } from "../study";
import type { Point, Range, Target } from "../types/runs";
import type { Wave } from "../types/waves";

/** Takes back the first wave that `rests` on a change, and all after it. The next match works them out again. */
export function withdrawWaves(study: Study, rests: (wave: Wave) => boolean): Study {
  const first = study.waves.findIndex(rests);
  if (first < 0) return study;
  const taken = study.waves.slice(first).filter(({ diagnosis }) => !diagnosis);
  const toRedo = [...taken.map(planOf), ...(study.toRedo ?? [])];
  return { ...study, waves: study.waves.slice(0, first), toRedo };
}

const knewAnyOf =
  (indices: number[]) =>
  ({ runCount }: Wave): boolean =>
    indices.some((index) => index < runCount);

/** `changes` has the new runs by their index. */
export function correctRuns(study: Study, changes: Map<number, StudyRun>): Study {
  if (changes.size === 0) return study;
  return {
    ...withdrawWaves(study, knewAnyOf([...changes.keys()])),
    runs: study.runs.map((run, index) => changes.get(index) ?? run),
  };
}

export function deleteRuns(study: Study, indices: number[]): Study {
  const gone = new Set(indices);
  const left = withdrawWaves(study, knewAnyOf(indices));
  const toRedo = left.toRedo?.map((plan) => ({
    ...plan,
    runCount: plan.runCount - [...gone].filter((index) => index < plan.runCount).length,
  }));
  return { ...left, runs: study.runs.filter((_, index) => !gone.has(index)), ...(toRedo && { toRedo }) };
}

/** The study with one cell of a run changed. `text` and `number` are the cell as typed, and as a number or NaN. */
export function correctCell(study: Study, index: number, name: string, text: string, number: number): Study {
  const run = study.runs[index];
  const input = study.inputs.findIndex((each) => each.name === name);
  if (input >= 0) {
    const value = valueReader(study.inputs[input])(text, number);
    const fault = faultOfValue(study.inputs[input], value);
    if (fault) throw new InputError(`${quoted(text)} ${fault}`);
    if (value === run.inputs[input]) return study;
    return correctRuns(study, new Map([[index, { ...run, inputs: run.inputs.with(input, value) }]]));
  }
  if (Number.isNaN(number) && !isMissing(text))
    throw new InputError(`${quoted(text)} is not a number. Give one, or nothing where the run failed.`);
  const [output, value] = [study.outputs.indexOf(name), Number.isNaN(number) ? null : number];
  if (value === run.outputs[output]) return study;
  const failure = value === null ? run.failure : undefined;
  return correctRuns(
    study,
    new Map([[index, { ...run, outputs: run.outputs.with(output, value), failure }]]),
  );
}

/** The outputs, and then the columns that are kept beside them. */
export const resultNames = ({ outputs, spare = [] }: Study): string[] => [...outputs, ...spare];

/** Makes these the outputs. The other columns keep their values, and lose their targets. */
export function chooseOutputs(study: Study, outputs: string[]): Study {
  if (outputs.length === 0) throw new InputError("A study needs at least one output. Choose another first.");
  const names = resultNames(study);
  const chosen = new Set(outputs);
  const spare = names.filter((name) => !chosen.has(name));
  const placeOf = new Map(names.map((name, i) => [name, i]));
  const runs = study.runs.map((run) => {
    const values = [...run.outputs, ...(run.spare ?? [])];
    const valueOf = (name: string): number | null => values[placeOf.get(name)!] ?? null;
    return { ...run, outputs: outputs.map(valueOf), spare: spare.map(valueOf) };
  });
  const dropped = new Set(study.outputs.filter((name) => !chosen.has(name)));
  const [before, after] = [study, { ...study, outputs }].map(curvesOf);
  // A curve may be measured between its columns.
  const isLost = ({ output }: Target): boolean =>
    !placeOnCurve(after, output) &&
    !chosen.has(output) &&
    (dropped.has(output) || !!placeOnCurve(before, output));
  return {
    ...withdrawWaves(study, (wave) => givenTargets(wave).flat().some(isLost)),
    outputs,
    spare,
    runs,
    targets: study.targets.filter((target) => !isLost(target)),
  };
}

/**
 * The study with other ranges for the same inputs. Runs keep their levels by name. It is refused if a run has a
 * value that its input can no longer take.
 */
export function changeRanges(study: Study, inputs: Range[]): Study {
  const readers = inputs.map(valueReader);
  const recode = (point: Point): Point =>
    point.map((value, d) => {
      const cell = cellOf(study.inputs[d], value);
      return readers[d](String(cell), Number(cell));
    });
  const faultOf = (point: Point): [input: number, fault: string] | undefined => {
    const faults = point.map((value, d) => faultOfValue(inputs[d], value));
    const input = faults.findIndex(Boolean);
    return input < 0 ? undefined : [input, faults[input]!];
  };
  const changes = new Map<number, StudyRun>();
  study.runs.forEach((run, index) => {
    const point = recode(run.inputs);
    const [input, fault] = faultOf(point) ?? [];
    if (input !== undefined)
      throw new InputError(
        `In run ${index + 1}, ${quoted(cellOf(study.inputs[input], run.inputs[input]))} ${fault} Change the range, or delete the run.`,
      );
    if (point.some((value, d) => value !== run.inputs[d])) changes.set(index, { ...run, inputs: point });
  });
  const pending = study.pending.map(recode).filter((point) => !faultOf(point));
  // A cheap run that the new ranges cannot hold says nothing about them.
  const cheap = study.cheap && {
    ...study.cheap,
    runs: study.cheap.runs
      .map((run) => ({ ...run, inputs: recode(run.inputs) }))
      .filter((run) => !faultOf(run.inputs)),
  };
  return { ...correctRuns(study, changes), inputs, pending, ...(cheap && { cheap }) };
}

/** Nothing rests on a name, so the waves and a waiting design stay. */
export function renameInput(study: Study, index: number, name: string): Study {
  const renamed = (inputs: Range[]): Range[] => inputs.with(index, { ...inputs[index], name });
  const waves = study.waves.map((wave) => ({ ...wave, inputs: renamed(wave.inputs) }));
  return { ...study, inputs: renamed(study.inputs), waves };
}

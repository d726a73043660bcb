// The runs of a cheap simulator that stand beside those of a costly one. See process/guide.ts for their use.
import { firstDesign } from "./design";
import type { TrainingSet } from "./process/fit";
import { LIMITS } from "./settings";
import type { Study } from "./study";
import { flatten } from "./trainingSet";
import type { CheapRun, OnProgress, Outcome, Point, Run, RunTable, Simulate } from "./types/runs";

/** For each input: the cheap runs that a wave spreads over what is left, besides those at the costly runs' points. */
const RUNS_AN_INPUT = 32;

const keyOf = ({ inputs }: Pick<Run, "inputs">): string => inputs.join();

/**
 * The cheap runs for an emulator of some costly ones: those at the same points, those that the user gave, and those
 * that were made for the wave. Undefined if they cannot give an emulator of that output.
 */
export function cheapSet(
  { cheap, runs, inputs, outputs }: RunTable,
  output: number,
  rows: number[],
  wave = 0,
): TrainingSet | undefined {
  const column = cheap?.outputs.indexOf(outputs[output]) ?? -1;
  if (!cheap || column < 0) return undefined;
  const [trained, known] = [new Set(rows.map((row) => keyOf(runs[row]))), cheap.runs];
  const latest = known.findLast((run) => run.wave! <= wave && !run.paired)?.wave;
  const chosen = known
    .filter((run) => run.outputs[column] !== null)
    .filter((run) => (run.paired ? trained.has(keyOf(run)) : (run.wave ?? latest) === latest))
    .slice(-LIMITS.runs);
  if (new Set(chosen.map(keyOf)).size < 3) return undefined;
  return {
    name: outputs[output],
    design: flatten(chosen.map((run) => run.inputs)),
    values: Float64Array.from(chosen, (run) => run.outputs[column]!),
    ranges: inputs,
  };
}

export function runsFrom(design: Point[], outcomes: Outcome[]): Run[] {
  return design.map((point, i) => ({
    ...outcomes[i],
    inputs: point,
    outputs: outcomes[i].outputs.map((value) => (Number.isFinite(value) ? value : null)),
  }));
}

/** A cheap simulator that the wave loop runs by itself. */
export interface CheapSimulator {
  name: string;
  outputs: string[];
  simulate: Simulate;
}

/** The study with a cheap run at each costly run's point, the waiting ones too, and more over what is left. */
export async function withCheapRuns(
  study: Study,
  { name, outputs, simulate }: CheapSimulator,
  onProgress?: OnProgress,
): Promise<Study> {
  const { inputs, runs, pending, waves, settings, cheap } = study;
  const [earlier, wave, count] = [cheap?.runs ?? [], waves.length, RUNS_AN_INPUT * inputs.length];
  const done = new Set(earlier.map(keyOf));
  const isNew = (point: Point): boolean => !done.has(point.join()) && !!done.add(point.join());
  const paired = [...runs.map((run) => run.inputs), ...pending].filter(isNew);
  const spread = waves.at(-1)?.samples.slice(-count) ?? firstDesign(inputs, count, settings.seed + 1);
  const design = [...paired, ...spread.filter(isNew)];
  if (design.length === 0) return study;
  const added = runsFrom(design, await simulate(design, onProgress)).map(
    ({ inputs: point, outputs: values }, i): CheapRun => ({
      inputs: point,
      outputs: values,
      wave,
      ...(i < paired.length && { paired: true }),
    }),
  );
  return { ...study, cheap: { name, outputs, runs: [...inColumns(cheap, outputs), ...added] } };
}

/** The cheap runs with these outputs, and no value where they had none. */
export function inColumns(cheap: RunTable["cheap"], outputs: string[]): CheapRun[] {
  const columns = outputs.map((name) => cheap?.outputs.indexOf(name) ?? -1);
  return (cheap?.runs ?? []).map((run) => ({ ...run, outputs: columns.map((i) => run.outputs[i] ?? null) }));
}

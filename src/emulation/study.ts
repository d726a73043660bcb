import { splitTargets } from "./curves/measured";
import { givenTargets } from "./curves/waveOutputs";
import { DEFAULT_SETTINGS, LIMITS, type StudySettings } from "./settings";
import type { Outcome, Point, Range, Run, RunTable, Target } from "./types/runs";
import type { Wave } from "./types/waves";

export interface StudyRun extends Run {
  /** Values of the study's `spare` columns. Those that came later than the run are absent. */
  spare?: (number | null)[];
}

/** What it takes to work a wave out again. */
export type WavePlan = Pick<Wave, "runCount" | "cutoff" | "rank">;

export const planOf = ({ runCount, cutoff, rank }: WavePlan): WavePlan => ({ runCount, cutoff, rank });

/** Everything about a calibration, as plain JSON. Functions return a new study and leave the old one alone. */
export interface Study extends RunTable {
  version: 2;
  /** What the user calls it. */
  name?: string;
  /** What gives the runs, if the product can call it: "rat-heart" with its phenotype, for instance. */
  simulator?: { name: string; options: Record<string, string> };
  runs: StudyRun[];
  /** Columns of numbers that came with the runs and are not outputs, but can be chosen as such. */
  spare?: string[];
  targets: Target[];
  settings: StudySettings;
  waves: Wave[];
  /** Waves that were taken back, since their runs changed or a target left nothing. The next match redoes them. */
  toRedo?: WavePlan[];
  /** The points of the latest design that have not been run yet. */
  pending: Point[];
}

export function createStudy(
  parts: Pick<Study, "inputs"> &
    Partial<Pick<Study, "name" | "outputs" | "curves" | "runs" | "cheap" | "targets" | "simulator">> & {
      settings?: Partial<StudySettings>;
    },
): Study {
  const settings = { ...DEFAULT_SETTINGS, ...parts.settings };
  return { version: 2, outputs: [], runs: [], targets: [], ...parts, settings, waves: [], pending: [] };
}

export function hasFailed(run: Outcome): boolean {
  return run.outputs.every((value) => value === null);
}

/** A design comes back rounded by whatever ran it. */
export const SAME_POINT = 1e-4;

/** The runs that were new in a wave, counted from 0. One past the last wave gives those that none has used. */
export function runsOfWave(study: Study, wave: number): Run[] {
  return study.runs.slice(study.waves[wave - 1]?.runCount ?? 0, study.waves[wave]?.runCount);
}

/** The cutoff that the settings give a wave, counted from 0. */
export function scheduledCutoff(
  { firstCutoff, cutoffStep, finalCutoff }: StudySettings,
  wave: number,
): number {
  return Math.max(firstCutoff - wave * cutoffStep, Math.min(firstCutoff, finalCutoff));
}

/** Undoes the last wave and its design, and keeps every run. */
export function withoutLastWave(study: Study): Study {
  return { ...study, waves: study.waves.slice(0, -1), pending: [] };
}

/** The runs to emulate the whole box with: the earliest, which are the most spread out, up to a limit. */
export function boxRuns(study: Study, limit: number = LIMITS.runs): RunTable {
  let completed = 0;
  const runs = study.runs.filter((run) => hasFailed(run) || ++completed <= limit);
  return { inputs: study.inputs, outputs: study.outputs, curves: study.curves, runs, cheap: study.cheap };
}

/** Whether a wave judged by other ranges, targets or rules than the study now has. */
export function isOutdated(wave: Wave, study: Study): boolean {
  const basis = (
    inputs: Range[],
    targets: Target[][],
    rules: Pick<Wave, "ruleOutFailures" | "targetIs">,
  ): string =>
    JSON.stringify([
      inputs.map(({ low, high, scale = "linear", levels }) => [low, high, scale, levels]),
      targets.map((own) =>
        own.map((each) => [each.output, each.mean, each.low, each.high, each.sd, each.discrepancy]),
      ),
      rules.ruleOutFailures,
      rules.targetIs === "mean",
    ]);
  const { scalars, measured } = splitTargets(study);
  const wanted = [scalars, ...measured.map(({ points }) => points.map(({ target }) => target))];
  return basis(wave.inputs, givenTargets(wave), wave) !== basis(study.inputs, wanted, study.settings);
}

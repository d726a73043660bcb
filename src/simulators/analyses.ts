// What the screens and the report show of a study, each worked out once and only when asked for.
import { Cache } from "../common/cache";
import type { Runner } from "../common/runner";
import { fitCurves, predictCurves } from "../emulation/curves/emulate";
import { scalarTable } from "../emulation/curves/runCurves";
import { analyseCurves } from "../emulation/curves/sensitivity";
import { validateCurves } from "../emulation/curves/validate";
import { crossValidate, fitEmulators } from "../emulation/emulate";
import { drawPosterior } from "../emulation/posterior";
import { projectRegion } from "../emulation/projections";
import { analyseSensitivity } from "../emulation/sensitivity";
import { boxRuns, runsOfWave, type Study } from "../emulation/study";
import { type Agreement, agreementOf } from "../emulation/summary";
import type { EmulationRunner } from "../emulation/tasks";
import type { OnProgress, RunTable } from "../emulation/types/runs";
import type { Heartbeat } from "./ratHeart/heart";
import { builtInOf } from "./ratHeart/study";
import type { tasks } from "./tasks";

export interface Workers {
  emulation: EmulationRunner;
  simulators: Runner<typeof tasks>;
  onProgress?: OnProgress;
}

/** The same object for as long as what it depends on stays the same. */
export interface Analysis<Value> {
  /** Once it has been worked out. */
  value?: Value;
  get(workers: Workers): Promise<Value>;
}

/** The open study, and the two rat hearts. */
const KEPT = 3;

function analysis<Value>(
  dependencies: (study: Study) => unknown[],
  compute: (study: Study, workers: Workers) => Promise<Value>,
): (study: Study) => Analysis<Value> {
  const cache = new Cache(KEPT);
  return (study) =>
    cache.get(dependencies(study), () => {
      const entry: Analysis<Value> = {
        get: async (workers) => (entry.value ??= await compute(study, workers)),
      };
      return entry;
    });
}

/** The runs that emulate the whole box. Later waves crowd into one corner of it, so only so many of theirs count. */
export function emulatedRuns(study: Study): RunTable {
  const { waves, settings } = study;
  return boxRuns(study, waves.length > 0 ? Math.max(waves[0].runCount, settings.trainingRuns) : Infinity);
}

function ofTheBox(study: Study): unknown[] {
  const { runs, inputs, outputs, cheap } = emulatedRuns(study);
  const { method, kernel, degree, seed } = study.settings;
  return [inputs, outputs, study.curves, cheap, runs.length, method, kernel, degree, seed, ...runs];
}

const ofTheRegion = ({ inputs, waves, settings }: Study): unknown[] => [inputs, settings.seed, ...waves];

/** Of the outputs that are no part of a curve. */
export const emulatorsOf = analysis(ofTheBox, (study, { emulation, onProgress }) =>
  fitEmulators(scalarTable(emulatedRuns(study)), study.settings, emulation, onProgress),
);

export const validationOf = analysis(ofTheBox, async (study, workers) => {
  const [table, emulators] = [scalarTable(emulatedRuns(study)), await emulatorsOf(study).get(workers)];
  return crossValidate(table, emulators, study.settings, workers.emulation, workers.onProgress);
});

export const curveEmulatorsOf = analysis(ofTheBox, (study, { emulation, onProgress }) =>
  fitCurves(emulatedRuns(study), study.settings, emulation, onProgress),
);

export const curveValidationOf = analysis(ofTheBox, async (study, workers) => {
  const emulators = await curveEmulatorsOf(study).get(workers);
  return validateCurves(
    emulatedRuns(study),
    emulators,
    study.settings,
    workers.emulation,
    workers.onProgress,
  );
});

export const curveSensitivityOf = analysis(ofTheBox, async (study, workers) => {
  const emulators = await curveEmulatorsOf(study).get(workers);
  return analyseCurves(emulators, study.inputs, study.settings, workers.emulation, workers.onProgress);
});

/** Of each scalar, and then of each curve as a whole. */
export const sensitivityOf = analysis(ofTheBox, async (study, workers) => {
  const emulators = await emulatorsOf(study).get(workers);
  const [scalars, curves] = await Promise.all([
    analyseSensitivity(emulators, study.inputs, study.settings, workers.emulation, workers.onProgress),
    curveSensitivityOf(study).get(workers),
  ]);
  return [...scalars, ...curves.map(({ whole }) => whole)];
});

const REGION_CURVES = 60;

/** What each curve's emulator of the whole box predicts at points of the region. */
export const regionCurvesOf = analysis(
  (study) => [...ofTheRegion(study), ...ofTheBox(study)],
  async (study, workers) => {
    const points = study.waves.at(-1)?.samples.slice(0, REGION_CURVES) ?? [];
    return predictCurves(await curveEmulatorsOf(study).get(workers), points, workers.emulation);
  },
);

export const projectionsOf = analysis(ofTheRegion, (study, { emulation, onProgress }) =>
  projectRegion(study, emulation, onProgress),
);

export const posteriorOf = analysis(ofTheRegion, (study, { emulation, onProgress }) =>
  drawPosterior(study, emulation, onProgress),
);

/** Runs of the simulator itself that put the region to the test. */
export interface Trial {
  /** Which runs they are, as a plural noun. */
  which: string;
  agreement: Agreement;
  beats?: Heartbeat[];
}

const TRIAL_DRAWS = 100;

export const trialOf = analysis<Trial>(
  ({ outputs, waves, runs, targets }) => [outputs, runs, targets, ...waves],
  async (study, { simulators }) => {
    const { waves } = study;
    const builtIn = builtInOf(study);
    const draws = waves.at(-1)?.samples.slice(0, TRIAL_DRAWS) ?? [];
    if (builtIn?.name === "rat-heart" && draws.length > 0) {
      const beats = await simulators.run("traceHearts", draws, builtIn.phenotype);
      const runs = beats.map(({ outputs, failure }, i) => ({
        inputs: draws[i],
        outputs: outputs.map((value) => (failure ? null : value)),
      }));
      return { which: "draws from the region", agreement: agreementOf(study, runs), beats };
    }
    // Any other simulator is slow, so its latest runs have to serve.
    const wave = runsOfWave(study, waves.length).length > 0 ? waves.length : waves.length - 1;
    const which = wave > 0 ? `runs added after wave ${wave}` : "runs made before the region was found";
    return { which, agreement: agreementOf(study, runsOfWave(study, wave)) };
  },
);

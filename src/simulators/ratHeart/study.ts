import { InputError } from "../../common/errors";
import type { Runner } from "../../common/runner";
import type { CheapSimulator } from "../../emulation/cheapRuns";
import { LOOP_SETTINGS, type StudySettings } from "../../emulation/settings";
import { createStudy, type Study } from "../../emulation/study";
import type { SortedTables } from "../../emulation/takeTables";
import type { Simulate, Target } from "../../emulation/types/runs";
import { type BuiltIn, isSimulatorName, type SimulatorName, simulatorOf, SIMULATORS } from "../registry";
import type { tasks } from "../tasks";
import {
  HEART_FEATURES,
  HEART_INPUTS,
  HEART_TARGETS,
  type Phenotype,
  PHENOTYPE_NAMES,
  PHENOTYPES,
} from "./description";

const SETTINGS: Record<SimulatorName, StudySettings> = {
  "rat-heart": LOOP_SETTINGS,
  // A run in three dimensions takes as long as thousands of reduced ones. All the waves make at most 400.
  "rat-heart-3d": {
    ...LOOP_SETTINGS,
    firstCutoff: 3,
    firstRuns: 80,
    waveRuns: 32,
    trainingRuns: 128,
    maxWaves: 11,
  },
};

export function heartTargets(phenotype: Phenotype): Target[] {
  return HEART_TARGETS[phenotype].map((target) => ({ ...target, discrepancy: 0 }));
}

/** The paper's study, before its first run. */
export function heartStudy(phenotype: Phenotype, name: SimulatorName = "rat-heart"): Study {
  const { revision } = SIMULATORS[name];
  return createStudy({
    name: `${PHENOTYPE_NAMES[phenotype]} heart${name === "rat-heart-3d" ? " in 3D" : ""}`,
    simulator: { name, options: { phenotype, ...(revision && { revision }) } },
    inputs: HEART_INPUTS.map(({ name, low, high }) => ({ name, low, high })),
    outputs: HEART_FEATURES.map(({ name }) => name),
    targets: heartTargets(phenotype),
    settings: SETTINGS[name],
  });
}

/** Undefined unless a built-in heart gives the study's runs. */
export function builtInOf({ simulator }: Pick<Study, "simulator">): BuiltIn | undefined {
  const phenotype = PHENOTYPES.find((each) => each === simulator?.options.phenotype);
  return simulator && phenotype && isSimulatorName(simulator.name)
    ? { name: simulator.name, phenotype }
    : undefined;
}

export const phenotypeOf = (study: Pick<Study, "simulator">): Phenotype | undefined =>
  builtInOf(study)?.phenotype;

/** Whether a built-in heart made the study's runs, and has changed since. */
export function hasOtherRevision(study: Study): boolean {
  const builtIn = builtInOf(study);
  return (
    !!builtIn &&
    study.runs.length > 0 &&
    study.simulator!.options.revision !== SIMULATORS[builtIn.name].revision
  );
}

/** A study that has no runs yet takes the heart as it is now. */
export function readyToRun(study: Study): Study {
  if (study.runs.length > 0) return study;
  const { name, phenotype } = builtInOf(study)!;
  return { ...study, simulator: heartStudy(phenotype, name).simulator };
}

export const whyNoMoreRuns = (study: Study): string | undefined =>
  hasOtherRevision(study)
    ? `This study's runs are from another version of the ${SIMULATORS[builtInOf(study)!.name].title}, so new ones would not agree with them. Start a new study to make more runs.`
    : undefined;

/** A table does not say which version made it, so its runs cannot be refused. */
export function noteAddedRuns(
  study: Study | undefined,
  { runs }: SortedTables,
  note: (text: string) => void,
): void {
  if (study && hasOtherRevision(study) && runs.length > 0)
    note(
      "This study is from another version of the heart. Undo this addition unless that version made the added runs too.",
    );
}

/** Makes more runs for a study of a built-in heart. */
export function heartOf(study: Study, runner: Runner<typeof tasks>): Simulate {
  const heart = simulatorOf(builtInOf(study)!, runner);
  return async (design, onProgress) => {
    const refusal = whyNoMoreRuns(study);
    if (refusal) throw new InputError(refusal);
    return heart.run(design, onProgress);
  };
}

/** The built-in simulator that guides a study's emulators, unless the user's own cheap runs do. */
export function cheapHeartOf(study: Study, runner: Runner<typeof tasks>): CheapSimulator | undefined {
  const builtIn = builtInOf(study);
  const hasTable = study.cheap?.runs.some(({ wave }) => wave === undefined);
  const name = builtIn && !hasTable && SIMULATORS[builtIn.name].cheap;
  if (!name) return undefined;
  const heart = simulatorOf({ ...builtIn, name }, runner);
  return {
    name: `the ${SIMULATORS[name].title}`,
    outputs: heart.outputs.map((each) => each.name),
    simulate: (design, onProgress) => heart.run(design, onProgress),
  };
}

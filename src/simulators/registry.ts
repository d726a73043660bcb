// The built-in simulators. Both are rat hearts with the same inputs and features.
import { type Runner, tracked } from "../common/runner";
import type { Simulator } from "../common/simulator";
import { range } from "../numerics/vectors";
import { HEART_FEATURES, HEART_INPUTS, type Phenotype, REDUCED_MODEL_NOTE } from "./ratHeart/description";
import type { tasks } from "./tasks";

export const SIMULATOR_NAMES = ["rat-heart", "rat-heart-3d"] as const;
export type SimulatorName = (typeof SIMULATOR_NAMES)[number];

/** What gives a study's runs. */
export interface BuiltIn {
  name: SimulatorName;
  phenotype: Phenotype;
}

interface Entry {
  title: string;
  /** What kind of model it is, and what a reader of its results must know. */
  kind: string;
  note: string;
  task: "simulateHearts" | "simulateHearts3d";
  runsATask: number;
  /** Raise it whenever the features move, so that no study mixes the runs of two simulators. */
  revision?: string;
  /** The simulator whose difference from this one the emulators learn. */
  cheap?: SimulatorName;
}

export const SIMULATORS: Record<SimulatorName, Entry> = {
  "rat-heart": {
    title: "reduced rat heart",
    kind: "a reduced model",
    note: REDUCED_MODEL_NOTE,
    task: "simulateHearts",
    runsATask: 64,
  },
  "rat-heart-3d": {
    title: "3D rat heart",
    kind: "an idealised heart",
    note:
      "The paper's heart has the shape of a scanned one. This finite-element heart has the same volumes, fibre angles, " +
      "cell model, tissue law and circulations in an idealised shape. Its features follow the paper's runs closely in " +
      "rank, but differ by up to a fifth in size, so inputs fitted here are only a start for the paper's model.",
    task: "simulateHearts3d",
    runsATask: 1,
    revision: "2",
    cheap: "rat-heart",
  },
};

export const isSimulatorName = (name: string): name is SimulatorName => Object.hasOwn(SIMULATORS, name);

export function simulatorOf({ name, phenotype }: BuiltIn, runner: Runner<typeof tasks>): Simulator {
  const { title, task, runsATask } = SIMULATORS[name];
  return {
    name: `${title} (${phenotype})`,
    inputs: HEART_INPUTS,
    outputs: HEART_FEATURES,
    async run(design, onProgress) {
      const batches = range(Math.ceil(design.length / runsATask)).map((batch) =>
        runner.run(task, design.slice(batch * runsATask, (batch + 1) * runsATask), phenotype),
      );
      const results = await tracked(`Running the ${title}`, batches, (progress) =>
        onProgress?.({
          ...progress,
          done: Math.min(progress.done * runsATask, design.length),
          total: design.length,
        }),
      );
      return results.flat();
    },
  };
}

import { tracked } from "../common/runner";
import type { EmulationRunner } from "./tasks";
import type { Emulator, Sensitivity } from "./types/emulators";
import type { OnProgress, Range } from "./types/runs";

export const SAMPLES = 4096;

export interface SensitivitySettings {
  seed: number;
  /** Rows of Saltelli's design, each of 2 × inputs + 2 points. Best a power of two. */
  samples?: number;
}

/** Sobol indices of each emulator's mean, for inputs that are independent and uniform on their ranges. */
export function analyseSensitivity(
  emulators: Emulator[],
  ranges: Range[],
  { seed, samples = SAMPLES }: SensitivitySettings,
  runner: EmulationRunner,
  onProgress?: OnProgress,
): Promise<Sensitivity[]> {
  const jobs = emulators.map((emulator) => runner.run("sobolIndices", emulator, ranges, samples, seed));
  return tracked("Estimating Sobol indices", jobs, onProgress);
}

import { tracked } from "../../common/runner";
import { SAMPLES, type SensitivitySettings } from "../sensitivity";
import type { EmulationRunner } from "../tasks";
import type { OnProgress, Range } from "../types/runs";
import type { CurveEmulator, CurveSensitivity } from "./types";

export function analyseCurves(
  emulators: CurveEmulator[],
  ranges: Range[],
  { seed, samples = SAMPLES }: SensitivitySettings,
  runner: EmulationRunner,
  onProgress?: OnProgress,
): Promise<CurveSensitivity[]> {
  const jobs = emulators.map((emulator) => runner.run("curveIndices", emulator, ranges, samples, seed));
  return tracked("Estimating Sobol indices along curves", jobs, onProgress);
}

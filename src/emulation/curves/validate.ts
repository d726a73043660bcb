import { InputError } from "../../common/errors";
import { tracked } from "../../common/runner";
import { dot, mean, range, sum } from "../../numerics/vectors";
import { FOLDS } from "../folds";
import { scoresOf } from "../scores";
import type { EmulatorSettings } from "../settings";
import type { EmulationRunner } from "../tasks";
import type { Validation } from "../types/emulators";
import type { OnProgress, RunTable } from "../types/runs";
import { fitCurve, scalesOf } from "./emulate";
import { centred, foldsOf, trainingCurves } from "./runCurves";
import type { CurveEmulator, CurvePrediction, CurveValidation } from "./types";

async function validateCurve(
  table: RunTable,
  emulator: CurveEmulator,
  settings: EmulatorSettings,
  runner: EmulationRunner,
  onProgress?: OnProgress,
): Promise<CurveValidation> {
  const { name, axis, columns, positions, flag } = emulator;
  const { curve, rows, values } = trainingCurves(table, { name, axis, columns, positions });
  const folds = await foldsOf(table, rows, settings.seed, runner);
  if (folds.length < FOLDS)
    throw new InputError(
      `${name} has runs at fewer than ${FOLDS} different points, too few to validate. Add runs.`,
    );

  const predictions: CurvePrediction[] = [];
  const jobs = folds.map(async (heldOut) => {
    const held = new Set(heldOut);
    const kept = range(rows.length).filter((i) => !held.has(i));
    const runs = kept.map((i) => ({ inputs: table.runs[rows[i]].inputs, outputs: Array.from(values[i]) }));
    const fitted = await fitCurve({ ...table, outputs: curve.columns, runs }, curve, settings, runner);
    const points = heldOut.map((i) => table.runs[rows[i]].inputs);
    (await runner.run("predictCurve", fitted, points)).forEach((each, i) => (predictions[heldOut[i]] = each));
  });
  await tracked(`Cross-validating ${name}`, jobs, onProgress);

  const { sds } = centred(values);
  const along = curve.columns.map((column, j): Validation => {
    const actual = values.map((row) => row[j]);
    const [means, sd] = [predictions.map((each) => each.mean[j]), predictions.map((each) => each.sd[j])];
    const residuals = actual.map((value, i) =>
      sds[j] > 0 && value !== means[i] ? (value - means[i]) / sd[i] : 0,
    );
    const heldOut = { actual, mean: means, sd, residuals };
    const scores = sds[j] > 0 ? scoresOf(heldOut) : { r2: 1, coverage: 1 };
    return { name: column, folds: FOLDS, runs: rows, ...heldOut, ...scores, flag };
  });
  const weights = scalesOf(sds).map((scale, j) => (sds[j] / scale) ** 2);
  const varying = along.filter((_, j) => sds[j] > 0);
  const scores =
    varying.length > 0
      ? {
          r2:
            dot(
              weights,
              along.map(({ r2 }) => r2),
            ) / sum(weights),
          coverage: mean(varying.map(({ coverage }) => coverage)),
        }
      : { r2: 1, coverage: 1 };
  return { ...curve, ...scores, along, flag };
}

/** Five-fold. The mean curve, the components, their number and their processes are all found again without the fold. */
export function validateCurves(
  table: RunTable,
  emulators: CurveEmulator[],
  settings: EmulatorSettings,
  runner: EmulationRunner,
  onProgress?: OnProgress,
): Promise<CurveValidation[]> {
  return Promise.all(emulators.map((each) => validateCurve(table, each, settings, runner, onProgress)));
}

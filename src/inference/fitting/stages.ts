// The coordinator's side of the classical fits.
import { InputError } from "../../common/errors";
import { formatList } from "../../common/format";
import type { Test } from "../../experiments/test";
import { testsOf } from "../../lab/cohort";
import type { Model } from "../../materials/model";
import { COEFFICIENTS } from "../../numerics/pSpline";
import { joinRows } from "../../numerics/vectors";
import { batchesOf, type Context, everyoneOf, groupsOf } from "../context";
import type { ClassicalFit, SpecimenFit } from "../resultParts";
import type { Analysis } from "../results";
import { type CurveData, curveDataOf } from "./fit";
import { closerAxis, fibreAxesOf, stressScaleOf } from "./frame";
import { type FitFrame, type FitScales, weightingOf } from "./misfit";
import type { Refit } from "./refits";
import { heldSigns, type Signed } from "./signs";
import { meanCurves, STANDARD_POSITIONS, withRows } from "./smoothing";

/** An analysis short of its ranking. */
export type FittedScope = Omit<Analysis, "ranking" | "rankedBy" | "verdict">;

/** The fits that choose the fibre axis. */
export interface FirstFits {
  frame: FitFrame;
  /** To the whole cohort, of the models that could be fitted. */
  fits: Signed[];
  /** The cohort, and then each group. */
  scopes: Omit<FittedScope, "models">[];
  /** Each one's curves. */
  data: CurveData[];
  warnings: string[];
}

export interface ClassicalFits {
  /** Those that could be fitted. */
  models: Model[];
  /** The cohort, and then each group. */
  scopes: FittedScope[];
  warnings: string[];
}

/** The indices of the models with a finite fit in every list, and a sentence on the others. */
export function fittableModels(
  models: Model[],
  lists: ClassicalFit[][],
): { kept: number[]; warnings: string[] } {
  const kept = models.flatMap((_, i) =>
    lists.every((fits) => Number.isFinite(fits[i].sumOfSquares)) ? [i] : [],
  );
  if (kept.length === models.length) return { kept, warnings: [] };
  const names = models.filter((_, i) => !kept.includes(i)).map(({ name }) => name);
  const cause = `${formatList(names)} ${names.length > 1 ? "have" : "has"} no finite stress at the measured strains, from any start`;
  if (kept.length === 0)
    throw new InputError(`${cause}. Check the strains and the models' bounds, or choose other models.`);
  return {
    kept,
    warnings: [
      `${cause}, and so ${names.length > 1 ? "are" : "is"} left out. Check the energy and its bounds.`,
    ],
  };
}

/** Each specimen's tests with a spline in each channel, and with its values at some shares of the path. */
export async function splinesOf(
  { cohort, run }: Context,
  positions: number[],
): Promise<{ splines: Test[][]; values: Test[][] }> {
  const batches = await Promise.all(
    batchesOf(cohort.specimens, 1).map((batch) => run("splineRows", batch, positions)),
  );
  const lists = cohort.specimens.map(({ tests }) => tests);
  return {
    splines: withRows(lists, joinRows(batches.map(({ splines }) => splines)), COEFFICIENTS),
    values: withRows(lists, joinRows(batches.map(({ values }) => values)), positions.length),
  };
}

export const scalesOf = (tests: Test[]): FitScales => ({
  stressScale: stressScaleOf(tests),
  weighting: weightingOf(tests),
});

/** One specimen is fitted by its measured points, and more by the means of their splines. */
export async function withCurves({ cohort, run }: Context, splines: Test[][]): Promise<FirstFits["scopes"]> {
  const scopes = [everyoneOf(cohort), ...groupsOf(cohort)];
  const means = scopes.map(({ members }) => meanCurves(members.flatMap((member) => splines[member])));
  const curves = splines.length > 1 ? await run("splinesAt", means, STANDARD_POSITIONS) : [testsOf(cohort)];
  return scopes.map((scope, s) => ({ ...scope, curves: curves[s] }));
}

export async function fitCohort(
  { cohort, settings, models, run }: Context,
  scopes: FirstFits["scopes"],
  scales: FitScales,
): Promise<FirstFits> {
  const axes = fibreAxesOf(settings, testsOf(cohort));
  const whole = curveDataOf(scopes[0].curves, scales);
  const fitting = Promise.all(models.map((model) => run("fitAlong", model, whole, scales, axes)));
  // While the workers fit.
  const data = [whole, ...scopes.slice(1).map(({ curves }) => curveDataOf(curves, scales))];
  const byModel = await fitting;
  const byAxis = axes.map((_, axis) => byModel.map((fits) => fits[axis]));
  const axis = closerAxis(byAxis);
  const { kept, warnings } = fittableModels(models, [byAxis[axis]]);
  const fits = kept.map((i) => ({ model: models[i], fit: byAxis[axis][i], warnings: [] }));
  return { frame: { fibreAxis: axes[axis], ...scales }, fits, scopes, data, warnings };
}

/** Each model and its fit as they will stay. Most are ready at once. */
export function settleSigns({ run }: Context, { frame, fits, scopes }: FirstFits): Promise<Signed>[] {
  return fits.map(async (first) => {
    const { model, fit } = first;
    return heldSigns(model, fit).length === 0 ? first : run("freeSigns", model, fit, scopes[0].curves, frame);
  });
}

export const refitOf = ({ model, fit }: Signed, frame: FitFrame): Refit => ({ model, fit: fit.fit, frame });

export async function fitEveryGroup(
  { run }: Context,
  { frame, scopes, data, warnings }: FirstFits,
  signed: Signed[],
): Promise<ClassicalFits> {
  const groups = data.slice(1);
  const byScope = await Promise.all(
    signed.map(async (one) => [
      one.fit,
      ...(groups.length > 0 ? await run("fitGroups", refitOf(one, frame), groups) : []),
    ]),
  );
  const models = signed.map(({ model }) => model);
  return {
    models,
    scopes: scopes.map((scope, s) => ({
      ...scope,
      models: models.map(({ name }, i) => ({ name, ...byScope[i][s] })),
    })),
    warnings: [...warnings, ...signed.flatMap((one) => one.warnings)],
  };
}

export function refitsOf(models: Model[], fits: ClassicalFit[], frame: FitFrame): Refit[] {
  return models.map((model, i) => ({ model, fit: fits[i].fit, frame }));
}

/** [model][specimen]. */
export function fitEverySpecimen({ cohort, run }: Context, refits: Refit[]): Promise<SpecimenFit[][]> {
  const batches = batchesOf(cohort.specimens, 1).map((batch) => batch.map(({ tests }) => tests));
  return Promise.all(
    refits.map(async (refit) =>
      (await Promise.all(batches.map((batch) => run("fitSpecimens", refit, batch)))).flat(),
    ),
  );
}

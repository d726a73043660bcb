// All that comes before the evidence: vectors, populations, the fibre axis, classical fits and priors.
import type { Test } from "../../experiments/test";
import { lookUp, SMALLEST_POPULATION } from "../context";
import type { Scope } from "../resultParts";
import { curveDataOf } from "../fitting/fit";
import { closerAxis } from "../fitting/frame";
import type { Refit } from "../fitting/refits";
import { refitsOf } from "../fitting/stages";
import { type Axis, type Control, modesWanted, usableModesOf } from "../settings";
import type { ModesContext } from "./context";
import { asCurves, asTests, frameOf } from "./curveFits";
import { priorOf } from "./priors";
import type { ModesAnalysis, ModesModel, Pair, Population } from "./results";
import { smoothCohort } from "./smoothing/choose";
import { meanOf, standardise } from "./smoothing/standardise";
import { responses } from "./vector";

/** The cohort or a group with its classical fits: an analysis short of its evidence and verdict. */
export interface FittedScope extends Omit<ModesAnalysis, "ranking" | "rankedBy" | "verdict"> {
  control: Control;
  fibreAxis: Axis;
  /** For a group that shares the cohort's samples: its population in the cohort's mode amplitudes. */
  part?: Population;
}

function modesOf(
  { settings, cohort }: ModesContext,
  { name, members }: Scope,
  { deviations: { length: rank } }: Population,
): Pick<ModesAnalysis, "modes" | "usableModes"> {
  const usableModes = usableModesOf(rank);
  const group = members.length < cohort.specimens.length ? name : undefined;
  return { modes: Math.min(modesWanted(settings, usableModes, group), rank), usableModes };
}

/** What the classical fit is fitted to, by specimen: the mean curves as one, or without a population the points. */
export function fittedTests(
  context: Pick<ModesContext, "cohort" | "settings">,
  scope: Pick<FittedScope, "members" | "vectors" | "stressScale" | "paths" | "control">,
): Test[][] {
  const { specimens, protocols } = context.cohort;
  if (scope.members.length < SMALLEST_POPULATION && context.settings.control === "auto")
    return scope.members.map((member) => specimens[member].tests);
  return [asTests(responses(meanOf(scope.vectors), scope, scope.control), protocols)];
}

export function refitsFrom({ models }: ModesContext, scope: FittedScope): Refit[] {
  return refitsOf(models, scope.models, frameOf(scope));
}

/** Some specimens as a cohort of their own, with the fibres along whichever of `axes` fits better. */
export async function fitOnItsOwn(
  context: ModesContext,
  scope: Scope,
  control: Control,
  axes: Axis[],
): Promise<FittedScope> {
  const { cohort, models, settings, run } = context;
  const { members } = scope;
  const smooth = await smoothCohort(context, control);
  const standard = standardise(
    members.map((i) => cohort.specimens[i]),
    members.map((i) => smooth[i]),
    control,
  );
  const tests = fittedTests(context, { ...standard, members, control }).flat();
  const paths = asTests(responses(meanOf(standard.vectors), standard, control), cohort.protocols);
  const scales = frameOf({ ...standard, fibreAxis: axes[0] });
  const data = curveDataOf(tests, scales, paths);
  const [population, ...byModel] = await Promise.all([
    run("describePopulation", standard.vectors),
    ...models.map((model) => run("fitAlong", model, data, scales, axes)),
  ]);
  const fits = axes.map((_, axis) => byModel.map((along) => along[axis]));
  const chosen = closerAxis(fits);
  const results = models.map((model, i): ModesModel => {
    const fitted = fits[chosen][i];
    return {
      name: model.name,
      ...fitted,
      response: asCurves(fitted.response),
      prior: priorOf(model, fitted.fit, standard.stressScale, lookUp(settings.priors, model.name)),
    };
  });
  return {
    ...scope,
    ...standard,
    population,
    ...modesOf(context, scope, population),
    models: results,
    control,
    fibreAxis: axes[chosen],
  };
}

/**
 * Groups that keep the cohort's targets, scale, noise and priors, as published. Their classical fits are their
 * own, since a user will take them to describe the group.
 */
export async function fitWithinCohort(
  context: ModesContext,
  cohort: FittedScope,
  groups: Scope[],
): Promise<FittedScope[]> {
  if (groups.length === 0) return [];
  const lists = groups.map(({ members }) => members);
  const described = await context.run("describeGroups", cohort.population, lists);
  const means = described.map(({ population }) => responses(population.mean, cohort, "stress"));
  const data = means.map((curves) => curveDataOf(asTests(curves, context.cohort.protocols), frameOf(cohort)));
  const fits = await Promise.all(
    refitsFrom(context, cohort).map((refit) => context.run("fitGroups", refit, data)),
  );
  return groups.map((group, g) => ({
    ...cohort,
    ...group,
    ...described[g],
    ...modesOf(context, group, described[g].population),
    vectors: group.members.map((member) => cohort.vectors[member]),
    paths: means[g].map(({ stretchX, stretchY }) => Array.from(stretchX, (x, i): Pair => [x, stretchY[i]])),
    models: cohort.models.map((model, i) => ({
      ...model,
      ...fits[i][g],
      response: asCurves(fits[i][g].response),
    })),
  }));
}

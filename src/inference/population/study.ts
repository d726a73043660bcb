// The coordinator's side of the population method.
import type { Test } from "../../experiments/test";
import { protocolsOf, testsOf } from "../../lab/cohort";
import { criticalT } from "../../numerics/criticalT";
import { range } from "../../numerics/vectors";
import { type Context, SMALLEST_POPULATION } from "../context";
import { curveDataOf } from "../fitting/fit";
import type { Refit } from "../fitting/refits";
import type { Signed } from "../fitting/signs";
import {
  fitCohort,
  fitEveryGroup,
  fitEverySpecimen,
  type FittedScope,
  refitOf,
  refitsOf,
  scalesOf,
  settleSigns,
  splinesOf,
  withCurves,
} from "../fitting/stages";
import type { SpecimenFit } from "../resultParts";
import type { Analysis, ModelResult, Study } from "../results";
import { rankDirectly } from "../verdict/direct";
import { specimenMisfit, withFit } from "../verdict/poorFit";
import { firstUsable, flawFinder } from "../verdict/usable";
import { withBands, withEffects, withSettingGains } from "./checks";
import { controlOf } from "./control";
import { effectDesigns } from "./designs";
import type { ModelFit, ScopeFit } from "./fits";
import { NODE_POSITIONS, observeNodes } from "./nodes";
import type { PopulationAnalysis } from "./results";
import { unitsOf } from "./units";
import { standingsOf, verdictOf } from "./verdict";
import { cohortWarnings, energyWarningsOf } from "./warnings";

type Counted = FittedScope & Pick<PopulationAnalysis, "unit" | "units">;

/** In R². */
const STALLED = 1e-3;

/** A classical fit that its typical specimen beats has stalled, and starts again from there. */
function closestFits(
  { models, run }: Context,
  frame: Refit["frame"],
  scope: FittedScope,
  fits: Pick<ScopeFit, "typical">[],
): Promise<ModelResult[]> {
  const closest = scope.models.map(async (result, i) => {
    const { values, rSquared } = fits[i].typical;
    if (!(rSquared > result.rSquared + STALLED)) return result;
    const [refit] = await run("fitGroups", { model: models[i], fit: values, frame }, [
      curveDataOf(scope.curves, frame),
    ]);
    return refit.rSquared > result.rSquared ? { ...result, ...refit } : result;
  });
  return Promise.all(closest);
}

/** `fits` follow the models. Whether the leader fits badly is judged later. */
async function rankByScore(
  context: Context,
  { frame }: Refit,
  counted: Counted,
  fits: ScopeFit[],
  control: PopulationAnalysis["control"],
): Promise<Analysis> {
  const { models, cohort, settings, run } = context;
  const { unit, units, ...scope } = counted;
  const found = standingsOf(models, fits, units);
  const { standings, order, shortlist, advised } = found;
  const classical = await closestFits(context, frame, scope, fits);
  const results = fits.map(({ typical, own, ...rest }, i) => ({
    ...classical[i],
    typical,
    own,
    population: { ...rest, ...standings[i] },
  }));
  const flawsOf = flawFinder(context, { ...scope, models: results }, frame.fibreAxis);
  const choice = settings.checks ? await firstUsable(advised, flawsOf) : { leader: advised[0] };
  const { leader } = choice;
  const rivals = [...new Set([leader, ...shortlist])].map((i) => ({
    model: models[i],
    typical: fits[i].typical.values,
  }));
  const rig = { curves: scope.curves, control, fibreAxis: frame.fibreAxis, stressUnit: cohort.stressUnit };
  const nextTest =
    rivals.length > 1 && settings.checks
      ? await run("partingTest", rivals, fits[leader].draws, rig)
      : undefined;
  const outcome = rivals.length === 1 ? "clear" : nextTest || !settings.checks ? "open" : "equivalent";
  const population: PopulationAnalysis = {
    outcome,
    best: models[order[0]].name,
    unit,
    units,
    control,
    nextTest,
  };
  return {
    ...scope,
    models: results,
    ranking: order.map((i) => models[i].name),
    rankedBy: "score",
    verdict: { ...verdictOf(models, { ...found, ...choice }, population), poorFit: false },
    population,
  };
}

/**
 * A model fits well if its specimens' own parameters follow their smoothed curves, or else if least squares on the
 * measured points does. Without `specimenFits` only the leader is given that second try.
 */
async function withPoorFit(
  context: Context,
  refits: Refit[],
  analysis: Analysis,
  specimenFits?: SpecimenFit[][],
): Promise<Analysis> {
  const { models, members, ranking, verdict } = analysis;
  const specimens = members.map((member) => context.cohort.specimens[member].tests);
  const misfits = new Map<string, string | undefined>();
  for (const name of ranking) {
    const i = models.findIndex((model) => model.name === name);
    const own = models[i].own!;
    const starts = own.map(({ values }) => values);
    if (!specimenMisfit(own)) misfits.set(name, undefined);
    else if (name === verdict.leader)
      misfits.set(name, specimenMisfit(await context.run("polishSpecimens", refits[i], specimens, starts)));
    else if (specimenFits)
      misfits.set(name, specimenMisfit(members.map((member) => specimenFits[i][member])));
  }
  return { ...analysis, verdict: withFit(verdict, misfits) };
}

async function ofFew(
  context: Context,
  refits: Refit[],
  scope: FittedScope,
  nodes: Test[][],
): Promise<Pick<Study, "cohort" | "groups" | "specimenFits">> {
  const [specimenFits, estimates] = await Promise.all([
    fitEverySpecimen(context, refits),
    Promise.all(refits.map((refit) => context.run("fitFew", refit, nodes, scope.curves))),
  ]);
  const specimens = context.cohort.specimens.map(({ tests }) => tests);
  const { frame } = refits[0];
  const estimated = (await closestFits(context, frame, scope, estimates)).map((model, i) => ({
    ...model,
    ...estimates[i],
  }));
  const flawsOf = flawFinder(context, { ...scope, models: estimated }, frame.fibreAxis);
  const { scores, ...ranking } = await rankDirectly(context, refits, specimens, specimenFits, flawsOf);
  const models = estimated.map((model, i) => ({ ...model, ...scores[i] }));
  return { cohort: { ...scope, ...ranking, models }, groups: [], specimenFits };
}

/** `onRanked` receives the study before its checks. */
export async function runPopulation(given: Context, onRanked: (study: Study) => void): Promise<Study> {
  const { cohort, settings, draws, run } = given;
  given.announce("Fitting the models");
  const { splines, values: nodes } = await splinesOf(given, NODE_POSITIONS);
  const scales = scalesOf(testsOf(cohort));
  const fitting = fitCohort(given, await withCurves(given, splines), scales);
  // While the workers fit.
  const observed = nodes.map((tests) => observeNodes(tests, scales));
  const control = settings.control === "auto" ? controlOf(nodes.flat()) : settings.control;
  const start = await fitting;
  const { frame } = start;
  const isFew = cohort.specimens.length < SMALLEST_POPULATION;
  if (!isFew) given.announce("Fitting each model's population");
  const counts = start.scopes.map(({ members }) =>
    unitsOf(members.map((member) => cohort.specimens[member].subject)),
  );
  const samples = start.scopes.map(({ members }, s) => {
    const { units } = counts[s];
    const { all, paths } = start.data[s];
    return { members, units, all, paths, errors: criticalT(units.length - 1) };
  });
  const signing = settleSigns(given, start);
  const populationOf = async (signed: Promise<Signed>): Promise<ModelFit> =>
    run("fitScopes", refitOf(await signed, frame), observed, samples, { seed: settings.seed, draws });
  // The largest models are asked for first and the groups' short fits last, so the workers finish together.
  const sizeOf = (i: number): number => start.fits[i].model.parameters.length;
  const populations: Promise<ModelFit>[] = [];
  for (const i of range(isFew ? 0 : signing.length).sort((a, b) => sizeOf(b) - sizeOf(a)))
    populations[i] = populationOf(signing[i]);
  const [fits, fitted] = await Promise.all([
    Promise.all(populations),
    Promise.all(signing).then((signed) => fitEveryGroup(given, start, signed)),
  ]);
  const { models, scopes } = fitted;
  const context = { ...given, models };
  const refits = refitsOf(models, scopes[0].models, frame);
  const studyOf = async (
    found: Pick<Study, "cohort" | "groups" | "specimenFits">,
    more: string[] = [],
  ): Promise<Study> => {
    // A worker checks the energies meanwhile.
    const ofEnergies = energyWarningsOf(context, found.cohort, frame.fibreAxis);
    return {
      settings,
      definitions: models,
      stressUnit: cohort.stressUnit,
      protocols: protocolsOf(cohort),
      specimens: cohort.specimens.map(({ id, group, subject }) => ({ id, group, subject })),
      ...frame,
      ...found,
      warnings: [...fitted.warnings, ...cohortWarnings(context), ...(await ofEnergies), ...more],
    };
  };
  if (isFew) return studyOf(await ofFew(context, refits, scopes[0], nodes));

  const counted = scopes.map((scope, s) => ({ ...scope, ...counts[s] }));
  const ranked = await Promise.all(
    counted.map((scope, s) =>
      rankByScore(
        context,
        refits[0],
        scope,
        fits.map((fit) => fit.scopes[s]),
        control,
      ),
    ),
  );
  const [[first, ...others], warned] = await Promise.all([
    Promise.all(ranked.map((one) => withPoorFit(context, refits, one))),
    studyOf({ cohort: ranked[0], groups: [] }),
  ]);
  const unchecked = { ...warned, cohort: first, groups: others };
  if (!settings.checks) return unchecked;
  onRanked(unchecked);

  context.announce("Fitting each specimen, and the effects");
  const { designs, warnings } = effectDesigns(cohort);
  const inputs = { context, refits, nodes, observed, populations: fits.map(({ population }) => population) };
  const [banded, specimenFits] = await Promise.all([
    Promise.all(ranked.map((analysis) => withBands(inputs, analysis))),
    fitEverySpecimen(context, refits),
  ]);
  const [whole, ...groups] = await Promise.all(
    banded.map((analysis) => withPoorFit(context, refits, analysis, specimenFits)),
  );
  const checked = await withSettingGains(inputs, await withEffects(inputs, whole, designs));
  return studyOf({ cohort: checked, groups, specimenFits }, warnings);
}

// The paper's method: the evidence for each model, against the cohort's principal modes of variation.
import { InputError } from "../../common/errors";
import { formatCount } from "../../common/format";
import { testsOf } from "../../lab/cohort";
import type { Model } from "../../materials/model";
import { type Context, lookUp, SMALLEST_POPULATION } from "../context";
import { fibreAxesOf } from "../fitting/frame";
import { fitEverySpecimen, fittableModels } from "../fitting/stages";
import type { SpecimenFit } from "../resultParts";
import { refitsFrom } from "./fittedScope";
import { type BiaxialCohort, leftOutOf } from "./block";
import type { ModesContext } from "./context";
import { fitScopes, rankByEvidence } from "./ranking";
import type { ModesAnalysis, ModesStudy } from "./results";
import { chooseControl, smoothCohort } from "./smoothing/choose";
import { tested, untested, withoutPopulation } from "./verdict/judge";
import { warningsOf } from "./warnings";

/** Why the method does not apply to a cohort with this block, if it does not. */
export function whyNotModes({ specimens }: BiaxialCohort, fewest: number): string | undefined {
  if (specimens.length === 0)
    return "The paper's method needs biaxial tests with both stresses and no mounting angle, and there are none.";
  if (specimens.length >= fewest) return undefined;
  return `The paper's method needs three specimens with the same biaxial protocols, and there ${specimens.length === 1 ? "is" : "are"} ${formatCount(specimens.length, "such specimen")}.`;
}

function contextFor(
  context: Context & Partial<Pick<ModesContext, "smoothed">>,
  cohort: BiaxialCohort,
  models: Model[],
): ModesContext {
  const modelPriors = models.map(({ name }) => lookUp(context.settings.modelPriors, name) ?? 1);
  if (!modelPriors.every((weight) => weight >= 0 && weight < Infinity) || !modelPriors.some(Boolean)) {
    throw new InputError("A model's prior weight must be zero or more, and at least one must be above zero.");
  }
  return { ...context, cohort, models, modelPriors, smoothed: context.smoothed ?? new WeakMap() };
}

/** `onRanked` receives the ranking, before its checks. */
export async function runModes(
  given: Context,
  block: BiaxialCohort,
  onRanked: (study: ModesStudy) => void,
): Promise<ModesStudy> {
  const { settings } = given;
  const everyModel = contextFor(given, block, given.models);
  given.announce("Smoothing the curves");
  const { control, reason, warning } = await chooseControl(everyModel);
  const smooth = await smoothCohort(everyModel, control);

  given.announce("Fitting the models");
  const tried = await fitScopes(everyModel, control, fibreAxesOf(settings, testsOf(block)));
  const fittable = fittableModels(
    given.models,
    tried.map(({ models }) => models),
  );
  const context = contextFor(
    everyModel,
    block,
    fittable.kept.map((i) => given.models[i]),
  );
  const scopes = tried.map((scope) => ({ ...scope, models: fittable.kept.map((i) => scope.models[i]) }));

  const studyOf = ([whole, ...groups]: ModesAnalysis[], specimenFits?: SpecimenFit[][]): ModesStudy => {
    const findings = {
      settings,
      block,
      definitions: context.models,
      stressUnit: block.stressUnit,
      protocols: block.protocols,
      specimens: block.specimens.map(({ id, group, subject }) => ({ id, group, subject })),
      control,
      controlReason: reason,
      fibreAxis: scopes[0].fibreAxis,
      curveFits: smooth.flatMap(({ fits }, specimen) => fits.map((fit) => ({ specimen, ...fit }))),
      ownPaths: smooth.map(({ path }) => path),
      cohort: whole,
      groups,
      specimenFits,
    };
    const before = [...leftOutOf(given.cohort, block), ...(warning ? [warning] : []), ...fittable.warnings];
    return { ...findings, warnings: [...before, ...warningsOf(findings), ...flaws] };
  };

  context.announce("Weighing the evidence");
  const [weighed, flaws] = await Promise.all([
    block.specimens.length >= SMALLEST_POPULATION ? rankByEvidence(context, scopes) : undefined,
    context.run(
      "checkEnergies",
      context.models,
      scopes[0].models.map(({ fit }) => fit),
      scopes[0].paths,
      scopes[0].fibreAxis,
    ),
  ]);
  const ranked = weighed?.map((scope) => untested(context, scope)) ?? [
    await withoutPopulation(context, scopes[0]),
  ];
  if (!settings.checks) return studyOf(ranked);
  context.announce("Testing the ranking");
  onRanked(studyOf(ranked));
  const specimenFits = fitEverySpecimen(context, refitsFrom(context, scopes[0]));
  return studyOf(
    ...(await Promise.all([weighed ? tested(context, weighed, specimenFits) : ranked, specimenFits])),
  );
}

import { version } from "../../../package.json";
import { specimenEnds } from "../../inference/estimates";
import type { ModesAnalysis, ModesModel, ModesStudy } from "../../inference/modes/results";

export interface Extras {
  vectors?: boolean;
  draws: number;
}

export const firstDraws = (all: Record<string, Float64Array>, { draws }: Extras): object =>
  Object.fromEntries(Object.entries(all).map(([name, values]) => [name, values.subarray(0, draws)]));

function modelJson({ evidence, response: _response, ...model }: ModesModel, extras: Extras): object {
  if (!evidence) return model;
  const { predictive: _predictive, ...rest } = evidence;
  return { ...model, ...rest, draws: firstDraws(evidence.draws, extras) };
}

export function modesAnalysisJson(analysis: ModesAnalysis, extras: Extras): object {
  const { stressScale, targets, noiseVariance, population, modes, usableModes, ranking, rankedBy, verdict } =
    analysis;
  return {
    stressScale,
    targets,
    noiseVariance,
    modeDeviations: population.deviations,
    modes,
    usableModes,
    ranking,
    rankedBy,
    verdict: { ...verdict, nextTest: verdict.nextTest && { ...verdict.nextTest, predictions: undefined } },
    models: analysis.models.map((model) => modelJson(model, extras)),
    paths: analysis.paths,
    ...(extras.vectors && { vectors: analysis.vectors }),
  };
}

/** The result of `--method modes`. docs/cli.md lists the keys. */
export function modesJson(study: ModesStudy, extras: Extras): object {
  const {
    cohort,
    groups,
    block: _block,
    curveFits: _curveFits,
    ownPaths: _ownPaths,
    specimens,
    ...rest
  } = study;
  return {
    version,
    ...rest,
    specimens: specimenEnds(study).map(({ id, ends }, i) => {
      const { group = null, subject } = specimens[i];
      return { id, group, subject, ends };
    }),
    ...modesAnalysisJson(cohort, extras),
    groups: groups.map((group) => ({
      name: group.name,
      members: group.members,
      ...modesAnalysisJson(group, extras),
    })),
  };
}

// The population fits that a study asks of its workers.
import { withScratch } from "../../numerics/matrix";
import { mean, range } from "../../numerics/vectors";
import type { CurveData } from "../fitting/fit";
import type { Refit } from "../fitting/refits";
import { withCentresDoubt, withMisfit, withSharedMisfit } from "./doubts";
import { fitPopulation, leaveOutInTurn, type Population, roughPopulation, type Sample } from "./em";
import type { ObservedNodes } from "./nodes";
import { firstFits, type Problem, problemOf } from "./problem";
import type { OwnFit, PopulationFit, Typical } from "./results";
import { valuesAt } from "./scales";
import { drawsOf, normalsFor, ownFitOf, typicalOf, variationOf } from "./summaries";

export interface ScopeFit extends Pick<PopulationFit, "scores" | "variation" | "draws"> {
  typical: Typical;
  own: OwnFit[];
}

/** `errors` is how many standard errors its typical specimen's intervals reach to each side. */
type Described = Sample & Omit<CurveData, "few"> & { errors: number };

export interface ModelFit {
  scopes: ScopeFit[];
  /** The cohort's, for the fits that start from it. */
  population: Population;
}

const fitFromScratch = (problem: Problem, sample: Sample): Population =>
  fitPopulation(problem, sample, roughPopulation(problem, firstFits(problem)));

/** One model's score on each specimen. Compare two models' by `gainOver`. `refit` holds a fit to start from. */
export function scoreModel(refit: Refit, nodes: ObservedNodes[], units: number[][]): number[] {
  return withScratch(() => {
    const [problem, sample] = [problemOf(refit, nodes), { members: range(nodes.length), units }];
    return leaveOutInTurn(problem, sample, fitFromScratch(problem, sample)).scores;
  });
}

/** The first scope is the whole cohort. The others start from its population. */
export function fitScopes(
  refit: Refit,
  nodes: ObservedNodes[],
  scopes: Described[],
  { seed, draws }: { seed: number; draws: number },
): ModelFit {
  const { model } = refit;
  const normals = normalsFor(model, seed, draws);
  return withScratch(() => {
    const problem = problemOf(refit, nodes);
    const { scales } = problem;
    const whole = fitFromScratch(problem, scopes[0]);
    const describe = (scope: (typeof scopes)[number], index: number): ScopeFit => {
      const { members, units, errors } = scope;
      const population = index === 0 ? whole : fitPopulation(problem, scope, whole, []);
      const { scores, doubt } = leaveOutInTurn(problem, scope, population);
      const point = population.coefficients;
      // The shrinking steadies the fit, but would report a scatter that like specimens do not have.
      const spread = { point, doubt: population.scatter.map((entry) => entry / (members.length - 1)) };
      const centre = { point, doubt: withSharedMisfit(doubt, population) };
      const values = valuesAt(scales, point);
      const own = withCentresDoubt(population).map((one, i) => ownFitOf(model, problem, members[i], one));
      const misfit = mean(own.map(({ relativeSquares }) => relativeSquares));
      return {
        scores,
        typical: {
          ...typicalOf(model, problem, centre, errors, scope),
          exceeded: mean(members.map((member) => problem.specimens[member].residuals.shareAbove(values))),
        },
        own: own.map(({ fit }) => fit),
        variation: variationOf(model, scales, spread),
        draws: drawsOf(model, scales, withMisfit(problem, misfit, spread), units.length, normals),
      };
    };
    return { scopes: scopes.map(describe), population: whole };
  });
}

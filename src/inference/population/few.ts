// One or two specimens, or published mean curves, give no population. Their intervals come from the residual model.
import { seriesOf } from "../../experiments/kinds";
import { spreadChannel, type Test } from "../../experiments/test";
import { Mode } from "../../numerics/laplace";
import { withScratch } from "../../numerics/matrix";
import { criticalT } from "../../numerics/criticalT";
import { mean } from "../../numerics/vectors";
import { curveDataOf } from "../fitting/fit";
import type { Refit } from "../fitting/refits";
import { observeNodes, semDivisors } from "./nodes";
import { firstFits, type Problem, problemOf, vaguePrior } from "./problem";
import type { OwnFit, Typical } from "./results";
import type { Posterior } from "./specimen";
import { ownFitOf, typicalOf, type Uncertain } from "./summaries";

const FURTHER_STARTS = 7;
/** One imagined residual of this size keeps a fit with as many parameters as nodes from claiming to be exact. */
const IMAGINED_RESIDUAL = 0.02;

/** So many degrees of freedom fix the noise variance. Student's t then allows for its error. */
const KNOWN = 1e6;

const freedomOf = ({ scales, specimens }: Problem, member: number): number =>
  Math.max(specimens[member].residuals.count - scales.length, 0) + 1;

/** With the noise of its own residuals. Where those are in standard errors, the noise is at least 1. */
function settle(problem: Problem, member: number, from: Posterior, hasSem: boolean): Posterior {
  const specimen = problem.specimens[member];
  let posterior = from;
  for (let round = 0; round < 3; round++) {
    const variance = (posterior.squares + IMAGINED_RESIDUAL ** 2) / freedomOf(problem, member);
    const noise = Math.max(variance, hasSem ? 1 : 0);
    posterior = specimen.climb(vaguePrior(problem.scales, noise, KNOWN), new Mode(posterior.point), 100);
  }
  return posterior;
}

/** Adds the square of a shift to the doubt. */
function widened({ point, doubt }: Uncertain, other: number[]): Uncertain {
  const shift = other.map((x, i) => x - point[i]);
  const size = point.length;
  return { point, doubt: doubt.map((entry, k) => entry + shift[Math.floor(k / size)] * shift[k % size]) };
}

/** Every load, one standard error further from zero. */
function raised(test: Test): Test {
  const loads = seriesOf(test).map(({ coordinate, load }) => {
    const [sem, sign] = [test.channels[spreadChannel(coordinate, "Sem")], Math.sign(load.at(-1)!)];
    return [coordinate.load, load.map((value, i) => value + sign * sem[i])];
  });
  return { ...test, channels: { ...test.channels, ...Object.fromEntries(loads) } };
}

export function fitFew(refit: Refit, nodes: Test[][], curves: Test[]): { typical: Typical; own: OwnFit[] } {
  return withScratch(() => {
    // Two specimens are also fitted as one, for the typical specimen.
    const sets = nodes.length > 1 ? [...nodes, nodes.flat()] : nodes;
    const divisors = sets.map(semDivisors);
    const higher = sets.map((tests, i) => (divisors[i] ? tests.map(raised) : tests));
    const problem = problemOf(
      refit,
      [...sets, ...higher].map((tests, i) => observeNodes(tests, refit.frame, divisors[i % sets.length])),
    );
    const measured = { ...problem, specimens: problem.specimens.slice(0, sets.length) };
    const fits = firstFits(measured, FURTHER_STARTS).map((first, i): Uncertain => {
      const posterior = settle(problem, i, first, divisors[i] !== undefined);
      if (!divisors[i]) return posterior;
      // Mean curves of the same specimens err together, which more curves do not average away.
      return widened(posterior, settle(problem, sets.length + i, posterior, true).point);
    });
    const errors = sets.map((_, i) => criticalT(freedomOf(problem, i)));
    const { point } = fits.at(-1)!;
    const doubts = nodes.map((_, i) => widened({ point, doubt: fits[i].doubt }, fits[i].point).doubt);
    const doubt = doubts[0].map((_, k) => mean(doubts.map((one) => one[k])));
    return {
      typical: typicalOf(
        refit.model,
        problem,
        { point, doubt },
        errors.at(-1)!,
        curveDataOf(curves, refit.frame),
      ),
      own: nodes.map((_, i) => ownFitOf(refit.model, problem, i, fits[i], errors[i]).fit),
    };
  });
}

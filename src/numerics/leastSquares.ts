import { DampedStep } from "./dampedStep";
import { zeros } from "./dense";

/** Half the gradient and half the (Gauss–Newton) Hessian of a sum of squares: Jᵀr and JᵀJ. */
export interface Linearisation {
  gradient: number[];
  hessian: number[];
}

/** `x` is reused from call to call, so it must not be kept. */
export interface Objective {
  /** NaN or infinite where undefined. */
  cost(x: number[]): number;
  /** Always called at the point of the latest `cost`, so it may reuse that work. */
  linearise(x: number[]): Linearisation;
}

export interface SearchOptions {
  lower?: number[];
  upper?: number[];
  iterations?: number;
  /** Stop when a step gains less than this share of the cost… */
  tolerance?: number;
  /** …or less than this much. */
  smallestGain?: number;
  /** No coordinate moves further in one step. */
  longestStep?: number;
}

export interface Minimum {
  x: number[];
  cost: number;
}

/** The state of a search: the best point so far, and the step on trial. */
class Search extends DampedStep {
  readonly best: Float64Array;
  readonly trial: number[];
  private readonly lower: Float64Array;
  private readonly upper: Float64Array;

  constructor(start: number[], { lower, upper }: SearchOptions) {
    super(start.length);
    this.best = new Float64Array(start);
    this.trial = zeros(start.length);
    this.lower = lower ? new Float64Array(lower) : new Float64Array(start.length).fill(-Infinity);
    this.upper = upper ? new Float64Array(upper) : new Float64Array(start.length).fill(Infinity);
  }

  takeStep(): number[] {
    const { best, step, lower, upper, trial } = this;
    for (let i = 0; i < best.length; i++) {
      // Adding the distance to a wall need not give the wall, in floating point.
      const onWall =
        step[i] <= lower[i] - best[i] ? lower[i] : step[i] >= upper[i] - best[i] ? upper[i] : NaN;
      trial[i] = Number.isNaN(onWall) ? best[i] + step[i] : onWall;
    }
    return trial;
  }

  accept(longestStep: number): void {
    const { best, lower, upper, least, most } = this;
    best.set(this.trial);
    for (let i = 0; i < best.length; i++) {
      least[i] = Math.max(lower[i] - best[i], -longestStep);
      most[i] = Math.min(upper[i] - best[i], longestStep);
    }
  }
}

/** Levenberg–Marquardt within a box, for coordinates of like scale, with Nielsen's rule for the damping. */
export function levenbergMarquardt(
  objective: Objective,
  start: number[],
  options: SearchOptions = {},
): Minimum {
  const { iterations = 200, tolerance = 1e-10, smallestGain = 0, longestStep = Infinity } = options;
  const search = new Search(start, options);
  let cost = objective.cost(search.takeStep());
  search.accept(longestStep);
  if (!Number.isFinite(cost)) return { x: search.trial, cost: Infinity };

  let damping = 1e-3;
  let growth = 2;
  for (let iteration = 0, moved = true; iteration < iterations && damping < 1e12;) {
    if (moved) {
      const { gradient, hessian } = objective.linearise(search.trial);
      search.gradient.set(gradient);
      search.hessian.set(hessian);
    }
    const solved = search.solve(damping);
    const trialCost = solved ? objective.cost(search.takeStep()) : NaN;
    const expected = solved ? search.expectedGain() : NaN;
    const gain = cost - trialCost;
    const enough = Math.max(tolerance * Math.abs(cost), smallestGain);
    moved = gain > 0;
    if (moved) {
      search.accept(longestStep);
      cost = trialCost;
      iteration++;
      if (gain <= enough && expected <= enough && damping <= 1e-3) break;
      damping = Math.max(damping * Math.max(0.1, 1 - (2 * Math.min(gain / expected, 1) - 1) ** 3), 1e-14);
      growth = 2;
    } else {
      if (expected >= 0 && expected <= enough) break;
      damping *= growth;
      growth *= 2;
    }
  }
  return { x: Array.from(search.best), cost };
}

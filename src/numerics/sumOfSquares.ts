import { levenbergMarquardt, type Minimum, type Objective, type SearchOptions } from "./leastSquares";
import { rowKernels } from "./rows";
import { type Address, Block, kernels, withScratch } from "./simd";
import type { Numbers } from "./vectors";

export interface Residuals {
  count: number;
  /** Writes them into the kernels' memory. */
  evaluate(x: number[], residuals: Address): void;
  /** Whether it also fills the rows just before the residuals with their slopes, one row for each coordinate. */
  givesSlopes?: boolean;
}

const DIFFERENCE = 1e-7;

/** Slopes are forward differences unless the problem gives them. It lives as long as the enclosing scratch. */
export class SumOfSquares implements Objective {
  private readonly problem: Residuals;
  private readonly size: number;
  private readonly upper?: number[];
  private readonly rows: Block;
  private readonly residuals: Address;
  private readonly kernels = rowKernels();

  /** `upper` keeps differences from stepping outside the box. */
  constructor(problem: Residuals, size: number, upper?: number[]) {
    this.problem = problem;
    this.size = size;
    this.upper = upper;
    this.rows = new Block((size + 1) * problem.count);
    this.residuals = this.rows.at(size * problem.count);
  }

  cost(x: number[]): number {
    this.problem.evaluate(x, this.residuals);
    return this.kernels.innerProduct(this.residuals, this.residuals, this.problem.count);
  }

  linearise(x: number[], out: Block): void {
    if (!this.problem.givesSlopes) this.difference(x);
    this.kernels.innerProducts(out.address, this.rows.address, this.size + 1, this.problem.count);
  }

  private difference(x: number[]): void {
    const { problem, upper, residuals } = this;
    for (let i = 0; i < this.size; i++) {
      const value = x[i];
      const slopes = this.rows.at(i * problem.count);
      const step = upper && value + DIFFERENCE > upper[i] ? -DIFFERENCE : DIFFERENCE;
      x[i] = value + step;
      problem.evaluate(x, slopes);
      x[i] = value;
      this.kernels.combineRows(slopes, 1 / step, slopes, -1 / step, residuals, problem.count);
    }
  }
}

/** For residuals that are worked out in JavaScript. */
export function leastSquares(
  residualsAt: (x: number[]) => Numbers,
  start: number[],
  options: SearchOptions = {},
): Minimum {
  const count = residualsAt(start).length;
  const evaluate = (x: number[], out: Address): void => {
    const residuals = residualsAt(x);
    new Float64Array(kernels().memory.buffer, out, count).set(residuals);
  };
  return withScratch(() =>
    levenbergMarquardt(new SumOfSquares({ count, evaluate }, start.length, options.upper), start, options),
  );
}

// Freed and Rajagopal's fibre law, as an interpolating function. Its formulas are in assembly/fibreLaw.ts.
import { type FibreLaw, fitLaw, toStresses, writeStrains } from "../../../numerics/fibreLaw";
import { Matrix, Vector, withScratch } from "../../../numerics/matrix";
import type { Numbers } from "../../../numerics/vectors";

export type { FibreLaw };

const PARAMETERS = 3;
/** Natural logs either side of the start; far enough that a term at the limit has no effect left. */
const SEARCH_RANGE = 30;

export function strainAt(law: FibreLaw, stress: number): number {
  return withScratch(() => {
    const out = new Matrix(PARAMETERS + 1, 1);
    writeStrains(out, law, new Vector([stress]));
    return out.get(PARAMETERS, 0);
  });
}

export function stressesAt(law: FibreLaw, strains: Numbers): Float64Array {
  return withScratch(() => toStresses(new Vector(strains), law).toArray());
}

/** Least squares in strain. The curve must reach a positive stress and a positive strain. */
export function fitFibreLaw(strains: Vector, stresses: Vector): FibreLaw {
  const [peak, reach] = [stresses.maximum(), strains.maximum()];
  const start = [1.2 / reach, (0.05 * peak) / reach, (5 * peak) / reach].map(Math.log);
  return fitLaw(strains, stresses, start, {
    lower: start.map((value) => value - SEARCH_RANGE),
    upper: start.map((value) => value + SEARCH_RANGE),
    longestStep: 2,
    tolerance: 1e-6,
  });
}

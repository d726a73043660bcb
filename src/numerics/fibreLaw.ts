// The interpolating function of assembly/fibreLaw.ts, and its inverse.
import { kernels } from "./kernels";
import { begunSearch, type SearchOptions } from "./leastSquares";
import { checkSizes, type Matrix, Vector, withScratch } from "./matrix";

export interface FibreLaw {
  beta: number;
  Ee: number;
  Ec: number;
}

/** Writes four rows: the strains' slopes by log β, log Ee and log Ec, and the strains. */
export function writeStrains(out: Matrix, { beta, Ee, Ec }: FibreLaw, stresses: Vector): void {
  checkSizes(out.rows === 4 && out.stride === stresses.length);
  kernels().fibreStrains(out.address, beta, Ee, Ec, stresses.address, stresses.length);
}

/** Replaces strains by their stresses. */
export function toStresses(strains: Vector, { beta, Ee, Ec }: FibreLaw): Vector {
  kernels().fibreStresses(strains.address, beta, Ee, Ec, strains.length);
  return strains;
}

/** Least squares in strain. The start and the options are in the logarithms of β, Ee and Ec. */
export function fitLaw(strains: Vector, stresses: Vector, start: number[], options: SearchOptions): FibreLaw {
  const { length } = strains;
  checkSizes(start.length === 3 && stresses.length === length);
  return withScratch(() => {
    const logs = new Vector(start);
    const search = begunSearch(logs, options);
    const work = new Vector(4 * length + 16);
    kernels().fitFibreLogs(
      search.address,
      logs.address,
      strains.address,
      stresses.address,
      length,
      work.address,
    );
    return { beta: Math.exp(logs.get(0)), Ee: Math.exp(logs.get(1)), Ec: Math.exp(logs.get(2)) };
  });
}

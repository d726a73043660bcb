// Compares two lists that each hold runs of one length, end to end.
import { kernels } from "./kernels";
import { checkSizes, Vector, withScratch } from "./matrix";

/** The median over the runs of one list's sum of squares, as a share of the other's and at most 1. */
export function medianShare(parts: Vector, wholes: Vector, run: number): number {
  const runs = parts.length / run;
  checkSizes(wholes.length === parts.length && Number.isInteger(runs));
  return withScratch(() =>
    kernels().medianShareOfRuns(parts.address, wholes.address, runs, run, new Vector(2 * runs).address),
  );
}

/** The share of one list's entries that are larger in size than the other's, leaving out the first few of each run. */
export function shareLarger(these: Vector, those: Vector, run: number, skipped: number): number {
  const runs = these.length / run;
  checkSizes(those.length === these.length && Number.isInteger(runs));
  return (
    kernels().countLargerInRuns(these.address, those.address, runs, run, skipped) / (runs * (run - skipped))
  );
}

import { formatList } from "../common/format";
import { groupBy } from "../common/groupBy";
import type { Cohort, Specimen } from "../lab/cohort";
import { dot, maximum, sum } from "../numerics/vectors";

const channelsOf = ({ tests }: Specimen): Float64Array[] =>
  tests.flatMap(({ channels }) => Object.values(channels));

/** Few specimens share it, so only those are compared whole. */
const largestEnd = (specimen: Specimen): number =>
  maximum(channelsOf(specimen).map((values) => values[values.length - 1]));

const fingerprintOf = (specimen: Specimen): string =>
  channelsOf(specimen)
    .map((values) => `${sum(values)}/${dot(values, values)}`)
    .sort()
    .join();

export function duplicateWarnings({ specimens }: Cohort): string[] {
  return groupBy(specimens, largestEnd)
    .flatMap((alike) => (alike.length > 1 ? groupBy(alike, fingerprintOf) : []))
    .filter((twins) => twins.length > 1)
    .map(
      (twins) =>
        `Specimens ${formatList(twins.map(({ id }) => `"${id}"`))} have identical curves. Duplicates understate the scatter: keep one.`,
    );
}

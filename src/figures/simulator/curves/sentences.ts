import { formatCount, formatNumber } from "../../../common/format";
import { curvesOf } from "../../../emulation/curves/recognise";
import { runCurves } from "../../../emulation/curves/runCurves";
import type { Curve, RunTable } from "../../../emulation/types/runs";

export function curveSentence({ name, columns, positions }: Curve): string {
  const [from, to] = [positions[0], positions.at(-1)].map((position) => formatNumber(position, 6));
  return `The ${columns.length} columns from “${columns[0]}” to “${columns.at(-1)}” are read as one curve, “${name}”, at positions ${from} to ${to}.`;
}

/** What became of the runs and columns that have gaps. */
export function gapWarnings(table: RunTable): string[] {
  return curvesOf(table).flatMap((whole) => {
    const { curve, rows, bridged, partial } = runCurves(table, whole);
    const empty = rows.length > 0 ? whole.columns.length - curve.columns.length : 0;
    return [
      empty > 0 && `${whole.name} leaves out ${formatCount(empty, "column")} with no value in any run.`,
      bridged > 0 &&
        `Short gaps in ${whole.name} are bridged by straight lines, in ${formatCount(bridged, "run")}.`,
      partial > 0 &&
        `${formatCount(partial, "run gives", "runs give")} only a part of ${whole.name}, and ${partial > 1 ? "count" : "counts"} as failed for it.`,
    ].filter((warning) => warning !== false);
  });
}

export const CURVE_METHOD =
  "Curves are emulated through their principal components. A measured curve is judged by a few weighted sums of its points, each with the largest SD that any correlation of the points' errors could give it, and counts as one output.";

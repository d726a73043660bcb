import { splitTargets } from "../../../emulation/curves/measured";
import type { Curve } from "../../../emulation/types/runs";
import { Z_95 } from "../../../emulation/scores";
import type { Study } from "../../../emulation/study";
import { targetSpread } from "../../../emulation/targets";
import { thinned } from "../../../common/thinned";
import type { Panel, Trace } from "../../figure";
import { ACCENT, INK, translucent } from "../../palette";
import { band, line, points } from "../../traces";

/** More error bars than this would hide the curve. */
const MEASURED_MARKS = 120;

export const axesOf = ({ axis, name }: Curve): Pick<Panel, "x" | "y"> => ({
  x: { title: axis },
  y: { title: name },
});

export function predictionBand(
  { positions: x }: Curve,
  { mean, sd }: { mean: number[]; sd: number[] },
): Trace[] {
  const edge = (side: number): number[] => mean.map((value, j) => value + side * Z_95 * sd[j]);
  return [
    band({ x, y: edge(-1) }, { x, y: edge(1) }, ACCENT, { name: "95 % band" }),
    line(x, mean, { colour: ACCENT, width: 1.5 }, { name: "Prediction" }),
  ];
}

/** Nothing if the curve has not been measured. */
export function measurement(study: Study, { name }: Curve): Trace[] {
  const measured = splitTargets(study).measured.find(({ curve }) => curve.name === name);
  if (!measured) return [];
  const shown = thinned(measured.points, MEASURED_MARKS);
  const array = shown.map(({ target, reach }) => reach + 2 * targetSpread(target));
  return [
    points(
      shown.map(({ position }) => position),
      shown.map(({ value }) => value),
      { colour: INK, size: 4 },
      {
        name: "Measured ± 2 SD",
        error_y: { type: "data", array, color: translucent(INK, 0.5), thickness: 1, width: 0 },
      },
    ),
  ];
}

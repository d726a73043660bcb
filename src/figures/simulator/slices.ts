import { formatNumber } from "../../common/format";
import { valueCount } from "../../emulation/scales";
import type { Study } from "../../emulation/study";
import type { Slices } from "../../emulation/types/emulators";
import type { Point } from "../../emulation/types/runs";
import type { Figure, Trace } from "../figure";
import { ACCENT, CONTRAST, INK } from "../palette";
import { band, line, points } from "../traces";
import { inputAxis } from "./inputs";
import { axisTitle, flagged, targetOf } from "./labels";
import { targetStrip } from "./marks";

const edge = ({ mean, sd }: Slices["along"], reach: number): number[] =>
  mean.map((value, i) => value + reach * sd[i]);

/** A discrete input has nothing between its values to draw a line through. */
function predictionTraces(along: Slices["along"], discrete: boolean): Trace[] {
  const { values: x, mean, sd } = along;
  if (!discrete)
    return [
      band({ x, y: edge(along, -2) }, { x, y: edge(along, 2) }, ACCENT, { name: "± 2 SD" }),
      line(x, mean, { colour: ACCENT }, { name: "Prediction" }),
    ];
  const bars = { type: "data", array: sd.map((each) => 2 * each), color: ACCENT, thickness: 1.5 } as const;
  return [points(x, mean, { colour: ACCENT }, { name: "Prediction ± 2 SD", error_y: bars })];
}

function beyondTraces({ values, mean, extrapolated }: Slices["along"]): Trace[] {
  if (!extrapolated.includes(true)) return [];
  const [x, y] = [values, mean].map((each) => each.filter((_, i) => extrapolated[i]));
  return [points(x, y, { colour: CONTRAST, symbol: "x", size: 6 }, { name: "Beyond the runs" })];
}

/** Every output along one input, with the others held at the point. */
export function slicesFigure(study: Study, slices: Slices[], point: Point, input: number): Figure {
  const moved = study.inputs[input];
  return {
    title: `Outputs along ${moved.name}`,
    caption:
      "The emulators' predictions as this input moves and the others stay where their sliders are. A grey strip is a target ± 2 SD.",
    columns: Math.min(slices.length, 3),
    panelHeight: 200,
    panels: slices.map(({ name, flag, mean, sd, along }) => ({
      title: `${flagged(name, flag)} = ${formatNumber(mean, 4)} ± ${formatNumber(2 * sd, 2)}`,
      x: inputAxis(study, moved),
      y: { title: axisTitle(study, name) },
      shapes: targetStrip("y", targetOf(study, name), [...edge(along, -2), ...edge(along, 2)]),
      traces: [
        ...predictionTraces(along, valueCount(moved) !== undefined),
        ...beyondTraces(along),
        points([point[input]], [mean], { colour: INK, size: 8 }, { name: "At the sliders" }),
      ],
    })),
  };
}

import { thinned } from "../../../common/thinned";
import { curvesOf } from "../../../emulation/curves/recognise";
import { runCurves } from "../../../emulation/curves/runCurves";
import type { PredictedCurve } from "../../../emulation/curves/types";
import type { Curve } from "../../../emulation/types/runs";
import type { Study } from "../../../emulation/study";
import type { Figure, Trace } from "../../figure";
import { ACCENT, MUTED, translucent } from "../../palette";
import { line, merged } from "../../traces";
import { flagged } from "../labels";
import { axesOf, measurement, predictionBand } from "./marks";

const [MOST_LINES, POINTS_A_LINE] = [80, 300];

function sheaf({ positions: x }: Curve, curves: ArrayLike<number>[], colour: string, name: string): Trace[] {
  const paths = thinned(curves, MOST_LINES).map((y) => ({ x, y, label: name }));
  const joined = merged(paths, POINTS_A_LINE * paths.length);
  const style = { colour: translucent(colour, 0.3), width: 1 };
  return paths.length > 0 ? [line(joined.x, joined.y, style, { name, hoverinfo: "skip" })] : [];
}

function runsOf(study: Study, whole: Curve, colour: string): Trace[] {
  const { curve, values } = runCurves(study, whole);
  return sheaf(curve, values, colour, "Runs");
}

export function curveRunsFigure(study: Study): Figure {
  return {
    title: "The runs' curves",
    caption: `Each line is a run of the simulator. A panel shows up to ${MOST_LINES} of them.`,
    columns: Math.min(curvesOf(study).length, 2),
    panels: curvesOf(study).map((curve) => ({
      ...axesOf(curve),
      traces: [...runsOf(study, curve, ACCENT), ...measurement(study, curve)],
    })),
  };
}

export function curvePredictionFigure(study: Study, predicted: PredictedCurve[]): Figure {
  return {
    title: "Predicted curves",
    caption:
      "The band includes the uncertainty of the principal components, and the part of the curve that they leave out.",
    columns: Math.min(predicted.length, 2),
    panels: predicted.map(({ curve, predictions: [prediction] }) => ({
      title: flagged(curve.name, curve.flag) + (prediction.extrapolated ? ", extrapolated" : ""),
      ...axesOf(curve),
      traces: [...predictionBand(curve, prediction), ...measurement(study, curve)],
    })),
    table: [
      ["curve", "position", "mean", "sd"],
      ...predicted.flatMap(({ curve, predictions: [{ mean, sd }] }) =>
        curve.positions.map((position, j) => [curve.name, position, mean[j], sd[j]]),
      ),
    ],
  };
}

/** `predicted` is at points of the region. */
export function regionCurvesFigure(study: Study, predicted: PredictedCurve[]): Figure {
  return {
    title: "Curves of the inputs that are not ruled out",
    caption:
      "Grey lines are runs of the simulator. Blue lines are the emulator's curves at points of the region.",
    columns: Math.min(predicted.length, 2),
    panelHeight: 380,
    panels: predicted.map(({ curve, predictions }) => ({
      title: flagged(curve.name, curve.flag),
      ...axesOf(curve),
      traces: [
        ...runsOf(study, curve, MUTED),
        ...sheaf(
          curve,
          predictions.map(({ mean }) => mean),
          ACCENT,
          "Not ruled out (emulated)",
        ),
        ...measurement(study, curve),
      ],
    })),
  };
}

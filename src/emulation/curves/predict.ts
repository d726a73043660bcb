import { sum } from "../../numerics/vectors";
import { Predictor } from "../process/predictor";
import { flatten } from "../trainingSet";
import type { Point } from "../types/runs";
import type { CurveEmulator, CurvePrediction } from "./types";

/** The whole curve at each point. Its variance is that of the components, and of all that they leave out. */
export function predictCurve(emulator: CurveEmulator, points: Point[]): CurvePrediction[] {
  const { centre, shapes, truncation } = emulator;
  const parts = emulator.components.map((component) => new Predictor(component).predict(flatten(points)));
  return points.map((_, i) => ({
    mean: centre.map((value, j) => value + sum(parts.map(({ mean }, k) => mean[i] * shapes[k][j]))),
    sd: truncation.map((left, j) => Math.hypot(left, ...parts.map(({ sd }, k) => sd[i] * shapes[k][j]))),
    extrapolated: parts.some(({ extrapolated }) => extrapolated[i]),
  }));
}

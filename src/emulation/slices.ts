import { Predictor } from "./process/predictor";
import { valuesAcross } from "./scales";
import { flatten } from "./trainingSet";
import type { Emulator, Slices } from "./types/emulators";
import type { Point, Range } from "./types/runs";

const STEPS = 31;

/** Each output at a point, and as one input alone moves across its range. */
export function slices(emulators: Emulator[], ranges: Range[], point: Point, input: number): Slices[] {
  const values = valuesAcross(ranges[input], STEPS);
  const points = flatten([point, ...values.map((value) => point.with(input, value))]);
  return emulators.map((emulator) => {
    const { mean, sd, extrapolated } = new Predictor(emulator).predict(points);
    const along = { values, mean: mean.slice(1), sd: sd.slice(1), extrapolated: extrapolated.slice(1) };
    return {
      name: emulator.name,
      flag: emulator.flag,
      mean: mean[0],
      sd: sd[0],
      extrapolated: extrapolated[0],
      along,
    };
  });
}

import { InputError } from "../../common/errors";
import { type Channels, type Coordinate, spreadChannel, type Test } from "../../experiments/test";
import { placeOf, quoted } from "../../tables/grid";
import type { StressUnit } from "../cohort";
import type { Mapping } from "../mapping";
import type { Dimension } from "../measures";
import type { NamedRawTest, Tested } from "../names/specimens";
import type { Question, Remarks } from "../remarks";
import type { Recording, Span } from "../rawTest";
import type { Moment } from "./choices";

/** One curve as it was read, before any trim. */
export interface Measured extends Test {
  specimen: string;
  place: string;
  /** The largest, in degrees, where markers or a column show it. */
  shear?: number;
}

/** What a raw test gives, with where in its recording it came from. */
export interface Reduced extends Pick<Measured, "kind" | "channels" | "shear"> {
  span: Span;
  /** Of a sweep, the sign of this curve's strain. */
  side?: number;
  /** Unset when the file's own stretches are kept. */
  reference?: Moment;
}

/** What a raw test is reduced with. */
export interface Reduction {
  specimen: Tested;
  rawTest: NamedRawTest;
  mapping: Mapping;
  unit: StressUnit;
  remarks: Remarks;
}

/** While the question is open, any length serves for the preview. */
export function needed(
  { specimen, remarks }: Reduction,
  question: Question,
  value: number | undefined,
  standIn = 1,
): number {
  if (value === undefined) remarks.ask(question, `Specimen ${quoted(specimen.id)}`);
  return value ?? standIn;
}

export const thicknessOf = ({ rawTest, specimen }: Reduction): number | undefined =>
  rawTest.details.thickness ?? specimen.thickness;

export function dimensionOf(
  { rawTest, specimen, mapping, remarks }: Reduction,
  name: Dimension,
): number | undefined {
  const stated =
    rawTest.details.dimensions?.[name] ?? (mapping[name] ? undefined : specimen.dimensions?.[name]);
  if (stated?.unitless) remarks.ask("lengthUnit", stated.unitless);
  if (!stated) remarks.heeded.add(name);
  return stated?.value ?? mapping[name];
}

/** The channels of one load, and of its scatter if it has any. `convert` takes a logged value at a point of the curve. */
export function loadChannels(
  { load, spreads }: Recording,
  axis: number,
  coordinate: Coordinate,
  points: number[],
  convert: (value: number, at: number) => number,
): Channels {
  const converted = (series: Float64Array): Float64Array => {
    const values = new Float64Array(points.length);
    for (let at = 0; at < points.length; at++) values[at] = convert(series[points[at]], at) + 0;
    return values;
  };
  const spread = spreads?.[axis];
  return {
    [coordinate.load]: converted(load[axis]),
    ...(spread && { [spreadChannel(coordinate, spread.kind)]: converted(spread.values).map(Math.abs) }),
  };
}

export function checkFinite(
  { rawTest: { recording }, remarks }: Reduction,
  channels: Channels,
  points: number[],
): void {
  if (remarks.questions.size > 0) return;
  for (const [name, values] of Object.entries(channels)) {
    const least = name.startsWith("stretch") ? 0 : -Infinity;
    let at = 0;
    while (at < values.length && values[at] > least && values[at] < Infinity) at++;
    if (at < values.length)
      throw new InputError(
        `${placeOf(recording, recording.rows[points[at]])}: the stretch is not above zero, or the stress is not finite. An unstretched specimen has a stretch of 1: correct the row, or check the kind of deformation and the specimen's size.`,
      );
  }
}

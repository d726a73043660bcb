// Tests as a model is evaluated on them. That is the same for every model, so many can share the work.
import { groupBy } from "../common/groupBy";
import { kindOf, type Series, seriesOf } from "../experiments/kinds";
import { type Channels, pointsOf, type Test } from "../experiments/test";
import { Vector } from "../numerics/matrix";
import { joinRows, range, sum } from "../numerics/vectors";
import { COSINE, SINE, strainSymbol } from "./loadPrograms";

/** A measured series, and where it starts among the loads. */
export interface PlacedSeries extends Series {
  /** An index into the tests. */
  test: number;
  first: number;
}

/** The same without its numbers, by the name of its load. */
export interface Place extends Pick<PlacedSeries, "test" | "first"> {
  load: string;
  length: number;
}

export const placeOf = ({ test, first, coordinate, load }: PlacedSeries): Place => ({
  test,
  first,
  load: coordinate.load,
  length: load.length,
});

/** Of tests of one kind, end to end. */
export interface Strains {
  kind: string;
  turned: boolean;
  points: number;
  /** A row for each of the kind's strains and, where `turned`, for the mounting angle's cosine and sine. */
  rows: Float64Array;
}

/** Tests that one program serves. */
export interface TestBatch extends Strains {
  /** Where each coordinate's loads start, if they were measured. */
  firsts: (number | undefined)[];
}

/** Plain data. */
export interface Layout {
  /** Of the loads. */
  count: number;
  batches: TestBatch[];
}

/** With their mounting angles, if the first has one. */
export function strainsOf(tests: Test[]): Strains {
  const { kind, angle } = tests[0];
  const strains = kindOf(tests[0]).coordinates.flatMap(({ strain }) =>
    tests.map((test) => test.channels[strain]),
  );
  const turns = (angle ? [Math.cos, Math.sin] : []).flatMap((ratio) =>
    tests.map((test) => new Float64Array(pointsOf(test)).fill(ratio((test.angle! * Math.PI) / 180))),
  );
  return {
    kind,
    turned: Boolean(angle),
    points: sum(tests.map(pointsOf)),
    rows: joinRows([...strains, ...turns]),
  };
}

/** In the kernels' memory, by the symbols that programs read. */
export function strainInputs(
  { kind, turned, points, rows }: Strains,
  all = new Vector(rows),
): [symbol: string, values: Vector][] {
  const symbols = kindOf({ kind }).coordinates.map(({ strain }) => strainSymbol(strain));
  if (turned) symbols.push(COSINE, SINE);
  return symbols.map((name, i) => [name, all.part(i * points, points)]);
}

/** The series are in the order of the loads, which need not be that of the tests. */
export function layOut(tests: Test[]): { layout: Layout; series: PlacedSeries[] } {
  const measured = tests.map(seriesOf);
  const keyOf = (i: number): string =>
    `${tests[i].kind} ${!tests[i].angle} ${measured[i].map(({ coordinate }) => coordinate.load).join()}`;
  const series: PlacedSeries[] = [];
  let count = 0;
  const batches = groupBy(range(tests.length), keyOf).map((indices): TestBatch => {
    const own = indices.map((i) => tests[i]);
    const firsts = kindOf(own[0]).coordinates.map((coordinate) => {
      const k = measured[indices[0]].findIndex((one) => one.coordinate === coordinate);
      if (k < 0) return undefined;
      const first = count;
      for (const test of indices) {
        const { strain, load } = measured[test][k];
        series.push({ coordinate, strain, load, test, first: count });
        count += strain.length;
      }
      return first;
    });
    return { ...strainsOf(own), firsts };
  });
  return { layout: { count, batches }, series };
}

/** Tests to predict every load of, measured or not. Plain data. */
export interface Paths {
  /** Until they are predicted, their strains stand in for their loads. */
  tests: Test[];
  layout: Layout;
  places: Place[];
}

export function pathsOf(tests: Test[]): Paths {
  const whole = tests.map((test) => {
    const channels: Channels = {};
    for (const { strain, load } of kindOf(test).coordinates) {
      channels[strain] = test.channels[strain];
      channels[load] = test.channels[strain];
    }
    return { ...test, channels };
  });
  const { layout, series } = layOut(whole);
  return { tests: whole, layout, places: series.map(placeOf) };
}

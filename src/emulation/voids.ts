// Runs may span every range and still leave much of the box untried: a gap between two clusters, or the corner that a
// constraint such as a + b < 1 cuts off. A process would carry a smooth trend across it with a tiny sd.
import { columnsOf, maximum, minimum, type Numbers, quantiles, range } from "../numerics/vectors";
import { columnCount, encode, encodingsOf } from "./process/encoding";
import type { Void } from "./types/emulators";
import type { Range } from "./types/runs";

/** The least share of an input's span, or of two inputs' square, that counts. */
const [LEAST_GAP, LEAST_CORNER] = [0.3, 0.1];
/** With fewer values an input is on a grid, whose steps the process allows for by itself. */
const FEWEST_VALUES = 12;
/** The chance that runs which were spread evenly are found to have a void. */
const FALSE_ALARMS = 1e-3;

/** One of the process's columns, with its runs scaled to 0 … 1. */
interface Spanned {
  input: number;
  column: number;
  low: number;
  span: number;
  units: Float64Array;
}

/** Those of inputs that vary, have an order, and whose runs do not crowd at one end, as a warp would undo. */
function evenColumns(design: Float64Array, ranges: Range[]): Spanned[] {
  const encodings = encodingsOf(ranges);
  const inputs = ranges.flatMap((_, d) => Array<number>(columnCount(encodings?.[d] ?? "plain")).fill(d));
  return columnsOf(encode(design, encodings), inputs.length).flatMap((values, column) => {
    const [low, median, high] = quantiles(values, [0, 0.5, 1]);
    const [input, span] = [inputs[column], high - low];
    if (!(span > 0) || typeof encodings?.[input] === "number") return [];
    const [lower, upper] = quantiles(values, [0.25, 0.75]);
    const crowds = Math.abs((median - low) / span - 0.5) > 0.35 && upper - lower < span / 2;
    return crowds ? [] : [{ input, column, low, span, units: values.map((value) => (value - low) / span) }];
  });
}

/** The places where the mean of some columns' units, each with a sign, lies between two values. */
function voidAlong(along: [Spanned, sign: number][], from: number, to: number): Void {
  const terms = along.map(([{ input, column, span }, sign]) => ({
    input,
    column,
    weight: sign / (span * along.length),
  }));
  const origin = along.reduce((total, [{ low }], k) => total + terms[k].weight * low, 0);
  return { terms, from: origin + from, to: origin + to };
}

/** `design` holds every run, failed or not: where runs fail, something has been learnt. */
export function voidsOf(design: Float64Array, ranges: Range[]): Void[] {
  const columns = evenColumns(design, ranges);
  const isUnlikely = (share: number, draws: number): boolean =>
    (1 - share) ** draws * (draws + 2 * columns.length) * columns.length < FALSE_ALARMS;
  const gaps = columns.flatMap((each) => {
    const values = [...new Set(each.units)].sort((a, b) => a - b);
    if (values.length < FEWEST_VALUES) return [];
    return range(values.length - 1).flatMap((i) => {
      const gap = values[i + 1] - values[i];
      return gap > LEAST_GAP && isUnlikely(gap, values.length)
        ? [voidAlong([[each, 1]], values[i], values[i + 1])]
        : [];
    });
  });
  const corners = columns.flatMap((first, d) =>
    columns.slice(d + 1).flatMap((second) =>
      [1, -1].flatMap((sign) => {
        const along = first.units.map((unit, run) => (unit + sign * second.units[run]) / 2);
        const sides = [
          { side: 1, reached: maximum(along), corner: (1 + Math.max(sign, 0)) / 2 },
          { side: -1, reached: -minimum(along), corner: Math.max(-sign, 0) / 2 },
        ];
        return sides.flatMap(({ side, reached, corner }) => {
          const share = Math.min(0.5, 2 * (corner - reached) ** 2);
          if (share < LEAST_CORNER || !isUnlikely(share, along.length)) return [];
          // The corner is the void's middle, where it is deepest.
          return [
            voidAlong(
              [
                [first, side],
                [second, side * sign],
              ],
              reached,
              2 * corner - reached,
            ),
          ];
        });
      }),
    ),
  );
  return [...gaps, ...corners];
}

/** How far into a void a row of the process's columns lies, in spans of the runs. Below zero outside it. */
export function depthIn({ terms, from, to }: Void, rows: Numbers, start: number): number {
  let position = 0;
  for (const { column, weight } of terms) position += weight * rows[start + column];
  // Past a corner the doubt beyond each input's runs takes over.
  return Math.min(position - from, terms.length > 1 ? (to - from) / 2 : to - position);
}

// A pairs plot is drawn as one panel, with cell (row, column) on a unit square: 64 plots would be far too slow.
import { formatValue, shareOfRange, valueAtShare, valuesAcross } from "../../emulation/scales";
import type { Range } from "../../emulation/types/runs";
import { range } from "../../numerics/vectors";
import type { Axis, Figure, Panel, Trace } from "../figure";
import { MUTED, translucent } from "../palette";

/** The share of a cell's square that it fills. */
const FILLED = 8 / 9;

/** A share of an input's range, as a position in that input's column. */
export const across = (column: number, share: number): number => column + FILLED * share;
/** The same in its row. The first row is on top. */
export const up = (row: number, share: number): number => -row + FILLED * share;

/** Values on the bins of every cell, NaN where there is none, as one heat map. */
export class Raster {
  private readonly z: number[][];
  private readonly inputs: number;
  private readonly bins: number;
  /** A cell's bins and the empty ones that span the gap to the next. Plotly draws even bins far faster. */
  private readonly pitch: number;

  constructor(inputs: number, bins: number) {
    this.inputs = inputs;
    this.bins = bins;
    this.pitch = Math.max(bins + 1, Math.round(bins / FILLED));
    const side = inputs * this.pitch;
    this.z = range(side).map(() => Array<number>(side).fill(NaN));
  }

  set(row: number, column: number, xBin: number, yBin: number, value: number): void {
    this.z[(this.inputs - 1 - row) * this.pitch + yBin][column * this.pitch + xBin] = value;
  }

  trace(style: Trace): Trace {
    const { z, inputs, bins, pitch } = this;
    const x = range(z.length + 1).map((i) => across(Math.floor(i / pitch), (i % pitch) / bins));
    const y = x.map((edge) => edge - (inputs - 1));
    return { ...style, type: "heatmap", x, y, z, hoverongaps: false } as Trace;
  }
}

/** The matrix leaves the rest of the axis to the colour bars: in the margin, they would have it drawn twice. */
const MATRIX_WIDTH = 0.91;

/** No label here comes near the edge, and measuring them all would take a fifth of the time to draw. */
const UNMEASURED_TICKS = { ticklabeloverflow: "allow" } as const;

/** The first goes above the second. */
export function colourBar(title: string, place: 0 | 1): object {
  const position = { x: MATRIX_WIDTH + 0.005, y: place === 0 ? 0.75 : 0.25, len: 0.46 };
  return {
    ...position,
    title: { text: title, side: "right" },
    thickness: 12,
    outlinewidth: 0,
    ...UNMEASURED_TICKS,
  };
}

export function matrixPanel(
  inputs: Range[],
  titles: string[],
  traces: Trace[],
  hasCell: (row: number, column: number) => boolean,
): Panel {
  const places = range(inputs.length);
  const ticks = inputs.map(ticksOf);
  const axis = (position: typeof across, limits: number[]): Axis => ({
    range: limits,
    tickvals: places.flatMap((i) => ticks[i].map((value) => position(i, shareOfRange(value, inputs[i])))),
    ticktext: inputs.flatMap((input, i) =>
      ticks[i].map((value) => formatValue(input, value, tickDigits(input.low, input.high))),
    ),
    tickangle: 0,
    tickfont: { size: 10 },
    showgrid: false,
    showline: false,
    fixedrange: true,
    automargin: false,
    ...UNMEASURED_TICKS,
  });
  const frame = (row: number, column: number): string =>
    `M${across(column, 0)},${up(row, 0)}H${across(column, 1)}V${up(row, 1)}H${across(column, 0)}Z`;
  const frames = places.flatMap((row) =>
    places.map((column) => (hasCell(row, column) ? frame(row, column) : "")),
  );
  const floor = up(inputs.length - 1, 0);
  // Text under unseen markers, whose size sets the gap. Annotations would take a quarter of the time to draw.
  const names = (y: number[], size: number, weight: number): Trace => ({
    type: "scatter",
    mode: "text+markers",
    x: places.map((i) => across(i, 0.5)),
    y,
    text: titles,
    textposition: "bottom center",
    textfont: { weight },
    marker: { size, opacity: 0 },
    cliponaxis: false,
    hoverinfo: "skip",
  });
  const onDiagonal = names(
    places.map((i) => up(i, 1)),
    3,
    600,
  );
  const belowTicks = names(
    places.map(() => floor),
    40,
    400,
  );
  return {
    x: axis(across, [-0.02, across(inputs.length - 1, 1) / MATRIX_WIDTH]),
    y: { ...axis(up, [floor - 0.02, up(0, 1) + 0.02]), automargin: inputs.some(({ levels }) => levels) },
    traces: [...traces, onDiagonal, belowTicks],
    shapes: [{ type: "path", path: frames.join(""), line: { color: translucent(MUTED, 0.7), width: 0.6 } }],
  };
}

/** Named levels cannot be read off between two ticks, so each gets its own. */
function ticksOf(input: Range): number[] {
  if (input.levels) return valuesAcross(input, input.levels.length);
  const quarters = [0.25, 0.75].map((share) => valueAtShare(input, share));
  const spansDecades = input.scale === "log" && input.high > 100 * input.low;
  return spansDecades ? quarters.map((value) => 10 ** Math.round(Math.log10(value))) : quarters;
}

/** Enough to tell the ends of a narrow range apart. */
function tickDigits(low: number, high: number): number {
  const ratio = Math.max(Math.abs(low), Math.abs(high)) / (high - low);
  return high > low ? Math.min(8, 3 + Math.max(0, Math.floor(Math.log10(ratio)))) : 3;
}

/** A cell is about as wide as its name, or its levels side by side. A desktop never has to scroll. */
export function matrixSize(inputs: Range[]): Pick<Figure, "panelHeight" | "leastWidth"> {
  const letters = inputs
    .flatMap(({ name, levels = [] }) => [name, levels.join("  ")])
    .map(({ length }) => length);
  const cell = Math.max(70, 6 * Math.max(...letters));
  return {
    panelHeight: Math.max(420, 60 + 100 * inputs.length),
    leastWidth: Math.min(900, 160 + cell * inputs.length),
  };
}

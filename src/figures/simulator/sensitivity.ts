import { contributions } from "../../emulation/summary";
import type { Sensitivity, SobolIndex } from "../../emulation/types/emulators";
import type { Range } from "../../emulation/types/runs";
import { range } from "../../numerics/vectors";
import type { Axis, Figure, Panel, Trace } from "../figure";
import { ACCENT, COLOURS, INK, MUTED, PAPER, seriesStyle, translucent } from "../palette";
import { points, rule } from "../traces";
import { flagged } from "./labels";

const namesOf = (items: { name: string }[]): string[] => items.map(({ name }) => name);
const downwards = (categories: string[]): Axis => ({ categories, range: [categories.length - 0.5, -0.5] });
const markedNames = (outputs: Sensitivity[]): string[] =>
  outputs.map(({ name, flag }) => flagged(name, flag));

/** A label needs this much of a bar. */
const LABELLED_SHARE = 0.07;

function stackedPanel(inputs: Range[], outputs: Sensitivity[], title?: string): Panel {
  const shares = outputs.map(contributions);
  const bar = (name: string, x: number[], colour: string, labelled: boolean): Trace => ({
    type: "bar",
    orientation: "h",
    name,
    x,
    y: range(outputs.length),
    text: x.map((share) => (labelled && share > LABELLED_SHARE ? name : "")),
    textposition: "inside",
    insidetextanchor: "middle",
    textangle: 0,
    marker: { color: colour, line: { color: PAPER, width: 1 } },
    hovertemplate: "%{fullData.name}: %{x:.3f}<extra></extra>",
  });
  const colourOf = (i: number): string =>
    translucent(seriesStyle(i).colour, 1 / (1 + Math.floor(i / COLOURS.length)));
  return {
    title,
    x: { title: "Share of the output's variance", range: [0, 1] },
    y: downwards(markedNames(outputs)),
    barmode: "stack",
    traces: [
      ...inputs.map(({ name }, i) =>
        bar(
          name,
          shares.map((share) => share.inputs[i]),
          colourOf(i),
          true,
        ),
      ),
      ...(shares.some(({ together }) => together > 0)
        ? [
            bar(
              "Inputs varied only together",
              shares.map(({ together }) => together),
              translucent(INK, 0.6),
              true,
            ),
          ]
        : []),
      bar(
        "Higher orders",
        shares.map((share) => share.higherOrders),
        translucent(MUTED, 0.45),
        false,
      ),
    ],
  };
}

/** One panel for each study. */
export function contributionsFigure(
  studies: { name?: string; inputs: Range[]; outputs: Sensitivity[] }[],
): Figure {
  return {
    title: "What drives each output",
    caption:
      "An input's share is its first-order Sobol index and half of each second-order index that it is part of. Light grey is the rest, which comes from interactions of three or more inputs.",
    panelHeight: 90 + 30 * Math.max(3, ...studies.map(({ outputs }) => outputs.length)),
    panels: studies.map(({ name, inputs, outputs }) => stackedPanel(inputs, outputs, name)),
  };
}

function heatMap(x: string[], y: string[], z: number[][], zmax: number, title: string): Panel {
  const trace: Trace = {
    type: "heatmap",
    z,
    zmin: 0,
    zmax,
    xgap: 2,
    ygap: 2,
    colorscale: [
      [0, translucent(ACCENT, 0.04)],
      [1, translucent(ACCENT, 0.75)],
    ],
    showscale: false,
    texttemplate: "%{z:.2f}",
    textfont: { color: INK, size: 11 },
    hoverongaps: false,
    hovertemplate: "%{z:.4f}<extra></extra>",
  };
  return { title, x: { categories: x }, y: downwards(y), traces: [trace] };
}

/** A cell stays empty where the runs give no index. */
const shown = (index: SobolIndex | null): number => index?.value ?? NaN;

export function heatMapFigure(inputs: Range[], outputs: Sensitivity[]): Figure {
  const map = (kind: "first" | "total", title: string): Panel =>
    heatMap(
      namesOf(inputs),
      markedNames(outputs),
      outputs.map((output) => output[kind].map(shown)),
      1,
      title,
    );
  return {
    title: "First-order and total indices",
    caption:
      "First order is what an input does alone; total adds all its interactions. An input whose total is near zero for every output can be fixed.",
    columns: inputs.length > 12 ? 1 : 2,
    panelHeight: 90 + 26 * Math.max(3, outputs.length),
    panels: [map("first", "First order"), map("total", "Total")],
  };
}

function intervalTrace(all: (SobolIndex | null)[], name: string, series: number): Trace {
  const indices = all.flatMap((index, place) => (index ? [{ ...index, place }] : []));
  const style = seriesStyle(series);
  return points(
    indices.map(({ value }) => value),
    indices.map(({ place }) => place + 0.3 * series - 0.15),
    style,
    {
      name,
      hoverinfo: "x+name",
      error_x: {
        type: "data",
        array: indices.map(({ value, overall }) => overall[1] - value),
        arrayminus: indices.map(({ value, overall }) => value - overall[0]),
        color: style.colour,
        thickness: 1.5,
        width: 3,
      },
    },
  );
}

export function indicesFigure(inputs: Range[], output: Sensitivity): Figure {
  const names = namesOf(inputs);
  const pairs = inputs.map(() => inputs.map(() => NaN));
  for (const index of output.second)
    pairs[Math.max(...index.inputs)][Math.min(...index.inputs)] = shown(index);
  const intervals: Panel = {
    title: "Each input",
    x: { title: "Sobol index" },
    y: downwards(names),
    shapes: [rule("x", 0)],
    traces: [intervalTrace(output.first, "First order", 0), intervalTrace(output.total, "Total", 1)],
  };
  const strongest = Math.max(0.05, ...output.second.map(shown));
  const interactions = heatMap(
    names.slice(0, -1),
    names.slice(1),
    pairs.slice(1).map((row) => row.slice(0, -1)),
    strongest,
    "Each pair (second order)",
  );
  return {
    title: `Indices of ${markedNames([output])[0]}`,
    caption:
      "Bars are 95 % intervals, which include the emulator's own uncertainty as well as the sampling error.",
    columns: inputs.length > 12 || inputs.length < 2 ? 1 : 2,
    panelHeight: 90 + 32 * Math.max(4, inputs.length),
    panels: inputs.length > 1 ? [intervals, interactions] : [intervals],
    table: [
      ["order", "input", "second_input", "index", "low_95", "high_95"],
      ...(["first", "total"] as const).flatMap((order) =>
        output[order].flatMap((index, i) =>
          index ? [[order, names[i], undefined, index.value, ...index.overall]] : [],
        ),
      ),
      ...output.second.map(({ inputs: [a, b], value, overall }) => [
        "second",
        names[a],
        names[b],
        value,
        ...overall,
      ]),
    ],
  };
}

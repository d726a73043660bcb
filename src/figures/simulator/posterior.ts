import { cellsOf, shareOfRange, valueAtShare, valueCount, valuesAcross } from "../../emulation/scales";
import type { Study } from "../../emulation/study";
import type { Range } from "../../emulation/types/runs";
import type { Posterior } from "../../emulation/types/waves";
import { maximum, minimum, range } from "../../numerics/vectors";
import type { Figure, Trace } from "../figure";
import { MUTED, type SeriesStyle, translucent } from "../palette";
import { line } from "../traces";
import { inputAxis } from "./inputs";

const BINS = 20;
const [WEIGHED, UNIFORM] = ["Posterior", "Not ruled out"];

/** The outline of a histogram whose bins are even on the scale of `span`. */
function outline(values: number[], span: Range): [x: number[], y: number[]] {
  const shares = range(BINS).map(() => 0);
  for (const value of values)
    shares[Math.min(BINS - 1, Math.floor(BINS * shareOfRange(value, span)))] += 100 / values.length;
  const y = [0, ...shares.flatMap((share) => [share, share]), 0];
  return [y.map((_, k) => valueAtShare(span, Math.floor(k / 2) / BINS)), y];
}

function histograms(input: Range, weighed: number[], uniform: number[], colour: string): Trace[] {
  const all = [...uniform, ...weighed];
  const span: Range = {
    ...input,
    low: minimum(all),
    high: maximum(all),
    scale: input.scale === "log" ? "log" : "linear",
  };
  return [
    line(
      ...outline(weighed, span),
      { colour, width: 1.5 },
      { name: WEIGHED, fill: "tozeroy", fillcolor: translucent(colour, 0.3) },
    ),
    line(...outline(uniform, span), { colour: MUTED, dash: "dot", width: 1.5 }, { name: UNIFORM }),
  ];
}

function bars(input: Range, weighed: number[], uniform: number[], colour: string): Trace[] {
  const x = valuesAcross(input, 2 * BINS);
  const bar = (name: string, values: number[], fill: string, edge: string): Trace => ({
    type: "bar",
    name,
    x,
    y: x.map((level) => (100 * values.filter((value) => value === level).length) / values.length),
    marker: { color: fill, line: { color: edge, width: 1.5 } },
  });
  return [
    bar(WEIGHED, weighed, translucent(colour, 0.3), colour),
    bar(UNIFORM, uniform, translucent(MUTED, 0), MUTED),
  ];
}

export function posteriorFigure(study: Study, style: SeriesStyle, posterior: Posterior): Figure {
  const { inputs, samples: region } = study.waves.at(-1)!;
  return {
    title: "Posterior within the region",
    caption:
      "History matching treats all that is left as equally good. The posterior also weighs each point by how closely the emulators meet the targets there.",
    panelHeight: 210,
    panels: study.inputs.map(({ name }, i) => {
      const input = { ...inputs[i], name };
      const [uniform, weighed] = [region, posterior.samples].map((samples) =>
        samples.map((point) => point[i]),
      );
      const draw = (valueCount(input) ?? Infinity) <= 2 * BINS ? bars : histograms;
      return {
        x: inputAxis(study, input),
        y: { title: "Samples (%)", rangemode: "tozero" },
        barmode: "group",
        traces: draw(input, weighed, uniform, style.colour),
      };
    }),
    table: [
      study.inputs.map(({ name }) => name),
      ...posterior.samples.map((point) => cellsOf(inputs, point)),
    ],
  };
}

import type { Shape } from "plotly.js";
import type { Quantity } from "../../common/simulator";
import { gapFrom, targetEnds, targetSpread } from "../../emulation/targets";
import type { Target } from "../../emulation/types/runs";
import { argMax, linspace, mean } from "../../numerics/vectors";
import { HEART_FEATURES } from "../../simulators/ratHeart/description";
import type { Heartbeat } from "../../simulators/ratHeart/heart";
import { PERIOD } from "../../simulators/ratHeart/laws";
import type { Axis, Figure, Panel, Trace } from "../figure";
import { type SeriesStyle, translucent } from "../palette";
import type { Table } from "../table";
import { line, merged, points } from "../traces";
import { targetOf } from "./labels";
import { strip, targetStrip } from "./marks";

type Curve = "time" | "calcium" | "tension" | "pressure" | "volume";

const TITLES: Record<Curve, string> = {
  time: "Time (ms)",
  calcium: "Calcium (µM)",
  tension: "Active tension (kPa)",
  pressure: "Pressure (kPa)",
  volume: "Volume (µL)",
};

/** An axis reaches at least this far, so that it is the curve that moves with a slider and not the scale. */
const REACH = { calcium: 1.6, tension: 100, pressure: 25, volume: 650 };

function axisOf(curve: Curve): Axis {
  if (curve === "time") return { title: TITLES.time, range: [0, PERIOD] };
  return { title: TITLES[curve], rangemode: "tozero", autorangeoptions: { include: REACH[curve] } };
}

/** The measurements that can be read off a curve. */
function measured(curve: Curve, axis: "x" | "y", targets: Target[], colour?: string): Partial<Shape>[] {
  const features = curve === "volume" ? ["EDV", "ESV"] : curve === "pressure" ? ["PeakP"] : [];
  return features.flatMap((feature) => targetStrip(axis, targetOf({ targets }, feature), [], colour));
}

function curvePanel(x: Curve, y: Curve, title: string, traces: Trace[], shapes: Partial<Shape>[]): Panel {
  return {
    title,
    x: axisOf(x),
    y: axisOf(y),
    traces,
    shapes,
  };
}

/** (simulated − target) / SD, for each target. */
export function targetErrors({ outputs }: Heartbeat, targets: Target[]): number[] {
  const valueOf = ({ output }: Target): number =>
    outputs[HEART_FEATURES.findIndex(({ name }) => name === output)];
  return targets.map((target) => gapFrom(targetEnds(target), valueOf(target)) / targetSpread(target));
}

export function featuresTable({ outputs }: Pick<Heartbeat, "outputs">, targets: Target[]): Table<Quantity> {
  return {
    title: "Features",
    rows: HEART_FEATURES,
    columns: [
      { header: "Feature", value: ({ name }) => name },
      { header: "Meaning", value: ({ description }) => description },
      { header: "Unit", value: ({ unit }) => unit },
      { header: "Simulated", value: (feature) => outputs[HEART_FEATURES.indexOf(feature)] },
      { header: "Target", value: ({ name }) => targetOf({ targets }, name)?.mean },
      { header: "Target SD", value: ({ name }) => targetOf({ targets }, name)?.sd },
    ],
  };
}

function errorsPanel(beat: Heartbeat, targets: Target[], style: SeriesStyle): Panel {
  const errors = targetErrors(beat, targets);
  const reach = Math.max(4, 1.1 * Math.abs(errors[argMax(errors.map(Math.abs))]) || 0);
  return {
    title: "Against the targets",
    x: { title: "(Simulated − target) / SD", range: [-reach, reach] },
    y: {
      categories: targets.map(({ output }) => output),
      range: [targets.length - 0.4, -0.6],
      showgrid: true,
    },
    shapes: [strip("x", -2, 2)],
    traces: [
      points(
        errors,
        errors.map((_, i) => i),
        { ...style, size: 9 },
        { hoverinfo: "x" },
      ),
    ],
  };
}

/** One beat, from calcium to the pressure–volume loop. */
export function beatFigure(beat: Heartbeat, targets: Target[], style: SeriesStyle): Figure {
  const panel = (x: Curve, y: Curve, title: string): Panel =>
    curvePanel(
      x,
      y,
      title,
      [line(beat[x], beat[y], { colour: style.colour })],
      [...measured(x, "x", targets), ...measured(y, "y", targets)],
    );
  const curves = Object.keys(TITLES) as Curve[];
  return {
    title: beat.failure ? "The beat that failed" : "The fourth beat",
    caption: "Grey strips are the measured targets ± 2 SD.",
    columns: 3,
    panelHeight: 255,
    panels: [
      panel("time", "calcium", "Calcium"),
      panel("time", "tension", "Tension"),
      panel("time", "pressure", "Pressure"),
      panel("time", "volume", "Volume"),
      panel("volume", "pressure", "Pressure–volume loop"),
      errorsPanel(beat, targets, style),
    ],
    table: [
      curves.map((curve) => TITLES[curve]),
      ...beat.time.map((_, i) => curves.map((curve) => beat[curve][i])),
    ],
  };
}

export interface ShownBeats {
  name: string;
  style: SeriesStyle;
  targets: Target[];
  beats: Heartbeat[];
}

const COMMON_TIMES = linspace(0, PERIOD, PERIOD + 1);
const BEATS_DRAWN = 25;
const POINTS_A_BEAT = 86;

/** Valve events put each beat on times of its own. */
function onCommonTimes(beat: Heartbeat, curve: Curve): number[] {
  let i = 1;
  return COMMON_TIMES.map((time) => {
    while (i < beat.time.length - 1 && beat.time[i] < time) i++;
    const share = (time - beat.time[i - 1]) / (beat.time[i] - beat.time[i - 1] || 1);
    return beat[curve][i - 1] + share * (beat[curve][i] - beat[curve][i - 1]);
  });
}

function beatsTraces({ name, style, beats }: ShownBeats, x: Curve, y: Curve): Trace[] {
  const paths = beats
    .filter(({ failure }) => !failure)
    .map((beat) => ({ x: onCommonTimes(beat, x), y: onCommonTimes(beat, y), label: name }));
  if (paths.length === 0) return [];
  const all = merged(paths.slice(0, BEATS_DRAWN), BEATS_DRAWN * POINTS_A_BEAT);
  const average = (axis: "x" | "y"): number[] =>
    COMMON_TIMES.map((_, i) => mean(paths.map((path) => path[axis][i])));
  return [
    line(
      all.x,
      all.y,
      { colour: translucent(style.colour, 0.22), width: 1 },
      { name, showlegend: false, hoverinfo: "skip" },
    ),
    line(average("x"), average("y"), { ...style, width: 2.5 }, { name }),
  ];
}

export function transientsFigure(shown: ShownBeats[]): Figure {
  const course = (y: Curve, title: string): Panel =>
    curvePanel(
      "time",
      y,
      title,
      shown.flatMap((each) => beatsTraces(each, "time", y)),
      [],
    );
  const loop = (each: ShownBeats): Panel =>
    curvePanel("volume", "pressure", `Loops: ${each.name}`, beatsTraces(each, "volume", "pressure"), [
      ...measured("volume", "x", each.targets),
      ...measured("pressure", "y", each.targets),
    ]);
  return {
    title: "Transients and pressure–volume loops",
    caption:
      "Thin lines are beats drawn from the region, and the thick line is their mean. Grey strips are the measured EDV, ESV and peak pressure ± 2 SD.",
    columns: shown.length > 1 ? 2 : 3,
    panelHeight: 300,
    panels: [course("volume", "Volume"), course("pressure", "Pressure"), ...shown.map(loop)],
  };
}

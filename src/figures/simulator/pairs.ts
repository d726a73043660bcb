import { binsOf, cellOf } from "../../emulation/scales";
import type { Study } from "../../emulation/study";
import { regionExtents } from "../../emulation/summary";
import type { Range } from "../../emulation/types/runs";
import type { Projection } from "../../emulation/types/waves";
import { maximum, range } from "../../numerics/vectors";
import type { CsvCell } from "../../tables/csv";
import type { Figure, Trace } from "../figure";
import { ACCENT, COLOURS, MUTED, translucent } from "../palette";
import { line, merged } from "../traces";
import { axisTitle, type ShownStudy } from "./labels";
import { across, colourBar, matrixPanel, matrixSize, Raster, up } from "./matrix";

/** More would leave the cells too small to read. */
export const MOST_PAIRED_INPUTS = 8;
const BINS = 24;

const sameLevels = (a: Range, b: Range): boolean => JSON.stringify(a.levels) === JSON.stringify(b.levels);

/** The inputs that all the studies have alike, and that some study lets vary. */
export function varyingInputs(studies: Study[]): string[] {
  const shared = studies[0].inputs
    .map(({ name }) => name)
    .filter((name, i) =>
      studies.every(({ inputs }) =>
        inputs.some((input) => input.name === name && sameLevels(input, studies[0].inputs[i])),
      ),
    );
  return commonRanges(studies, shared).flatMap(({ name, low, high }) => (high > low ? [name] : []));
}

/** Those of the named inputs that the region narrows most, in the same order. */
export function pairedInputs(study: Study, names = varyingInputs([study])): string[] {
  const shares = new Map(regionExtents(study).map(({ input, share }) => [input.name, share]));
  const narrowest = names
    .toSorted((a, b) => (shares.get(a) ?? 1) - (shares.get(b) ?? 1))
    .slice(0, MOST_PAIRED_INPUTS);
  return names.filter((name) => narrowest.includes(name));
}

/** The ranges of the named inputs that hold those of every study. */
export function commonRanges(studies: Study[], names: string[]): Range[] {
  return names.map((name) => {
    const ranges = studies.map((study) => study.inputs.find((input) => input.name === name)!);
    const [{ scale, levels }] = ranges;
    return {
      name,
      ...(ranges.every((each) => each.scale === scale) && { scale, levels }),
      low: Math.min(...ranges.map(({ low }) => low)),
      high: Math.max(...ranges.map(({ high }) => high)),
    };
  });
}

/** For each wave and input, the bins of each sample. */
function binnedWaves(study: Study, inputs: Range[]): number[][][][] {
  const columns = inputs.map(({ name }) => study.inputs.findIndex((input) => input.name === name));
  return study.waves.map(({ samples }) =>
    inputs.map((input, i) => samples.map((point) => binsOf(point[columns[i]], input, BINS))),
  );
}

function wavesTraces({ name, study, style }: ShownStudy, inputs: Range[], side: 0 | 1): Trace[] {
  const waves = binnedWaves(study, inputs);
  const raster = new Raster(inputs.length, BINS);
  waves.forEach((bins, wave) => {
    for (let a = 1; a < inputs.length; a++)
      for (let b = 0; b < a; b++) {
        const [row, column] = side === 0 ? [a, b] : [b, a];
        bins[row].forEach((yBins, k) => {
          for (const y of yBins) for (const x of bins[column][k]) raster.set(row, column, x, y, wave + 1);
        });
      }
  });
  const count = waves.length;
  // A step of colour for each wave.
  const colorscale = range(count).flatMap((wave): [number, string][] => {
    const colour = translucent(style.colour, count > 1 ? 0.14 + 0.86 * (wave / (count - 1)) ** 2 : 0.6);
    return [
      [wave / count, colour],
      [(wave + 1) / count, colour],
    ];
  });
  const colorbar = {
    ...colourBar(`${name}: last wave survived`, side),
    dtick: Math.ceil(count / 10),
    tick0: 1,
  };
  const map = raster.trace({
    zmin: 0.5,
    zmax: count + 0.5,
    colorscale,
    colorbar,
    hovertemplate: "Survives wave %{z}<extra></extra>",
  });
  const outlines = (waves.at(-1) ?? []).map((bins, i) => {
    const counts = range(BINS).map((bin) => bins.filter((each) => each.includes(bin)).length);
    const heights = [0, ...counts.flatMap((each) => [each, each]), 0].map((each) =>
      up(i, (0.72 * each) / (maximum(counts) || 1)),
    );
    return { x: heights.map((_, k) => across(i, Math.floor(k / 2) / BINS)), y: heights, label: name };
  });
  const { x, y } = merged(outlines, Infinity);
  const diagonal = line(
    x,
    y,
    { ...style, width: 1.5 },
    { name, hoverinfo: "skip", fill: "toself", fillcolor: translucent(style.colour, 0.25) },
  );
  return count === 0 ? [] : inputs.length > 1 ? [map, diagonal] : [diagonal];
}

/** One study below the diagonal, and a second, if given, above it. */
export function wavesPairsFigure(shown: ShownStudy[], names: string[]): Figure {
  const inputs = commonRanges(
    shown.map(({ study }) => study),
    names,
  );
  const titles = names.map((name) => axisTitle(shown[0].study, name));
  const traces = shown.flatMap((each, side) => wavesTraces(each, inputs, side as 0 | 1));
  const rows = shown.flatMap(({ name, study }) => {
    const columns = names.map((input) => study.inputs.findIndex((each) => each.name === input));
    return study.waves.flatMap(({ samples }, wave) =>
      samples.map((point): CsvCell[] => [
        name,
        wave + 1,
        ...columns.map((i) => cellOf(study.inputs[i], point[i])),
      ]),
    );
  });
  return {
    title: "The region, wave by wave",
    caption:
      "Each pair of inputs, shaded more strongly where samples of a later wave fall. The diagonal shows each input alone after the last wave." +
      (shown.length > 1 ? ` ${shown[0].name} is below the diagonal and ${shown[1].name} above it.` : ""),
    ...matrixSize(inputs),
    panels: [matrixPanel(inputs, titles, traces, (row, column) => shown.length > 1 || row >= column)],
    table: [["study", "wave", ...names], ...rows],
  };
}

/** `projections` holds every pair of the named inputs. */
export function implausibilityFigure(study: Study, projections: Projection[], names: string[]): Figure {
  const inputs = commonRanges([study], names);
  const place = (input: number): number => names.indexOf(study.inputs[input].name);
  const [least, depth] = [0, 1].map(() => new Raster(inputs.length, projections[0].x.length));
  const table: CsvCell[][] = [["x_input", "x", "y_input", "y", "minimum_implausibility", "optical_depth"]];
  for (const { inputs: pair, x, y, minimumImplausibility, opticalDepth } of projections) {
    const [a, b] = pair.map(place);
    if (a < 0 || b < 0) continue;
    // Depths differ by orders of magnitude from pair to pair, so each is shown against its own greatest.
    const deepest = maximum(opticalDepth.flat());
    y.forEach((yValue, j) =>
      x.forEach((xValue, i) => {
        const [below, above] = [
          [b, a, i, j],
          [a, b, j, i],
        ] as const;
        least.set(...(a < b ? below : above), minimumImplausibility[j][i]);
        if (opticalDepth[j][i] > 0) depth.set(...(a < b ? above : below), opticalDepth[j][i] / deepest);
        table.push([
          names[a],
          cellOf(inputs[a], xValue),
          names[b],
          cellOf(inputs[b], yValue),
          minimumImplausibility[j][i],
          opticalDepth[j][i],
        ]);
      }),
    );
  }
  const { cutoff } = study.waves.at(-1)!;
  const green = COLOURS[2];
  const traces = [
    least.trace({
      zmin: 0,
      zmax: 3 * cutoff,
      colorscale: [
        [0, green],
        [1 / 3, translucent(green, 0.55)],
        [1 / 3, translucent(MUTED, 0.4)],
        [1, translucent(MUTED, 0.06)],
      ],
      colorbar: colourBar("Minimum implausibility", 1),
      hovertemplate: "Minimum implausibility %{z:.2f}<extra></extra>",
    }),
    depth.trace({
      zmin: 0,
      zmax: 1,
      colorscale: [
        [0, translucent(ACCENT, 0.1)],
        [1, ACCENT],
      ],
      colorbar: colourBar("Optical depth / pair's greatest", 0),
      hovertemplate: "%{z:.2f} of the pair's greatest depth<extra></extra>",
    }),
  ];
  return {
    title: "Minimum implausibility and optical depth",
    caption:
      "Panels below the diagonal show the lowest implausibility that was found over the other inputs. Green is within the cutoff. Panels above it show the share of the other inputs' values that is not ruled out.",
    ...matrixSize(inputs),
    panels: [
      matrixPanel(
        inputs,
        names.map((name) => axisTitle(study, name)),
        traces,
        () => true,
      ),
    ],
    table,
  };
}

import { formatPercent } from "../../common/format";
import { thinned } from "../../common/thinned";
import { Z_95 } from "../../emulation/scores";
import type { Study } from "../../emulation/study";
import type { Validation } from "../../emulation/types/emulators";
import { normalCdf } from "../../numerics/normal";
import { linspace, maximum, minimum, range } from "../../numerics/vectors";
import type { CsvCell } from "../../tables/csv";
import type { Figure, Trace } from "../figure";
import { ACCENT, CONTRAST, MUTED, seriesStyle, translucent } from "../palette";
import { line, points, rule } from "../traces";
import { axisTitle } from "./labels";
import { MARKERS_A_PANEL, strip } from "./marks";

/** The runs inside and outside their 95 % intervals, as two series. */
function byCoverage({ residuals }: Validation, x: number[], y: number[]): Trace[] {
  const shown = thinned(range(residuals.length), MARKERS_A_PANEL);
  const series = (inside: boolean): [number[], number[]] => {
    const runs = shown.filter((i) => Math.abs(residuals[i]) <= Z_95 === inside);
    return [runs.map((i) => x[i]), runs.map((i) => y[i])];
  };
  return [
    points(
      ...series(true),
      { colour: translucent(ACCENT, 0.6), size: 4.5 },
      { name: "Inside its 95 % interval" },
    ),
    points(...series(false), { colour: CONTRAST, symbol: "diamond", size: 5.5 }, { name: "Outside" }),
  ];
}

function thinningNote(validations: Validation[]): string {
  return validations.some(({ actual }) => actual.length > MARKERS_A_PANEL)
    ? ` A panel shows ${MARKERS_A_PANEL} of the runs; its score and the CSV include all of them.`
    : "";
}

function validationTable(validations: Validation[]): CsvCell[][] {
  const rows = validations.flatMap(({ name, actual, mean, sd, residuals }) =>
    actual.map((value, i) => [name, value, mean[i], sd[i], residuals[i]]),
  );
  return [["output", "actual", "predicted", "sd", "standardised_residual"], ...rows];
}

export function predictedFigure(study: Study, validations: Validation[]): Figure {
  return {
    title: "Predicted against actual",
    caption:
      "Each run is predicted by an emulator that was fitted without it. A perfect one would put every point on the line." +
      thinningNote(validations),
    panelHeight: 250,
    panels: validations.map((validation) => {
      const { name, actual, mean, r2, flag } = validation;
      const ends = [minimum(actual), maximum(actual)];
      return {
        title: `${name}: R² ${r2.toFixed(3)}${flag ? ", flagged" : ""}`,
        x: { title: `Simulated ${axisTitle(study, name)}` },
        y: { title: "Predicted" },
        traces: [
          line(ends, ends, { colour: MUTED, width: 1 }, { hoverinfo: "skip" }),
          ...byCoverage(validation, actual, mean),
        ],
      };
    }),
    table: validationTable(validations),
  };
}

export function residualsFigure(study: Study, validations: Validation[]): Figure {
  return {
    title: "Standardised residuals",
    caption:
      "Each error is divided by the emulator's own standard deviation. About 95 % should lie in the strip, with no pattern." +
      thinningNote(validations),
    panelHeight: 250,
    panels: validations.map((validation) => ({
      title: `${validation.name}: ${formatPercent(validation.coverage)} inside`,
      x: { title: `Predicted ${axisTitle(study, validation.name)}` },
      y: { title: "Error / SD" },
      shapes: [strip("y", -Z_95, Z_95), rule("y", 0)],
      traces: byCoverage(validation, validation.mean, validation.residuals),
    })),
    table: validationTable(validations),
  };
}

export function coverageFigure(validations: Validation[]): Figure {
  const widths = linspace(0, 3, 41);
  const nominal = widths.map((width) => 100 * (2 * normalCdf(width) - 1));
  const observed = ({ residuals }: Validation): number[] =>
    widths.map(
      (width) => (100 * residuals.filter((error) => Math.abs(error) <= width).length) / residuals.length,
    );
  return {
    title: "Coverage of the intervals",
    caption:
      "This compares how often an interval contains the run with how often it should. Below the diagonal the emulator is overconfident, and could rule out the truth.",
    panelHeight: 400,
    panels: [
      {
        x: { title: "Claimed coverage (%)", range: [0, 100] },
        y: { title: "Observed coverage (%)", range: [0, 101] },
        traces: [
          line([0, 100], [0, 100], { colour: MUTED, width: 1 }, { hoverinfo: "skip" }),
          ...validations.map((each, i) => line(nominal, observed(each), seriesStyle(i), { name: each.name })),
        ],
      },
    ],
  };
}

import type { CurveSensitivity } from "../../../emulation/curves/types";
import type { Range } from "../../../emulation/types/runs";
import type { Figure, Panel } from "../../figure";
import { INK, seriesStyle } from "../../palette";
import { band, line } from "../../traces";
import { flagged } from "../labels";

const ORDERS = { first: "first order", total: "total" };

function indexPanel(inputs: Range[], curve: CurveSensitivity, order: keyof typeof ORDERS): Panel {
  // Where the curve does not vary, it has no variance to share out.
  const varying = curve.along.flatMap((each, j) =>
    each.spread > 0 ? [{ ...each, x: curve.positions[j] }] : [],
  );
  return {
    title: `${flagged(curve.whole.name, curve.whole.flag)}: ${ORDERS[order]}`,
    x: { title: curve.axis },
    y: { title: "Sobol index", range: [0, 1.02] },
    traces: inputs.flatMap(({ name }, d) => {
      const known = varying.flatMap((each) => (each[order][d] ? [{ x: each.x, ...each[order][d] }] : []));
      const x = known.map((each) => each.x);
      const edge = (side: number) => ({ x, y: known.map(({ overall }) => overall[side]) });
      const style = seriesStyle(d);
      return x.length > 0
        ? [
            band(edge(0), edge(1), style.colour),
            line(
              x,
              known.map(({ value }) => value),
              style,
              { name },
            ),
          ]
        : [];
    }),
  };
}

function spreadPanel({ name, axis, positions, along }: CurveSensitivity): Panel {
  return {
    title: `${name}: how much it varies`,
    x: { title: axis },
    y: { title: "SD over the ranges", rangemode: "tozero" },
    traces: [
      line(
        positions,
        along.map(({ spread }) => spread),
        { colour: INK },
      ),
    ],
  };
}

export function curveIndicesFigure(inputs: Range[], curves: CurveSensitivity[]): Figure {
  return {
    title: "Indices along each curve",
    caption:
      "Bands are 95 % intervals, with the emulator's own uncertainty. A curve's indices in the other figures are the average of these, weighted by the variance at each position. So an input with a small average may still matter to a part of the curve.",
    columns: 3,
    panelHeight: 300,
    panels: curves.flatMap((curve) => [
      indexPanel(inputs, curve, "first"),
      indexPanel(inputs, curve, "total"),
      spreadPanel(curve),
    ]),
    table: [
      ["curve", "position", "sd", "order", "input", "index", "low_95", "high_95"],
      ...curves.flatMap(({ name, positions, along }) =>
        along.flatMap((each, j) =>
          (["first", "total"] as const).flatMap((order) =>
            each[order].flatMap((index, d) =>
              index && each.spread > 0
                ? [[name, positions[j], each.spread, order, inputs[d].name, index.value, ...index.overall]]
                : [],
            ),
          ),
        ),
      ),
    ],
  };
}

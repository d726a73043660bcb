import type { Panel } from "../../figures/figure";
import { INK } from "../../figures/palette";
import { panelPlot, PLOT_CONFIG } from "../../figures/plotly";
import type { Plotly } from "./plotting";

const EMPTY: Panel = { x: { visible: false }, y: { visible: false }, traces: [] };
const AXES: Panel = { ...EMPTY, x: { title: "x", range: [0, 1] }, y: { title: "y", categories: ["a", "b"] } };
const POINTS = { x: [0, 1], y: [0, 1], marker: { color: INK } };
const BARS: Panel = { ...EMPTY, traces: [{ ...POINTS, type: "bar", text: ["a", "b"] }] };
const CURVE: Panel = { ...EMPTY, title: "a", traces: [{ ...POINTS, type: "scatter" }] };

/** Plotly's first plot takes twice as long as later ones. These unseen plots share that cost out among short jobs. */
export const REHEARSAL = [EMPTY, AXES, BARS, CURVE].map((panel) => async (plotly: Plotly): Promise<void> => {
  const stage = document.body.appendChild(document.createElement("div"));
  stage.style.cssText = "position: fixed; visibility: hidden; contain: strict";
  const { data, layout } = panelPlot(panel, "light");
  try {
    await plotly.newPlot(stage, data, { ...layout, width: 300, height: 200 }, PLOT_CONFIG);
    plotly.purge(stage);
  } finally {
    stage.remove();
  }
});

import type * as PlotlyModule from "plotly.js";
import type { Figure } from "../../figures/figure";
import { figurePlot, PLOT_CONFIG } from "../../figures/plotly";
import { downloadUrl, fileName } from "./download";
import { REHEARSAL } from "./rehearsal";
import { nextFrame, nextTask } from "./waiting";

export type Plotly = typeof PlotlyModule;

/** Three times the figure's 1,000 px is over 400 dpi across a journal's page. */
const PNG_SCALE = 3;

let queue: Promise<unknown> = Promise.resolve();
let waiting = 0;
let prepared = false;

async function loadPlotly(): Promise<Plotly> {
  return (await import("plotly.js-cartesian-dist-min")).default;
}

/** Starting Plotly takes a while. On a sign that plots will be wanted, it is done before the work begins. */
export function preparePlots(): void {
  if (prepared) return;
  prepared = true;
  // A failure to load is reported by the first plot.
  for (const job of REHEARSAL) whenFree(job).catch(() => {});
}

/** Runs drawing jobs one at a time, each in a task of its own, so that input is answered between them. */
export function whenFree(job: (plotly: Plotly) => unknown): Promise<unknown> {
  preparePlots();
  const isFirst = waiting++ === 0;
  const result = queue.then(async () => {
    const plotly = await loadPlotly();
    // Whatever asked for the drawing has changed the page too, and that is painted first.
    if (isFirst) await nextFrame();
    await nextTask();
    return job(plotly);
  });
  queue = result.catch(() => {}).then(() => waiting--);
  return result;
}

/** Settles once a frame has passed without any drawing. Plots ask for theirs a frame after they are rendered. */
export async function plotsDrawn(): Promise<void> {
  for (let last; last !== queue;) {
    await (last = queue);
    await nextFrame();
    await nextFrame();
  }
}

/** Always in light colours, as a paper wants it. */
export async function downloadImage(figure: Figure, format: "svg" | "png"): Promise<void> {
  const { data, layout } = figurePlot(figure);
  const options = {
    format,
    width: layout.width!,
    height: layout.height!,
    scale: format === "png" ? PNG_SCALE : 1,
  };
  const url = await (await loadPlotly()).toImage({ data, layout, config: PLOT_CONFIG }, options);
  downloadUrl(fileName(figure.title, format), url);
}

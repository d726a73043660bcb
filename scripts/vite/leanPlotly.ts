import type { Plugin } from "vite";

/** What the cartesian bundle registers beside scatter, in the order of plotly.js's lib/index-cartesian.js. */
const PARTS = [
  "bar",
  "box",
  "heatmap",
  "histogram",
  "histogram2d",
  "histogram2dcontour",
  "contour",
  "scatterternary",
  "violin",
  "image",
  "pie",
  "calendars",
];
/** The types of `Trace` in src/figures/figure.ts. */
const USED = ["bar", "box", "heatmap", "histogram", "contour"];

const REGISTRATION = new RegExp(String.raw`(?<=\.register\(\[)(?:[\w$]+\(\),?){${PARTS.length}}(?=\]\))`);

/**
 * Keeps the page's Plotly from starting the parts that no figure uses. The image trace's polyfills throw to test
 * features, and under a debugger V8 parses the whole bundle again for those stack traces: ten times the rest of the
 * start. Plotly's source package can leave parts out too, but it needs Node 22 and is 100 MB.
 */
export function leanPlotly(): Plugin {
  return {
    name: "lean-plotly",
    transform: {
      filter: { id: /plotly-cartesian\.min\.js$/ },
      handler(code) {
        if (!REGISTRATION.test(code)) this.error("Plotly's list of parts has changed: update PARTS.");
        const keepUsed = (calls: string): string =>
          calls
            .split(",")
            .filter((_, i) => USED.includes(PARTS[i]))
            .join();
        return code.replace(REGISTRATION, keepUsed);
      },
    },
  };
}

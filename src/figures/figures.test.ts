import fc from "fast-check";
import { expect, test } from "vitest";
import { figureTable } from "./figureTable";
import { ACCENT, groupStyle, inScheme, seriesStyle, translucent } from "./palette";
import { escapeLabel, figurePlot, panelPlot } from "./plotly";
import { line, merged, points, rule, sharingAxes, thinnedCurve } from "./traces";

const MARKUP = '<a href="x">S1</a> & <b>';
const panel = (traces, extra = {}) => ({ x: { title: "Stretch" }, y: { title: "Stress" }, traces, ...extra });
const figure = (panels, extra = {}) => ({ title: "", caption: "", panels, ...extra });

test("no label reaches Plotly as markup, wherever it stands", () => {
  const trace = points([0], [1], seriesStyle(0), { name: MARKUP, text: [MARKUP] });
  const marked = {
    title: MARKUP,
    x: { categories: [MARKUP] },
    y: { title: MARKUP },
    annotations: [{ text: MARKUP }],
    traces: [trace],
  };
  for (const plot of [panelPlot(marked, "light"), figurePlot(figure([marked]))]) {
    const text = JSON.stringify(plot);
    expect(text).not.toMatch(/[<>]/);
    expect(text.match(/&lt;b&gt;/g)).toHaveLength(6);
  }
  expect(figureTable(figure([marked]))[1]).toEqual([MARKUP, MARKUP, MARKUP, MARKUP, MARKUP, 1]);
});

test("an escaped label decodes to what was typed", () => {
  const entities = { "&lt;": "<", "&gt;": ">", "&amp;": "&" };
  const text = fc.string({ unit: fc.constantFrom("<", ">", "&", "lt;", "amp;", "b") });
  fc.assert(
    fc.property(
      text,
      (typed) => escapeLabel(typed).replace(/&(lt|gt|amp);/g, (entity) => entities[entity]) === typed,
    ),
    { seed: 1 },
  );
});

test("drawing in dark changes colours, keeps opacity and leaves the figure as it was", () => {
  const original = panel([line([0], [0], { colour: translucent(ACCENT, 0.5) }, { name: ACCENT })]);
  const before = structuredClone(original);
  const [trace] = panelPlot(original, "dark").data;
  expect(inScheme(ACCENT, "dark")).not.toBe(ACCENT);
  expect(trace).toMatchObject({ name: ACCENT, line: { color: `${inScheme(ACCENT, "dark")}80` } });
  expect(original).toEqual(before);
});

test("forty series differ by more than colour, and a group keeps its style", () => {
  const styles = Array.from({ length: 40 }, (_, index) => seriesStyle(index));
  expect(new Set(styles.map(({ colour, dash }) => colour + dash)).size).toBe(40);
  expect(new Set(styles.map(({ colour, symbol }) => colour + symbol)).size).toBe(40);
  expect(groupStyle([{ group: "a" }, {}, { group: "constructor" }], "constructor")).toEqual(seriesStyle(1));
});

test("merged paths keep their ends and their breaks, within the budget", () => {
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: 2, max: 300 }), { minLength: 1, maxLength: 8 }),
      fc.integer({ min: 16, max: 500 }),
      (lengths, budget) => {
        const paths = lengths.map((length, i) => {
          const x = Array.from({ length }, (_, k) => k);
          return { x, y: x, label: String(i) };
        });
        const { x, text } = merged(paths, budget);
        expect(x.filter(Number.isFinite).length).toBeLessThanOrEqual(budget);
        lengths.forEach((length, i) => {
          const own = x.filter((_, k) => text[k] === String(i));
          expect([own[0], own.at(-2), own.at(-1)]).toEqual([0, length - 1, NaN]);
        });
      },
    ),
    { seed: 1 },
  );
});

test("a thinned curve keeps its ends, and follows a steep one", () => {
  const x = Array.from({ length: 200 }, (_, i) => i / 199);
  const y = x.map((value) => Math.expm1(10 * value) / Math.expm1(10));
  const thin = thinnedCurve({ x, y }, 17);
  expect(thin.x.length).toBeLessThanOrEqual(17);
  expect([thin.x[0], thin.x.at(-1)]).toEqual([0, 1]);
  for (let i = 1; i < thin.x.length; i++) {
    const middle = Math.expm1(5 * (thin.x[i - 1] + thin.x[i])) / Math.expm1(10);
    // Even steps would miss by 0.036.
    expect((thin.y[i - 1] + thin.y[i]) / 2 - middle).toBeLessThan(0.01);
  }
});

test("a thinned figure's numbers are downloaded whole", () => {
  const through = (x) => figure([panel([line(x, x, { colour: "#000000" })])]);
  expect(figureTable({ ...through([0, 2]), unthinned: () => through([0, 1, 2]) })).toHaveLength(1 + 3);
});

test("small multiples share a range that holds every finite point", () => {
  const shared = sharingAxes([
    panel([line([0, NaN, 1], [5, NaN, 6], seriesStyle(0))]),
    panel([line([0, 100], [5, Infinity], seriesStyle(0))]),
  ]);
  expect(shared.map(({ x }) => x.range)).toEqual([
    [-4, 104],
    [-4, 104],
  ]);
  expect(shared[1].y.range).toEqual([4.96, 6.04]);
});

test("a saved figure has its panels in reading order, and each series once in the legend", () => {
  const one = panel([line([0], [0], seriesStyle(0), { name: "MN" })], { shapes: [rule("x", 1)] });
  const { data, layout } = figurePlot(figure([one, null, one, one], { columns: 2 }));
  expect(layout.yaxis.domain[0]).toBeGreaterThan(layout.yaxis2.domain[1]);
  expect(layout.xaxis3.domain[0]).toBeGreaterThan(layout.xaxis2.domain[1]);
  expect(layout.shapes.map(({ xref, yref }) => [xref, yref])).toEqual([
    ["x", "y domain"],
    ["x2", "y2 domain"],
    ["x3", "y3 domain"],
  ]);
  expect(data.map(({ showlegend }) => showlegend)).toEqual([true, false, false]);
});

test("a figure's table has a row for each point and each cell of a map", () => {
  const broken = line([1, NaN, 2], [3, NaN, 4], seriesStyle(0), { name: "A" });
  expect(figureTable(figure([panel([broken])]))).toEqual([
    ["series", "x_axis", "x", "y_axis", "y"],
    ["A", "Stretch", 1, "Stress", 3],
    ["A", "Stretch", 2, "Stress", 4],
  ]);
  const map = { x: { categories: ["a", "b"] }, y: {}, traces: [{ type: "heatmap", y: [7], z: [[1, 2]] }] };
  expect(figureTable(figure([map]))).toEqual([
    ["x", "y", "z"],
    ["a", 7, 1],
    ["b", 7, 2],
  ]);
});

import { beforeAll, expect, test } from "vitest";
import { inlineRunner } from "../../../common/runner";
import { ROUGHNESS, smoothTest, STANDARD_POSITIONS } from "../../../inference/fitting/smoothing";
import { Vector, withScratch } from "../../../numerics/matrix";
import { splineValues } from "../../../numerics/pSpline";
import { mean, standardDeviation, sum } from "../../../numerics/vectors";
import { exampleCohort } from "../../../inference/example";
import { DEFAULT_SETTINGS } from "../../../inference/settings";
import { runStudy } from "../../../inference/study";
import { tasks } from "../../../inference/tasks";
import { panelsOf } from "../../figure";
import { figureTable } from "../../figureTable";
import { modelStyle } from "../../palette";
import { checkFigure, occamFigure } from "./checks";
import { interpolationFigure, meanFigure, measuredFigure, worstFirst } from "./curves";
import { endsFigure } from "../ends";
import { classicalFitFigure, convergenceFigure, probabilityFigure, rankingAt, rankingFigure } from "./models";
import { marginalsFigure, pairsFigure, predictiveFigure, specimenFitsFigure } from "./parameters";
import { modesTable, rankingTable } from "./tables";
import { modeFigure } from "./variation";
import { biaxialBlock } from "../../../inference/modes/block";

const example = exampleCohort();
const subset = (keep, extra = {}) =>
  biaxialBlock({
    ...example,
    specimens: example.specimens
      .filter(keep)
      .map((one) => ({ ...one, tests: one.tests.filter((_, i) => i % 3 === 0) })),
    ...extra,
  });
const analyse = async (cohort, settings = {}) =>
  (
    await runStudy(
      cohort,
      { ...DEFAULT_SETTINGS, method: "modes", candidates: { names: ["HGO", "MN", "Yeoh"] }, ...settings },
      { runner: inlineRunner(tasks) },
    )
  ).modes;
const named = (panel, name) => panel.traces.findLast((trace) => trace.name === name);

const cohort = subset((_, i) => i % 5 === 0);
let study;
beforeAll(async () => {
  study = await analyse(cohort, { control: "stretch", modelPriors: { Yeoh: 3 } });
});

test("the mean's band ends one standard deviation from the measured end stresses", () => {
  const ends = cohort.specimens.map(({ curves }) => curves[1].stressY.at(-1));
  const [, panel] = meanFigure(study, study.cohort, 1).panels;
  const [low, high] = named(panel, "Data ± SD").y.slice(99, 101);
  expect((low + high) / 2 / mean(ends)).toBeCloseTo(1, 1);
  expect((high - low) / 2 / standardDeviation(ends)).toBeCloseTo(1, 0);
});

test.each(["stress", "stretch"])(
  "under %s control an interpolant runs through its own measurements",
  async (control) => {
    const own = await analyse(cohort, { control, checks: false });
    const fits = worstFirst(own, own.cohort);
    expect(fits[0].rSquared).toBe(Math.min(...own.curveFits.map(({ rSquared }) => rSquared)));
    for (const {
      traces: [measured, smooth],
    } of interpolationFigure(cohort, own, fits.slice(-4)).panels) {
      expect(smooth.x.at(-1)).toBeCloseTo(measured.x.at(-2), 1);
      expect(smooth.y.at(-1) / measured.y.at(-2)).toBeCloseTo(1, 1);
    }
  },
);

test("the interpolant that is drawn is the curve that was analysed", () => {
  const fit = study.curveFits.find(
    ({ specimen, protocol, axis }) => specimen === 2 && protocol === 1 && axis === "y",
  );
  const [, drawn] = interpolationFigure(cohort, study, [fit]).panels[0].traces;
  const measured = cohort.specimens[2].tests[1];
  const smooth = withScratch(() =>
    splineValues(smoothTest(measured, ROUGHNESS.paper).splines, new Vector(STANDARD_POSITIONS)).toArray(),
  );
  const channel = (name) => smooth.subarray(100 * Object.keys(measured.channels).indexOf(name)).slice(0, 100);
  channel("stretchY").forEach((stretch, i) => expect(drawn.x[i]).toBeCloseTo(stretch, 9));
  channel("stressY").forEach((stress, i) => expect(drawn.y[i]).toBeCloseTo(stress, 9));
});

test("a mode swings evenly about the mean, within still axes", () => {
  const frameAt = modeFigure(study, study.cohort, 0);
  const [low, high] = [-2, 2].map((amplitude) => frameAt(amplitude).panels[1]);
  expect(low.y).toBe(high.y);
  expect(low.traces[1].y[99]).not.toBeCloseTo(high.traces[1].y[99]);
  expect((low.traces[1].y[70] + high.traces[1].y[70]) / 2).toBeCloseTo(low.traces[0].y[70], 8);
  expect(modesTable(study.cohort, 9).rows.at(-1).cumulative).toBeCloseTo(1, 12);
});

test("the ranking at another M is the one that a rerun gives", async () => {
  const rerun = await analyse(cohort, { ...study.settings, modes: 0, checks: false });
  expect(rankingAt(study.cohort, 0)).toEqual(rerun.cohort.ranking);
  const drawn = (...args) => rankingFigure(...args).panels[0].traces[0].x;
  drawn(study, study.cohort, 0).forEach((value, i) =>
    expect(value).toBeCloseTo(drawn(rerun, rerun.cohort)[i], 1),
  );
});

test("convergence ends at the reported probabilities, model priors included", () => {
  const [panel] = convergenceFigure(study, study.cohort).panels;
  for (const { name, evidence } of study.cohort.models)
    expect(named(panel, name).y.at(-1)).toBeCloseTo(evidence.probability[study.cohort.modes], 6);
});

test("a model has one colour in lines, bars and posteriors", () => {
  const { colour } = modelStyle(study, "MN");
  expect(named(probabilityFigure(study).panels[0], "MN").line.color).toBe(colour);
  expect(
    rankingFigure(study, study.cohort).panels[0].traces[0].marker.color[study.cohort.ranking.indexOf("MN")],
  ).toBe(colour);
  expect(marginalsFigure(study, study.cohort, "MN").panels[0].traces[0].marker.color).toBe(colour);
});

test("a marginal's bars hold all the probability, about the posterior mean", () => {
  for (const panel of marginalsFigure(study, study.cohort, "MN").panels) {
    const { x, y, width } = named(panel, "Posterior");
    expect(sum(y)).toBeCloseTo(1, 6);
    expect(
      Math.abs(sum(x.map((centre, bin) => centre * y[bin])) - named(panel, "Posterior mean").x[0]),
    ).toBeLessThan(width);
  }
});

test("every figure of the cohort and of each group is plain data with numbers to download", () => {
  expect(study.groups).toHaveLength(3);
  for (const analysis of [study.cohort, ...study.groups]) {
    const made = analysis.verdict.checks.filter(({ outcome }) => outcome !== "skipped");
    const figures = [
      ...made.map((check) => checkFigure(study, analysis, check)),
      ...[pairsFigure, predictiveFigure, specimenFitsFigure].map((draw) => draw(study, analysis, "MN")),
      occamFigure(analysis),
    ];
    for (const figure of figures) {
      expect(structuredClone(figure)).toEqual(figure);
      expect(figureTable(figure).slice(1).flat().some(Number.isFinite)).toBe(true);
    }
  }
});

test("one membrane specimen is ranked by error, in tension, over its measured points", async () => {
  const single = subset((_, i) => i === 0, { stressUnit: "N/m" });
  const own = await analyse(single);
  expect(rankingTable(own, own.cohort).columns.map(({ header }) => header)).toContain("Left-out error (N/m)");
  expect(rankingFigure(own, own.cohort).panels[0].x.title).toBe("Tension error, RMS (N/m)");
  const [panel] = classicalFitFigure(own, own.cohort, ["MN"], 0, single).panels;
  expect(named(panel, "Measured").y).toEqual([...single.specimens[0].curves[0].stressX]);
});

test("a large cohort is drawn with few traces and points, and its table stays whole", () => {
  const specimens = Array.from({ length: 460 }, (_, i) => ({ ...cohort.specimens[i % 10], id: `S${i}` }));
  const large = { ...cohort, specimens };
  const everyone = { ...study.cohort, members: specimens.map((_, i) => i) };
  for (const { traces } of panelsOf(measuredFigure(large, { ...study, specimens }, everyone))) {
    expect(traces).toHaveLength(3);
    expect(sum(traces.map(({ x }) => x.length))).toBeLessThan(6500);
  }
  expect(sum(endsFigure(large).panels[1].traces.map(({ x }) => x.length))).toBeLessThan(450);
  expect(figureTable(endsFigure(large))).toHaveLength(1 + 460 * 3);
});

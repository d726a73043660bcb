import { formatNumber } from "../../../common/format";
import type { BiaxialCohort } from "../../../inference/modes/block";
import type { ModesAnalysis, CurveFit, ModesStudy } from "../../../inference/modes/results";
import type { Axis } from "../../../inference/settings";
import { AXES, POINTS, responses, stressOffset } from "../../../inference/modes/vector";
import type { Figure, Trace } from "../../figure";
import { ACCENT, INK, MUTED } from "../../palette";
import { band, line, merged, type Path, points } from "../../traces";
import { MOST_MARKERS, specimenLines, thinnedFigure } from "../measured";
import { curvePanel, envelope, meanCurves, pathOf, protocolGrid, scatterOf } from "./curvePanels";

export function worstFirst(study: ModesStudy, { members }: ModesAnalysis): CurveFit[] {
  const included = new Set(members);
  return study.curveFits
    .filter(({ specimen }) => included.has(specimen))
    .sort((a, b) => a.rSquared - b.rSquared);
}

export function interpolationFigure(cohort: BiaxialCohort, study: ModesStudy, fits: CurveFit[]): Figure {
  const law = study.control === "stress" ? "Freed–Rajagopal function" : "smoothing spline";
  return {
    title: "Interpolation fits, worst first",
    caption: `Each panel shows one direction of one test, and the ${law} that replaces it in the analysis.`,
    columns: 4,
    panels: fits.map((fit) => {
      const { id, curves } = cohort.specimens[fit.specimen];
      const measured = merged([{ ...pathOf(curves[fit.protocol], fit.axis), label: id }], MOST_MARKERS);
      const smooth = interpolant(study, fit);
      return curvePanel(
        study.stressUnit,
        fit.axis,
        [
          points(measured.x, measured.y, { colour: MUTED, size: 4.5 }, { name: "Measured" }),
          line(smooth.x, smooth.y, { colour: ACCENT }, { name: "Interpolated" }),
        ],
        `${id}, ${study.protocols[fit.protocol]}: R² ${formatNumber(fit.rSquared, 4)}`,
      );
    }),
  };
}

export function measuredFigure(
  cohort: BiaxialCohort,
  study: ModesStudy,
  analysis: ModesAnalysis,
  only?: number,
): Figure {
  return thinnedFigure((vertices) => ({
    title: "Measured curves",
    caption: "Every specimen as it was read, with its points joined. Dense curves are thinned for drawing.",
    ...protocolGrid(study, only, (protocol, axis) =>
      memberLines(study, analysis, vertices, (place) =>
        pathOf(cohort.specimens[analysis.members[place]].curves[protocol], axis),
      ),
    ),
  }));
}

export function standardisedFigure(study: ModesStudy, analysis: ModesAnalysis, only?: number): Figure {
  const curves = analysis.vectors.map((vector) => responses(vector, analysis, study.control));
  return thinnedFigure((vertices) => ({
    title: "Standardised curves",
    caption:
      study.control === "stress"
        ? "Each specimen's interpolated curve, up to the protocol's common target load."
        : "Each specimen's smoothed load is drawn against the protocol's mean path. Specimens are compared at the same fraction of their own paths.",
    ...protocolGrid(study, only, (protocol, axis) =>
      memberLines(study, analysis, vertices, (place) => pathOf(curves[place][protocol], axis)),
    ),
  }));
}

export function meanFigure(study: ModesStudy, analysis: ModesAnalysis, only?: number): Figure {
  const data = dataTraces(study, analysis, ACCENT);
  return {
    title: "Mean response",
    caption: `The mean of the standardised curves, and one standard deviation either side${study.control === "stress" ? " in both stretch and load" : ""}.`,
    ...protocolGrid(study, only, data),
  };
}

/** The cohort's mean, and its band where there are specimens enough for one. */
export function dataTraces(
  study: ModesStudy,
  analysis: ModesAnalysis,
  colour = MUTED,
): (protocol: number, axis: Axis) => Trace[] {
  const means = meanCurves(study, analysis);
  const edges =
    analysis.members.length > 1 &&
    envelope(study, analysis, { mean: analysis.population.mean, sd: scatterOf(analysis) });
  return (protocol, axis) => {
    const { x, y } = pathOf(means[protocol], axis);
    const mean = line(
      x,
      y,
      { colour: colour === MUTED ? INK : colour, width: 1.75 },
      { name: edges ? "Data mean" : "Data" },
    );
    if (!edges) return [mean];
    const [low, high] = edges.map((edge) => pathOf(edge[protocol], axis));
    return [band(low, high, colour, { name: "Data ± SD" }), mean];
  };
}

/** A trace for each group. `pathAt` takes a place among the analysis's members. */
function memberLines(
  study: ModesStudy,
  { members }: ModesAnalysis,
  vertices: number,
  pathAt: (place: number) => Path,
): Trace[] {
  const curves = members.map((member, place) => ({ ...pathAt(place), specimen: study.specimens[member] }));
  return specimenLines(curves, vertices, study.specimens);
}

/** Up to the target stress; or over the measured range, on the specimen's own path. */
function interpolant({ cohort, ownPaths }: ModesStudy, { specimen, protocol, axis }: CurveFit): Path {
  const first = stressOffset(protocol, AXES.indexOf(axis));
  const [stretches, stresses] = [ownPaths, cohort.vectors].map((lists) =>
    Array.from(lists[specimen].subarray(first, first + POINTS)),
  );
  return { x: stretches, y: stresses.map((stress) => stress * cohort.stressScale) };
}

import { biaxial } from "../../experiments/biaxial";
import { type Series, seriesOf } from "../../experiments/kinds";
import type { Test } from "../../experiments/test";
import { Residuals, type Response } from "../../expression/response";
import { type Layout, layOut, type Place, placeOf } from "../../materials/layout";
import type { LoadedModel } from "../../materials/predictor";
import type { FibreAxis } from "../../materials/strain";
import { Vector } from "../../numerics/matrix";
import { joinRows, maximum, type Numbers, sum, variance } from "../../numerics/vectors";
import type { Agreement } from "../resultParts";

/**
 * "points": least squares on stresses over the stress scale, as is usual for biaxial tests. "curves": the mean over the
 * curves of 1 − R², so that a soft mode counts as much as a stiff one.
 */
export type Weighting = "points" | "curves";

/** What all the fits of one study share. */
export interface FitFrame {
  fibreAxis: FibreAxis;
  /** A typical peak stress. */
  stressScale: number;
  weighting: Weighting;
}

/** The part of a frame that holds whichever axis the fibres lie along. */
export type FitScales = Omit<FitFrame, "fibreAxis">;

export const weightingOf = (tests: Test[]): Weighting =>
  tests.every(({ kind }) => kind === biaxial.name) ? "points" : "curves";

/** An axis that is barely loaded holds mostly noise, so its spread counts as at least this share of the other's. */
const LEAST_SPREAD = 0.05;

const squaresAboutMean = ({ load }: Pick<Series, "load">): number => variance(load) * (load.length - 1);

/** For each load of a test, the sum of squares that its R² is measured against. */
export function totalSquaresOf(test: Test, stressScale: number): number[] {
  const totals = seriesOf(test).map(squaresAboutMean);
  const least = LEAST_SPREAD ** 2 * maximum(totals) || stressScale ** 2;
  return totals.map((total) => Math.max(total, least));
}

/** Tests as a fit reads them: plain data, and the same for every model. */
export interface Observations {
  layout: Layout;
  /** By load. */
  measured: Float64Array;
  weights: Float64Array;
  /** The weighted sum of squares that R² is measured against. */
  total: number;
}

/** With each series's own weighted total, in the order of the loads. */
export type Observed = Observations & { places: Place[]; totals: number[] };

export function observe(tests: Test[], { stressScale, weighting }: FitScales): Observed {
  const { layout, series } = layOut(tests);
  const byTest = tests.map((test) => totalSquaresOf(test, stressScale));
  const measured = joinRows(series.map(({ load }) => load));
  const weights = new Float64Array(layout.count);
  const totals = series.map(({ test, first, load }) => {
    // A test's series come in the order of its loads.
    const total = byTest[test].shift()!;
    const weight = weighting === "points" ? 1 / stressScale : 1 / Math.sqrt(total * series.length);
    weights.fill(weight, first, first + load.length);
    return total * weight ** 2;
  });
  const total =
    weighting === "points" ? squaresAboutMean({ load: measured }) / stressScale ** 2 : sum(totals);
  return { layout, measured, weights, total, places: series.map(placeOf), totals };
}

const orInfinite = (squares: number): number => (Number.isNaN(squares) ? Infinity : squares);

/** A model's weighted residuals on some tests. It lives as long as the enclosing scratch. */
export class Misfit {
  readonly response: Response;
  readonly measured: Vector;
  readonly residuals: Residuals;
  private readonly weights: Vector;
  /** The measured loads, weighted. */
  readonly targets: Vector;
  private readonly total: number;

  constructor(model: LoadedModel, { layout, measured, weights, total }: Observations) {
    this.response = model.responseTo(layout);
    this.measured = new Vector(measured);
    this.weights = new Vector(weights);
    this.targets = new Vector(layout.count);
    this.targets.setProduct(this.measured, this.weights);
    this.residuals = new Residuals(this.response, this.measured, this.weights);
    this.total = total;
  }

  /** The factor on the model's stresses that brings them closest to the measured ones. */
  sizing(values: Numbers): number {
    const loads = this.response.evaluate(values);
    loads.setProduct(loads, this.weights);
    return loads.dot(this.targets) / loads.dot(loads);
  }

  overall(values: Numbers): Omit<Agreement, "curveRSquared"> {
    const sumOfSquares = orInfinite(this.residuals.squares(values));
    return { sumOfSquares, rSquared: 1 - sumOfSquares / this.total };
  }

  /** `observed` is what it was made with. */
  agreement(values: Numbers, { places, totals }: Observed): Agreement {
    const overall = this.overall(values);
    const curveRSquared: number[][] = [];
    places.forEach(({ test, first, length }, i) => {
      const part = this.response.values.part(first, length);
      (curveRSquared[test] ??= []).push(1 - orInfinite(part.dot(part)) / totals[i]);
    });
    return { ...overall, curveRSquared };
  }
}

/** How many loads some tests measured. */
export const countLoads = (tests: Test[]): number =>
  sum(tests.flatMap(seriesOf).map(({ load }) => load.length));

import { mapChannels, type Test } from "../../experiments/test";
import { Descent, Space } from "../../expression/descent";
import { type Paths, pathsOf } from "../../materials/layout";
import { type Model, namedValues, type ParameterValues, valuesOf } from "../../materials/model";
import { LoadedModel } from "../../materials/predictor";
import { smallInverse } from "../../numerics/dense";
import { hessianOf, type Minimum } from "../../numerics/leastSquares";
import { withScratch } from "../../numerics/matrix";
import { Sobol } from "../../numerics/sobol";
import { range } from "../../numerics/vectors";
import type { Agreement, ClassicalFit, SpecimenFit } from "../resultParts";
import { type SearchScale, searchScaleOf } from "./coordinates";
import { type FitFrame, type FitScales, Misfit, observe, type Observations, type Observed } from "./misfit";
import { sizedStart } from "./starts";

export const STARTS = 16;
/** The starts are followed on about this many points; only the best minima see every point. */
const SCOUTING_POINTS = 96;
const POLISHED = 3;
const SCOUTING = { longestStep: 2, iterations: 40, tolerance: 3e-4 };
const POLISHING = { longestStep: 2, iterations: 500, tolerance: 1e-9 };

/** The middle of each of `most` equal parts. Unlike `thinned`, it skips the first point, which tells a fit nothing. */
function midpoints(values: Float64Array, most: number): Float64Array {
  if (values.length <= most) return values;
  const kept = new Float64Array(most);
  for (let k = 0; k < most; k++) kept[k] = values[Math.floor(((k + 0.5) * values.length) / most)];
  return kept;
}

/** Tests as the starts see them, and whole. Plain data, and the same for every model. */
export interface FitData {
  few: Observations;
  all: Observed;
}

/** With the paths that a fit's response is wanted along. */
export type CurveData = FitData & { paths: Paths };

export const curveDataOf = (tests: Test[], scales: FitScales, paths = tests): CurveData => ({
  ...fitDataOf(tests, scales),
  paths: pathsOf(paths),
});

function fitDataOf(tests: Test[], scales: FitScales): FitData {
  const perCurve = Math.max(8, Math.floor(SCOUTING_POINTS / tests.length));
  const few = tests.map((test) => ({
    ...test,
    channels: mapChannels(test.channels, (values) => midpoints(values, perCurve)),
  }));
  const { layout, measured, weights, total } = observe(few, scales);
  return { few: { layout, measured, weights, total }, all: observe(tests, scales) };
}

interface Found {
  fitted: ClassicalFit;
  standardErrors: () => ParameterValues;
}

/** Least squares of one model on loads at given strains. It lives as long as the enclosing scratch. */
export class Fitter {
  readonly loaded: LoadedModel;
  private readonly model: Model;
  private readonly scales: SearchScale[];
  private readonly box: { lower: number[]; upper: number[] };
  private readonly space: Space;

  constructor(model: Model, frame: FitFrame) {
    this.loaded = new LoadedModel(model, { fibreAxis: frame.fibreAxis, slopes: true });
    this.model = model;
    this.scales = model.parameters.map((parameter) => searchScaleOf(parameter, frame.stressScale));
    const [lower, upper] = [0, 1].map((end) =>
      this.position(model.parameters.map(({ bounds }) => bounds[end])),
    );
    this.box = { lower, upper };
    this.space = new Space(
      this.scales.map(({ transform }) => transform),
      this.box,
    );
  }

  /**
   * The best of some spread-out starts and some guesses. Its sum of squares is infinite where no start had finite
   * stresses. Standard errors hold only for measured points: a smoothed mean curve's are not independent.
   */
  fit(data: FitData, starts: number, guesses: ParameterValues[]): Found {
    const [few, all] = [data.few, data.all].map((some) => new Misfit(this.loaded, some));
    return this.describe(all, data.all, this.search(few, all, starts, guesses));
  }

  /** From values that are near a minimum already, for an R² that is good to a few digits. */
  polish(observed: Observed, guess: ParameterValues): ClassicalFit {
    const misfit = new Misfit(this.loaded, observed);
    const start = this.position(valuesOf(this.model, guess));
    return this.describe(
      misfit,
      observed,
      new Descent(misfit.residuals, this.space).descend(start, { ...POLISHING, tolerance: 1e-4 }),
    ).fitted;
  }

  /** The starts are fixed, so a fit, and the prior around it, never depend on the seed. */
  fitAfresh(data: FitData): ClassicalFit {
    const { model } = this;
    const starts = Math.max(STARTS, 4 * (model.parameters.length - 1));
    const known = model.parameters.map(({ start }) => start ?? NaN);
    return this.fit(data, starts, known.some(Number.isNaN) ? [] : [namedValues(model, known)]).fitted;
  }

  private position(values: number[]): number[] {
    return values.map((value, i) => this.scales[i].transform.fromValue(value));
  }

  /** Spread-out starts. An energy is proportional to its moduli, so each is scaled to the data's size. */
  private starts(count: number, misfit: Misfit): number[][] {
    const { parameters } = this.model;
    const positions = new Sobol(parameters.length).points(1, count);
    return range(count).map((start) => {
      const values = this.scales.map((one, i) => one.start(positions[start * parameters.length + i]));
      return this.position(sizedStart(parameters, values, misfit));
    });
  }

  private search(few: Misfit, all: Misfit, starts: number, guesses: ParameterValues[]): Minimum {
    const [scouting, full] = [few, all].map(({ residuals }) => new Descent(residuals, this.space));
    const known = guesses.map((guess) => this.position(valuesOf(this.model, guess)));
    const minima = [...known, ...this.starts(starts, few)]
      .map((start) => scouting.descend(start, SCOUTING))
      .sort((a, b) => a.cost - b.cost);
    const promising = minima
      .filter(({ cost }, i) => i === 0 || (cost < 1.5 * minima[0].cost && cost > 1.002 * minima[i - 1].cost))
      .slice(0, POLISHED);
    return promising
      .map(({ x }) => full.descend(x, POLISHING))
      .reduce((best, one) => (one.cost < best.cost ? one : best));
  }

  private describe(misfit: Misfit, observed: Observed, { x }: Minimum): Found {
    const { parameters } = this.model;
    const bound = x.map((value, i) => [this.box.lower[i], this.box.upper[i]].indexOf(value));
    const values = x.map(
      (value, i) => parameters[i].bounds[bound[i]] ?? this.scales[i].transform.toValue(value),
    );
    const free = range(x.length).filter((i) => bound[i] < 0);
    return {
      fitted: {
        fit: namedValues(this.model, values),
        ...misfit.agreement(values, observed),
        atBound: parameters.filter((_, i) => bound[i] >= 0).map(({ name }) => name),
      },
      standardErrors: () => namedValues(this.model, this.standardErrors(misfit, x, free)),
    };
  }

  /** From s² (JᵀJ)⁻¹ over the free parameters that have any effect. */
  private standardErrors(misfit: Misfit, x: number[], free: number[]): number[] {
    const products = new Descent(misfit.residuals, this.space).productsAt(x);
    const spread = products.values.at(-1)! / (misfit.residuals.count - free.length);
    const hessian = hessianOf(products, x.length);
    const felt = free.filter((i) => hessian[i * x.length + i] > 0);
    const inverse = smallInverse(
      felt.flatMap((i) => felt.map((j) => hessian[i * x.length + j])),
      felt.length,
    );
    return x.map((value, i) => {
      const k = felt.indexOf(i);
      if (!inverse || k < 0) return NaN;
      const variance = inverse[k * felt.length + k];
      // Past this, collinearity is lost in rounding.
      const isDetermined = variance * hessian[i * x.length + i] < 1e11;
      return isDetermined ? this.scales[i].transform.slope(value) * Math.sqrt(spread * variance) : NaN;
    });
  }
}

/** One fit to measured points, with its standard errors. */
export function fitTests(
  model: Model,
  tests: Test[],
  frame: FitFrame,
  starts: number,
  guesses: ParameterValues[],
): SpecimenFit {
  return withScratch(() => {
    const { fitted, standardErrors } = new Fitter(model, frame).fit(fitDataOf(tests, frame), starts, guesses);
    return { ...fitted, standardErrors: standardErrors() };
  });
}

export function agreementWith(loaded: LoadedModel, values: ParameterValues, observed: Observed): Agreement {
  return new Misfit(loaded, observed).agreement(valuesOf(loaded.model, values), observed);
}

export function agreementOf(
  model: Model,
  values: ParameterValues,
  tests: Test[],
  frame: FitFrame,
): Agreement {
  return withScratch(() => agreementWith(new LoadedModel(model, frame), values, observe(tests, frame)));
}

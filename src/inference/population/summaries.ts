// From the scales that the method fits to the values that users read.
import { Cache } from "../../common/cache";
import { type Model, namedValues } from "../../materials/model";
import { diagonalOf, smallCholesky } from "../../numerics/dense";
import { Matrix, Vector, withScratch } from "../../numerics/matrix";
import { createRandom } from "../../numerics/random";
import { joinRows, linspace, range } from "../../numerics/vectors";
import { agreementWith, type CurveData } from "../fitting/fit";
import { PRIOR_SPECIMENS } from "./em";
import type { Problem } from "./problem";
import type { Estimates, OwnFit, Typical, Variation } from "./results";
import { type Scale, valuesAt } from "./scales";
import type { Posterior } from "./specimen";

const normalRows = new Cache(32);
/** The standard errors on each side of a normal 95 % interval. */
const CRITICAL_NORMAL = 1.959963984540054;
/** For the trapezoid rule over a standard normal variable. A log-normal one owes its variance to the far tail. */
const NORMAL_POINTS = linspace(-16, 16, 129);
const DENSITIES = NORMAL_POINTS.map((z) => Math.exp((-z * z) / 2));

/** A point on the scales and its covariance. */
export type Uncertain = Pick<Posterior, "point" | "doubt">;

function estimatesOf(
  { parameters }: Model,
  scales: Scale[],
  { point, doubt }: Uncertain,
  errors: number,
): Estimates {
  const estimates: Estimates = { values: {}, intervals: {} };
  parameters.forEach(({ name }, i) => {
    const reach = errors * Math.sqrt(doubt[i * (point.length + 1)]);
    estimates.values[name] = scales[i].toValue(point[i]);
    estimates.intervals[name] = [scales[i].toValue(point[i] - reach), scales[i].toValue(point[i] + reach)];
  });
  return estimates;
}

/** Its intervals reach `errors` standard errors to each side. */
export function typicalOf(
  model: Model,
  { loaded, scales }: Problem,
  centre: Uncertain,
  errors: number,
  { all, paths }: Omit<CurveData, "few">,
): Typical {
  const { values, intervals } = estimatesOf(model, scales, centre, errors);
  const deviations = diagonalOf(centre.doubt).map(
    (variance, i) => scales[i].slope(centre.point[i]) * Math.sqrt(variance),
  );
  return {
    values,
    intervals,
    standardErrors: namedValues(model, deviations),
    ...agreementWith(loaded, values, all),
    response: loaded.predict(values, paths),
  };
}

export function ownFitOf(
  model: Model,
  { scales, specimens }: Problem,
  member: number,
  own: Uncertain,
  errors = CRITICAL_NORMAL,
): { fit: OwnFit; relativeSquares: number } {
  const { rSquared, relativeSquares } = specimens[member].residuals.closeness(valuesAt(scales, own.point));
  const { values, intervals } = estimatesOf(model, scales, own, errors);
  return { fit: { values, intervals, rSquared }, relativeSquares };
}

/** `doubt` is the covariance between specimens. */
export function variationOf(model: Model, scales: Scale[], spread: Uncertain): Variation {
  const deviations = diagonalOf(spread.doubt).map(Math.sqrt);
  const weights = new Vector(DENSITIES);
  weights.setScaled(weights, 1 / weights.sum());
  const coefficients = scales.map((scale, i) => {
    const row = new Vector(NORMAL_POINTS);
    row.setScaled(row, deviations[i], spread.point[i]);
    const centre = scale.toValues(row).dot(weights);
    row.setScaled(row, 1 / centre, -1);
    row.setProduct(row, row);
    return Math.sqrt(row.dot(weights));
  });
  return {
    coefficients: namedValues(model, coefficients),
    ranges: estimatesOf(model, scales, spread, CRITICAL_NORMAL).intervals,
    correlations: deviations.map((one, i) =>
      deviations.map((other, j) => spread.doubt[i * scales.length + j] / (one * other)),
    ),
  };
}

/** A standard normal number for each draw. Models share them, so their draws differ by no luck of their own. */
function normalRow(seed: number, name: string | number, count: number): Float64Array {
  return normalRows.get(`${seed} ${name} ${count}`, () => {
    const random = createRandom(seed, "virtual population", name);
    return new Float64Array(count).map(() => random.normal());
  });
}

/** A row of normal numbers for each parameter, and one more for the draws' widths. Fewer draws are the first of more. */
export function normalsFor({ parameters }: Model, seed: number, count: number): Float64Array {
  return joinRows([...range(parameters.length), "widths"].map((name) => normalRow(seed, name, count)));
}

/** New specimens of a population whose centre and covariance are known from a number of units: a multivariate t. */
export function drawsOf(
  model: Model,
  scales: Scale[],
  { point, doubt }: Uncertain,
  units: number,
  normals: Float64Array,
): Record<string, Float64Array> {
  const size = scales.length;
  const count = normals.length / (size + 1);
  const factor = (smallCholesky(doubt, size) ?? new Float64Array(size * size)).map((entry, k) =>
    k % size <= k / size ? entry : 0,
  );
  const ninth = 2 / (9 * (units - 1 + PRIOR_SPECIMENS));
  return withScratch(() => {
    const rows = new Vector(normals).asMatrix(size + 1, count);
    const widths = rows.row(size);
    writeWidths(widths.values, ninth, 1 + 1 / units);
    const deviations = new Matrix(size, count).setProduct(Matrix.from(factor, size), rows.rowRange(0, size));
    const draws = model.parameters.map(({ name }, i): [string, Float64Array] => {
      const row = deviations.row(i);
      row.setProduct(row, widths);
      row.setScaled(row, 1, point[i]);
      return [name, scales[i].toValues(row).toArray()];
    });
    return Object.fromEntries(draws);
  });
}

/** In place of normal numbers. By Wilson and Hilferty, the cube root of a mean square is normal, with this variance. */
function writeWidths(normals: Float64Array, variance: number, widening: number): void {
  for (let draw = 0; draw < normals.length; draw++) {
    const root = Math.max(1 - variance + Math.sqrt(variance) * normals[draw], 0.3);
    normals[draw] = Math.sqrt(widening / (root * root * root));
  }
}

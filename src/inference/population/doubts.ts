// What the fit's own covariances leave out.
import { Matrix, Vector, withScratch } from "../../numerics/matrix";
import { clamp } from "../../numerics/vectors";
import type { Population } from "./em";
import type { Problem } from "./problem";
import type { Uncertain } from "./summaries";

/** The share of the misfit's variance that is taken to be the same in every specimen. */
const SHARED_MISFIT = 0.25;

/** A model, a rig and the fit itself err alike in all specimens, and more specimens do not average that away. */
export function withSharedMisfit(doubt: number[], { own }: Population): number[] {
  return withScratch(() => {
    const shares = new Matrix(1, own.length).fill(SHARED_MISFIT / own.length);
    return Matrix.fromRows([doubt])
      .addProduct(shares, Matrix.fromRows(own.map((one) => one.doubt)))
      .row(0)
      .toList();
  });
}

/** Real curves also scatter by what the model cannot follow. Virtual ones get that relative variance, as a factor on all moduli. */
export function withMisfit(
  { parameters, scales }: Problem,
  variance: number,
  { point, doubt }: Uncertain,
): Uncertain {
  const along = scales.map((scale, i) =>
    parameters[i].kind === "stress" ? clamp(scale.toValue(point[i]) / scale.slope(point[i]), -1, 1) : 0,
  );
  const size = point.length;
  return {
    point,
    doubt: doubt.map((entry, k) => entry + variance * along[Math.floor(k / size)] * along[k % size]),
  };
}

/** What a specimen borrows from the population is no surer than the population's centre. */
export function withCentresDoubt(population: Population): Uncertain[] {
  const size = population.own[0].point.length;
  return withScratch(() => {
    const [precision, ofCentre] = [population.precision, population.doubt].map((entries) =>
      Matrix.from(entries, size),
    );
    const entries = new Vector(size * size);
    const [own, borrowed, weighed] = [
      entries.asMatrix(size, size),
      new Matrix(size, size),
      new Matrix(size, size),
    ];
    return population.own.map(({ point, doubt }) => {
      entries.write(doubt);
      borrowed.setProduct(own, precision);
      own.addProductTransposed(weighed.setProduct(borrowed, ofCentre), borrowed);
      return { point, doubt: entries.toList() };
    });
  });
}

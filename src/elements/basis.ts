// An element's polynomials are products of one for each axis, so sums over its nodes or points go an axis at a time.
// Data are laid out by the three axes and then by lanes, such as the elements, that are worked on side by side.
import { Matrix, Vector } from "../numerics/matrix";
import {
  gaussLegendre,
  lagrangeSlopes,
  lagrangeValues,
  legendre,
  lobattoPoints,
} from "../numerics/polynomials";
import { range } from "../numerics/vectors";
import { gridOf, type Triple } from "./mesh";

export interface Axis {
  points: number[];
  weights: number[];
  /** A row for each quadrature point and a column for each node. */
  values: number[][];
  slopes: number[][];
}

export function axisOf(degree: number): Axis {
  const [nodes, { points, weights }] = [lobattoPoints(degree), gaussLegendre(degree + 1)];
  return {
    points,
    weights,
    values: points.map((at) => lagrangeValues(nodes, at)),
    slopes: points.map((at) => lagrangeSlopes(nodes, at)),
  };
}

/**
 * The hydrostatic pressure's polynomials at each quadrature point. They are not continuous between elements. Their degree
 * is one below the displacements' along at most one axis, and at least two below along the others. An element's inner
 * nodes can then answer all but the constant, which makes the pair stable.
 */
export function pressureModes(degrees: Triple, axes: Axis[]): number[][] {
  const modes = gridOf(degrees.map(range)).filter(
    (mode) => mode.filter((power, axis) => power === degrees[axis] - 1).length <= 1,
  );
  return gridOf(axes.map(({ points }) => points)).map((at) =>
    modes.map((mode) => mode.reduce((value, power, axis) => value * legendre(power, at[axis]), 1)),
  );
}

export const transposed = (rows: number[][]): number[][] => rows[0].map((_, j) => rows.map((row) => row[j]));

/** A small product whose operands stay in place, so that it is set up once. */
export interface Step {
  to: Matrix;
  table: Matrix;
  from: Matrix;
  add: boolean;
}

export function runSteps(steps: Step[]): void {
  for (const { to, table, from, add } of steps) {
    if (add) to.addProduct(table, from);
    else to.setProduct(table, from);
  }
}

/** Applies a table along the axis after which `inner` numbers follow one another. */
export function alongAxis(table: Matrix, from: Vector, to: Vector, inner: number, add = false): Step[] {
  const slab = (data: Vector, rows: number, index: number): Matrix =>
    data.part(index * rows * inner, rows * inner).asMatrix(rows, inner);
  return range(from.length / (table.columns * inner)).map((index) => ({
    to: slab(to, table.rows, index),
    table,
    from: slab(from, table.columns, index),
    add,
  }));
}

/** Moves between nodes and quadrature points, which are equally many. */
export class Sums {
  private readonly axes: Axis[];
  private readonly inner: number[];
  private readonly work: Vector[];

  constructor(axes: Axis[], lanes: number) {
    const [first, second, third] = axes.map(({ points }) => points.length);
    this.axes = axes;
    this.inner = [second * third * lanes, third * lanes, lanes];
    this.work = range(2).map(() => new Vector(first * second * third * lanes));
  }

  /** From values at the nodes to their slope along each axis at the points. */
  gradient(nodal: Vector, slopes: Vector[]): Step[] {
    const [a, b] = this.work;
    return [
      this.along(0, "slopes", nodal, a),
      this.along(1, "values", a, b),
      this.along(2, "values", b, slopes[0]),
      this.along(0, "values", nodal, a),
      this.along(1, "slopes", a, b),
      this.along(2, "values", b, slopes[1]),
      this.along(1, "values", a, b),
      this.along(2, "slopes", b, slopes[2]),
    ].flat();
  }

  /** The transpose of `gradient`: from weighted fluxes at the points to forces at the nodes. */
  divergence(fluxes: Vector[], nodal: Vector): Step[] {
    const [a, b] = this.work;
    return [
      this.back(2, "values", fluxes[0], b),
      this.back(1, "values", b, a),
      this.back(0, "slopes", a, nodal),
      this.back(2, "values", fluxes[1], b),
      this.back(1, "slopes", b, a),
      this.back(2, "slopes", fluxes[2], b),
      this.back(1, "values", b, a, true),
      this.back(0, "values", a, nodal, true),
    ].flat();
  }

  private along(axis: number, kind: "values" | "slopes", from: Vector, to: Vector): Step[] {
    return alongAxis(Matrix.fromRows(this.axes[axis][kind]), from, to, this.inner[axis]);
  }

  private back(axis: number, kind: "values" | "slopes", from: Vector, to: Vector, add = false): Step[] {
    return alongAxis(Matrix.fromRows(transposed(this.axes[axis][kind])), from, to, this.inner[axis], add);
  }
}

// Samples a body's curved elements on a finer grid of straight ones.
import { Matrix, Vector, withScratch } from "../numerics/matrix";
import { lagrangeSlopes, lagrangeValues, lobattoPoints } from "../numerics/polynomials";
import { clamp, linspace, range, sum } from "../numerics/vectors";
import type { Body } from "./body";
import { fibreFrame, gridOf, PointSet, triple, type Triple } from "./mesh";
import type { Frame, ViewMesh } from "./view";

const DIVISIONS: Triple = [8, 8, 3];
/** A hexahedron's corners in VTK's order. */
const CORNERS = [0, 1].flatMap((k) => [
  [0, 0, k],
  [1, 0, k],
  [1, 1, k],
  [0, 1, k],
]);
/** An element has no tangent at an apex, so tangents are taken this far inside it. */
const INSET = 1e-6;

/** Linear between points and level beyond them, so that no value is shown that the solution does not have. */
function linearWeights(points: number[], at: number): number[] {
  const from = clamp(
    points.findLastIndex((point) => point <= at),
    0,
    points.length - 2,
  );
  const share = clamp((at - points[from]) / (points[from + 1] - points[from]), 0, 1);
  return points.map((_, k) => (k === from ? 1 - share : k === from + 1 ? share : 0));
}

/** It lives as long as the enclosing scratch. */
export class Sampler {
  readonly mesh: ViewMesh;
  private readonly body: Body;
  /** The point of each sample, by its place in an element and then by the element. */
  private readonly pointOf: number[];
  private readonly samplesAt: number[];
  private readonly fromNodes: Matrix;
  private readonly fromPoints: Matrix;

  constructor(body: Body) {
    const { elements, degrees } = (this.body = body).mesh;
    const grid = gridOf(DIVISIONS.map((count) => linspace(0, 1, count + 1)));
    const nodes = degrees.map(lobattoPoints);
    const table = (weights: (axis: number, at: number) => number[]): Matrix =>
      Matrix.fromRows(
        grid.map((at) => gridOf(at.map((x, axis) => weights(axis, x))).map(([a, b, c]) => a * b * c)),
      );
    this.fromNodes = table((axis, at) => lagrangeValues(nodes[axis], at));
    this.fromPoints = table((axis, at) => linearWeights(body.axes[axis].points, at));
    const [positions, ...tangents] = [
      this.fromNodes,
      ...range(2).map((along) =>
        table((axis, at) =>
          (axis === along ? lagrangeSlopes : lagrangeValues)(nodes[axis], clamp(at, INSET, 1 - INSET)),
        ),
      ),
    ].map((weights) => {
      const parts = this.sampleNodes(weights, body.unloaded.values.slice());
      return range(parts[0].length).map((k) => triple((i) => parts[i][k]));
    });

    const set = new PointSet(Math.cbrt(sum(body.weights.values)));
    this.pointOf = positions.map((position) => set.numberOf(position));
    this.samplesAt = set.points.map(() => 0);
    const fibres = new Float32Array(3 * set.points.length);
    this.pointOf.forEach((point, k) => {
      const angle = elements[k % elements.length].helixAt(grid[Math.floor(k / elements.length)][2]);
      fibres.set(fibreFrame(tangents[0][k], tangents[1][k], angle)[0], 3 * point);
      this.samplesAt[point]++;
    });
    const cells = elements.flatMap((_, element) =>
      gridOf(DIVISIONS.map(range)).flatMap((cell) =>
        CORNERS.map((corner) => {
          const place = cell.reduce(
            (index, at, axis) => index * (DIVISIONS[axis] + 1) + at + corner[axis],
            0,
          );
          return this.pointOf[place * elements.length + element];
        }),
      ),
    );
    this.mesh = { points: Float32Array.from(set.points.flat()), cells: Uint32Array.from(cells), fibres };
  }

  /** For a state, and the active tension at the quadrature points. */
  frameOf(state: Float64Array, tension: Float64Array): Frame {
    const { body, fromPoints, pointOf, samplesAt } = this;
    return withScratch(() => {
      body.balance(new Vector(state), new Vector(state.length), (_, out) => out.set(tension));
      const displacement = new Float32Array(3 * samplesAt.length);
      const moves = state.map((value, k) => value - body.unloaded.values[k]);
      this.sampleNodes(this.fromNodes, moves).forEach((part, i) =>
        pointOf.forEach((point, k) => (displacement[3 * point + i] = part[k])),
      );
      const field = (values: Float64Array): Float32Array => {
        const [samples, means] = [this.sample(fromPoints, values), new Float32Array(samplesAt.length)];
        pointOf.forEach((point, k) => (means[point] += samples[k] / samplesAt[point]));
        return means;
      };
      return {
        displacement,
        fibreStrain: field(body.stretch.values.map((stretch) => (stretch * stretch - 1) / 2)),
        fibreStress: field(body.fibreStress.values.slice()),
        activeTension: field(tension),
      };
    });
  }

  private sample(weights: Matrix, values: ArrayLike<number>): Float64Array {
    const { length } = this.body.mesh.elements;
    return withScratch(() =>
      new Matrix(weights.rows, length).setProduct(weights, Matrix.from(values, length)).toArray(),
    );
  }

  /** Each of x, y and z. */
  private sampleNodes(weights: Matrix, state: Float64Array): Float64Array[] {
    const { elements } = this.body.mesh;
    const nodes = range(weights.columns).flatMap((k) => elements.map((element) => element.nodes[k]));
    return range(3).map((i) =>
      this.sample(
        weights,
        nodes.map((node) => state[3 * node + i]),
      ),
    );
  }
}

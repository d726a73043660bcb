// A lining that is squeezed far enough folds, ever more sharply on finer meshes, so the body has no converged answer.
// This stiffness keeps it smooth. Its energy is half the modulus times the integral of |x' + x'''|², over the angle
// about the axis and the length along the wall, with primes for slopes by that angle. It is zero for any ring that
// stays an ellipse, and grows with the sixth power of the number of folds.
import { groupBy } from "../common/groupBy";
import type { Matrix, Vector } from "../numerics/matrix";
import { range } from "../numerics/vectors";
import { type Mesh, PointSet, type Triple } from "./mesh";

/** Neighbours in a ring. The weighted sum of their positions, squared and halved, is their share of the energy. */
export interface Stencil {
  nodes: number[];
  weights: number[];
}

/** The fewest nodes that give a third derivative. */
const WIDTH = 4;

const angleOf = ([x, y]: Triple): number => Math.atan2(y, x);
const inProfile = ([x, y, z]: Triple): Triple => [Math.hypot(x, y), 0, z];

/** The nodes of cavity 0's lining in rings about the z axis, from the lowest up. */
function ringsOf({ nodes, elements, degrees }: Mesh): number[][] {
  const lining = elements
    .filter(({ cavities }) => cavities[0] === 0)
    .flatMap((element) => element.nodes.filter((_, k) => k % (degrees[2] + 1) === 0));
  const profile = new PointSet(Math.hypot(...nodes[lining[0]]));
  return groupBy([...new Set(lining)], (node) => profile.numberOf(inProfile(nodes[node])))
    .map((ring) => ring.sort((a, b) => angleOf(nodes[a]) - angleOf(nodes[b])))
    .sort(([a], [b]) => nodes[a][2] - nodes[b][2]);
}

/** The trigonometric divided difference, which gives x' + x''' and is exactly zero for 1, cos and sin. */
function differenceAt(angles: number[]): number[] {
  return angles.map((angle, i) =>
    angles.reduce((weight, other, j) => (i === j ? weight : weight / (2 * Math.sin((angle - other) / 2))), 6),
  );
}

function stencilsOf(mesh: Mesh, modulus: number): Stencil[] {
  const rings = ringsOf(mesh);
  const profile = rings.map(([node]) => inProfile(mesh.nodes[node]));
  const gap = (from: number, to: number): number =>
    profile[to] ? Math.hypot(...profile[to].map((x, axis) => x - profile[from][axis])) : 0;
  return rings.flatMap((ring, level) => {
    if (ring.length < WIDTH) return [];
    const length = (gap(level, level - 1) + gap(level, level + 1)) / 2;
    return ring.map((_, first) => {
      const places = range(WIDTH).map((k) => first + k);
      const nodes = places.map((place) => ring[place % ring.length]);
      const angles = nodes.map(
        (node, k) => angleOf(mesh.nodes[node]) + (places[k] < ring.length ? 0 : 2 * Math.PI),
      );
      const scale = Math.sqrt((modulus * length * (angles[WIDTH - 1] - angles[0])) / (WIDTH - 1));
      return { nodes, weights: differenceAt(angles).map((weight) => scale * weight) };
    });
  });
}

/** Of cavity 0, which must be a surface of revolution about the z axis when unloaded. */
export class Lining {
  /** The stencils, by the element that holds their two middle nodes. */
  readonly patches: Stencil[][];

  constructor(mesh: Mesh, modulus: number) {
    this.patches = groupBy(modulus > 0 ? stencilsOf(mesh, modulus) : [], ({ nodes: [, a, b] }) =>
      mesh.elements.findIndex(({ nodes }) => nodes.includes(a) && nodes.includes(b)),
    );
  }

  addForces({ values: positions }: Vector, { values: forces }: Vector): void {
    for (const patch of this.patches)
      for (const { nodes, weights } of patch)
        for (let axis = 0; axis < 3; axis++) {
          let fold = 0;
          for (let k = 0; k < WIDTH; k++) fold += weights[k] * positions[3 * nodes[k] + axis];
          for (let k = 0; k < WIDTH; k++) forces[3 * nodes[k] + axis] += weights[k] * fold;
        }
  }

  /** Adds a patch's upper triangle. `places` holds the rows of x, y and z for each node of each of its stencils. */
  addStiffness(patch: number, { values, stride }: Matrix, places: Int32Array): void {
    this.patches[patch].forEach(({ weights }, stencil) => {
      const own = places.subarray(3 * WIDTH * stencil);
      for (let a = 0; a < WIDTH; a++)
        for (let b = 0; b < WIDTH; b++)
          for (let axis = 0; axis < 3; axis++) {
            const [row, column] = [own[3 * a + axis], own[3 * b + axis]];
            if (row <= column) values[row * stride + column] += weights[a] * weights[b];
          }
    });
  }
}

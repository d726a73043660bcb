// Meshes of curved hexahedra. Every body is a wall: two axes of an element lie in it, and the third runs through it.
import { lobattoPoints } from "../numerics/polynomials";
import { range } from "../numerics/vectors";

export type Triple = [number, number, number];

/** A curved block of the unloaded body. Its three coordinates run from 0 to 1, and are right-handed. */
export interface Block {
  position: (at: Triple) => Triple;
  divisions: Triple;
  /** For each coordinate, the share by which the nodes are closer together at 1, and further apart at 0. */
  grading?: Triple;
  /** The fibre axis's angle from the first coordinate towards the second, in degrees, where the third is 0 and 1. */
  helix: [number, number];
  /** The cavities that press on the faces where the third coordinate is 0 and 1. */
  cavities: [number | undefined, number | undefined];
}

export interface Element extends Pick<Block, "cavities"> {
  /** Where a point lies in the unloaded body, by the element's own coordinates. */
  positionAt: (at: Triple) => Triple;
  /** The fibre axis's angle, by the element's own third coordinate. */
  helixAt: (depth: number) => number;
  /** In the order of `gridOf`. An element at an apex has some nodes several times. */
  nodes: number[];
}

export interface Mesh {
  /** The polynomials' degree along each axis of an element. */
  degrees: Triple;
  nodes: Triple[];
  elements: Element[];
}

/** Every combination of a value for each axis, the last changing fastest. */
export function gridOf([first, second, third]: number[][]): Triple[] {
  return first.flatMap((a) => second.flatMap((b) => third.map((c): Triple => [a, b, c])));
}

export const triple = (entry: (axis: number) => number): Triple => [entry(0), entry(1), entry(2)];

export const between = (from: number, to: number, share: number): number => from + (to - from) * share;

export function cross([a, b, c]: Triple, [x, y, z]: Triple): Triple {
  return [b * z - c * y, c * x - a * z, a * y - b * x];
}

export function unit(vector: Triple): Triple {
  const length = Math.hypot(...vector);
  return triple((axis) => vector[axis] / length);
}

/** Numbers points, and gives one number to those that coincide. */
export class PointSet {
  readonly points: Triple[] = [];
  private readonly known = new Map<string, number>();
  private readonly grain: number;

  /** `size` is that of the whole body, roughly. */
  constructor(size: number) {
    // An irrational grain keeps round coordinates away from where rounding turns.
    this.grain = 1e-7 * Math.PI * size;
  }

  numberOf(point: Triple): number {
    const key = point.map((coordinate) => Math.round(coordinate / this.grain)).join();
    if (!this.known.has(key)) this.known.set(key, this.points.push(point) - 1);
    return this.known.get(key)!;
  }
}

/** Blocks are joined where their nodes coincide. `refinement` divides every element along each axis. */
export function meshOf(blocks: Block[], degrees: Triple, refinement = 1): Mesh {
  const local = gridOf(degrees.map(lobattoPoints));
  const nodes = new PointSet(Math.hypot(...blocks[0].position([1, 1, 1])));
  const elements = blocks.flatMap(({ position, divisions, grading = [0, 0, 0], helix, cavities }) => {
    const counts = divisions.map((count) => count * refinement);
    return gridOf(counts.map(range)).map((cell): Element => {
      const layer = cell[2];
      const inBlock = (axis: number, at: number): number => {
        const even = (cell[axis] + at) / counts[axis];
        return even + grading[axis] * even * (1 - even);
      };
      const positionAt = (at: Triple): Triple => position(triple((axis) => inBlock(axis, at[axis])));
      return {
        nodes: local.map((at) => nodes.numberOf(positionAt(at))),
        positionAt,
        helixAt: (depth) => between(...helix, inBlock(2, depth)),
        cavities: [layer === 0 ? cavities[0] : undefined, layer === counts[2] - 1 ? cavities[1] : undefined],
      };
    });
  });
  return { degrees, nodes: nodes.points, elements };
}

/** The fibre axis, the axis across it in the wall, and the wall's normal, from an element's first two tangents. */
export function fibreFrame(first: Triple, second: Triple, degrees: number): [Triple, Triple, Triple] {
  const [around, normal] = [unit(first), unit(cross(first, second))];
  const [along, angle] = [cross(normal, around), (degrees * Math.PI) / 180];
  const fibre = triple((axis) => Math.cos(angle) * around[axis] + Math.sin(angle) * along[axis]);
  return [fibre, cross(normal, fibre), normal];
}

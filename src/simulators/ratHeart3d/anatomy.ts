// An idealised pair of ventricles, in mm. The left is half a spheroid, whose wall has an inner and an outer layer. Over
// the right ventricle the outer layer lifts off as the free wall, and the inner one is the septum.
import { memoised } from "../../common/cache";
import { between, type Block, type Mesh, meshOf, type Triple } from "../../elements/mesh";
import { APEX, ELONGATION, halfSpheroidVolume, onSpheroid } from "../../elements/shapes";
import { gaussLegendre } from "../../numerics/polynomials";
import { findRoot } from "../../numerics/root";
import { sum } from "../../numerics/vectors";
import type { Phenotype } from "../ratHeart/description";

export const [LEFT, RIGHT] = [0, 1];

/** In µL at mid-diastole, which is taken as unloaded. From chapter 4 of Longobardi's thesis. */
export const VOLUMES: Record<Phenotype, { left: number; right: number; muscle: number }> = {
  sham: { left: 459, right: 418, muscle: 1128 },
  banded: { left: 358, right: 212, muscle: 1182 },
};

const HELIX: Block["helix"] = [80, -60];
/** Its greatest thickness, as a share of the left free wall's. */
const SEPTUM = 0.9;
/** In mm. Banding the aorta leaves the right free wall as it is. */
const RIGHT_WALL = 1;
/** The right ventricle reaches this far to either side of the x axis, and ends this far from the apex. */
const [REACH, TIP] = [(75 * Math.PI) / 180, (35 * Math.PI) / 180];
const BASE = Math.PI / 2;
/** With cubic elements the rates of pressure, and the time to relax, are several per cent out. */
const DEGREES: Triple = [4, 4, 4];
/** Nodes crowd at the base, where the layers slide over each other, and at the left lining, which thickens most. */
const [TO_BASE, TO_LINING] = [0.5, 0.6];

interface Sizes {
  radius: number;
  thickness: number;
  /** The right cavity's greatest width. */
  width: number;
}

/** A surface of the wall: its depth from the left endocardium, and how far the right ventricle's middle lifts it. */
interface Surface {
  depth: number;
  lift: number;
}

function surfacesOf({
  thickness,
  width,
}: Sizes): Record<"endocardium" | "septum" | "lining" | "epicardium", Surface> {
  const depth = 1 - RIGHT_WALL / thickness;
  const thickening = (SEPTUM - depth) * thickness;
  return {
    endocardium: { depth: 0, lift: 0 },
    septum: { depth, lift: thickening },
    lining: { depth, lift: thickening + width },
    epicardium: { depth: 1, lift: thickening + width },
  };
}

/** 1 at the middle of the right ventricle's base, and 0 from its borders on. */
function bulge(around: number, fromApex: number): number {
  if (Math.abs(around) >= REACH || fromApex <= TIP) return 0;
  return (1 - (around / REACH) ** 2) * (1 - ((BASE - fromApex) / (BASE - TIP)) ** 2);
}

function pointOn(
  { radius, thickness }: Sizes,
  { depth, lift }: Surface,
  around: number,
  fromApex: number,
): Triple {
  const short = radius + depth * thickness + lift * bulge(around, fromApex);
  return onSpheroid([short, ELONGATION * radius + depth * APEX * thickness], around, fromApex);
}

/** Within a surface, summed over the patches on which it is smooth. */
function volumeWithin(sizes: Sizes, surface: Surface): number {
  const { points, weights } = gaussLegendre(6);
  const integral = (borders: number[], f: (at: number) => number): number =>
    sum(
      borders
        .slice(1)
        .flatMap((to, k) =>
          points.map((at, q) => weights[q] * (to - borders[k]) * f(between(borders[k], to, at))),
        ),
    );
  const length = -pointOn(sizes, surface, 0, 0)[2];
  return integral([0, TIP, BASE], (fromApex) =>
    integral([0, REACH, Math.PI], (around) => {
      const [x, y] = pointOn(sizes, surface, around, fromApex);
      return (x * x + y * y) * length * Math.sin(fromApex);
    }),
  );
}

function sizesOf(phenotype: Phenotype): Sizes {
  const { left, right, muscle } = VOLUMES[phenotype];
  const radius = Math.cbrt(left / halfSpheroidVolume([1, ELONGATION]));
  const zero = (miss: (length: number) => number): number =>
    findRoot(miss, [RIGHT_WALL, miss(RIGHT_WALL)], [2 * radius, miss(2 * radius)], 1e-9);
  const withThickness = (thickness: number): Sizes => {
    const width = zero((width) => {
      const sizes = { radius, thickness, width };
      const { lining, septum } = surfacesOf(sizes);
      return volumeWithin(sizes, lining) - volumeWithin(sizes, septum) - right;
    });
    return { radius, thickness, width };
  };
  return withThickness(
    zero((thickness) => {
      const sizes = withThickness(thickness);
      return volumeWithin(sizes, surfacesOf(sizes).epicardium) - (left + right + muscle);
    }),
  );
}

function blocksOf(sizes: Sizes, squeezed: boolean): Block[] {
  const { endocardium, septum, lining, epicardium } = surfacesOf(sizes);
  const [sectors, rings] = [
    [-REACH, REACH, 2 * Math.PI - REACH],
    [0, TIP, BASE],
  ];
  const turn = between(...HELIX, septum.depth);
  return [0, 1].flatMap((sector) =>
    [0, 1].flatMap((ring) => {
      const layer = (
        from: Surface,
        to: Surface,
        helix: Block["helix"],
        cavities: Block["cavities"],
      ): Block => ({
        position: ([u, v, w]) =>
          pointOn(
            sizes,
            { depth: between(from.depth, to.depth, w), lift: between(from.lift, to.lift, w) },
            between(sectors[sector], sectors[sector + 1], u),
            between(rings[ring], rings[ring + 1], v),
          ),
        divisions: [2, squeezed && ring === 1 ? 2 : 1, squeezed && from === endocardium ? 2 : 1],
        grading: [0, ring === 1 ? TO_BASE : 0, from === endocardium ? -TO_LINING : 0],
        helix,
        cavities,
      });
      return sector === 0 && ring === 1
        ? [
            layer(endocardium, septum, HELIX, [LEFT, RIGHT]),
            layer(lining, epicardium, HELIX, [RIGHT, undefined]),
          ]
        : [
            layer(endocardium, septum, [HELIX[0], turn], [LEFT, undefined]),
            layer(lining, epicardium, [turn, HELIX[1]], [undefined, undefined]),
          ];
    }),
  );
}

export interface MeshChoice {
  /** Doubles the elements towards the base and through the inner layer, for a heart that nearly empties. */
  squeezed?: boolean;
  /** Divides every element along each axis. */
  refinement?: number;
}

export const heartMesh = memoised(
  ({ phenotype, squeezed = false, refinement }: MeshChoice & { phenotype: Phenotype }): Mesh =>
    meshOf(blocksOf(sizesOf(phenotype), squeezed), DEGREES, refinement),
  2,
);

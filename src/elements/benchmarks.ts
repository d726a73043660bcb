// The three problems of Land and others, Proc R Soc A 471 (2015) 20150641, in mm and kPa.
import { InputError } from "../common/errors";
import { formatPercent } from "../common/format";
import { guccione } from "../materials/catalogue/guccione";
import { withScratch } from "../numerics/matrix";
import { Body, type Problem } from "./body";
import { atPressure, Equilibrium } from "./equilibrium";
import { type Block, meshOf, triple, type Triple } from "./mesh";
import { Ramp } from "./ramp";
import { type Cup, cupBlocks } from "./shapes";

interface Benchmark extends Pick<Problem, "values" | "penalty" | "holds"> {
  blocks: Block[];
  degrees: Triple;
  pressure: number;
  tension: number;
  /** Nodes of the unloaded body. */
  points: Record<string, Triple>;
}

const FIBROUS = { c: 2, bf: 8, bt: 2, bfs: 4 };
const VENTRICLE: Cup = { inner: [7, 17], outer: [10, 20], base: 5, helix: [90, -90] };
const ventricle = {
  // The rings are short at the apex and at the clamped base, where the strain changes fastest.
  blocks: cupBlocks(VENTRICLE, 3, [0, 0.15, 0.5, 0.9, 1]),
  holds: ([, , z]: Triple): boolean => z > VENTRICLE.base - 1e-9,
  points: { endocardialApex: [0, 0, -17], epicardialApex: [0, 0, -20] } satisfies Benchmark["points"],
};

const beamBlock = (from: number, to: number): Block => ({
  position: ([x, y, z]) => [from + (to - from) * x, y, z],
  divisions: [1, 1, 1],
  helix: [0, 0],
  cavities: [0, undefined],
});

const BENCHMARKS = {
  beam: {
    blocks: [beamBlock(0, 0.3), beamBlock(0.3, 1.5), beamBlock(1.5, 5), beamBlock(5, 10)],
    degrees: [4, 4, 4],
    values: FIBROUS,
    penalty: 10,
    holds: ([x]) => x === 0,
    pressure: 0.004,
    tension: 0,
    points: { tip: [10, 0.5, 1] },
  },
  inflation: {
    ...ventricle,
    degrees: [4, 4, 3],
    values: { c: 10, bf: 1, bt: 1, bfs: 1 },
    penalty: 100,
    pressure: 10,
    tension: 0,
  },
  contraction: {
    ...ventricle,
    degrees: [4, 3, 6],
    values: FIBROUS,
    penalty: 300,
    pressure: 15,
    tension: 60,
  },
} satisfies Record<string, Benchmark>;

export type BenchmarkName = keyof typeof BENCHMARKS;

export interface BenchmarkResult {
  /** Where each of the problem's points ends. */
  points: Record<string, Triple>;
  /** Of a ventricle's cavity, in µL. */
  volume?: number;
  elements: number;
  unknowns: number;
  corrections: number;
  factorisations: number;
}

export function solveBenchmark(name: BenchmarkName, refinement = 1): BenchmarkResult {
  const { blocks, degrees, pressure, tension, points, ...problem }: Benchmark = BENCHMARKS[name];
  const mesh = meshOf(blocks, degrees, refinement);
  return withScratch(() => {
    const body = new Body({ ...problem, mesh, model: guccione, lid: VENTRICLE.base });
    const equilibrium = new Equilibrium(body, Infinity);
    const ramp = new Ramp(equilibrium, (level) => ({
      closures: [atPressure(level * pressure)],
      activation: (_, tensions) => void tensions.fill(level * tension),
    }));
    if (!ramp.raiseTo(1))
      throw new InputError(
        `No equilibrium was found beyond ${formatPercent(ramp.level)} of the load. Try a coarser mesh.`,
      );
    const moved = (point: Triple): Triple => {
      const node = mesh.nodes.findIndex((one) => one.every((x, axis) => Math.abs(x - point[axis]) < 1e-9));
      return triple((axis) => equilibrium.state.values[3 * node + axis]);
    };
    return {
      points: Object.fromEntries(Object.entries(points).map(([label, point]) => [label, moved(point)])),
      volume: name === "beam" ? undefined : body.cavities.volumes[0],
      elements: mesh.elements.length,
      unknowns: body.unloaded.length,
      corrections: equilibrium.corrections,
      factorisations: equilibrium.factorisations,
    };
  });
}

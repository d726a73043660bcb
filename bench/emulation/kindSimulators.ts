// Small simulators of each kind that people have: rates over decades, counts, switches, named choices and noise.
import type { Point, Range } from "../../src/emulation/types/runs";

export interface KindSimulator {
  name: string;
  kind: string;
  inputs: Range[];
  /** The mean of each output. */
  mean: (point: Point) => number[];
  /** The sd of a run about each mean. */
  noise?: (point: Point, mean: number[]) => number[];
  replicates?: number;
  /** Which kind of target the outputs get, if not a mean with an sd. */
  bounds?: boolean;
}

const linear = (name: string, low = 0, high = 1): Range => ({ name, low, high, scale: "linear" });
const log = (name: string, low: number, high: number): Range => ({ name, low, high, scale: "log" });
const integer = (name: string, low: number, high: number): Range => ({ name, low, high, scale: "integer" });
const onOff = (name: string): Range => ({ name, low: 0, high: 1, scale: "switch" });
const named = (name: string, ...levels: string[]): Range => ({
  name,
  low: 0,
  high: levels.length - 1,
  scale: "levels",
  levels,
});

const binding = {
  inputs: [log("ligand", 1e-3, 1), log("affinity", 1e-2, 10), linear("capacity", 1, 3)],
  mean: ([ligand, affinity, capacity]: Point) => [
    (capacity * ligand) / (ligand + affinity),
    Math.log10(ligand * capacity + 0.1 * affinity),
  ],
};

const growth = {
  inputs: [linear("rate", 0.5, 2), linear("capacity", 50, 150), linear("start", 2, 10)],
  mean: ([rate, capacity, start]: Point) =>
    [1.5, 4].map((time) => capacity / (1 + (capacity / start - 1) * Math.exp(-rate * time))),
};

export const KIND_SIMULATORS: KindSimulator[] = [
  { name: "binding", kind: "logarithmic", ...binding },
  {
    name: "two-step decay",
    kind: "logarithmic",
    inputs: [log("k1", 0.01, 10), log("k2", 0.01, 10), linear("dose", 1, 2), log("volume", 0.1, 30)],
    mean: ([k1, k2, dose, volume]) => [
      dose * Math.exp(-k1) + 0.5 * Math.exp(-k2),
      (dose / volume) * Math.sqrt(k1 / k2),
    ],
  },
  {
    name: "decades on a linear scale",
    kind: "logarithmic",
    inputs: [linear("k", 0.001, 1), linear("b"), linear("c")],
    mean: ([k, b, c]) => [Math.log10(k) + 2 * b, Math.sqrt(k) * (1 + c) + b * c],
  },
  {
    name: "laminate",
    kind: "integer",
    inputs: [integer("plies", 2, 9), linear("angle", 0, 1.2), linear("modulus", 1, 2), integer("ribs", 0, 3)],
    mean: ([plies, angle, modulus, ribs]) => [
      100 / (modulus * plies ** 2 * (0.3 + Math.cos(angle) ** 4) + 8 * ribs),
      plies + 1.5 * ribs + Math.sin(2 * angle) * modulus,
    ],
  },
  {
    name: "valve",
    kind: "on/off",
    inputs: [linear("a"), linear("b"), onOff("open"), onOff("heated")],
    mean: ([a, b, open, heated]) => [
      a + open * (0.5 + b * b) + 0.3 * heated,
      Math.exp(b - heated * a) + 0.2 * open,
    ],
  },
  {
    name: "material law",
    kind: "named levels",
    inputs: [
      named("law", "stiffening", "linear", "softening"),
      linear("strain", 0.2, 1),
      linear("modulus", 1, 2),
      linear("rate"),
    ],
    mean: ([law, strain, modulus, rate]) => [
      modulus * [Math.expm1(1.2 * strain), strain, Math.tanh(2 * strain) * 1.3][law] + 0.3 * rate,
      [0.2, 1, 0.5][law] * (1 + rate) + strain * modulus,
    ],
  },
  {
    name: "mixed",
    kind: "named levels",
    inputs: [
      named("solver", "a", "b", "c", "d"),
      log("rate", 1e-4, 1),
      integer("cells", 1, 6),
      onOff("drug"),
      linear("x"),
    ],
    mean: ([solver, rate, cells, drug, x]) => [
      [0, 1.5, -0.5, 0.7][solver] + 0.5 * Math.log10(rate) * (1 + 0.5 * drug) + Math.sin(3 * x),
      Math.sqrt(cells) * (1 + x) - drug + rate ** 0.25,
    ],
  },
  { name: "growth, even noise", kind: "replicates", ...growth, noise: () => [3, 6], replicates: 4 },
  {
    name: "growth, counting noise",
    kind: "varying noise",
    ...growth,
    noise: (_, mean) => mean.map((each) => 0.7 * Math.sqrt(each)),
    replicates: 5,
  },
  {
    name: "noise along one input",
    kind: "varying noise",
    inputs: [linear("a"), linear("b"), linear("c")],
    mean: ([a, b, c]) => [2 * b + Math.sin(3 * c), a + b * c],
    noise: ([a, b]) => [0.01 + 0.4 * a * a, 0.02 + 0.1 * b],
    replicates: 4,
  },
  { name: "growth, single runs", kind: "noise without replicates", ...growth, noise: () => [2, 4] },
  { name: "binding, within bounds", kind: "bounds", ...binding, bounds: true },
  {
    name: "Ishigami",
    kind: "smooth, but wavy",
    inputs: ["a", "b", "c"].map((name) => linear(name, -Math.PI, Math.PI)),
    mean: ([a, b, c]) => [Math.sin(a) * (1 + 0.1 * c ** 4) + 7 * Math.sin(b) ** 2],
  },
];

// Simulators whose output is a curve, on the unit cube, and measurements of them.
import { headingOf, saturation } from "../../src/emulation/curves/testing";
import type { Target } from "../../src/emulation/types/runs";
import type { Random } from "../../src/numerics/random";

export interface CurveSimulator {
  name: string;
  inputs: number;
  /** At a time from 0 to 1. */
  value: (u: number[], time: number) => number;
  /** Of a measurement. */
  sd: number;
}

export const CURVE_SIMULATORS: CurveSimulator[] = [
  {
    name: "saturation",
    inputs: 2,
    value: saturation,
    sd: 0.02,
  },
  {
    name: "damped oscillation",
    inputs: 4,
    value: ([a, decay, pitch, offset], t) =>
      (1 + a) * Math.exp(-(1 + 3 * decay) * t) * Math.cos((10 + 6 * pitch) * t) + 0.4 * offset * t,
    sd: 0.03,
  },
  {
    name: "travelling pulse",
    inputs: 3,
    value: ([a, delay, width], t) =>
      (1 + a) * Math.exp(-(((t - 0.3 - 0.4 * delay) / (0.08 + 0.06 * width)) ** 2)),
    sd: 0.05,
  },
  {
    name: "outbreak",
    inputs: 3,
    value: ([growth, recovery, seeded], t) => {
      const share = 1 / (1 + 10 ** (4 - 2 * seeded) * Math.exp(-(12 + 24 * growth) * t));
      return share * Math.exp(-(1 + 3 * recovery) * t);
    },
    sd: 0.01,
  },
  {
    name: "sharp front",
    inputs: 3,
    value: ([onset, a, decay], t) => (t < 0.2 + 0.6 * onset ? 0 : (1 + a) * Math.exp(-decay * t)),
    sd: 0.03,
  },
];

export const ERRORS = ["independent", "offset", "drift"] as const;

/** The curve at known inputs, with an error of the simulator's sd at every time. */
export function measure(
  { value, sd }: CurveSimulator,
  truth: number[],
  times: number[],
  error: (typeof ERRORS)[number],
  random: Random,
): Target[] {
  const [first, second] = [random.normal(), random.normal()];
  const errorAt = {
    independent: () => random.normal(),
    offset: () => first,
    drift: (time: number) => first * Math.cos(4 * time) + second * Math.sin(4 * time),
  }[error];
  return times.map((time) => ({
    output: headingOf(time),
    mean: value(truth, time) + sd * errorAt(time),
    sd,
    discrepancy: 0,
  }));
}

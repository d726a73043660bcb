// The example of a curve as an output: aortic pressure over a beat, from the three-element Windkessel.
import { toSignificant } from "../common/format";
import { createStudy, type Study } from "../emulation/study";
import type { Point, Range } from "../emulation/types/runs";
import { createRandom } from "../numerics/random";
import { maximum, minimum, range } from "../numerics/vectors";

export const WINDKESSEL_INPUTS: Range[] = [
  { name: "Resistance (mmHg s/mL)", low: 0.7, high: 1.5 },
  { name: "Compliance (mL/mmHg)", low: 0.8, high: 2.2 },
  { name: "Impedance (mmHg s/mL)", low: 0.02, high: 0.12 },
  { name: "Ejection time (s)", low: 0.24, high: 0.36 },
];
/** The inputs that the example's measurement was made from. */
export const KNOWN_INPUTS: Point = [1.05, 1.3, 0.06, 0.31];
/** In s and mL. */
export const [PERIOD, STROKE_VOLUME] = [0.8, 70];
const MEASURED_SD = 1;

/** In mmHg, in the steady beat. The inflow is half a sine wave. */
export function aorticPressure([resistance, compliance, impedance, ejection]: Point, time: number): number {
  const [rate, decay] = [Math.PI / ejection, resistance * compliance];
  const peakFlow = (STROKE_VOLUME * rate) / 2;
  const gain = (peakFlow * resistance) / (1 + (rate * decay) ** 2);
  const lag = gain * rate * decay;
  const free = (lag * (1 + Math.exp((ejection - PERIOD) / decay))) / (1 - Math.exp(-PERIOD / decay));
  const phase = rate * Math.min(time, ejection);
  const forced = (gain + impedance * peakFlow) * Math.sin(phase) - lag * Math.cos(phase);
  return forced * Math.exp(-Math.max(time - ejection, 0) / decay) + free * Math.exp(-time / decay);
}

/** Runs at these points every 5 ms, and a noisy measurement every 8 ms with a gap in it. */
export function windkesselStudy(design: Point[]): Study {
  const heading = (ms: number): string => `Pressure(${ms}ms)`;
  const times = range(161).map((i) => 5 * i);
  const runs = design.map((inputs) => {
    const curve = times.map((ms) => aorticPressure(inputs, ms / 1000));
    return {
      inputs,
      outputs: [maximum(curve) - minimum(curve), ...curve].map((value) => toSignificant(value, 7)),
    };
  });
  const random = createRandom(0, "measured pressure");
  const targets = range(101)
    .map((i) => 8 * i)
    .filter((ms) => ms < 500 || ms > 580)
    .map((ms) => ({
      output: heading(ms),
      mean: toSignificant(aorticPressure(KNOWN_INPUTS, ms / 1000) + MEASURED_SD * random.normal(), 4),
      sd: MEASURED_SD,
      discrepancy: 0,
    }));
  const outputs = ["Pulse pressure (mmHg)", ...times.map(heading)];
  const curves = [
    { name: "Pressure (mmHg)", axis: "Time (ms)", columns: times.map(heading), positions: times },
  ];
  return createStudy({
    name: "Example pressure wave",
    inputs: WINDKESSEL_INPUTS,
    outputs,
    curves,
    runs,
    targets,
  });
}

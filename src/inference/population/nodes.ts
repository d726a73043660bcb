// The residual model. Each curve is judged at a few nodes, so that the rig's sampling rate is no evidence.
import { seriesOf } from "../../experiments/kinds";
import { spreadChannel, type Test } from "../../experiments/test";
import { maximum, range } from "../../numerics/vectors";
import { type FitScales, type Observations, observe } from "../fitting/misfit";

export const NODES = 6;
/** Shares of a curve's path. */
export const NODE_POSITIONS = range(NODES).map((node) => (node + 1) / NODES);
/** Of the residuals at neighbouring nodes, because misfit is smooth. */
export const CORRELATION = 0.7;
const INNOVATION = Math.sqrt(1 - CORRELATION ** 2);
/** Degrees of freedom of the specimens' noise variances about the cohort's, so that no bad one decides the result. */
export const TAIL = 4;
/** A standard error is often zero near rest, so it counts as at least this share of its curve's largest. */
const LEAST_SEM = 0.1;

/** The norm of a test's measured loads at each point. */
export function loadSizes(test: Test): number[] {
  const series = seriesOf(test);
  return range(series[0].load.length).map((point) => {
    let squares = 0;
    for (const { load } of series) squares += load[point] ** 2;
    return Math.sqrt(squares);
  });
}

/** What a residual is divided by, for a test's position among its specimen's and the name of a load. */
export type Divisors = (test: number, load: string) => ArrayLike<number>;

/** Halfway between the node's own stress and the specimen's peak, so that a soft specimen counts as much as a stiff one. */
function relativeDivisors(nodes: Test[], stressScale: number): Divisors {
  const sizes = nodes.map(loadSizes);
  const peak = Math.hypot(...sizes.map(maximum)) / Math.sqrt(sizes.length) || stressScale;
  const divisors = sizes.map((curve) => curve.map((size) => (peak + size) / 2));
  return (test) => divisors[test];
}

/** For mean curves that all come with a standard error. Otherwise undefined. */
export function semDivisors(nodes: Test[]): Divisors | undefined {
  const errors = nodes.map(
    (test) =>
      new Map(
        seriesOf(test).map(({ coordinate }) => [
          coordinate.load,
          test.channels[spreadChannel(coordinate, "Sem")] ?? [],
        ]),
      ),
  );
  if (!errors.every((loads) => [...loads.values()].every((sem) => maximum(sem) > 0))) return undefined;
  return (test, load) => {
    const sem = errors[test].get(load)!;
    return sem.map((value) => Math.max(value, LEAST_SEM * maximum(sem)));
  };
}

/** One specimen as every model's fit reads it. Residual k is own[k] × its error + previous[k] × the error before it. */
export interface ObservedNodes extends Observations {
  own: Float64Array;
  previous: Float64Array;
}

export function observeNodes(
  nodes: Test[],
  frame: FitScales,
  divisorsOf = relativeDivisors(nodes, frame.stressScale),
): ObservedNodes {
  const { layout, measured, weights, total, places } = observe(nodes, frame);
  const [own, previous] = [new Float64Array(layout.count), new Float64Array(layout.count)];
  for (const { test, load, first } of places) {
    const divisors = divisorsOf(test, load);
    own[first] = 1 / divisors[0];
    for (let node = 1; node < NODES; node++) {
      own[first + node] = 1 / divisors[node] / INNOVATION;
      previous[first + node] = -CORRELATION / INNOVATION / divisors[node - 1];
    }
  }
  return { layout, measured, weights, total, own, previous };
}

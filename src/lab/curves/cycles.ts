import { groupBy } from "../../common/groupBy";
import { argMax, maximum, range } from "../../numerics/vectors";
import { type Cycle, isSingle, type Recording, type Span, type RawTest } from "../rawTest";
import { markerStretches } from "./markers";

/** A loading has ended once deformation and load are both back to this share of their peaks. */
const RELEASED = 0.5;
/** Smaller excursions, as shares of the largest in the recording, are noise. */
const LEAST_DEFORMATION = 0.12;
const LEAST_LOAD = 0.02;
/** Going back by this share at the very end, with a load that falls as well, is the start of an unloading. */
const RETREAT = 0.04;
/** A fall of this share of the peak between two rows is a new block, not an unloading. */
const JUMP = 0.6;
/** Cycles whose directions of load and of deformation both differ by more degrees belong to different protocols. */
const SAME_DIRECTION = 3;

export const stateAt = ({ deformation }: Recording, point: number): number[] =>
  deformation.map((series) => series[point]);

/** How far each axis has moved since the point `from`. */
function movement(recording: Recording, from: number): (point: number) => { x: number; y: number } {
  const [x, y] = recording.deformation;
  if (recording.kind !== "markers") return (point) => ({ x: x[point] - x[from], y: y[point] - y[from] });
  const stretches = markerStretches(stateAt(recording, from));
  return (point) => {
    const now = stretches(stateAt(recording, point));
    return { x: now.x - 1, y: now.y - 1 };
  };
}

const magnitudes = ([x, y]: Float64Array[]): Float64Array =>
  x.map((value, point) => Math.hypot(value, y?.[point] ?? 0));

/** The directions, in degrees from x, in which a loading deforms and loads the specimen. */
export function directionsOf(recording: Recording, { loading: [first, last] }: Cycle): number[] {
  if (isSingle(recording)) {
    const [values] = recording.deformation;
    return values[last] < values[first] ? [180, 180] : [0, 0];
  }
  const { x, y } = movement(recording, first)(last);
  return [Math.atan2(y, x), Math.atan2(recording.load[1][last], recording.load[0][last])].map(
    (angle) => (angle * 180) / Math.PI || 0,
  );
}

export const turnsFrom = (before: number[], after: number[]): boolean =>
  after.every((angle, kind) => Math.abs(angle - before[kind]) > SAME_DIRECTION);

/** A quick test that most ready-made curves pass: the specimen never goes back by much. */
export function isOneLoading(x: Float64Array, y: Float64Array): boolean {
  let furthest = 0;
  let retreat = 0;
  for (let point = 0; point < x.length; point++) {
    const reach = Math.abs(x[point] - x[0]) + Math.abs(y[point] - y[0]);
    if (reach > furthest) furthest = reach;
    else if (furthest - reach > retreat) retreat = furthest - reach;
  }
  return retreat <= 0.5 * RETREAT * furthest;
}

export function isListedBackwards(load: Float64Array[]): boolean {
  const [first, last] = [0, -1].map((at) => Math.hypot(...load.map((series) => series.at(at)!)));
  if (!(last < 0.2 * first)) return false;
  const sizes = magnitudes(load);
  return first > 3 * sizes.toSorted()[Math.floor(sizes.length / 10)] && first > 0.2 * maximum(sizes);
}

function byDirection(recording: Recording, cycles: Cycle[], startsBlock: boolean[] = []): Cycle[][] {
  const blocks: Cycle[][] = [];
  const directions = cycles.map((cycle) => directionsOf(recording, cycle));
  cycles.forEach((cycle, at) => {
    const turns = at === 0 || turnsFrom(directions[at - 1], directions[at]);
    if (turns || startsBlock[at]) blocks.push([cycle]);
    else blocks.at(-1)!.push(cycle);
  });
  return blocks;
}

/** The cycles in each block of a recording, from its shape. A load that falls while the pull goes on ends nothing. */
export function findCycles(recording: Recording): Cycle[][] {
  const moved = movement(recording, 0);
  // A tube's diameter and axial stretch weigh alike.
  const size = recording.kind === "tube" ? recording.deformation.map((series) => series[0]) : [1, 1];
  const reach = recording.load[0].map((_, point) => {
    const { x, y } = moved(point);
    return Math.hypot(Math.max(x / size[0], 0), Math.max(y / size[1], 0));
  });
  // A deflated tube still carries its axial force.
  const load = recording.kind === "tube" ? reach : magnitudes(recording.load);
  const [leastReach, leastLoad] = [LEAST_DEFORMATION * maximum(reach), LEAST_LOAD * maximum(load)];
  const cycles: Cycle[] = [];
  const startsBlock = [true];
  for (let start = 0; start < load.length;) {
    let [peak, peakLoad, point] = [start, load[start], start + 1];
    for (; point < load.length; point++) {
      if (reach[point] > reach[peak]) peak = point;
      peakLoad = Math.max(peakLoad, load[point]);
      const rise = reach[peak] - reach[start];
      const isReleased = reach[peak] - reach[point] > RELEASED * rise && load[point] < RELEASED * peakLoad;
      // One stray row, after which the curve goes on from where it was, ends nothing.
      const isStray =
        reach[point + 1] >= reach[point - 1] &&
        reach[point - 1] - reach[point] > JUMP * rise &&
        point - start > 3;
      if (rise > leastReach && peakLoad > leastLoad && isReleased && !isStray) break;
    }
    const rise = reach[peak] - reach[start];
    if (point === load.length) {
      const last = point - 1;
      const top = start + argMax(load.subarray(start));
      const unloads = reach[peak] - reach[last] > RETREAT * rise && load[last] < (1 - RETREAT) * peakLoad;
      if (cycles.length === 0 || (rise > leastReach && peakLoad > leastLoad))
        cycles.push(unloads ? { loading: [start, top], unloading: [top, last] } : { loading: [start, last] });
      break;
    }
    const jumps = reach[point - 1] - reach[point] > JUMP * rise;
    let trough = point;
    for (; !jumps && point < load.length && reach[point] - reach[trough] < 0.25 * rise; point++)
      if (reach[point] <= reach[trough]) trough = point;
    const top = start + argMax(load.subarray(start, trough));
    cycles.push(
      jumps ? { loading: [start, trough - 1] } : { loading: [start, top], unloading: [top, trough] },
    );
    startsBlock.push(jumps);
    start = trough;
  }
  return byDirection(recording, cycles, startsBlock);
}

/** Numbers a stack of blocks. Where untitled ones go through the same directions again, each time through is a round. */
function numberBlocks(stack: RawTest[]): void {
  const directions =
    stack.length < 4 || stack.at(-1)!.parts.title !== stack[0].parts.title
      ? []
      : stack.map(({ recording, cycles }) => directionsOf(recording, cycles.at(-1)!));
  const repeatsAfter = (period: number): boolean =>
    directions.length % period === 0 &&
    [0, 1].some((kind) =>
      directions.every(
        (angles, at) => Math.abs(angles[kind] - directions[at % period][kind]) < SAME_DIRECTION,
      ),
    );
  const period =
    range(Math.floor(directions.length / 2))
      .map((at) => at + 1)
      .find(repeatsAfter) ?? 1;
  stack.forEach(({ parts }, at) => {
    parts.block = String(1 + (period > 1 ? at % period : at));
    if (period > 1) parts.round = String(1 + Math.floor(at / period));
  });
}

/** Stacked blocks are numbered down their table, whether a title or a return to rest parts them. */
export function numberStacks(rawTests: RawTest[]): void {
  for (const stack of groupBy(rawTests, ({ recording: { path, sheet }, parts }) =>
    [path, sheet, parts.heading, parts.specimen, parts.protocol, parts.group, parts.subject].join("\n"),
  ))
    numberBlocks(stack);
}

export interface Phase {
  label: string;
  span: Span;
}

const PRELOAD = /pre[ _-]?load/i;
const UNLOADING = /recover|unload|return|release|down/i;
const LOADING = /stretch|compress|load|ramp|extend|pull|\bup\b/i;

/** From labels such as "2-Stretch" and "2-Recover". Undefined when none of them names a loading. */
export function labelledCycles(recording: Recording, phases: Phase[]): Cycle[][] | undefined {
  const cycles: Cycle[] = [];
  for (const { label, span } of phases) {
    if (PRELOAD.test(label)) recording.preloaded ??= span[1];
    else if (UNLOADING.test(label)) Object.assign(cycles.at(-1) ?? {}, { unloading: span });
    else if (LOADING.test(label)) cycles.push({ loading: span });
  }
  return cycles.length > 0 ? byDirection(recording, cycles) : undefined;
}

/** Axial stretches within this share of each other are one. */
const SAME_LENGTH = 0.015;

/** A tube's cycles, apart by the axial stretch that they reach. */
export function byAxialStretch({ deformation: [, along] }: Recording, cycles: Cycle[]): Cycle[][] {
  const reached = cycles.map(({ loading }) => along[loading[1]]);
  return groupBy(cycles, (cycle) =>
    reached.findIndex((value) => Math.abs(value / along[cycle.loading[1]] - 1) < SAME_LENGTH),
  );
}

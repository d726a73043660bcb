// What the runs cannot tell, whatever their outputs: it follows from where they were made.
import { formatList } from "../common/format";
import { groupBy } from "../common/groupBy";
import { clamp, columnsOf, range } from "../numerics/vectors";
import { isConstant } from "./roundOff";
import { fewestRuns } from "./scores";
import { plainTies, subtleTies } from "./ties";
import type { Confounding } from "./types/emulators";
import type { Range } from "./types/runs";

/** Sets that share a member become one. */
function merged(sets: number[][]): number[][] {
  return sets.reduce<number[][]>((groups, set) => {
    const touches = (group: number[]): boolean => group.some((member) => set.includes(member));
    const joined = [...new Set([...set, ...groups.filter(touches).flat()])].sort((a, b) => a - b);
    return [...groups.filter((group) => !touches(group)), joined];
  }, []);
}

export function commonest(column: Float64Array): number {
  const counts = new Map<number, number>();
  for (const value of column) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].reduce((best, each) => (each[1] > best[1] ? each : best))[0];
}

/** Whether the runs leave one base point along one input each, or walk one path that changes each input in turn. */
function isOneAtATime(columns: Float64Array[]): boolean {
  if (columns.length < 2) return false;
  const runs = range(columns[0].length);
  const steps = columns.reduce((total, column) => total + new Set(column).size - 1, 0);
  if (runs.length > 2 * steps + 1 || steps > 2 * runs.length) return false;
  const base = columns.map(commonest);
  const offBase = runs.filter((run) => columns.filter((column, d) => column[run] !== base[d]).length > 1);
  const changes = (run: number): number => columns.filter((column) => column[run] !== column[run - 1]).length;
  const isPath = runs.length <= steps + 1 && runs.slice(1).every((run) => changes(run) <= 1);
  // A stray run or two off the axes cannot tell which inputs interact.
  return isPath || offBase.length <= Math.min(columns.length - 1, runs.length / 10);
}

/** So many values of an input may be held while another is swept, such as its two ends and its middle. */
const MOST_LINES = 3;

/** Each way to take the few commonest values of some points as held: the points that then lie off those lines. */
function offLines(points: number[], column: Float64Array, other: Float64Array): Set<number>[] {
  const lines = groupBy(points, (run) => column[run]).sort((a, b) => b.length - a.length);
  const whole = new Set(other).size;
  return range(MOST_LINES).flatMap((last) => {
    const swept = lines.slice(last + 1);
    if (swept.length < Math.max(2, last + 1)) return [];
    // Among few values some are commoner by chance, but then their lines have gaps.
    const { length } = lines[last];
    return length >= (length === whole ? 1.5 : 3) * swept[0].length ? [new Set(swept.flat())] : [];
  });
}

/** Whether, seen along some two inputs, the runs keep to a cross, a few crosses, or the edges of the square. */
function keepsToLines(columns: Float64Array[]): boolean {
  const runs = range(columns[0]?.length ?? 0);
  const repeating = columns.filter((column) => new Set(column).size < runs.length - 1);
  return repeating.some((first, d) =>
    repeating.slice(d + 1).some((second) => {
      const points = groupBy(runs, (run) => `${first[run]} ${second[run]}`).map(([run]) => run);
      // A few points off the lines show too little, and the scores of the many on them would hide that.
      const allowed = clamp((points.length - MOST_LINES ** 2) / 3, 0, fewestRuns(columns.length) - 1);
      const [offFirst, offSecond] = [offLines(points, first, second), offLines(points, second, first)];
      return offFirst.some((one) =>
        offSecond.some((other) => [...one].filter((run) => other.has(run)).length <= allowed),
      );
    }),
  );
}

/** A stray run or two at another value cannot show what an input does, if at least so many others keep to one. */
const [STRAY_RUNS, KEEPING_RUNS] = [2, 10];

function isUnvaried(column: Float64Array): boolean {
  const usual = commonest(column);
  const strays = column.filter((value) => value !== usual).length;
  return isConstant(column) || (strays <= STRAY_RUNS && column.length - strays >= KEEPING_RUNS);
}

/** `design` holds each point once, one a row. */
export function confoundingOf(design: Float64Array, inputs: number): Confounding {
  const all = columnsOf(design, inputs);
  const varied = range(inputs).filter((d) => !isConstant(all[d]));
  const tiesBy = (find: typeof plainTies, among: number[]): number[][] =>
    find(among.map((d) => all[d]))
      .filter(({ length }) => length > 1)
      .map((tie) => tie.map((k) => among[k]));
  const plain = varied.length < 2 ? [] : merged(tiesBy(plainTies, varied));
  // Inputs that are tied move as one.
  const leaders = varied.filter((d) => !plain.some((group) => group.indexOf(d) > 0));
  if ([isOneAtATime, keepsToLines].some((holds) => holds(leaders.map((d) => all[d]))))
    return { unvaried: range(inputs).filter((d) => !varied.includes(d)), tied: plain, oneAtATime: true };
  const unvaried = range(inputs).filter((d) => isUnvaried(all[d]) && !plain.flat().includes(d));
  const subtle = tiesBy(
    subtleTies,
    leaders.filter((d) => !unvaried.includes(d)),
  );
  return { unvaried, tied: merged([...plain, ...subtle]), oneAtATime: false };
}

/** Why an emulator of such runs says nothing of most of the box, if that is so. */
export function confoundingFlag({ tied, oneAtATime }: Confounding, inputs: Range[]): string | undefined {
  if (oneAtATime)
    return "The runs change one input at a time, or keep to a few lines such as the edges of the box, so they cannot show interactions. Add runs that change the inputs together, such as a Latin hypercube.";
  if (tied.length === 0) return undefined;
  const groups = tied.map((group) => formatList(group.map((d) => inputs[d].name)));
  return `The runs vary ${groups.join(", and also ")} only together, so they cannot separate their effects. Add runs that vary them separately, or leave out an input that follows from the others.`;
}

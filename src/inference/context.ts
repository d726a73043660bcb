import { formatList } from "../common/format";
import type { Runner } from "../common/runner";
import { pointsOf } from "../experiments/test";
import type { Cohort, Specimen } from "../lab/cohort";
import type { Model } from "../materials/model";
import { range, sum } from "../numerics/vectors";
import type { Scope } from "./resultParts";
import type { Settings } from "./settings";
import type { tasks } from "./tasks";

export type SelectionRunner = Runner<typeof tasks>;

/** What every stage of one run shares. */
export interface Context {
  cohort: Cohort;
  settings: Settings;
  models: Model[];
  workers: number;
  /** How many virtual specimens each population gets. */
  draws: number;
  /** In the app, and for the paper's checks, it remembers each task's result by its arguments. */
  run: SelectionRunner["run"];
  /** Names the work that progress is now reported on. */
  announce: (stage: string) => void;
}

/** With fewer specimens there is no scatter between them to learn from. */
export const SMALLEST_POPULATION = 3;

export const everyoneOf = ({ specimens }: { specimens: unknown[] }): Scope => ({
  name: "All specimens",
  members: range(specimens.length),
});

/** Groups large enough for a population of their own, in order of first appearance. */
export function groupsOf({ specimens }: { specimens: Pick<Specimen, "group">[] }): Scope[] {
  const names = new Set(specimens.flatMap(({ group }) => group || []));
  return [...names]
    .map((name) => ({ name, members: range(specimens.length).filter((i) => specimens[i].group === name) }))
    .filter(({ members }) => members.length >= SMALLEST_POPULATION && members.length < specimens.length);
}

/** A sentence on the groups that `groupsOf` leaves out. */
export function smallGroups({ specimens }: { specimens: Pick<Specimen, "group">[] }): string[] {
  const names = [...new Set(specimens.flatMap(({ group }) => group || []))];
  const small = names.filter(
    (name) => specimens.filter(({ group }) => group === name).length < SMALLEST_POPULATION,
  );
  if (small.length === 0 || specimens.length < SMALLEST_POPULATION) return [];
  return [
    `A group needs three specimens for a ranking of its own, so there is none for ${formatList(small.map((name) => `"${name}"`))}. Those specimens count in the cohort.`,
  ];
}

/** A list in about equal runs, to share among workers. */
export function chunks<Item>(items: Item[], count: number): Item[][] {
  const size = Math.ceil(items.length / count);
  return Array.from({ length: Math.ceil(items.length / size) }, (_, i) =>
    items.slice(i * size, (i + 1) * size),
  );
}

const POINTS_IN_A_MESSAGE = 100_000;
/** An allowance for copying its arrays, however short. */
const POINTS_FOR_A_CURVE = 200;

/** Specimens in at least `least` runs, none so long that sending it would hold up the page. */
export function batchesOf<One extends Specimen>(specimens: One[], least: number): One[][] {
  const points = sum(
    specimens.flatMap(({ tests }) => tests.map((test) => pointsOf(test) + POINTS_FOR_A_CURVE)),
  );
  return chunks(specimens, Math.max(least, Math.ceil(points / POINTS_IN_A_MESSAGE)));
}

/** A user's name as a key, where "constructor" must not find Object's own. */
export function lookUp<Value>(record: Record<string, Value>, name: string): Value | undefined {
  return Object.hasOwn(record, name) ? record[name] : undefined;
}

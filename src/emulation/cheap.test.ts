import { describe, expect, test } from "vitest";
import { linspace, mean } from "../numerics/vectors";
import { readTable, type Table } from "../tables/table";
import { withCheapTable, withoutCheap } from "./editing/cheapTable";
import { crossValidate, fitEmulators } from "./emulate";
import { matchWave } from "./match";
import { testOf } from "./matching/criteria";
import { Judge } from "./matching/judge";
import { implausibilityAt } from "./region";
import { DEFAULT_SETTINGS } from "./settings";
import { createStudy, type Study } from "./study";
import { studySchema } from "./studySchema";
import { cube, runner, scatter, sensitivityOf, tableOf, targetsOf } from "./testing";
import { flatten } from "./trainingSet";
import type { Emulator } from "./types/emulators";
import type { Point, RunTable } from "./types/runs";
import { runWaves } from "./waveLoop";

type Formula = (point: Point) => number;

// Forrester, Sóbester and Keane, Proc R Soc A 463 (2007) 3251.
const forrester: Formula = ([x]) => (6 * x - 2) ** 2 * Math.sin(12 * x - 4);
const cheapForrester: Formula = ([x]) => 0.5 * forrester([x]) + 10 * (x - 0.5) - 5;

const ishigami: Formula = ([a, b, c]) => Math.sin(a) + 7 * Math.sin(b) ** 2 + 0.1 * c ** 4 * Math.sin(a);
const cheapIshigami: Formula = (point) => 40 - 3 * ishigami(point) + point[1];
const BOX = cube(3, -Math.PI, Math.PI);

const runsAt = (points: Point[], formula: Formula): RunTable["runs"] =>
  points.map((inputs) => ({ inputs, outputs: [formula(inputs)] }));

const withCheap = (table: RunTable, points: Point[], formula: Formula): RunTable => ({
  ...table,
  cheap: { name: "cheap", outputs: ["y0"], runs: runsAt(points, formula) },
});

const fit = async (table: RunTable, settings = DEFAULT_SETTINGS): Promise<Emulator> =>
  (await fitEmulators(table, settings, runner))[0];

async function scoreOn(emulator: Emulator, points: Point[], truth: Formula) {
  const { mean: means, sd } = await runner.run("predict", emulator, points);
  const errors = points.map((point, i) => means[i] - truth(point));
  return {
    error: Math.sqrt(mean(errors.map((error) => error ** 2))),
    coverage: mean(errors.map((error, i) => Number(Math.abs(error) <= 1.96 * sd[i]))),
  };
}

describe("an emulator with a cheap simulator", () => {
  const line = (count: number): Point[] => linspace(0, 1, count).map((x) => [x]);
  const costly = tableOf(BOX, 25, (point) => [ishigami(point)]);
  const guided = withCheap(costly, scatter(BOX, 200, 1), cheapIshigami);
  const fresh = scatter(BOX, 400, 2);

  test("finds Forrester's function from six costly runs, which alone cannot", async () => {
    const table = { inputs: cube(1), outputs: ["y0"], runs: runsAt(line(6), forrester) };
    const alone = await scoreOn(await fit(table), line(101), forrester);
    const both = await scoreOn(await fit(withCheap(table, line(21), cheapForrester)), line(101), forrester);
    expect(alone.error).toBeGreaterThan(1.5);
    expect(both.error).toBeLessThan(0.15);
    expect(both.coverage).toBeGreaterThan(0.9);
  });

  test.each(["default", "joint", "published"] as const)("fits a scale of any sign: %s", async (method) => {
    const settings = { ...DEFAULT_SETTINGS, method, kernel: "matern52" as const, degree: 1 };
    const [alone, both] = await Promise.all(
      [costly, guided].map(async (table) => scoreOn(await fit(table, settings), fresh, ishigami)),
    );
    expect(both.error).toBeLessThan(alone.error / 3);
    expect(both.coverage).toBeGreaterThan(0.88);
  });

  test("is unchanged by a cheap simulator that is unrelated or constant", async () => {
    const alone = await fit(costly);
    const useless: Formula[] = [([a, b, c]) => Math.cos(2 * c + a) * b, () => 3];
    for (const formula of useless)
      expect(await fit(withCheap(costly, scatter(BOX, 60, 1), formula))).toEqual(alone);
  });

  test("is not flattered by exact cheap runs at the costly runs' own points", async () => {
    const points = [...costly.runs.map(({ inputs }) => inputs), ...scatter(BOX, 35, 1)];
    const table = withCheap(costly, points, (point) => 2 * ishigami(point));
    const emulator = await fit(table);
    const [validation] = await crossValidate(table, [emulator], DEFAULT_SETTINGS, runner);
    const { error, coverage } = await scoreOn(emulator, fresh, ishigami);
    expect(coverage).toBeGreaterThan(0.85);
    // The function's variance is 13.84.
    for (const { r2 } of [emulator.leaveOneOut, validation])
      expect(1 - r2).toBeGreaterThan(error ** 2 / 13.84 / 4);
  });

  test("gives Ishigami's indices, inside their intervals", async () => {
    const { total } = await sensitivityOf(guided, 1024);
    [0.5576, 0.4424, 0.2437].forEach((exact, d) => {
      expect(Math.abs(total[d]!.value - exact)).toBeLessThan(0.05);
      expect(total[d]!.overall[0]).toBeLessThan(exact);
      expect(total[d]!.overall[1]).toBeGreaterThan(exact);
    });
  });

  test("rules out exactly the points whose predictions miss", async () => {
    const emulator = await fit(withCheap(costly, scatter(BOX, 280, 1), cheapIshigami));
    const { mean: means, sd } = await runner.run("predict", emulator, fresh);
    const judge = new Judge([{ tests: [testOf(emulator, targetsOf([4, 0.1])[0])], cutoff: 3, rank: 1 }], 3);
    const kept = fresh.flatMap((_, i) => (Math.abs(means[i] - 4) <= 3 * Math.hypot(sd[i], 0.1) ? i : []));
    expect(judge.repeatedly(() => judge.survivors(flatten(fresh)))).toEqual(kept);
  });
});

describe("a study with a cheap simulator", () => {
  const wavy: Formula = ([a, b]) => Math.sin(7 * a) + Math.cos(6 * b);
  const rough: Formula = (point) => 0.7 * wavy(point) + 0.2 * point[0];
  const settings = { candidates: 2000, firstRuns: 12, waveRuns: 6, maxWaves: 2 };
  const targets = targetsOf([wavy([0.3, 0.6]), 0.03]);

  const csv = (header: string, rows: number[][]): Promise<Table> =>
    readTable({ path: "cheap.csv", bytes: new TextEncoder().encode([header, ...rows].join("\n")) });
  const cheapTable = (formula: Formula): Promise<Table> =>
    csv(
      "y0,x1,x0",
      scatter(cube(2), 60, 3).map((point) => [formula(point), point[1], point[0]]),
    );
  const start = (): Study =>
    createStudy({ ...tableOf(cube(2), 12, (point) => [wavy(point)]), targets, settings });

  test("runs it in the loop, keeps the truth in a smaller region, and is saved whole", async () => {
    const simulator = (formula: Formula) => async (design: Point[]) => runsAt(design, formula);
    const empty = createStudy({ inputs: cube(2), outputs: ["y0"], targets, settings });
    const cheap = { name: "rough", outputs: ["y0"], simulate: simulator(rough) };
    const alone = await runWaves(empty, simulator(wavy), runner);
    const study = await runWaves(empty, simulator(wavy), runner, { cheap });
    expect(study.waves.at(-1)!.volume).toBeLessThan(alone.waves.at(-1)!.volume / 2);
    const saved = studySchema.parse(JSON.parse(JSON.stringify(study)));
    const [before, after] = await Promise.all(
      [study, saved].map((each) => implausibilityAt(each, [[0.3, 0.6]], runner)),
    );
    expect(before[0]).toBeLessThan(3);
    expect(after).toEqual(before);
    expect(saved.cheap).toEqual(study.cheap);
  });

  test("takes waves back when the cheap runs are corrected or removed, but not when they come again", async () => {
    const add = async (study: Study, formula: Formula): Promise<Study> =>
      withCheapTable(study, await cheapTable(formula), () => {});
    const study = await matchWave(await add(start(), rough), {}, runner);
    expect(study.waves[0].emulators[0].model.guide).toBeDefined();
    expect(await add(study, rough)).toEqual(study);
    for (const changed of [await add(study, wavy), withoutCheap(study)]) {
      expect(changed.waves).toEqual([]);
      expect(changed.toRedo).toHaveLength(1);
    }
  });

  test("refuses a table with other outputs, other inputs or too few runs", async () => {
    const add = async (header: string): Promise<Study> =>
      withCheapTable(start(), await csv(header, [[0.1, 0.2, 3]]), () => {});
    await expect(add("x0,x1,flow")).rejects.toThrow(/none of the outputs/);
    await expect(add("x0,depth,y0")).rejects.toThrow(/x1/);
    await expect(add("x0,x1,y0")).rejects.toThrow(/at least 7/);
  });
});

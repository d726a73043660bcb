import { describe, expect, test } from "vitest";
import { cohortOf, mapCurves, modelNamed, study } from "../../../tests/study";
import { straightTest } from "../../experiments/reach";
import { predict } from "../../materials/predictor";
import { createRandom } from "../../numerics/random";
import { linspace, mean, quantiles, range, standardDeviation } from "../../numerics/vectors";
import { TYPICAL_MATERIALS } from "../knownCohort";
import { partingTest } from "./nextTest";
import { loadSizes } from "./nodes";

const run = (cohort, models, settings) => study(cohort, { method: "population", models, ...settings });
const first = async (...args) => (await run(...args)).cohort.models[0];
const holds = ([low, high], value) => low < value && value < high;
const scaled = (channels, factor) => ({
  ...channels,
  stressX: channels.stressX.map((x) => factor * x),
  stressY: channels.stressY.map((y) => factor * y),
});
const labelled = (cohort, label) => ({
  ...cohort,
  specimens: cohort.specimens.map((specimen, i) => ({ ...specimen, ...label(i) })),
});

/** Exact neo-Hookean specimens in simple shear, where the stress is mu times the shear. */
function sheared(moduli) {
  const path = straightTest({ kind: "shear-xy", protocol: "shear" }, [0.5], linspace(0, 1, 12));
  const specimens = moduli.map((mu, i) => ({
    id: `S${i}`,
    covariates: {},
    tests: predict(modelNamed("NeoHookean"), { mu }, "x", [path]),
  }));
  return { stressUnit: "kPa", specimens };
}

describe("with exact specimens of one parameter", () => {
  const logs = [0.1, 0.9, -0.4, 0.5, 0.2, -0.1, 1.3, 0.6];
  const cohort = sheared(logs.map(Math.exp));

  test("the typical specimen is the geometric mean, with Student's interval", async () => {
    const { typical, own, population } = await first(cohort, ["NeoHookean"]);
    const reach = (2.365 * standardDeviation(logs)) / Math.sqrt(logs.length);
    const [low, high] = typical.intervals.mu.map(Math.log);
    expect(Math.log(typical.values.mu)).toBeCloseTo(mean(logs), 1);
    expect((high - low) / 2).toBeCloseTo(reach, 2);
    own.forEach(({ values }, i) => expect(Math.log(values.mu)).toBeCloseTo(logs[i], 4));
    expect(population.variation.coefficients.mu).toBeCloseTo(
      Math.sqrt(Math.expm1(standardDeviation(logs) ** 2)),
      1,
    );
  });

  test("the coefficient of variation is the log-normal one, however wide the scatter", async () => {
    const { variation } = (await first(sheared(logs.map((log) => Math.exp(3 * log))), ["NeoHookean"]))
      .population;
    const [low, high] = variation.ranges.mu;
    const spread = Math.log(high / low) / (2 * 1.959964);
    expect(spread).toBeGreaterThan(1.5);
    expect(variation.coefficients.mu / Math.sqrt(Math.expm1(spread ** 2))).toBeCloseTo(1, 5);
  });

  test("scores differ as the normal densities under the other specimens do", async () => {
    const { scores } = (await first(cohort, ["NeoHookean"])).population;
    const expected = logs.map((log, i) => {
      const others = logs.toSpliced(i, 1);
      const variance = ((6 * standardDeviation(others) ** 2 + 0.5) / 8) * (8 / 7);
      // The vague prior: a modulus near 5 % of the peak stress, give or take 3 in its logarithm.
      const vague = Math.log(0.05 * 0.5 * mean(logs.map(Math.exp)));
      const centre = mean(others) + (vague - mean(others)) / (1 + (9 * 7) / variance);
      return -((log - centre) ** 2) / variance / 2 - Math.log(variance) / 2;
    });
    scores.forEach((score, i) =>
      expect(Math.abs(score - mean(scores) - expected[i] + mean(expected))).toBeLessThan(0.03),
    );
  });

  test("copies from one animal do not narrow the interval", async () => {
    const copies = labelled(sheared(logs.flatMap((log) => [log, log, log]).map(Math.exp)), (i) => ({
      subject: `A${Math.floor(i / 3)}`,
    }));
    const [once, thrice] = [await run(cohort, ["NeoHookean"]), await run(copies, ["NeoHookean"])];
    const widthOf = ({ cohort: { models } }) =>
      Math.log(models[0].typical.intervals.mu[1] / models[0].typical.intervals.mu[0]);
    expect(thrice.cohort.population.unit).toBe("subject");
    expect(widthOf(thrice) / widthOf(once)).toBeCloseTo(1, 1);
  });

  test("a group's and a covariate's effects are those of a linear regression", async () => {
    const random = createRandom(3, "effects");
    const all = range(20).map((i) => Math.log(2) * (i % 2) + 0.2 * random.normal());
    const data = labelled(sheared(all.map(Math.exp)), (i) => ({
      group: i % 2 ? "old" : "young",
      covariates: { mass: (Math.floor(i / 2) % 5) + i / 100 },
    }));
    const [group, mass] = (await first(data, ["NeoHookean"], { checks: true })).population.effects;
    const [young, old] = [0, 1].map((side) => all.filter((_, i) => i % 2 === side));
    const { change, interval, isClear } = group.contrasts[0].shifts.mu;
    expect(Math.log(change)).toBeCloseTo(mean(old) - mean(young), 1);
    const reach = (2.101 * Math.hypot(standardDeviation(old), standardDeviation(young))) / Math.sqrt(10);
    expect(Math.log(interval[1] / change) / reach).toBeCloseTo(1, 0.8);
    expect([isClear, group.gain.isClear, mass.gain.isClear, mass.contrasts[0].shifts.mu.isClear]).toEqual([
      true,
      true,
      false,
      false,
    ]);
  });

  test("one direction is said to leave anisotropy open", async () => {
    expect((await run(cohort, ["NeoHookean", "HGO"])).warnings.join()).toMatch(/cannot show anisotropy/);
  });
});

test("the true model is found with gaps and other kinds of test, whatever the unit of stress", async () => {
  const whole = cohortOf("MN", { ratios: [1], otherKinds: ["uniaxial-x", "uniaxial-y", "shear-xy"] });
  const cohort = labelled(whole, (i) => ({ tests: whole.specimens[i].tests.toSpliced(1 + (i % 3), 1) }));
  const inPascals = mapCurves(cohort, (channels) =>
    Object.fromEntries(
      Object.entries(channels).map(([name, values]) => [
        name,
        name.startsWith("stress") ? values.map((x) => 1000 * x) : values,
      ]),
    ),
  );
  const [one, other] = [
    (await run(cohort, ["MN", "GOH", "Yeoh"])).cohort,
    (await run(inPascals, ["MN", "GOH", "Yeoh"])).cohort,
  ];
  expect(one.verdict).toMatchObject({ status: "clear", leader: "MN", poorFit: false });
  expect(one.models[0].typical.values.k2 / TYPICAL_MATERIALS.MN.k2).toBeCloseTo(1, 0.7);
  one.models.forEach(({ population }, i) =>
    expect(other.models[i].population.score).toBeCloseTo(population.score, 1),
  );
});

test("of models that contain the true one, the simplest is named", async () => {
  const { verdict, population } = (await run(cohortOf("HGO"), ["Holzapfel", "HGO", "GOH"], { checks: true }))
    .cohort;
  expect(verdict).toMatchObject({ status: "undecided", leader: "HGO" });
  expect(population.outcome).toBe("equivalent");
});

test.each(["stress", "stretch"])(
  "under %s control, the next test is new and within the tested range",
  async (control) => {
    const cohort = cohortOf("GOH", {
      ratios: [1],
      test: control === "stress" ? "force" : "stretch",
      scatter: 0.5,
    });
    const { curves, models } = (await run(cohort, ["GOH", "MN"])).cohort;
    const rivals = models.map(({ name, typical }) => ({ model: modelNamed(name), typical: typical.values }));
    const rig = { curves, control, fibreAxis: "x", stressUnit: "kPa" };
    const next = partingTest(rivals, models[0].population.draws, rig);
    const { response } = next.predictions[0];
    expect(next.control).toBe(control);
    expect(next.title).toMatch(control === "stress" ? /kPa/ : /stretch|shear of/);
    const ratioOf = ({ channels }) => channels[`${control}X`]?.at(-1) / channels[`${control}Y`]?.at(-1);
    expect(Math.abs(ratioOf(response) - ratioOf(curves[0])) < 0.02).toBe(false);
    expect(loadSizes(response).at(-1)).toBeLessThan(1.1 * loadSizes(curves[0]).at(-1));
    expect(partingTest([rivals[0], rivals[0]], models[0].population.draws, rig)).toBeUndefined();
  },
);

test.each([
  ["stretch", "stress"],
  ["stress", "stretch"],
])("under %s control the band holds most specimens' last %s", async (control, free) => {
  const cohort = cohortOf("GOH", { test: control, specimens: 30, ratios: [0.5, 1, 2] });
  const { bands } = (await first(cohort, ["GOH"], { checks: true })).population;
  expect(bands.map(({ given }) => given)).toEqual([control, control, control]);
  const inside = cohort.specimens.flatMap(({ tests }) =>
    tests.map(({ channels }, k) =>
      holds(
        [bands[k].low, bands[k].high].map((edge) => edge.channels[`${free}X`].at(-1)),
        channels[`${free}X`].at(-1),
      ),
    ),
  );
  expect(mean(inside.map(Number))).toBeGreaterThan(0.75);
});

test("a pre-stretch for each specimen gains only where specimens have one", async () => {
  const plain = cohortOf("Yeoh", { ratios: [0.5, 1, 2] });
  const taut = mapCurves(plain, (channels, i) => ({
    ...channels,
    stretchX: channels.stretchX.map((x) => x * (0.97 + 0.006 * i)),
  }));
  const gainOn = async (cohort) =>
    (
      await study(cohort, {
        method: "population",
        checks: true,
        candidates: { names: ["Yeoh"], uncertainReference: true },
      })
    ).cohort.population.settingGains[0].gain.isClear;
  expect([await gainOn(plain), await gainOn(taut)]).toEqual([false, true]);
});

describe("one specimen", () => {
  test("has intervals that hold the truth, where each curve has an error of its own", async () => {
    const held = [];
    for (const seed of range(12)) {
      const random = createRandom(seed, "gains");
      const cohort = mapCurves(cohortOf("GOH", { specimens: 1, scatter: 0, seed }), (channels) =>
        scaled(channels, Math.exp(0.1 * random.normal())),
      );
      const { intervals } = (await first(cohort, ["GOH"], { fibreAxis: "x" })).typical;
      held.push(
        ...Object.entries(intervals).map(([name, interval]) =>
          Number(holds(interval, TYPICAL_MATERIALS.GOH[name])),
        ),
      );
    }
    expect(mean(held)).toBeGreaterThan(0.85);
  });

  test("is no surer than the standard error of its mean curve", async () => {
    const cohort = mapCurves(sheared([2]), (channels) => ({
      ...channels,
      stressSem: channels.stress.map((x) => 0.1 * x),
    }));
    const { values, standardErrors } = (await first(cohort, ["NeoHookean"])).typical;
    expect(values.mu).toBeCloseTo(2, 1);
    expect(holds([0.1, 0.14], standardErrors.mu / values.mu)).toBe(true);
  });
});

test("virtual specimens have the cohort's median", async () => {
  const { typical, population } = await first(cohortOf("GOH"), ["GOH"]);
  expect(quantiles(population.draws.k1, [0.5])[0] / typical.values.k1).toBeCloseTo(1, 1);
});

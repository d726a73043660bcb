import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { tidyCsv } from "../src/lab/tidy";
import { scratchFile, strainwise } from "./cli";
import { hasShared, sharedPath } from "./shared";
import { cohortOf } from "./study";

const cohort = scratchFile("cohort.csv", tidyCsv(cohortOf("MN", { specimens: 8 })));

function select(...args) {
  const { status, stdout, stderr } = strainwise("select", ...args, "--json");
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

test("the verdict comes first, and the same bytes from any number of workers", () => {
  const [one, three] = [1, 3].map((workers) =>
    strainwise("select", cohort, "--models", "MN,Yeoh,HGO", "--workers", workers, "--json"),
  );
  expect(three.stdout).toBe(one.stdout);
  expect(JSON.parse(one.stdout).verdict).toMatchObject({
    status: "clear",
    leader: "MN",
    shortlist: ["MN"],
    poorFit: false,
  });
  expect(strainwise("select", cohort, "--models", "MN,Yeoh,HGO").stdout).toMatch(
    /^Use MN\. Of these 3 models, it is clearly the best at predicting.*Typical specimen.*Second view/s,
  );
});

test("without the checks, the draws are the first of the virtual population, on any number of threads", () => {
  const flags = [cohort, "--models", "MN,Yeoh,HGO", "--method", "population"];
  const [one, two, three] = [1, 2, 3].map((workers) =>
    select(...flags, "--no-checks", "--draws", 7, "--workers", workers),
  );
  expect(two).toEqual(one);
  expect(three).toEqual(one);
  select(...flags, "--draws", 50).models.forEach(({ draws }, i) => {
    for (const [name, values] of Object.entries(draws))
      expect(one.models[i].draws[name]).toEqual(values.slice(0, 7));
  });
  expect(select(...flags, "--no-checks", "--draws", 0).models[0].draws.mu).toEqual([]);
});

test("the default holds the population method's result, and the paper's whole beside it", () => {
  const flags = [cohort, "--models", "MN,Yeoh", "--no-checks"];
  const [both, population, modes] = [[], ["--method", "population"], ["--method", "modes"]].map((method) =>
    select(...flags, ...method),
  );
  expect([both.method, both.rankedBy, population.paper, modes.rankedBy]).toEqual([
    "both",
    "score",
    undefined,
    "probability",
  ]);
  expect(both.models).toMatchObject(population.models);
  expect(both.paper.models).toEqual(modes.models);
  expect(both.models[0].logEvidence).toEqual(modes.models[0].logEvidence);
  expect(population.models[0].posterior.k2.mean).toBe(population.models[0].typical.k2);
  expect(population.models[0].draws.k2).toHaveLength(100);
});

test("--vectors adds a row for each specimen and the mean paths", () => {
  const { vectors, paths, modes, models } = select(
    cohort,
    "--models",
    "MN",
    "--no-checks",
    "--vectors",
    "--modes",
    2,
  );
  expect([vectors.length, vectors[0].length, paths.length, paths[0].length, modes]).toEqual([
    8, 1414, 7, 100, 2,
  ]);
  expect(models[0].logEvidence).toHaveLength(8);
});

test.each([
  [["--models", "Nope"], /no model "Nope"/],
  [["--modes", "-1"], /whole number/],
  [["--control", "force"], /Allowed choices/],
  [["--as-published", "--method", "both"], /Leave one out/],
  [["--method", "population", "--modes", "2"], /--modes belongs to the paper's method/],
])("a bad flag exits with 2 and says why: %s", (flags, message) => {
  const { status, stdout, stderr } = strainwise("select", cohort, ...flags);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n\s+at /);
});

describe.skipIf(!hasShared)("on real data", () => {
  test("the valve's mean response gives the paper's Table 2", () => {
    const published = {
      GOH: { mu: 3.68, k1: 30, k2: 8.93, kappa: 0.3 },
      HGO: { mu: 28.48, k1: 1.86, k2: 5.68 },
      HGO2: { k1: 0.25, k2: 3.55, k3: 0.64, k4: 6.96 },
      Holzapfel: { mu: 4.14, k1: 4.89, k2: 1.86, kappa: 0.51 },
      HY: { k1: 0.25, k2: 3.54, k3: 0.92, k4: 44.92 },
      LS: { mu: 5.3, k1: 2.65, k2: 1.21, k3: 7.14, kappa: 0.96 },
      MN: { mu: 4.21, k1: 57.45, k2: 0.93, k3: 36.08 },
      Yeoh: { c3: 6.8 },
    };
    const { models } = select(
      sharedPath("data/valve-mean/valve-mean.csv"),
      "--method",
      "modes",
      "--control",
      "stress",
      "--no-checks",
    );
    expect(models).toHaveLength(8);
    for (const { name, fit } of models) {
      for (const [parameter, value] of Object.entries(published[name]))
        expect(Math.abs(fit[parameter] / value - 1)).toBeLessThan(0.3);
    }
  });

  test.each([
    ["valve-simulated/cohort.csv", "valve-simulated.json"],
    ["lab-files/murine-skin/expected-tidy.csv", "murine-skin.json"],
  ])("%s gives an independent implementation's converged evidence", (data, reference) => {
    const got = select(sharedPath("data", data), "--method", "modes", "--no-checks");
    const expected = JSON.parse(readFileSync(sharedPath("expected", reference), "utf8"));
    expect(got).toMatchObject({
      control: expected.control,
      fibreAxis: expected.fibreAxis,
      modes: expected.modes,
    });
    expect(got.noiseVariance / expected.noiseVariance).toBeCloseTo(1, 3);
    expected.models.forEach(({ sumOfSquares, probability, logEvidence }, i) => {
      expect(got.models[i].sumOfSquares / sumOfSquares).toBeCloseTo(1, 3);
      for (let modes = 0; modes <= expected.modes; modes++) {
        if (probability[modes] > 0.001)
          expect(Math.abs(got.models[i].logEvidence[modes] - logEvidence[modes])).toBeLessThan(0.2);
      }
    });
  });
});

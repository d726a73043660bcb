import fc from "fast-check";
import { expect, test } from "vitest";
import { Vector, withScratch } from "../../../numerics/matrix";
import { linspace } from "../../../numerics/vectors";
import { fitFibreLaw, strainAt, stressesAt } from "./freedRajagopal";

const between = (min, max) => fc.double({ min, max, noNaN: true });

test("follows the published formula, and its limit at β = 1", () => {
  expect(strainAt({ beta: 2, Ee: 10, Ec: 1000 }, 30)).toBeCloseTo(0.03 + (1 - 4 ** -2) / 2, 14);
  expect(strainAt({ beta: 1, Ee: 10, Ec: 1000 }, 30)).toBeCloseTo(0.03 + 1 - Math.exp(-3), 14);
  expect(strainAt({ beta: 0.5, Ee: 10, Ec: 1000 }, 30)).toBeCloseTo(0.03 + 2, 14);
  expect(strainAt({ beta: 2, Ee: 10, Ec: 1000 }, -1)).toBeCloseTo(-0.101, 14);
});

test("keeps its precision at small loads and near β = 0 and β = 1", () => {
  const betas = fc.oneof(
    between(-25, 4).map(Math.exp),
    between(-25, -1).map((log) => 1 + Math.exp(log)),
  );
  const property = fc.property(betas, between(-25, -0.01).map(Math.exp), (beta, load) => {
    fc.pre(beta !== 1);
    const exact = -Math.expm1((-beta * Math.log1p((beta - 1) * load)) / (beta - 1)) / beta;
    expect(strainAt({ beta, Ee: 1, Ec: Infinity }, load) / exact).toBeCloseTo(1, 11);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("stress undoes strain, in any order", () => {
  const laws = fc.record({ beta: between(0.3, 30), Ee: between(1, 100), Ec: between(500, 1e5) });
  const property = fc.property(laws, fc.array(between(-5, 500)), (law, stresses) => {
    const strains = stresses.map((stress) => strainAt(law, stress));
    expect([...stressesAt(law, strains)]).toEqual(stresses.map((stress) => expect.closeTo(stress, 5)));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a fit gives back the law that made the curve", () => {
  const laws = fc.record({ beta: between(1, 8), Ee: between(8, 40), Ec: between(1000, 10_000) });
  const property = fc.property(laws, (law) => {
    const strains = Float64Array.from(linspace(0, strainAt(law, 250), 60));
    const fitted = withScratch(() => fitFibreLaw(new Vector(strains), new Vector(stressesAt(law, strains))));
    for (const name of ["beta", "Ee", "Ec"]) expect(fitted[name] / law[name]).toBeCloseTo(1, 4);
  });
  fc.assert(property, { seed: 1 });
});

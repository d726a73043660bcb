import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { KINDS, seriesOf } from "../experiments/kinds";
import { restOf } from "../experiments/test";
import { withScratch } from "../numerics/matrix";
import { findRoot } from "../numerics/root";
import { resolveCandidates } from "./candidates";
import { CATALOGUE } from "./catalogue";
import { predict, Predictor } from "./predictor";
import { isIsotropic } from "./symmetry";

const named = (name, settings = {}) => resolveCandidates({ names: [name], ...settings })[0];
const typed = (energy, settings = {}) => named("Mine", { typed: [{ name: "Mine", energy }], ...settings });

function testOf(kind, strains, angle) {
  const { coordinates } = KINDS.find(({ name }) => name === kind);
  const channels = coordinates.flatMap(({ strain, load }, i) => [
    [strain, Float64Array.from([strains[i]].flat())],
    [load, Float64Array.from([strains[i]].flat()).fill(0)],
  ]);
  return { kind, protocol: kind, channels: Object.fromEntries(channels), angle };
}

const loads = (model, values, kind, strains, { angle, fibreAxis = "x" } = {}) =>
  seriesOf(predict(model, values, fibreAxis, [testOf(kind, strains, angle)])[0]).map(({ load }) => load[0]);
const load = (...args) => loads(...args)[0];
const ofFamily = (family) => KINDS.map(({ name }) => name).filter((name) => name.startsWith(family));

describe("closed forms", () => {
  const [c1, c2, mu, alpha] = [3, 0.7, 1.4, -11];
  const rubber = (kind, strain) => load(named("MooneyRivlin"), { c1, c2 }, kind, [strain]);
  const ogden = (kind, strain) => load(named("Ogden"), { mu, alpha }, kind, [strain]);

  test.each(ofFamily("uniaxial"))("%s, in tension and compression", (kind) => {
    for (const l of [0.7, 1, 1.8]) {
      expect(rubber(kind, l)).toBeCloseTo(2 * (l - l ** -2) * (c1 + c2 / l), 10);
      expect(ogden(kind, l)).toBeCloseTo(((2 * mu) / alpha) * (l ** (alpha - 1) - l ** (-alpha / 2 - 1)), 9);
    }
  });

  test.each(ofFamily("pure-shear"))("%s", (kind) => {
    expect(rubber(kind, 1.6)).toBeCloseTo(2 * (1.6 - 1.6 ** -3) * (c1 + c2), 10);
    expect(ogden(kind, 1.2)).toBeCloseTo(((2 * mu) / alpha) * (1.2 ** (alpha - 1) - 1.2 ** (-alpha - 1)), 10);
  });

  test.each(ofFamily("shear"))("%s, in both directions", (kind) => {
    for (const shear of [-0.4, 0, 1e-4, 0.3]) {
      const l = shear / 2 + Math.sqrt(1 + shear ** 2 / 4);
      expect(rubber(kind, shear)).toBeCloseTo(2 * (c1 + c2) * shear, 10);
      expect(ogden(kind, shear)).toBeCloseTo(
        (((2 * mu) / alpha) * (l ** alpha - l ** -alpha)) / (l + 1 / l),
        9,
      );
    }
  });

  test("the six shears of an orthotropic material stretch the lines that Holzapfel and Ogden say", () => {
    const model = typed(
      "m/2*(I1-3) + f*(I4-1)^2 + n*(I4n-1)^2 + s*(I4s-1)^2 + fn*I8fn^2 + fs*I8fs^2 + ns*I8ns^2",
    );
    const values = { m: 1, f: 2, n: 3, s: 5, fn: 7, fs: 11, ns: 13 };
    const modes = { xy: [2, 7], xz: [2, 11], yx: [3, 7], yz: [3, 13], zx: [5, 11], zy: [5, 13] };
    for (const [mode, [fibre, coupling]] of Object.entries(modes))
      expect(load(model, values, `shear-${mode}`, [0.5])).toBeCloseTo(
        0.5 + 4 * fibre * 0.5 ** 3 + coupling,
        10,
      );
  });

  test.each([0.75, 1.3])("across its fibres, a strip at stretch %f has no stress on its sides", (l) => {
    const values = { mu: 2, k1: 30, k2: 40 };
    // With the thickness free, the pressure is mu λz². The fibres' stretch a must leave no stress along them.
    const alongFibres = (a) =>
      values.mu * (a ** 2 - (a * l) ** -2) +
      2 * values.k1 * a ** 2 * (a ** 2 - 1) * Math.exp(values.k2 * (a ** 2 - 1) ** 2);
    const a = findRoot(alongFibres, [0.9, alongFibres(0.9)], [1.1, alongFibres(1.1)], 1e-13);
    expect(load(named("HGO"), values, "uniaxial-y", [l])).toBeCloseTo(
      (values.mu * (l ** 2 - (a * l) ** -2)) / l,
      6,
    );
  });

  test("a mounting angle turns the fibres from x towards y", () => {
    const [model, values, angle, shear] = [typed("k*(I4-1)^2"), { k: 2 }, 30, 0.3];
    const [c, s] = [Math.cos(Math.PI / 6), Math.sin(Math.PI / 6)];
    const I4 = c ** 2 + (s + shear * c) ** 2;
    const expected = 2 * values.k * (I4 - 1) * 2 * c * (s + shear * c);
    expect(load(model, values, "shear-xy", [shear], { angle })).toBeCloseTo(expected, 10);
    expect(load(model, values, "shear-xy", [shear], { angle: angle - 90, fibreAxis: "y" })).toBeCloseTo(
      expected,
      10,
    );
  });

  test("a pre-stretched block is sheared from its stretched state", () => {
    const values = { mu: 3, alpha: 2, preF: 1.15, preC: 0.95 };
    const model = named("Ogden", { uncertainReference: true });
    expect(load(model, values, "shear-xy", [0.2])).toBeCloseTo(3 * 1.15 ** 2 * 0.2, 10);
    expect(load(model, values, "shear-yz", [0.2])).toBeCloseTo(3 * 0.95 ** 2 * 0.2, 10);
  });
});

test("an energy that tells the principal stretches apart is refused only where they turn", () => {
  const model = typed("a*(lambda1-1)^2 + b*(I1-3)");
  expect(isIsotropic(model)).toBe(false);
  expect(load(model, { a: 2, b: 0 }, "pure-shear-xy", [1.5])).toBeCloseTo(2, 10);
  expect(() => load(model, { a: 2, b: 1 }, "shear-xy", [0.1])).toThrow(/principal stretches/);
  expect(() => load(model, { a: 2, b: 1 }, "biaxial", [1.1, 1.1], { angle: 5 })).toThrow(
    /principal stretches/,
  );
});

test("a test that lacks a stress has no load for it", () => {
  const { stressX: _, ...channels } = testOf("biaxial", [1.2, 1.1]).channels;
  withScratch(() => {
    const tests = [{ kind: "biaxial", protocol: "", channels }];
    const predicted = new Predictor(named("NeoHookean"), tests, { fibreAxis: "x" }).predict([2]).values;
    expect([...predicted]).toEqual([expect.closeTo(2 * (1.1 - 1 / (1.2 ** 2 * 1.1 ** 3)), 10)]);
  });
});

test("for any model, the slopes are those of the loads, over long curves of every kind", () => {
  const steps = Array.from({ length: 70 }, (_, i) => i / 69);
  const tests = KINDS.flatMap(({ name, coordinates }) =>
    [0, 20, 35].map((angle) =>
      testOf(
        name,
        coordinates.map((coordinate, i) =>
          steps.map((step) => restOf(coordinate) + (step * (angle - 10)) / (150 + 90 * i)),
        ),
        angle,
      ),
    ),
  );
  const share = fc.double({ min: 0.2, max: 0.8, noNaN: true });
  fc.assert(
    fc.property(
      fc.constantFrom(...CATALOGUE),
      fc.array(share, { minLength: 20, maxLength: 20 }),
      ({ name }, shares) => {
        const model = named(name);
        const values = model.parameters.map(({ range, start = 1 }, i) =>
          range ? range[0] + shares[i] * (range[1] - range[0]) : start * (0.5 + shares[i]),
        );
        withScratch(() => {
          const predictor = new Predictor(model, tests, { fibreAxis: "y", slopes: true });
          const at = (i, step) => predictor.predict(values.with(i, values[i] + step)).values.slice();
          const differences = values.map((_, i) => [at(i, 1e-6), at(i, -1e-6)]);
          predictor.predict(values);
          const { rows } = predictor.response;
          differences.forEach(([above, below], i) => {
            const gaps = rows.row(i).values.map((slope, k) => Math.abs(slope - (above[k] - below[k]) / 2e-6));
            expect(Math.max(...gaps)).toBeLessThan(1e-5);
          });
        });
      },
    ),
    { seed: 1, numRuns: 25 },
  );
});

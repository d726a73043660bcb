import { expect, test } from "vitest";
import { CATALOGUE } from "../materials/catalogue";
import { neoHookean } from "../materials/catalogue/neoHookean";
import { statesOf } from "../materials/tangents";
import { typedModel } from "../materials/typed";
import { Vector, withScratch } from "../numerics/matrix";
import { createRandom } from "../numerics/random";
import { Body } from "./body";
import { meshOf } from "./mesh";
import { cupBlocks, slidingBase } from "./shapes";

const MIXED = typedModel({
  name: "Mixed",
  energy: "mu*(lambda1^3 + lambda2^3 + lambda3^3 - 3) + k*(I4-1)^2 + g*I8fs^2",
});
const someValues = ({ parameters }) =>
  Object.fromEntries(
    parameters.map(({ name, range, start }, i) => [
      name,
      range ? 0.7 * range[0] + 0.3 * range[1] : (start ?? 1 + i / 4),
    ]),
  );

test.each([...CATALOGUE, MIXED])(
  "a stretched cube of $name bears the stresses that a fit predicts",
  (model) => {
    const [values, stretches] = [someValues(model), [1.15, 1.05, 1 / (1.15 * 1.05)]];
    const cube = { position: (at) => at, divisions: [1, 1, 1], helix: [0, 0], cavities: [0, undefined] };
    const mesh = meshOf([cube], [2, 2, 2]);
    const [cauchy, fibreStress] = withScratch(() => {
      const body = new Body({ mesh, model, values, penalty: 10, holds: () => false, lid: 0 });
      const [state, forces] = [0, 1].map(() => new Vector(body.unloaded.length).fill(0));
      // It is turned as well, so that x goes to y, y to z and z to x.
      state.values.set(mesh.nodes.flatMap((node) => [2, 0, 1].map((axis) => stretches[axis] * node[axis])));
      body.balance(state, forces);
      const onFace = (axis) =>
        mesh.nodes.reduce(
          (total, node, k) => total + node[axis] * forces.values[3 * k + ((axis + 1) % 3)],
          0,
        );
      return [stretches.map((stretch, axis) => stretch * onFace(axis)), body.fibreStress.values[0]];
    });
    const [{ stress }] = statesOf(model)(values, [stretches.slice(0, 2)]);
    for (const axis of [0, 1])
      expect((cauchy[axis] - cauchy[2]) / (stretches[axis] * stress[axis])).toBeCloseTo(1, 5);
    expect(fibreStress).toBeCloseTo(cauchy[0], 8);
  },
);

test("a reinforcement adds a neo-Hookean stress where it is", () => {
  const cube = { position: (at) => at, divisions: [2, 1, 1], helix: [0, 0], cavities: [0, undefined] };
  const mesh = meshOf([cube], [2, 2, 2]);
  const stresses = withScratch(() => {
    const problem = { mesh, model: neoHookean, values: { mu: 1 }, penalty: 10, holds: () => false, lid: 0 };
    const body = new Body({ ...problem, reinforcement: ([x]) => (x < 0.5 ? 0 : 2) });
    const [state, forces] = [0, 1].map(() => new Vector(body.unloaded.length).fill(0));
    state.values.set(mesh.nodes.flatMap(([x, y, z]) => [4 * x, y / 2, z / 2]));
    body.balance(state, forces);
    return Array.from(body.fibreStress.values);
  });
  // The deviator of the stretches' squares, along the fibre.
  const unit = 16 - (16 + 0.25 + 0.25) / 3;
  stresses.forEach((stress, point) => expect(stress / unit).toBeCloseTo(point % 2 ? 3 : 1, 9));
});

test.each([
  [CATALOGUE.find(({ name }) => name === "Guccione"), 0.01],
  [MIXED, 0.01],
  // At rest all three principal stretches are equal.
  [MIXED, 0],
])("the factorised slopes undo a small change of the forces (%#)", (model, distortion) => {
  const mesh = meshOf(
    cupBlocks({ inner: [1, 2], outer: [1.5, 2.4], base: 0, helix: [60, -60] }, 4, [0, 1]),
    [2, 2, 2],
  );
  const holds = slidingBase(mesh);
  const random = createRandom(0, "states");
  const activation = (stretch, tension, slope) => {
    tension.set(stretch.map((one) => 2 * one ** 3));
    slope?.set(stretch.map((one) => 6 * one ** 2));
  };
  withScratch(() => {
    const additions = { lining: 0.5, reinforcement: ([x]) => x * x };
    const body = new Body({
      mesh,
      model,
      values: someValues(model),
      penalty: 10,
      holds,
      lid: 0,
      ...additions,
    });
    const [state, change, moved, forces, other] = [0, 1, 2, 3, 4].map(() =>
      new Vector(body.unloaded.length).fill(0),
    );
    const noise = (k) =>
      k >= body.firstCavity || (k < body.firstPressure && holds(mesh.nodes[Math.floor(k / 3)], k % 3))
        ? 0
        : random.normal();
    state.values.set(body.unloaded.values.map((value, k) => value + distortion * noise(k)));
    state.values[body.firstCavity] = 0.5;
    change.values.set(change.values.map((_, k) => noise(k)));
    for (const [sign, out] of [
      [1, forces],
      [-1, other],
    ]) {
      moved.setCombination(1, state, sign * 1e-5, change);
      body.balance(moved, out, activation);
    }
    forces.setCombination(0.5e5, forces, -0.5e5, other);
    body.balance(state, other, activation);
    expect(body.factorise(state, activation)).toBe(true);
    body.factor.solve(forces);
    forces.addScaled(change, -1);
    expect(Math.sqrt(forces.dot(forces) / change.dot(change))).toBeLessThan(0.005);
  });
});

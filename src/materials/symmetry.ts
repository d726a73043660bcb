import { memoised } from "../common/cache";
import { constants, type Expression, substitute, symbolsOf } from "../expression/expression";
import { parse } from "../expression/parser";
import { isPreStretched, type Model } from "./model";
import { PRINCIPAL_STRETCHES, VARIABLES, variablesOf } from "./variables";

const TRIAL_STRETCHES = [1.03, 1.01, 0.96];
/** Two swaps generate every order. */
const ORDERS = [
  [0, 1, 2],
  [1, 0, 2],
  [0, 2, 1],
];

const isPrincipal = (name: string): boolean => PRINCIPAL_STRETCHES.some((one) => one === name);

function isSymmetric(energy: Expression): boolean {
  const others = symbolsOf(energy).filter((name) => !isPrincipal(name));
  // Arbitrary values that keep logarithms and roots real: I1 and I2 a little above 3, and fibres a little stretched.
  const trial = others.map((name, i) => [
    name,
    VARIABLES.has(name) ? (VARIABLES.get(name)!.isotropic ? 3.01 : 1.01) : 0.31 + 0.07 * Math.sqrt(i),
  ]);
  const [first, ...swapped] = ORDERS.map((order) => {
    const stretches = PRINCIPAL_STRETCHES.map((name, i) => [name, TRIAL_STRETCHES[order[i]]]);
    const value = substitute(energy, constants(Object.fromEntries([...trial, ...stretches])));
    return value.kind === "number" ? value.value : NaN;
  });
  return swapped.every((value) => Math.abs(value - first) <= 1e-11 * (1 + Math.abs(first)));
}

const symmetryOf = memoised((text: string) => {
  const energy = parse(text);
  const variables = variablesOf(energy);
  const symmetric = !variables.some(isPrincipal) || isSymmetric(energy);
  const isotropic =
    symmetric && variables.every((name) => isPrincipal(name) || VARIABLES.get(name)!.isotropic);
  return { symmetric, isotropic };
});

/** An energy that tells the principal stretches apart means them to lie along its axes, which shear undoes. */
export const canBeSheared = ({ energy }: Pick<Model, "energy">): boolean => symmetryOf(energy).symmetric;

export const isIsotropic = ({ energy }: Pick<Model, "energy">): boolean => symmetryOf(energy).isotropic;

/** A pre-stretch gives even an isotropic energy a direction. */
export const hasNoAxis = (model: Model): boolean => isIsotropic(model) && !isPreStretched(model);

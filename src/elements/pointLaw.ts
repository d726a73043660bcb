// What happens at a quadrature point, as programs for the tape. Any model's energy goes through `strained`, as in a fit.
import { memoised } from "../common/cache";
import { derivativeBy } from "../expression/derivative";
import { binary, call, type Expression, number, substitute, sum, symbol } from "../expression/expression";
import { compile, type Program } from "../expression/program";
import type { Model } from "../materials/model";
import { strained } from "../materials/stresses";
import { range } from "../numerics/vectors";
import { PRINCIPAL_INPUTS, principalStretches } from "./principal";

type Tensor = Expression[][];

const AXES = range(3);
/** The upper triangle of a symmetric tensor. */
export const PAIRS = AXES.flatMap((i) => AXES.slice(i).map((k) => [i, k]));
const tensor = (entry: (i: number, j: number) => Expression): Tensor =>
  AXES.map((i) => AXES.map((j) => entry(i, j)));
const times = (...factors: Expression[]): Expression => factors.reduce((a, b) => binary("*", a, b));
const minus = (a: Expression, b: Expression): Expression => binary("-", a, b);
const over = (term: (k: number) => Expression): Expression => sum(AXES.map(term));

// No parameter's name can start with a space.
const names = (stem: string): string[] => range(9).map((k) => ` ${stem}${k}`);
/** The slopes of the position along the element's axes, by component and then by axis. */
const SLOPES = names("slope");
/** The slopes of the element's coordinates along the fibre frame's axes, in the unloaded body. */
const FRAME = names("frame");
const [WEIGHT, PRESSURE, TENSION, STIFFENING, STRETCH, ADDED_MODULUS] = names("scalar");
export const PENALTY = " penalty";
/** At this change of volume the penalty is doubled. A constant one would let small elements collapse, or lock large ones. */
const DOUBLING = 0.03;
/** What each point gives the programs, in order. */
export const VARYING = [
  ...SLOPES,
  ...FRAME,
  WEIGHT,
  PRESSURE,
  TENSION,
  STIFFENING,
  STRETCH,
  ADDED_MODULUS,
  ...PRINCIPAL_INPUTS,
];

export interface PointLaw {
  /** The fibre stretch, two more measures of the strain, and then, if the energy needs principal stretches, the upper triangle of isochoric C. */
  strain: Program;
  /** The weighted stress that is conjugate to each of SLOPES, the weighted loss of volume, and the fibre stress. */
  stress: Program;
  /** For each two axes, the stiffness of each of PAIRS of components. Then the weighted volume's slope by SLOPES. */
  stiffness: Program;
}

const strainName = (i: number, j: number): string => ` strain${Math.min(i, j)}${Math.max(i, j)}`;

/** The passive second Piola stress under a strain, before any hydrostatic part. */
function passiveStress(model: Model, strain: Tensor): Tensor {
  const rightCauchyGreen = tensor((i, j) => symbol(strainName(i, j)));
  const { loadOn } = strained(model, {
    rightCauchyGreen,
    principalStretches: principalStretches(rightCauchyGreen),
  });
  const values = new Map(PAIRS.map(([i, j]) => [strainName(i, j), strain[i][j]]));
  // One symbol stands for both entries off the diagonal, so its load is doubled already.
  const stresses = new Map(
    PAIRS.map(([i, j]) => [
      strainName(i, j),
      times(number(i === j ? 2 : 1), substitute(loadOn(strainName(i, j)), values)),
    ]),
  );
  return tensor((i, j) => stresses.get(strainName(i, j))!);
}

function build(model: Model): PointLaw {
  const frame = tensor((axis, j) => symbol(FRAME[3 * axis + j]));
  const F = tensor((i, j) => over((axis) => times(symbol(SLOPES[3 * i + axis]), frame[axis][j])));
  const cyclic = (i: number, j: number): Expression => F[i % 3][j % 3];
  const cofactor = tensor((i, j) =>
    minus(
      times(cyclic(i + 1, j + 1), cyclic(i + 2, j + 2)),
      times(cyclic(i + 1, j + 2), cyclic(i + 2, j + 1)),
    ),
  );
  const J = over((j) => times(F[0][j], cofactor[0][j]));
  const C = tensor((i, j) => over((k) => times(F[k][i], F[k][j])));
  // An inverted element has no logarithm, so it gives no number.
  const isochoric = call("exp", times(number(-2 / 3), call("log", J)));
  const strain = tensor((i, j) => times(isochoric, C[i][j]));
  const stretch = call("sqrt", C[0][0]);
  const own = passiveStress(model, strain);
  const passive = tensor((i, j) => (i === j ? sum([own[i][j], symbol(ADDED_MODULUS)]) : own[i][j]));
  const trace = over((i) => over((j) => times(passive[i][j], strain[i][j])));
  const swelling = minus(J, number(1));
  const growth = sum([number(1), times(number(DOUBLING ** -2), swelling, swelling)]);
  const hydrostatic = minus(
    minus(times(symbol(PENALTY), growth, swelling), symbol(PRESSURE)),
    binary("/", trace, times(number(3), J)),
  );

  const firstPiola = (tension: Expression): Tensor => {
    const S = tensor((i, j) => sum([times(isochoric, passive[i][j]), i + j === 0 ? tension : number(0)]));
    return tensor((i, j) => sum([over((k) => times(F[i][k], S[k][j])), times(hydrostatic, cofactor[i][j])]));
  };
  const fluxes = (stress: Tensor): Expression[] =>
    tensor((i, axis) =>
      times(
        symbol(WEIGHT),
        over((j) => times(stress[i][j], frame[axis][j])),
      ),
    ).flat();

  const P = firstPiola(symbol(TENSION));
  const fibreStress = binary(
    "/",
    over((j) =>
      times(
        over((i) => times(F[i][0], P[i][j])),
        C[0][j],
      ),
    ),
    times(J, C[0][0]),
  );
  const stress = compile([...fluxes(P), times(number(-1), symbol(WEIGHT), swelling), fibreStress], VARYING);

  const responsive = fluxes(
    firstPiola(sum([symbol(TENSION), times(symbol(STIFFENING), minus(stretch, symbol(STRETCH)))])),
  );
  const slopes = SLOPES.map(derivativeBy);
  const stiffness = (a: number, b: number): Expression => slopes[Math.max(a, b)](responsive[Math.min(a, b)]);
  const stiffnesses = AXES.flatMap((first) =>
    AXES.flatMap((second) => PAIRS.map(([i, k]) => stiffness(3 * i + first, 3 * k + second))),
  );
  const needsAxes = PRINCIPAL_INPUTS.some((name) => stress.symbols.has(name));
  return {
    strain: compile(
      [
        stretch,
        J,
        call(
          "sqrt",
          over((i) => strain[i][i]),
        ),
        ...(needsAxes ? PAIRS.map(([i, j]) => strain[i][j]) : []),
      ],
      VARYING,
    ),
    stress,
    stiffness: compile([...stiffnesses, ...fluxes(cofactor)], VARYING),
  };
}

export const pointLaw = memoised(build, 8);

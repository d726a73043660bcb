// A model in a kind of test, as programs for the tape. Putting the test's deformation into the energy before
// differentiating leaves only the work that this kind needs.
import { InputError } from "../common/errors";
import { Cache, memoised } from "../common/cache";
import { biaxial } from "../experiments/biaxial";
import { kindOf } from "../experiments/kinds";
import type { Gradient, Test, TestKind } from "../experiments/test";
import { derivative, derivativeBy } from "../expression/derivative";
import { binary, type Expression, isNumber, number, symbol } from "../expression/expression";
import { compile, type Program } from "../expression/program";
import type { Model } from "./model";
import { type FibreAxis, shearsOf } from "./strain";
import { deformed } from "./stresses";
import { canBeSheared, hasNoAxis } from "./symmetry";

/** No parameter's name can start so. */
export const strainSymbol = (channel: string): string => `#${channel}`;
export const [FREE, COSINE, SINE] = ["free", "cosine", "sine"].map(strainSymbol);

/** All that the programs depend on. */
export interface Loading {
  model: Model;
  kind: string;
  fibreAxis: FibreAxis;
  /** Whether there is a mounting angle. */
  turned: boolean;
}

export interface LoadPrograms {
  /** The load on each of the kind's coordinates. Compiled when first asked for, as the next is. */
  loads(): Program;
  /** For each coordinate, its load's slope by each parameter, and then the load. They share most of their work. */
  withSlopes(): Program;
  /** The energy's slope and curvature in the free coordinate, where it may leave zero. */
  settling?: Program;
}

const REMEMBERED = 512;
/** Where the energy does not feel the free coordinate, this makes its effect 0 and not 0/0. */
const LEAST_CURVATURE = number(1e-300);

export function gradientOf({ coordinates, deformation }: TestKind, free: Expression): Gradient {
  return deformation(
    coordinates.map(({ strain }) => symbol(strainSymbol(strain))),
    free,
  );
}

const isShearing = memoised(
  (kind: string) => shearsOf(gradientOf(kindOf({ kind }), symbol(FREE))).length > 0,
);

/** Whether a test turns the principal directions away from the material's axes. */
export function shears(test: Pick<Test, "kind" | "angle">): boolean {
  return (test.angle ?? 0) !== 0 || isShearing(test.kind);
}

export const NOT_SYMMETRIC =
  "its energy changes when two principal stretches are exchanged, so it has no meaning in shear or at a mounting angle. Write what depends on direction in I4, I4n or I4s.";

/** A program of the biaxial kind, with x and y exchanged in what it reads and in what it gives. */
function mirrored(program: Program): Program {
  const [x, y] = biaxial.coordinates.map(({ strain }) => strainSymbol(strain));
  const symbols = [...program.symbols].map(
    ([name, register]) => [name === x ? y : name === y ? x : name, register] as const,
  );
  const half = program.results.length / 2;
  return {
    ...program,
    symbols: new Map(symbols),
    results: [...program.results.slice(half), ...program.results.slice(0, half)],
  };
}

function lazily(make: () => Program): () => Program {
  let program: Program | undefined;
  return () => (program ??= make());
}

function compileLoading({ model, kind: name, fibreAxis, turned }: Loading): LoadPrograms {
  if (name === biaxial.name && fibreAxis === "y" && !turned) {
    // Both axes are tried on most cohorts, and exchanging them is far less work than differentiating again.
    const alongX = loadPrograms({ model, kind: name, fibreAxis: "x", turned });
    return {
      loads: lazily(() => mirrored(alongX.loads())),
      withSlopes: lazily(() => mirrored(alongX.withSlopes())),
    };
  }
  const kind = kindOf({ kind: name });
  if (!canBeSheared(model) && shears({ kind: name, angle: Number(turned) }))
    throw new InputError(`${model.name} cannot be used here: ${NOT_SYMMETRIC}`);
  const free = hasNoAxis(model) ? number(0) : symbol(FREE);
  const { loadOn } = deformed(model, gradientOf(kind, free), {
    fibreAxis,
    turn: turned ? [symbol(COSINE), symbol(SINE)] : undefined,
  });
  const strains = kind.coordinates.map(({ strain }) => strainSymbol(strain));
  const varying = [...strains, FREE, COSINE, SINE];
  const loads = strains.map(loadOn);
  const force = loadOn(FREE);
  const curvature = derivative(force, FREE);

  // A parameter also acts through the free coordinate, which moves so as to keep its own force at zero.
  const withSlopes = (): Expression[] => {
    const byFree = derivativeBy(FREE);
    const byParameters = model.parameters.map(({ name }) => derivativeBy(name));
    return loads.flatMap((load) => {
      if (isNumber(force, 0)) return [...byParameters.map((slope) => slope(load)), load];
      const lever = binary("/", byFree(load), binary("+", curvature, LEAST_CURVATURE));
      return [
        ...byParameters.map((slope) => binary("-", slope(load), binary("*", lever, slope(force)))),
        load,
      ];
    });
  };
  return {
    loads: lazily(() => compile(loads, varying)),
    withSlopes: lazily(() => compile(withSlopes(), varying)),
    settling: isNumber(force, 0) ? undefined : compile([force, curvature], varying),
  };
}

const compiled = new Cache(REMEMBERED);

/** Models arrive as copies, so they are known by their text. That loses only infinite bounds, which no program reads. */
export function loadPrograms(loading: Loading): LoadPrograms {
  return compiled.get(JSON.stringify(loading), () => compileLoading(loading));
}

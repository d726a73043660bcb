import { Cache } from "../../common/cache";
import { Cholesky } from "../../numerics/cholesky";
import { furthestFirst } from "../../numerics/furthestFirst";
import { withScratch } from "../../numerics/matrix";
import { pickRows } from "../../numerics/spaceFilling";
import { packStrips } from "../../numerics/strips";
import type { Numbers } from "../../numerics/vectors";
import type { Emulator } from "../types/emulators";
import { inputScales, scaleRows, type Shape, Sites } from "./covariance";
import { encode, inputCount } from "./encoding";
import { trendTerms, withGuideTerm } from "./trend";
import { warpRows } from "./warp";

export type Geometry = Shape & Pick<Emulator, "encodings" | "inputWarps" | "nuggetShares" | "design">;

/** Points as the process sees them. */
export interface Located {
  scaled: Float64Array;
  terms: Float64Array;
}

/** `guided` is the guide's term at the points. The terms of an emulator with a guide are not whole without it. */
export function locate(geometry: Omit<Geometry, "design">, points: Numbers, guided?: Numbers): Located {
  const warped = warpRows(encode(points, geometry.encodings), geometry.inputWarps);
  return {
    scaled: scaleRows(warped, inputScales(geometry)),
    terms: withGuideTerm(trendTerms(warped, geometry.inputWarps.length, geometry.degree), guided),
  };
}

export interface Factor extends Located {
  /** The training runs, furthest first: any leading part of them then bounds the variance well. */
  order: number[];
  sites: Sites;
  /** Of the covariance of the runs in that order. */
  cholesky: Cholesky;
}

/** Undefined where rounding leaves the covariance indefinite. Lives until the enclosing `withScratch` returns. */
export function factorise(geometry: Geometry): Factor | undefined {
  const { design, inputWarps, nuggetShares, guide } = geometry;
  const order = furthestFirst(locate(geometry, design).scaled, inputWarps.length, Infinity);
  const { scaled, terms } = locate(
    geometry,
    pickRows(design, inputCount(geometry), order),
    guide && pickRows(guide.atRuns, 1, order),
  );
  const sites = new Sites(geometry, scaled, terms);
  const cholesky = Cholesky.of(sites.covariance(nuggetShares && pickRows(nuggetShares, 1, order))[0]);
  return cholesky && { order, scaled, terms, sites, cholesky };
}

export interface Strips extends Located {
  /** The inverse factor, by `packStrips`. */
  packed: Float64Array;
}

function packedFactor({ scaled, terms, cholesky }: Factor): Strips {
  return { scaled, terms, packed: packStrips(cholesky.inverseFactor) };
}

/** Factors take n³ to make, so a worker keeps at least this many doubles of those that it used last. */
const KEPT_DOUBLES = 2 ** 24;
const cache = new Cache(KEPT_DOUBLES, ({ packed }: Strips) => packed.length);

/** `factor` saves making it again, for a caller that has it at hand. */
export function stripsOf(geometry: Geometry, factor?: Factor): Strips {
  const { kernel, degree, joint, lengthScales, nugget, nuggetShares, encodings, inputWarps, design } =
    geometry;
  return cache.get(
    [
      kernel,
      degree,
      joint,
      lengthScales,
      nugget,
      nuggetShares,
      encodings,
      inputWarps,
      design,
      geometry.guide?.atRuns,
    ],
    () => withScratch(() => packedFactor(factor ?? factorise(geometry)!)),
  );
}

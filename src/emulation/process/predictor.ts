import { Matrix, product, Vector, wholeTiles, withScratch } from "../../numerics/matrix";
import { multiplyByStrips, packedLength } from "../../numerics/strips";
import { addScaled, clamp, dot, range } from "../../numerics/vectors";
import type { Emulator, Guide, Prediction } from "../types/emulators";
import { Beyond } from "./beyond";
import { hasJointTerms, Sites, trendVariance } from "./covariance";
import { inputCount } from "./encoding";
import { locate, type Located, type Strips, stripsOf } from "./factor";
import { doubtBeyond, unwarper } from "./warp";

const BATCH = 32;
/** The share of the variance that is always left: below this, rounding decides. */
const LEAST_LEFT = 1e-15;

/** When an upper bound on a latent sd will do. */
export interface Shortcut {
  settles?: (point: number, bound: number) => boolean;
  /** Stop at the bound from about this many runs. */
  runs: number;
  /** Count only this share of the variance that those runs leave: a guess at what all the runs would leave. */
  share?: number;
}

/** A factor in the kernels' memory. Only the part that has been needed is copied in. */
interface LoadedFactor {
  sites: Sites;
  factor: Vector;
  copied: number;
}

/** What the mean needs, in the kernels' memory. */
interface LoadedRuns {
  sites: Sites;
  weights: Vector;
}

/** Doubles of factors that `holding` keeps in the kernels' memory. */
const MOST_HELD = 2 ** 23;

/** A guide's term, and its sd, from the latent mean and sd of the cheap simulator's emulator. */
export function guideAt(
  { warped }: Pick<Guide, "warped">,
  cheap: Predictor,
): { value: (mean: number) => number; sd: (mean: number, sd: number) => number } {
  if (warped) return { value: (mean) => mean, sd: (_, sd) => sd };
  const { low, high } = cheap.emulator.outputWarp;
  return {
    value: (mean) => (cheap.unwarp(mean) - low) / (high - low),
    sd: (mean, sd) => cheap.sd(mean, sd) / (high - low),
  };
}

/** Predicts at points in the user's units, one a row. "Latent" is on the scale of the warped output. */
export class Predictor {
  readonly emulator: Emulator;
  readonly unwarp: (latent: number) => number;
  /** The latent sd is never less. */
  readonly leastSd: number;
  /** The cheap simulator's, where one guides the emulator. */
  readonly cheap?: Predictor;
  /** Of the process: an input with named levels has several. */
  private readonly columns: number;
  private readonly ofMean: boolean;
  private readonly doubtOfWarp: (latent: number) => number;
  private readonly pattern?: Predictor;
  private readonly runs: Located;
  /** The least-squares trend's, plus what a joint fit moves them by. */
  private readonly coefficients: number[];
  private beyond?: Beyond;
  private strips?: Strips;
  private held?: { factor: LoadedFactor; runs: LoadedRuns };

  /** With `ofMean`, `latentSds` and `leastSd` are those of the mean of many runs, and leave the noise out. */
  constructor(emulator: Emulator, ofMean = false) {
    this.emulator = emulator;
    this.unwarp = unwarper(emulator.outputWarp);
    this.doubtOfWarp = doubtBeyond(emulator.outputWarp);
    this.ofMean = ofMean;
    this.pattern =
      emulator.noise?.pattern && new Predictor({ ...emulator.noise.pattern, design: emulator.design }, true);
    this.leastSd = ofMean || this.pattern ? 0 : Math.sqrt(this.evenNoise);
    this.columns = emulator.inputWarps.length;
    const { guide } = emulator;
    this.cheap = guide && new Predictor({ ...guide.model, design: Float64Array.from(guide.design) }, true);
    this.runs = locate(emulator, emulator.design, guide?.atRuns);
    const moves = product(emulator.weights, this.runs.terms, emulator.weights.length);
    const scale = hasJointTerms(emulator) ? trendVariance(emulator) : 0;
    this.coefficients = emulator.coefficients.map((coefficient, t) => coefficient + scale * moves[t]);
  }

  /** The coefficient of the guide's term. */
  get scale(): number {
    return this.coefficients.at(-1)!;
  }

  /** `cheapMeans` are the latent means of `cheap` there. */
  locate(points: Float64Array, cheapMeans = this.cheap?.latentMeans(points)): Located {
    const { emulator, cheap } = this;
    return locate(emulator, points, cheap && cheapMeans!.map(guideAt(emulator.guide!, cheap).value));
  }

  private get evenNoise(): number {
    const { noise, variance, nugget } = this.emulator;
    return noise?.variance ?? variance * nugget;
  }

  /** The latent variance of one run about the mean. */
  noiseVariances(points: Float64Array): Float64Array {
    const { pattern, evenNoise } = this;
    if (!pattern) return new Float64Array(points.length / inputCount(this.emulator)).fill(evenNoise);
    const sds = pattern.latentSds(points);
    return pattern.latentMeans(points).map((latent, i) => {
      // Like any warp, the pattern is not trusted past what the runs have shown. Doubt about it fattens the tails.
      const within = clamp(latent, 0, 1);
      return evenNoise * Math.exp(pattern.unwarp(within) + Math.min(pattern.sd(within, sds[i]) ** 2, 1));
    });
  }

  /** For work that asks for many small batches: copying a factor in can take longer than using it. */
  static holding<Result>(given: Predictor[], work: () => Result): Result {
    const predictors = given.flatMap((each) => (each.cheap ? [each, each.cheap] : each));
    return withScratch(() => {
      let room = MOST_HELD;
      for (const predictor of predictors)
        if ((room -= packedLength(predictor.emulator.weights.length)) >= 0)
          predictor.held = { factor: predictor.reserve(), runs: predictor.loadRuns() };
      try {
        return work();
      } finally {
        for (const predictor of predictors) predictor.held = undefined;
      }
    });
  }

  private reserve(): LoadedFactor {
    const { scaled, terms, packed } = (this.strips ??= stripsOf(this.emulator));
    return { sites: new Sites(this.emulator, scaled, terms), factor: new Vector(packed.length), copied: 0 };
  }

  private loadRuns(): LoadedRuns {
    const { emulator, runs } = this;
    return { sites: new Sites(emulator, runs.scaled, runs.terms), weights: new Vector(emulator.weights) };
  }

  latentMeans(points: Float64Array): Float64Array {
    const { columns, coefficients } = this;
    const { scaled, terms } = this.locate(points);
    const means = product(terms, coefficients, coefficients.length);
    return withScratch(() => {
      const { sites, weights } = this.held?.runs ?? this.loadRuns();
      sites.addWeightedCorrelations(Matrix.from(scaled, columns), weights, means);
      return means;
    });
  }

  /**
   * Each further run can only lower the variance, so the work goes in stages of ever more runs, and a point
   * that is settled keeps the bound of that stage.
   */
  latentSds(points: Float64Array, shortcut?: Shortcut, ofMean = this.ofMean): Float64Array {
    const { emulator, columns, cheap } = this;
    const sds = new Float64Array(points.length / inputCount(emulator));
    if (sds.length === 0) return sds;
    const added = this.beyondRuns(points).variances;
    if (!ofMean) addScaled(added, this.noiseVariances(points), 1);
    const { packed } = (this.strips ??= stripsOf(emulator));
    const cheapMeans = cheap?.latentMeans(points);
    if (cheap) {
      const { sd } = guideAt(emulator.guide!, cheap);
      const doubts = cheap.latentSds(points, shortcut && { runs: shortcut.runs, share: shortcut.share });
      doubts.forEach((doubt, i) => (added[i] += (this.scale * sd(cheapMeans![i], doubt)) ** 2));
    }
    const { scaled, terms } = this.locate(points, cheapMeans);
    const width = emulator.coefficients.length;
    const left = sds.map((_, i) => {
      const own = terms.subarray(i * width, (i + 1) * width);
      return 1 + trendVariance(emulator) * dot(own, own);
    });

    return withScratch(() => {
      const loaded = this.held?.factor ?? this.reserve();
      const { sites, factor } = loaded;
      const { count } = sites;
      const [at, basis] = [Matrix.from(scaled, columns), Matrix.from(terms, width)];
      const [covariances, solved] = [Matrix.padded(BATCH, count), Matrix.padded(BATCH, wholeTiles(count))];
      const last = Math.min(count, shortcut?.runs ?? count);
      const variance = emulator.variance * (shortcut?.share ?? 1);
      let open = range(sds.length);
      for (
        let from = 0, to = shortcut?.settles ? 48 : last;
        from < last && open.length > 0;
        from = to, to *= 2
      ) {
        if (1.3 * to > count) to = count;
        factor.values.set(packed.subarray(loaded.copied, packedLength(to)), loaded.copied);
        loaded.copied = Math.max(loaded.copied, packedLength(to));
        for (let first = 0; first < open.length; first += BATCH) {
          const batch = open.slice(first, first + BATCH);
          const rows = covariances.block(0, 0, batch.length, to);
          sites.writeCovariances(at, basis, batch, rows);
          multiplyByStrips(rows, factor, from, solved);
          batch.forEach((point, i) => {
            const own = solved.row(i, from, to - from);
            left[point] -= own.dot(own);
            sds[point] = Math.sqrt(variance * Math.max(left[point], LEAST_LEFT) + added[point]);
          });
        }
        open = open.filter((point) => !shortcut?.settles?.(point, sds[point]));
      }
      return sds;
    });
  }

  /**
   * The sd in the output's units, which grows with the latent one. A warp makes the 95 % interval lopsided;
   * this is the sd of a symmetric interval that holds it.
   *
   * The warp's curve leaves its tangent on one side only. So that doubt is left out for a target on the other side,
   * which the mean exceeds by `gap`: it would excuse a prediction the more, the further off it is.
   */
  sd(latentMean: number, latentSd: number, gap = 0): number {
    const { unwarp } = this;
    const side = this.emulator.outputWarp.bend < 0 ? -2 : 2;
    const sd = (unwarp(latentMean + side * latentSd) - unwarp(latentMean)) / side;
    const isInDoubt = (latentMean < 0 || latentMean > 1) && gap * side <= 0;
    return isInDoubt ? sd + this.doubtOfWarp(latentMean) : sd;
  }

  predict(points: Float64Array): Prediction {
    const means = Array.from(this.latentMeans(points));
    const [sds, noise] = [this.latentSds(points, undefined, true), this.noiseVariances(points)];
    return {
      mean: means.map(this.unwarp),
      sd: means.map((mean, i) => this.sd(mean, Math.sqrt(sds[i] ** 2 + noise[i]))),
      sdOfMean: means.map((mean, i) => this.sd(mean, sds[i])),
      extrapolated: this.beyondRuns(points).extrapolated,
    };
  }

  beyondRuns(points: Float64Array): ReturnType<Beyond["of"]> {
    return (this.beyond ??= new Beyond(this.emulator)).of(points);
  }
}

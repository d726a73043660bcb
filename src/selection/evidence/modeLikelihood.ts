import { STRIDE } from "../../materials/kernel/tape";
import { type Address, Block } from "../../numerics/simd";
import { dot, joinRows } from "../../numerics/vectors";
import type { Population } from "../results";
import { rowKernels, wholeTiles } from "../../numerics/rows";

export type Spread = Pick<Population, "deviations" | "residualVariance">;
/** A group or a resample, with the cohort's mode amplitudes as its coordinates. */
export type Part = Spread & Pick<Population, "mean" | "directions">;

/** One population's log likelihood at every M. It lives as long as the enclosing scratch. */
export class ModeLikelihood {
  readonly rank: number;
  readonly deviations: number[];
  /** σ² + σn², by M. */
  readonly variances: number[];
  private readonly terms: Block;
  private readonly part?: {
    mean: Block;
    directions: Block;
    meanSquared: number;
    projections: Block;
    distance: Block;
  };

  /** Given only a Spread, it is the cohort's own. */
  constructor(population: Spread | Part, noiseVariance: number) {
    const { deviations, residualVariance } = population;
    this.rank = deviations.length;
    this.deviations = deviations;
    this.variances = residualVariance.slice(0, this.rank + 1).map((variance) => variance + noiseVariance);
    const part = "mean" in population ? population : undefined;
    let normaliser = 0;
    const terms = this.variances.flatMap((variance, modes) => {
      const deviation = modes > 0 ? deviations[modes - 1] : 1;
      if (modes > 0) normaliser += Math.log(2 * Math.PI * deviation ** 2);
      const centre = part && modes > 0 ? dot(part.directions[modes - 1], part.mean) : 0;
      return [
        centre,
        0.5 / deviation ** 2,
        -(normaliser + Math.log(2 * Math.PI * variance)) / 2,
        0.5 / variance,
      ];
    });
    this.terms = new Block(terms);
    this.part = part && {
      mean: new Block(part.mean),
      directions: new Block(joinRows(part.directions)),
      meanSquared: dot(part.mean, part.mean),
      projections: new Block(this.rank * STRIDE),
      distance: new Block(STRIDE),
    };
  }

  /** The rows that the latest `write` took as this population's mode amplitudes, up to constants. */
  projections(cohortAmplitudes: Block): Block {
    return this.part?.projections ?? cohortAmplitudes;
  }

  /** Writes a row for each M, from rows of the cohort's amplitudes and a row of distances from its mean. */
  write(out: Address, outStride: number, amplitudes: Address, distance: Address, lanes: number): void {
    const { multiply, scaleRow, modeLikelihoods } = rowKernels();
    const { part, rank } = this;
    if (part) {
      const [depth, width] = [part.mean.length, wholeTiles(lanes)];
      multiply(
        rank,
        width,
        depth,
        part.directions.address,
        depth,
        amplitudes,
        STRIDE,
        part.projections.address,
        STRIDE,
        1,
        false,
      );
      scaleRow(part.distance.address, distance, 1, part.meanSquared, lanes);
      multiply(
        1,
        width,
        depth,
        part.mean.address,
        depth,
        amplitudes,
        STRIDE,
        part.distance.address,
        STRIDE,
        -2,
        true,
      );
    }
    const [projections, from] = part
      ? [part.projections.address, part.distance.address]
      : [amplitudes, distance];
    modeLikelihoods(out, outStride, projections, STRIDE, from, this.terms.address, rank, lanes);
  }
}

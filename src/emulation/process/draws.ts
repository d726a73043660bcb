// Whole functions from an emulator's posterior, by Matheron's rule (Wilson and others, 2020): draw from the
// prior with random Fourier features, then subtract the emulator's own interpolation of that draw.
import { Matrix, product, withScratch } from "../../numerics/matrix";
import type { Random } from "../../numerics/random";
import { dot, linspace, range, sum, transpose } from "../../numerics/vectors";
import type { Kernel } from "../settings";
import type { Emulator } from "../types/emulators";
import { trendVariance } from "./covariance";
import { inputCount } from "./encoding";
import { factorise, type Located } from "./factor";
import { guideAt, Predictor } from "./predictor";

const FEATURES = 384;
const BATCH = 64;

/** Log spectral densities by the squared frequency, for the kernels as kernelTables.ts scales them. */
const SPECTRA: Record<Kernel, (square: number, inputs: number) => number> = {
  "squared-exponential": (square) => -square / 4,
  matern52: (square, inputs) => -(2.5 + inputs / 2) * Math.log1p(square),
  matern32: (square, inputs) => -(1.5 + inputs / 2) * Math.log1p(square),
};

/**
 * What the runs leave unknown lies in the spectrum's far tail, which plain sampling would miss. So the radii
 * come from the spectrum flattened by a power, with amplitudes that make up for it.
 */
function spectrum(kernel: Kernel, inputs: number): { radius: number; amplitude: number }[] {
  const radii = linspace(-5, 10, 3000).map(Math.exp);
  const masses = radii.map((radius) =>
    Math.exp(inputs * Math.log(radius) + SPECTRA[kernel](radius * radius, inputs)),
  );
  const flattened = masses.map((mass) => mass ** 0.15);
  const share = sum(flattened) / FEATURES;
  let [cell, passed] = [0, flattened[0]];
  const picks = range(FEATURES).map((feature) => {
    while (passed < (feature + 0.5) * share) passed += flattened[++cell];
    return { radius: radii[cell], weight: masses[cell] / flattened[cell] };
  });
  const total = sum(picks.map(({ weight }) => weight));
  return picks.map(({ radius, weight }) => ({ radius, amplitude: Math.sqrt((2 * weight) / total) }));
}

/** How far each of `draws` functions lies from the latent mean, without the nugget: a row for each point. */
export function latentDeviations(
  emulator: Emulator,
  points: Float64Array,
  draws: number,
  random: Random,
): Float64Array {
  const [inputs, width] = [emulator.inputWarps.length, emulator.coefficients.length];
  const given = inputCount(emulator);
  const normals = (count: number, sd: number): number[] => range(count).map(() => sd * random.normal());
  const features = spectrum(emulator.kernel, inputs);
  const directions = features.flatMap(({ radius }) => {
    const direction = normals(inputs, 1);
    return direction.map((part) => (radius * part) / Math.sqrt(dot(direction, direction)));
  });
  const frequencies = transpose(directions, inputs);
  const phases = features.map(() => 2 * Math.PI * random.uniform());
  const amplitudes = Float64Array.from(features.flatMap(({ amplitude }) => normals(draws, amplitude)));
  const coefficients = Float64Array.from(normals(width * draws, Math.sqrt(trendVariance(emulator))));

  const prior = ({ scaled, terms }: Located): Float64Array => {
    const waves = product(scaled, frequencies, inputs);
    for (let at = 0; at < waves.length; at += FEATURES)
      for (let f = 0; f < FEATURES; f++) waves[at + f] = Math.cos(waves[at + f] + phases[f]);
    const trend = product(terms, coefficients, width);
    return product(waves, amplitudes, FEATURES).map((value, i) => value + trend[i]);
  };

  const predictor = new Predictor(emulator);
  const own = withScratch(() => {
    const factor = factorise(emulator)!;
    const { sites, cholesky, order } = factor;
    const nuggets = order.map((run) => emulator.nugget * (emulator.nuggetShares?.[run] ?? 1));
    const seen = prior(factor).map(
      (value, at) => value + Math.sqrt(nuggets[Math.floor(at / draws)]) * random.normal(),
    );
    const weights = Matrix.from(cholesky.solve(seen, draws), draws);
    const room = Matrix.padded(BATCH, sites.count);
    const deviations = new Float64Array((points.length / given) * draws);
    for (let first = 0; first * given < points.length; first += BATCH) {
      const batch = predictor.locate(points.subarray(first * given, (first + BATCH) * given));
      const size = batch.scaled.length / inputs;
      withScratch(() => {
        const rows = room.rowRange(0, size);
        sites.writeCovariances(
          Matrix.from(batch.scaled, inputs),
          Matrix.from(batch.terms, width),
          range(size),
          rows,
        );
        deviations.set(Matrix.from(prior(batch), draws).addProduct(rows, weights, -1).values, first * draws);
      });
    }
    const sd = Math.sqrt(emulator.variance);
    return deviations.map((value) => sd * value);
  });
  const { cheap, scale } = predictor;
  if (!cheap) return own;
  const [means, { value }] = [cheap.latentMeans(points), guideAt(emulator.guide!, cheap)];
  return latentDeviations(cheap.emulator, points, draws, random).map((deviation, at) => {
    const mean = means[Math.floor(at / draws)];
    return own[at] + scale * (value(mean + deviation) - value(mean));
  });
}

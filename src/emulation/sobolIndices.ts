import { createRandom } from "../numerics/random";
import { pickRows } from "../numerics/spaceFilling";
import { clamp, dot, mean, quantiles, range, sum, variance } from "../numerics/vectors";
import { confoundingOf } from "./confounding";
import { latentDeviations } from "./process/draws";
import { inputCount } from "./process/encoding";
import { Predictor } from "./process/predictor";
import { type Explored, indicesOf, pairsOf, saltelliDesign } from "./saltelli";
import type { Emulator, Interval, Sensitivity, SobolIndex } from "./types/emulators";
import type { Range } from "./types/runs";

const RESAMPLES = 400;
/** Functions drawn from the emulator, and the rows of the design that they are compared on. */
const DRAWS = 40;
const DRAW_ROWS = 256;

/**
 * An index is the squared sine of the angle between the function and those that lack the effect, so an error that is
 * a share ρ of the variance turns it by at most arcsin √ρ. Errors seldom point straight that way: this much of the
 * angle gives the intervals their coverage in bench/emulation/kinds.ts.
 */
const TURN = 0.7;

export function exploredBy(emulator: Emulator): Explored {
  return { design: emulator.design, ...confoundingOf(emulator.design, inputCount(emulator)) };
}

/**
 * An index with its intervals. `resampled` holds its bootstrap estimates, `shifts` what functions drawn from the
 * emulator move it by, and `unknown` is the share of the variance that the runs leave unknown.
 */
export function indexWithin(raw: number, resampled: number[], shifts: number[], unknown: number): SobolIndex {
  const value = clamp(raw, 0, 1);
  const interval = (sample: number[], least: Interval): Interval => {
    const [low, high] = quantiles(sample, [0.025, 0.975]);
    return [clamp(low, 0, least[0]), clamp(high, least[1], 1)];
  };
  const sampling = interval(resampled, [value, value]);
  const angle = (share: number): number => Math.asin(Math.sqrt(share));
  const turned = (side: number): number =>
    Math.sin(clamp(angle(value) + side * TURN * angle(unknown), 0, Math.PI / 2)) ** 2;
  // Draws spread what is unknown over every input, whereas the true function may keep it to a few. So a shift
  // counts with either sign, and that share of the variance may belong wholly to an index or not at all.
  const widened: Interval = [
    Math.min(sampling[0] * (1 - unknown), turned(-1)),
    Math.max(sampling[1] + unknown * (1 - sampling[1]), turned(1)),
  ];
  const shifted = resampled.map((index, r) => index + (r % 2 ? -1 : 1) * shifts[(r >> 1) % shifts.length]);
  return { value, sampling, overall: interval(shifted, widened) };
}

/** `indices` holds the first-order, total and second-order ones in turn. Those that the runs cannot give are left out. */
export function sensitivityFrom(
  { name, flag }: Pick<Emulator, "name" | "flag">,
  { unvaried, tied, oneAtATime }: Explored,
  inputs: number,
  indices: SobolIndex[],
): Sensitivity {
  const withheld = new Set(oneAtATime ? range(inputs) : [...unvaried, ...tied.flat()]);
  const given = (offset: number): (SobolIndex | null)[] =>
    range(inputs).map((d) => (withheld.has(d) ? null : indices[offset + d]));
  const pairs = pairsOf(inputs).map((pair, k) => ({ inputs: pair, ...indices[2 * inputs + k] }));
  const explained = sum([...indices.slice(0, inputs), ...pairs].map(({ value }) => value));
  const groups = oneAtATime ? [] : tied;
  return {
    name,
    first: given(0),
    total: given(inputs),
    second: pairs.filter((pair) => !pair.inputs.some((d) => withheld.has(d))),
    together: groups.map((group) => ({
      inputs: group,
      first: indices[group[0]],
      total: indices[inputs + group[0]],
    })),
    unvaried,
    higherOrders: oneAtATime ? null : explained > 0 ? Math.max(0, 1 - explained) : 0,
    flag,
  };
}

/**
 * One part in n of the box gives more than the greatest of n runs, and a steep warp does not know how much more.
 * Unless the emulator is all but exact, that part may be off by most of the runs' span.
 */
function tailDoubt({ outputWarp: { low, high, bend }, weights }: Emulator, latentSd: number): number {
  const [steep, inexact] = [clamp((Math.abs(bend) - 1.5) / 2, 0, 1), Math.min(1, latentSd / 0.02)];
  return (steep * (0.6 * inexact * (high - low)) ** 2) / weights.length;
}

/** The mean squared error that the emulator expects of itself at some points, where its latent means are these. */
export function doubtAt(predictor: Predictor, points: Float64Array, latent: Float64Array): number {
  // Unless replicates have shown it to be noise, the nugget may be an effect too fine for them.
  const sds = predictor.latentSds(points, undefined, predictor.emulator.noise?.replicated);
  const own = predictor.latentMeans(points).map((value, i) => predictor.sd(value, sds[i]) ** 2);
  // A warp puts most of the error in the output's tail, which so few points can miss.
  const typical = Math.sqrt(dot(sds, sds) / sds.length);
  const everywhere = mean(latent.map((value) => predictor.sd(value, typical) ** 2));
  return Math.max(mean(own), everywhere) + tailDoubt(predictor.emulator, typical);
}

export function sobolIndices(emulator: Emulator, ranges: Range[], rows: number, seed: number): Sensitivity {
  const inputs = ranges.length;
  const size = 2 * inputs + 2;
  const random = createRandom(seed, "sensitivity");
  const [predictor, explored] = [new Predictor(emulator), exploredBy(emulator)];
  const part = (start: number): Float64Array =>
    saltelliDesign(explored, ranges, start, Math.min(DRAW_ROWS, rows - start), seed);
  const latent = new Float64Array(rows * size);
  for (let start = 0; start < rows; start += DRAW_ROWS)
    latent.set(predictor.latentMeans(part(start)), start * size);
  const values = latent.map(predictor.unwarp);
  const [estimate] = indicesOf(values, inputs);

  const counts = new Float64Array(RESAMPLES * rows);
  for (let k = 0; k < RESAMPLES; k++)
    for (let i = 0; i < rows; i++) counts[k * rows + random.integer(rows)]++;
  const resampled = indicesOf(values, inputs, counts);

  // A draw is compared with the mean on the same rows, so that their Monte Carlo errors cancel.
  const [points, shared] = [part(0), Math.min(rows, DRAW_ROWS)];
  const deviations = latentDeviations(emulator, points, DRAWS, random);
  const centre = values.subarray(0, shared * size);
  const [baseline] = indicesOf(centre, inputs);
  const drawn = range(DRAWS).map(
    (draw) =>
      indicesOf(
        centre.map((_, i) => predictor.unwarp(latent[i] + deviations[i * DRAWS + draw])),
        inputs,
      )[0],
  );
  const firstOfRows = (count: number): number[] => range(count).map((row) => row * size);
  const doubt = doubtAt(
    predictor,
    pickRows(points, inputs, firstOfRows(shared)),
    pickRows(latent, 1, firstOfRows(rows)),
  );
  const unknown = doubt > 0 ? doubt / (doubt + variance(values)) : 0;

  const indices = estimate.map((raw, k) =>
    indexWithin(
      raw,
      resampled.map((each) => each[k]),
      drawn.map((each) => each[k] - baseline[k]),
      unknown,
    ),
  );
  return sensitivityFrom(emulator, explored, inputs, indices);
}

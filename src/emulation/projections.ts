import { createRandom } from "../numerics/random";
import { range } from "../numerics/vectors";
import { implausibilityAt } from "./region";
import { binsOf, valueAtShare, valueCount } from "./scales";
import type { Study } from "./study";
import type { EmulationRunner } from "./tasks";
import { unflatten } from "./trainingSet";
import type { OnProgress } from "./types/runs";
import type { Projection } from "./types/waves";

const BINS = 16;
const BOX_POINTS = 2048;
const MOVED_POINTS = 3000;

/**
 * Minimum implausibility and optical depth for each pair of inputs. The minimum is over points of the box, of
 * the region, and of the region with one or two inputs moved, so it errs on the high side.
 */
export async function projectRegion(
  study: Study,
  runner: EmulationRunner,
  onProgress?: OnProgress,
): Promise<Projection[]> {
  const wave = study.waves.at(-1);
  if (!wave) return [];
  const { inputs, samples, volume, diagnosis } = wave;
  const random = createRandom(study.settings.seed, "projections");
  const best = diagnosis ? [diagnosis.closest] : samples;
  const box = unflatten(
    await runner.run("candidates", inputs, 0, BOX_POINTS, study.settings.seed),
    inputs.length,
  );
  const moved = range(MOVED_POINTS).map((i) => {
    const [a, b] = [random.integer(inputs.length), random.integer(inputs.length)];
    return best[i % best.length].map((value, d) => (d === a || d === b ? box[i % BOX_POINTS][d] : value));
  });
  const points = [...best, ...box, ...moved];
  const implausibility = await implausibilityAt(study, points, runner, onProgress);

  const bins = inputs.map((input, d) => points.map((point) => binsOf(point[d], input, BINS)));
  const centres = inputs.map((input) => range(BINS).map((bin) => valueAtShare(input, (bin + 0.5) / BINS)));
  // The share of the range that a bin stands for is that of its value, where a value has bins to itself.
  const slices = inputs.map((input) => Math.min(BINS, valueCount(input) ?? BINS));
  const grid = (value: number): number[][] => range(BINS).map(() => range(BINS).fill(value));
  const project = (x: number, y: number): Projection => {
    const [minimumImplausibility, opticalDepth] = [grid(NaN), grid(0)];
    const weight = (volume * slices[x] * slices[y]) / samples.length;
    implausibility.forEach((value, i) => {
      for (const row of bins[y][i])
        for (const column of bins[x][i]) {
          const [least, depth] = [minimumImplausibility[row], opticalDepth[row]];
          if (!(least[column] <= value)) least[column] = value;
          if (i < samples.length) depth[column] = Math.min(1, depth[column] + weight);
        }
    });
    return { inputs: [x, y], x: centres[x], y: centres[y], minimumImplausibility, opticalDepth };
  };
  return range(inputs.length).flatMap((y) => range(y).map((x) => project(x, y)));
}

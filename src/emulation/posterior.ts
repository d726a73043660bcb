import { createRandom } from "../numerics/random";
import { pickRows } from "../numerics/spaceFilling";
import { dot, maximum, mean, range, standardDeviation, sum } from "../numerics/vectors";
import { emulatorOf, regionOf, testOf } from "./matching/criteria";
import { Sampler } from "./matching/sampler";
import { lastRegion } from "./region";
import type { Study } from "./study";
import { spreadOf } from "./summary";
import type { EmulationRunner } from "./tasks";
import { flatten, unflatten } from "./trainingSet";
import type { OnProgress, Target } from "./types/runs";
import type { Posterior } from "./types/waves";

/** The effective share of the points that a rise in the likelihood's power must leave. */
const EFFECTIVE_SHARE = 0.3;

function weightsOf(logs: Float64Array, rise: number): Float64Array {
  const top = maximum(logs);
  return logs.map((log) => Math.exp(rise * (log - top)));
}

function affordableRise(logs: Float64Array, rise: number): number {
  const weights = weightsOf(logs, rise);
  return sum(weights) ** 2 / dot(weights, weights) >= EFFECTIVE_SHARE * logs.length
    ? rise
    : affordableRise(logs, 0.8 * rise);
}

/** Systematic resampling. */
function resample(weights: Float64Array, offset: number): number[] {
  const share = sum(weights) / weights.length;
  let [index, passed] = [0, weights[0]];
  return range(weights.length).map((i) => {
    while (passed < (i + offset) * share && index < weights.length - 1) passed += weights[++index];
    return index;
  });
}

/**
 * The prior is uniform on the last region, and each target is normal about its latest trusted emulator, with the
 * variances of emulator, target and discrepancy. Sampled by tempered sequential Monte Carlo.
 */
export async function drawPosterior(
  study: Study,
  runner: EmulationRunner,
  onProgress?: OnProgress,
): Promise<Posterior> {
  const { inputs, targets, targetIs, samples: start } = lastRegion(study);
  const { waves, runs, settings } = study;
  const outputOf = ({ curve, output }: Target): string => curve ?? output;
  const tests = [...new Set(targets.map(outputOf))].flatMap((name) => {
    const byWave = waves.map((wave) =>
      wave.targets.flatMap((target, i) =>
        outputOf(target) === name && !wave.emulators[i].model.flag
          ? [testOf(emulatorOf(wave.emulators[i], runs), target, targetIs)]
          : [],
      ),
    );
    return byWave.findLast(({ length }) => length > 0) ?? [];
  });
  const sampler = new Sampler(inputs, settings.seed, "posterior", runner, onProgress);
  const random = createRandom(settings.seed, "resampling");
  const criteria = regionOf(waves, runs);
  let points = flatten(start);
  for (let left = 1; left > 0;) {
    const logs = await sampler.inParts("Weighing points", points, (part) =>
      runner.run("logLikelihoods", tests, inputs.length, part),
    );
    const rise = affordableRise(logs, left);
    left -= rise;
    const chosen = sampler.choose(
      pickRows(points, inputs.length, resample(weightsOf(logs, rise), random.uniform())),
      logs.length,
    );
    points = await sampler.walk(criteria, chosen, chosen, { weight: { tests, power: 1 - left } });
  }

  const samples = unflatten(points, inputs.length);
  const summaries = inputs.map((input, d) => {
    const values = samples.map((point) => point[d]);
    const { central, ...spread } = spreadOf(input, values);
    return {
      name: input.name,
      mean: mean(values),
      sd: standardDeviation(values),
      ...spread,
      interval: central,
    };
  });
  return { samples, inputs: summaries };
}

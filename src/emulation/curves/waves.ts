// In a wave, each measured curve is replaced by its weighted sums: see summaries.ts.
import { InputError } from "../../common/errors";
import { dot, mean, sum, variance } from "../../numerics/vectors";
import type { Criterion } from "../matching/criteria";
import { latest, trainWave } from "../matching/training";
import { inputCount } from "../process/encoding";
import { LIMITS } from "../settings";
import type { Study } from "../study";
import { targetSpread } from "../targets";
import type { EmulationRunner } from "../tasks";
import type { Scores } from "../types/emulators";
import type { OnProgress } from "../types/runs";
import type { MatchedCurve, Wave } from "../types/waves";
import { fitCurve } from "./emulate";
import { type MeasuredCurve, splitTargets } from "./measured";
import { scalarOutputs } from "./recognise";
import { trainingCurves, withOutputs } from "./runCurves";
import { summariesOf, type Summary } from "./summaries";
import type { CurveEmulator } from "./types";

type Trained = Awaited<ReturnType<typeof trainWave>> & Pick<Wave, "targets" | "curves">;

async function prepare(
  study: Study,
  measured: MeasuredCurve,
  runner: EmulationRunner,
): Promise<Pick<MatchedCurve, "name" | "targets"> & { flagged?: CurveEmulator; summaries: Summary[] }> {
  const { curve, points } = measured;
  const { rows } = trainingCurves(study, curve);
  const recent = latest(rows, study).length;
  // While a wave trains on all the runs, a curve has the flag that it has everywhere else.
  const [whole, summaries] = await Promise.all([
    recent === rows.length ? fitCurve(study, curve, study.settings, runner, "trusted") : undefined,
    summariesOf(study, measured, recent, study.settings.seed, runner),
  ]);
  const flagged = whole?.flag ? whole : undefined;
  return {
    name: curve.name,
    targets: points.map(({ target }) => target),
    flagged,
    summaries: flagged ? summaries.slice(0, 1) : summaries,
  };
}

function scoresOfSums(scores: Scores[], summaries: Summary[]): Scores {
  const weights = summaries.map(({ values, target }) => variance(values) / (targetSpread(target) ** 2 || 1));
  return {
    r2:
      dot(
        weights,
        scores.map(({ r2 }) => r2),
      ) / (sum(weights) || 1),
    coverage: mean(scores.map(({ coverage }) => coverage)),
  };
}

/**
 * The wave's emulators, and the targets that they go with. A sum that is not trusted is dropped. A curve that is
 * not trusted keeps one, flagged and under the curve's name, so that it is reported like any flagged output.
 */
export async function trainWithCurves(
  study: Study,
  runner: EmulationRunner,
  onProgress?: OnProgress,
): Promise<Trained> {
  const { scalars, measured } = splitTargets(study);
  if (scalars.length > LIMITS.outputs)
    throw new InputError(
      `There are ${scalars.length} targets that are not part of a measured curve, and the limit is ${LIMITS.outputs}. Leave some out.`,
    );
  if (measured.length === 0)
    return { ...(await trainWave(study, runner, onProgress)), targets: study.targets };
  const prepared = await Promise.all(measured.map((each) => prepare(study, each, runner)));
  const summaries = prepared.flatMap((each) => each.summaries);
  const targets = [...scalars, ...summaries.map(({ target }) => target)];
  const kept = [...new Set([...scalarOutputs(study), ...scalars.map(({ output }) => output)])].filter(
    (name) => study.outputs.includes(name),
  );
  const trained = await trainWave({ ...withOutputs(study, kept, summaries), targets }, runner, onProgress);

  const all = targets.map((target, i) => ({ target, emulator: trained.emulators[i] }));
  const judged = all.slice(0, scalars.length);
  const curves = prepared.map(({ flagged, summaries: sums, ...curve }): MatchedCurve => {
    const own = all.filter(({ target }) => target.curve === curve.name);
    const trusted = flagged ? [] : own.filter(({ emulator }) => !emulator.model.flag);
    const [{ target, emulator }] = own;
    const flag = trusted.length > 0 ? undefined : (flagged ?? emulator.model).flag;
    const model = { ...emulator.model, name: curve.name, flag };
    judged.push(
      ...(flag ? [{ target: { ...target, output: curve.name }, emulator: { ...emulator, model } }] : trusted),
    );
    const leaveOneOut =
      flagged?.leaveOneOut ??
      scoresOfSums(
        own.map((each) => each.emulator.model.leaveOneOut),
        sums,
      );
    return { ...curve, leaveOneOut, flag, ruledOut: 0 };
  });
  return {
    ...trained,
    targets: judged.map(({ target }) => target),
    emulators: judged.map(({ emulator }) => emulator),
    curves,
  };
}

/** With the share of the points that each curve's sums rule out together. */
export function withSharesRuledOut(
  curves: MatchedCurve[],
  { tests, cutoff }: Pick<Criterion, "tests" | "cutoff">,
  points: Float64Array,
  runner: EmulationRunner,
): Promise<MatchedCurve[]> {
  const judge = async (curve: MatchedCurve): Promise<MatchedCurve> => {
    if (curve.flag) return curve;
    const own = tests.filter((test) => test.curve === curve.name);
    const ratios = await runner.run(
      "ratios",
      [{ tests: own, cutoff, rank: 1 }],
      inputCount(own[0].emulator),
      points,
    );
    return { ...curve, ruledOut: mean(ratios.map((ratio) => Number(ratio > 1))) };
  };
  return Promise.all(curves.map(judge));
}

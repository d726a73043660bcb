// What `match` and `calibrate` share: their settings, and the account of a study's waves.
import { formatNumber, formatPercent } from "../../common/format";
import { waveOutputs } from "../../emulation/curves/waveOutputs";
import { drawPosterior } from "../../emulation/posterior";
import { drawFromRegion } from "../../emulation/region";
import { formatValue } from "../../emulation/scales";
import type { StudySettings, TargetKind } from "../../emulation/settings";
import { hasFailed, runsOfWave, type Study } from "../../emulation/study";
import { type Extent, regionExtents } from "../../emulation/summary";
import type { EmulationRunner } from "../../emulation/tasks";
import type { Point } from "../../emulation/types/runs";
import type { Posterior } from "../../emulation/types/waves";
import { logScaleCaveats, regionCaveats } from "../../figures/simulator/caveats";
import { cheapSentences } from "../../figures/simulator/cheap";
import { formatSpread, scalesSentence } from "../../figures/simulator/inputs";
import { flagged } from "../../figures/simulator/labels";
import { formatVolume } from "../../figures/simulator/sentences";
import { showProgress, textTable } from "../output";
import { cheapJson, type CheapOptions } from "./cheap";
import { type CommonOptions, namedPoint, report } from "./shared";

export interface WaveOptions extends CommonOptions, CheapOptions {
  rank?: number;
  candidates?: number;
  keepFailing?: boolean;
  targetIs?: TargetKind;
  replicates?: number;
  draws?: number;
  posterior?: boolean;
  study?: string;
}

export function waveSettings({
  method,
  kernel,
  degree,
  seed,
  rank,
  candidates,
  keepFailing,
  targetIs,
  replicates,
}: WaveOptions): Partial<StudySettings> {
  return {
    method,
    kernel,
    degree,
    seed,
    rank,
    candidates,
    targetIs,
    replicates,
    ruleOutFailures: keepFailing ? false : undefined,
  };
}

export function pointsTable(title: string, { inputs }: Study, points: Point[]): string[] {
  const rows = points.map((point) => point.map((value, d) => formatValue(inputs[d], value, 6)));
  return points.length > 0 ? [`${title}:\n${textTable([inputs.map(({ name }) => name), ...rows])}`] : [];
}

function regionTable(extents: Extent[]): string {
  const rows = extents.map(({ input, whole, median, share, choices }) => [
    input.name,
    formatSpread({ choices }, whole),
    choices ? "–" : formatNumber(median, 4),
    formatPercent(share),
  ]);
  return textTable([["Input", "Not ruled out", "Median", "Share of its range"], ...rows]);
}

function posteriorTable({ inputs }: Posterior): string {
  const rows = inputs.map(({ name, mean, sd, interval, choices }) => [
    name,
    ...[mean, sd].map((value) => (choices ? "–" : formatNumber(value, 4))),
    formatSpread({ choices }, interval),
  ]);
  return textTable([["Posterior", "Mean", "SD", "95 % interval"], ...rows]);
}

/** `extra` holds what one command alone has to say. */
export async function reportWaves(
  study: Study,
  options: WaveOptions,
  runner: EmulationRunner,
  extra: { json: object; text: string[]; warnings: string[] },
): Promise<void> {
  const { inputs } = study;
  const last = study.waves.at(-1)!;
  const { diagnosis } = last;
  const named = (points: Point[]): object[] => points.map((point) => namedPoint(inputs, point));
  const draws =
    options.draws && !diagnosis ? await drawFromRegion(study, options.draws, runner, showProgress) : [];
  const posterior =
    options.posterior && !diagnosis ? await drawPosterior(study, runner, showProgress) : undefined;
  const waves = study.waves.map(({ cutoff, volume, volumeError }, i) => {
    const runs = runsOfWave(study, i);
    return { cutoff, runs: runs.length, failed: runs.filter(hasFailed).length, volume, volumeError };
  });
  const outputs = waveOutputs(last);
  // Each measured point of a curve is listed too, with its curve's figures.
  const listed = outputs.flatMap(({ name, targets, sums, ...figures }) =>
    sums === undefined
      ? [{ name, ...figures }]
      : targets.map(({ output }) => ({ name: output, curve: name, ...figures })),
  );
  const curves = outputs.flatMap(({ targets, ...curve }) =>
    curve.sums === undefined ? [] : [{ ...curve, points: targets.length }],
  );
  const region = regionExtents(study);
  const models = last.emulators.map(({ model }) => model);

  const result = {
    survivingFraction: last.volume,
    waves,
    outputs: listed,
    curves,
    cheap: cheapJson(study, models),
    region,
    diagnosis: diagnosis && { ...diagnosis, closest: namedPoint(inputs, diagnosis.closest) },
    ...extra.json,
    draws: named(draws),
    posterior: posterior && { inputs: posterior.inputs, samples: named(posterior.samples) },
  };
  const warnings = [...regionCaveats(study), ...logScaleCaveats(inputs), ...extra.warnings];
  report(options, result, options.json && diagnosis ? [...warnings, diagnosis.message] : warnings, () =>
    [
      diagnosis?.message ??
        `${formatVolume(last.volume)} of the box is not ruled out.${scalesSentence(inputs)}`,
      textTable([
        ["Wave", "Cutoff", "New runs", "Failed", "Share of the box left"],
        ...waves.map(({ cutoff, runs, failed, volume }, i) => [
          ...[i + 1, cutoff, runs, failed].map(String),
          formatVolume(volume),
        ]),
      ]),
      textTable([
        ["Output", "Leave-one-out R²", "Rules out", "Emulator SD / target SD"],
        ...outputs.map((each) => [
          flagged(each.name, each.flag),
          each.leaveOneOut.r2.toFixed(4),
          formatPercent(each.ruledOut),
          formatNumber(each.uncertainty, 2),
        ]),
      ]),
      ...cheapSentences(study, models),
      ...(diagnosis ? [] : [regionTable(region)]),
      ...(posterior ? [posteriorTable(posterior)] : []),
      ...pointsTable("Uniform draws", study, draws),
      ...extra.text,
    ].join("\n\n"),
  );
}

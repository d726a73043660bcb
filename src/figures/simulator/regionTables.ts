import { formatCount } from "../../common/format";
import { type WaveOutput, waveOutputs } from "../../emulation/curves/waveOutputs";
import { hasFailed, runsOfWave, type Study } from "../../emulation/study";
import {
  type Agreement,
  type Contrast,
  type Extent,
  MATCHING_SDS,
  regionExtents,
} from "../../emulation/summary";
import { formatTarget, targetSpread } from "../../emulation/targets";
import type { Run, Target } from "../../emulation/types/runs";
import type { Diagnosis, Posterior, Wave } from "../../emulation/types/waves";
import { quantiles } from "../../numerics/vectors";
import type { Table, TableColumn } from "../table";
import { formatRange } from "./inputs";
import { axisTitle } from "./labels";
import { formatVolume } from "./sentences";
import { ordered, percent, precise, spread } from "./columns";

function targetColumn<Row>(targetOf: (row: Row) => Target): TableColumn<Row> {
  const render = (row: Row): string => formatTarget(targetOf(row));
  return { header: "Target", value: (row) => targetOf(row).mean ?? render(row), render };
}

export function wavesTable(study: Study): Table<Wave> {
  const runsOf = (wave: Wave): Run[] => runsOfWave(study, study.waves.indexOf(wave));
  return {
    title: "Waves",
    rows: study.waves,
    columns: [
      { header: "Wave", value: (wave) => study.waves.indexOf(wave) + 1 },
      { header: "Cutoff", value: ({ cutoff }) => cutoff },
      { header: "New runs", value: (wave) => runsOf(wave).length },
      { header: "Failed", value: (wave) => runsOf(wave).filter(hasFailed).length },
      {
        header: "Share of the box left",
        value: ({ volume }) => volume,
        render: ({ volume }) => formatVolume(volume),
      },
      percent("Relative error", ({ volume, volumeError }) => volumeError / volume),
      {
        header: "Flagged, so not used",
        value: ({ emulators }) =>
          emulators
            .filter(({ model }) => model.flag)
            .map(({ model }) => model.name)
            .join(", ") || "none",
      },
    ],
  };
}

export function targetsTable(study: Study): Table<WaveOutput> {
  const measured = ({ targets, sums }: WaveOutput): string =>
    sums === undefined ? formatTarget(targets[0]) : `a curve of ${formatCount(targets.length, "point")}`;
  const typical =
    (key: "sd" | "discrepancy") =>
    ({ targets }: WaveOutput): number =>
      quantiles(
        targets.map((target) => target[key]),
        [0.5],
      )[0];
  const wave = study.waves.at(-1)!;
  return {
    title: "Targets in the last wave",
    description:
      "For each target, this gives the share of the earlier region that it rules out by itself, and the uncertainty of its emulator in what is left." +
      (wave.curves ? " A curve's SD and discrepancy are the medians of its points'." : ""),
    rows: waveOutputs(wave),
    columns: [
      { header: "Output", value: ({ name }) => axisTitle(study, name) },
      {
        header: "Target",
        value: (row) => (row.sums === undefined ? row.targets[0].mean : undefined) ?? measured(row),
        render: measured,
      },
      precise("SD", typical("sd")),
      precise("Discrepancy", typical("discrepancy")),
      percent("Rules out", ({ ruledOut }) => ruledOut),
      { header: "Emulator SD / target SD", value: ({ uncertainty }) => uncertainty },
    ],
  };
}

export function diagnosisTable({ outputs }: Diagnosis): Table<Diagnosis["outputs"][number]> {
  return {
    title: "Why nothing survives",
    description: "Each output at the least implausible point that was found.",
    rows: outputs,
    columns: [
      { header: "Output", value: ({ name }) => name },
      { header: "Predicted", value: ({ mean }) => mean },
      { header: "Implausibility", value: ({ implausibility }) => implausibility },
      { header: "In conflict", value: ({ conflicts }) => (conflicts ? "yes" : "no") },
      { header: "Can be met alone", value: ({ reachable }) => (reachable ? "yes" : "no") },
      { header: "Discrepancy needed", value: ({ discrepancy }) => discrepancy },
    ],
  };
}

export function regionTable(study: Study): Table<Extent> {
  return {
    title: "Inputs not ruled out",
    description:
      "The region is not a box, so a point can lie inside all these intervals and still be ruled out. For a logarithmic input, the share is measured on the log scale.",
    rows: regionExtents(study),
    columns: [
      { header: "Input", value: ({ input }) => axisTitle(study, input.name) },
      {
        header: "Starting range",
        value: ({ input }) => (input.levels ? formatRange(input) : input.low),
        render: ({ input }) => formatRange(input),
      },
      {
        header: "Starting range, high end",
        value: ({ input }) => (input.levels ? undefined : input.high),
        csvOnly: true,
      },
      ...spread<Extent>("Left", ({ whole }) => whole),
      ...spread<Extent>("Central 95 %", ({ central }) => central).map(ordered),
      ordered<Extent>(precise("Median", ({ median }) => median)),
      percent("Share of the range", ({ share }) => share),
    ],
  };
}

type Marginal = Posterior["inputs"][number];

export function posteriorTable(study: Study, { inputs }: Posterior): Table<Marginal> {
  return {
    title: "Posterior",
    rows: inputs,
    columns: [
      { header: "Input", value: ({ name }) => axisTitle(study, name) },
      ...[
        precise<Marginal>("Mean", ({ mean }) => mean),
        precise<Marginal>("SD", ({ sd }) => sd),
        precise<Marginal>("Median", ({ median }) => median),
      ].map(ordered),
      ...spread<Marginal>("95 % interval", (input) => input.interval),
    ],
  };
}

export function agreementTable(
  study: Study,
  { outputs, completed }: Agreement,
): Table<Agreement["outputs"][number]> {
  return {
    title: "Agreement with each target",
    rows: outputs,
    columns: [
      { header: "Output", value: ({ target }) => axisTitle(study, target.output) },
      targetColumn(({ target }) => target),
      precise("SD", ({ target }) => targetSpread(target)),
      precise("Simulated median", ({ values }) => quantiles(values, [0.5])[0]),
      percent(`Within ${MATCHING_SDS} SD`, ({ within }) => within / completed),
    ],
  };
}

export function contrastTable(names: string[], study: Study, contrasts: Contrast[]): Table<Contrast> {
  return {
    title: "Ranges side by side",
    description:
      "“Nearly separate” means that the ranges overlap, but their central 95 % do not. “Higher” compares pairs of points, one from each region.",
    rows: contrasts,
    columns: [
      { header: "Input", value: ({ name }) => axisTitle(study, name) },
      ...names.flatMap((name, side) =>
        spread<Extent>(name, ({ whole }) => whole).map(
          ({ value, render, ...column }): TableColumn<Contrast> => ({
            ...column,
            value: ({ extents }) => value(extents[side]),
            render: render && (({ extents }) => render(extents[side])),
          }),
        ),
      ),
      percent(`Higher in ${names[1]}`, ({ higher }) => higher),
      { header: "Ranges", value: ({ separation }) => separation },
    ],
  };
}

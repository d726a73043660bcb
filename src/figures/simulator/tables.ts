import { formatList, formatNumber } from "../../common/format";
import { cellOf, formatValue } from "../../emulation/scales";
import { hasFailed, type Study } from "../../emulation/study";
import type { Model, Sensitivity, SobolIndex, Validation } from "../../emulation/types/emulators";
import type { Range, Run } from "../../emulation/types/runs";
import type { Table, TableColumn } from "../table";
import { formatRange, SCALE_NAMES } from "./inputs";
import { axisTitle, flagged } from "./labels";
import { fixed, percent } from "./columns";

export function runsTable(study: Study): Table<Run> {
  const status: TableColumn<Run> = {
    header: "Failure",
    value: ({ failure }) => failure,
    // On one line, or it would stretch its row.
    render: ({ failure = "" }) => failure.replaceAll(" ", "\u00a0"),
  };
  return {
    title: "Runs",
    rows: study.runs,
    columns: [
      ...study.inputs.map((input, i) => ({
        header: input.name,
        value: (run: Run) => cellOf(input, run.inputs[i]),
      })),
      ...study.outputs.map((name, i) => ({ header: name, value: (run: Run) => run.outputs[i] ?? undefined })),
      ...(study.runs.some(({ failure }) => failure) ? [status] : []),
    ],
  };
}

export function failuresTable({ runs }: Study): Table<[string, number]> {
  const counts = new Map<string, number>();
  for (const { failure = "no reason was given" } of runs.filter(hasFailed))
    counts.set(failure, (counts.get(failure) ?? 0) + 1);
  return {
    title: "Why runs failed",
    rows: [...counts].sort((a, b) => b[1] - a[1]),
    columns: [
      { header: "Reason", value: ([reason]) => reason },
      { header: "Runs", value: ([, count]) => count },
    ],
  };
}

export const KERNEL_NAMES = {
  "squared-exponential": "Squared exponential",
  matern52: "Matérn 5/2",
  matern32: "Matérn 3/2",
};
export const METHOD_NAMES = {
  default: "Default: warped inputs and output",
  published: "As published: trend, then process",
  joint: "Trend and process fitted jointly",
};
export const TREND_NAMES = ["Constant", "Linear", "Quadratic", "Cubic"];
export const TARGET_KIND_NAMES = { realisation: "One run", mean: "The mean of many runs" };
export const RANK_NAMES = ["largest", "second largest", "third largest"];

export function rangesTable(study: Study): Table<Range> {
  return {
    title: "Input ranges",
    rows: study.inputs,
    columns: [
      { header: "Input", value: ({ name }) => axisTitle(study, name) },
      ...(["low", "high"] as const).map((end): TableColumn<Range> => ({
        header: end === "low" ? "Low" : "High",
        value: (input) => (input.levels ? undefined : input[end]),
        render: (input) => (input.levels ? "–" : formatValue(input, input[end])),
      })),
      {
        header: "Scale",
        value: (input) => (input.levels ? formatRange(input) : SCALE_NAMES[input.scale ?? "linear"]),
      },
    ],
  };
}

export function describeNoise({ noise, outputWarp }: Model): string {
  if (!noise) return "–";
  const even = !noise.pattern && outputWarp.bend === 0;
  const size = even
    ? `SD ${formatNumber(Math.sqrt(noise.variance) * (outputWarp.high - outputWarp.low), 2)}`
    : "SD varying over the inputs";
  return `${size}, from ${noise.replicated ? "replicates" : "single runs"}`;
}

export function emulatorsTable(models: Model[], validations: Validation[] = []): Table<Model> {
  const validationOf = ({ name }: Model): Validation | undefined =>
    validations.find((each) => each.name === name);
  const crossValidated: TableColumn<Model>[] = [
    fixed("Cross-validated R²", (model) => validationOf(model)?.r2 ?? NaN, 4),
    percent("In 95 % interval", (model) => validationOf(model)?.coverage ?? NaN),
  ];
  return {
    title: "Emulators",
    description:
      "Cross-validation refits everything without each fold. Leave-one-out scores reuse the fitted hyperparameters, so they are usually too optimistic." +
      (models.some(({ noise }) => noise?.replicated)
        ? " Replicates are left out together, and their mean is scored."
        : ""),
    rows: models,
    columns: [
      { header: "Output", value: ({ name }) => name },
      ...(validations.length > 0 ? crossValidated : []),
      fixed("Leave-one-out R²", ({ leaveOneOut }) => leaveOneOut.r2, 4),
      ...(models.some(({ guide }) => guide)
        ? [
            fixed<Model>(
              "The same without the cheap simulator",
              ({ guide, leaveOneOut }) => (guide?.alone ?? leaveOneOut).r2,
              4,
            ),
          ]
        : []),
      { header: "Kernel", value: ({ kernel }) => KERNEL_NAMES[kernel] },
      {
        header: "Trend",
        value: ({ degree, guide }) => TREND_NAMES[degree] + (guide ? " + cheap simulator" : ""),
      },
      ...(models.some(({ noise }) => noise) ? [{ header: "Noise", value: describeNoise }] : []),
      { header: "Flag", value: ({ flag }) => flag ?? "none" },
    ],
  };
}

export interface IndexRow {
  input: string;
  first: SobolIndex | null;
  total: SobolIndex | null;
}

/** A row for each input, and then one for each group that varies only together. */
export function indexRows(inputs: Range[], { first, total, together }: Sensitivity): IndexRow[] {
  return [
    ...inputs.map(({ name }, i) => ({ input: name, first: first[i], total: total[i] })),
    ...together.map((group) => ({
      ...group,
      input: `${formatList(group.inputs.map((i) => inputs[i].name))} together`,
    })),
  ];
}

export function indicesTable(
  inputs: Range[],
  outputs: Sensitivity[],
): Table<IndexRow & { output: string; flag?: string }> {
  const columnsOf = (kind: "first" | "total", header: string, span: string): TableColumn<IndexRow>[] => [
    { header, value: (row) => row[kind]?.value, render: (row) => row[kind]?.value.toFixed(3) ?? "no index" },
    {
      header: span,
      value: (row) => row[kind]?.overall[0],
      render: (row) => row[kind]?.overall.map((end) => end.toFixed(3)).join(" to ") ?? "–",
    },
    { header: `${span}, high end`, value: (row) => row[kind]?.overall[1], csvOnly: true },
  ];
  const rows = outputs.flatMap((each) =>
    indexRows(inputs, each).map((row) => ({ ...row, output: each.name, flag: each.flag })),
  );
  return {
    title: "Sobol indices",
    description: "The 95 % intervals include the emulator's uncertainty.",
    rows,
    columns: [
      { header: "Output", value: ({ output, flag }) => flagged(output, flag) },
      { header: "Input", value: ({ input }) => input },
      ...columnsOf("first", "First order", "First-order interval"),
      ...columnsOf("total", "Total", "Total interval"),
    ],
  };
}

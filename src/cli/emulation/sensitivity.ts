import { thinned } from "../../common/thinned";
import { fitCurves } from "../../emulation/curves/emulate";
import { scalarTable } from "../../emulation/curves/runCurves";
import { analyseCurves } from "../../emulation/curves/sensitivity";
import type { CurveSensitivity } from "../../emulation/curves/types";
import { fitEmulators } from "../../emulation/emulate";
import { analyseSensitivity } from "../../emulation/sensitivity";
import { createStudy } from "../../emulation/study";
import type { Sensitivity, SobolIndex } from "../../emulation/types/emulators";
import type { Range } from "../../emulation/types/runs";
import { logScaleCaveats, sensitivityCaveats } from "../../figures/simulator/caveats";
import { cheapSentences } from "../../figures/simulator/cheap";
import { scalesSentence } from "../../figures/simulator/inputs";
import { flagged } from "../../figures/simulator/labels";
import { indexRows } from "../../figures/simulator/tables";
import { withPool } from "../../workers/nodePool";
import { showProgress, textTable } from "../output";
import { cheapJson, type CheapOptions, tableWithCheap } from "./cheap";
import { curveJson, type CurveOptions, grouped, inTableOrder } from "./curves";
import { saveReport } from "./reportFile";
import {
  byInput,
  type CommonOptions,
  emulatorSettings,
  loadRuns,
  report,
  runCounts,
  type RunsOptions,
} from "./shared";

export interface SensitivityOptions extends RunsOptions, CommonOptions, CurveOptions, CheapOptions {
  samples?: number;
}

/** Rows of the summary's table along a curve. */
const SHOWN_POSITIONS = 11;
/** The summary lists the pairs above this. */
const NOTABLE = 0.01;

function asJson(inputs: Range[], output: Sensitivity): { name: string; [key: string]: unknown } {
  const { name, first, total, second, together, higherOrders, flag } = output;
  const part = (key: keyof SobolIndex): object => ({
    first: byInput(
      inputs,
      first.map((index) => index && index[key]),
    ),
    total: byInput(
      inputs,
      total.map((index) => index && index[key]),
    ),
  });
  const named = (each: { inputs: number[] }): object => ({
    ...each,
    inputs: each.inputs.map((i) => inputs[i].name),
  });
  return {
    name,
    ...part("value"),
    intervals: { sampling: part("sampling"), overall: part("overall") },
    second: second.map(named),
    together: together.map(named),
    higherOrders,
    flag,
  };
}

function asText(inputs: Range[], output: Sensitivity): string {
  const { name, second, higherOrders, flag } = output;
  const cell = (index: SobolIndex | null): string =>
    index
      ? `${index.value.toFixed(3)} (${index.overall.map((end) => end.toFixed(3)).join(" to ")})`
      : "no index";
  return textTable([
    [flagged(name, flag), "Alone", "Total"],
    ...indexRows(inputs, output).map(({ input, first, total }) => [`  ${input}`, cell(first), cell(total)]),
    ...second
      .filter(({ value }) => value >= NOTABLE)
      .map((pair) => [`  ${pair.inputs.map((i) => inputs[i].name).join(" × ")}`, cell(pair), ""]),
    ...(higherOrders === null
      ? []
      : [["  higher orders", higherOrders.toFixed(3).padEnd("0.000 (0.000 to 0.000)".length), ""]]),
  ]);
}

function alongText(inputs: Range[], { name, along }: CurveSensitivity): string {
  const rows = thinned(along, SHOWN_POSITIONS).map(({ name: column, total, spread }) => [
    `  ${column}`,
    ...total.map((index) => (index && spread > 0 ? index.value.toFixed(3) : "no index")),
  ]);
  const title = `Total indices along ${name} (--json gives every position, with intervals):`;
  return `${title}\n${textTable([["", ...inputs.map((input) => input.name)], ...rows])}`;
}

export async function sensitivity(path: string, options: SensitivityOptions): Promise<void> {
  await withPool(options.workers, async (pool) => {
    pool.warm("emulation");
    const [runner, settings] = [pool.runner("emulation"), emulatorSettings(options)];
    const table = await tableWithCheap(grouped(await loadRuns(path, options), options), options);
    const { inputs } = table;
    const sampling = { seed: settings.seed, samples: options.samples };
    const [emulators, curveEmulators] = await Promise.all([
      fitEmulators(scalarTable(table), settings, runner, showProgress),
      fitCurves(table, settings, runner, showProgress),
    ]);
    const [scalars, curves] = await Promise.all([
      analyseSensitivity(emulators, inputs, sampling, runner, showProgress),
      analyseCurves(curveEmulators, inputs, sampling, runner, showProgress),
    ]);
    const outputs = [...scalars, ...curves.map(({ whole }) => whole)];

    const study = createStudy({ ...table, settings });
    await saveReport(options.report, study, pool, {
      emulators,
      sensitivity: outputs,
      curveEmulators,
      curveSensitivity: curves,
    });
    const warnings = [...sensitivityCaveats(study, outputs), ...logScaleCaveats(inputs)];
    const columns = curves.flatMap(({ name, along }) =>
      along.map((each) => ({ ...asJson(inputs, each), curve: name, sd: each.spread })),
    );
    const result = {
      inputs,
      cheap: cheapJson(table, emulators),
      outputs: inTableOrder(table, [...scalars.map((each) => asJson(inputs, each)), ...columns]),
      curves: curves.map((each) => ({ ...curveJson(each), ...asJson(inputs, each.whole) })),
    };
    report(options, result, warnings, () =>
      [
        `Sobol indices from ${runCounts(table)}, over ${options.ranges ? "the given ranges" : "the ranges of those runs (--ranges gives others)"}. The 95 % intervals include the emulators' uncertainty.${scalesSentence(inputs)}`,
        ...cheapSentences(table, emulators),
        ...outputs.map((each) => asText(inputs, each)),
        ...curves.map((each) => alongText(inputs, each)),
      ].join("\n\n"),
    );
  });
}

import { formatCount, formatNumber, formatPercent } from "../../common/format";
import { fitCurves, predictCurves } from "../../emulation/curves/emulate";
import { scalarTable } from "../../emulation/curves/runCurves";
import { validateCurves } from "../../emulation/curves/validate";
import { crossValidate, fitEmulators } from "../../emulation/emulate";
import { lengthScalesByInput } from "../../emulation/process/encoding";
import { readPoints } from "../../emulation/readTables";
import { formatValue } from "../../emulation/scales";
import { createStudy } from "../../emulation/study";
import type { Prediction, Scores } from "../../emulation/types/emulators";
import type { Point, RunTable } from "../../emulation/types/runs";
import { flagCaveats, unexploredCaveats } from "../../figures/simulator/caveats";
import { cheapSentences } from "../../figures/simulator/cheap";
import { flagged } from "../../figures/simulator/labels";
import { describeNoise } from "../../figures/simulator/tables";
import { withPool } from "../../workers/nodePool";
import { showProgress, textTable } from "../output";
import { cheapJson, type CheapOptions, tableWithCheap } from "./cheap";
import {
  type CurveOptions,
  emulatedColumnsJson,
  emulatedCurveJson,
  emulatedCurvesText,
  grouped,
  inTableOrder,
} from "./curves";
import { saveReport } from "./reportFile";
import {
  byInput,
  type CommonOptions,
  emulatorSettings,
  loadRuns,
  loadTable,
  note,
  report,
  runCounts,
  type RunsOptions,
} from "./shared";

export interface EmulateOptions extends RunsOptions, CommonOptions, CurveOptions, CheapOptions {
  validate?: boolean;
  predict?: string;
}

function predictionTable({ inputs, outputs }: RunTable, points: Point[], predictions: Prediction[]): string {
  const rows = points.map((point, i) => [
    ...point.map((value, d) => formatValue(inputs[d], value)),
    ...predictions.map(({ mean, sd }) => `${formatNumber(mean[i], 5)} ± ${formatNumber(sd[i], 2)}`),
    predictions.some(({ extrapolated }) => extrapolated[i]) ? "extrapolated" : "",
  ]);
  return `${outputs.length > 0 ? "Predictions, as mean ± sd" : "Points"}:\n${textTable([[...inputs.map(({ name }) => name), ...outputs, ""], ...rows])}`;
}

export async function emulate(path: string, options: EmulateOptions): Promise<void> {
  await withPool(options.workers, async (pool) => {
    pool.warm("emulation");
    const [runner, settings] = [pool.runner("emulation"), emulatorSettings(options)];
    const whole = await tableWithCheap(grouped(await loadRuns(path, options), options), options);
    const table = scalarTable(whole);
    const points = options.predict
      ? readPoints(await loadTable(options.predict), table.inputs, note)
      : undefined;
    const [emulators, curveEmulators] = await Promise.all([
      fitEmulators(table, settings, runner, showProgress),
      fitCurves(whole, settings, runner, showProgress),
    ]);
    const predictions =
      points && (await Promise.all(emulators.map((emulator) => runner.run("predict", emulator, points))));
    const validations = options.validate
      ? await crossValidate(table, emulators, settings, runner, showProgress)
      : undefined;

    const predicted = points && (await predictCurves(curveEmulators, points, runner));
    const curveValidations = options.validate
      ? await validateCurves(whole, curveEmulators, settings, runner, showProgress)
      : undefined;
    const curves = curveEmulators.map((emulator, i) => ({
      emulator,
      validation: curveValidations?.[i],
      predictions: predicted?.[i].predictions,
    }));

    await saveReport(options.report, createStudy({ ...whole, settings }), pool, {
      emulators,
      validations,
      curveEmulators,
      curveValidations,
    });

    const outputs = emulators.map(({ name, kernel, degree, weights, noise, leaveOneOut, flag }, i) => ({
      name,
      runs: weights.length,
      kernel,
      degree,
      lengthScales: byInput(table.inputs, lengthScalesByInput(emulators[i])),
      noise: noise && describeNoise(emulators[i]),
      leaveOneOut,
      flag,
      validation: validations?.[i],
      prediction: predictions?.[i],
    }));
    const warnings = [...flagCaveats([...outputs, ...curveEmulators]), ...unexploredCaveats(whole)];
    const outside = points?.filter(
      (_, i) =>
        predictions!.some(({ extrapolated }) => extrapolated[i]) ||
        predicted!.some((each) => each.predictions[i].extrapolated),
    ).length;
    if (outside)
      warnings.push(
        `Predictions at ${formatCount(outside, "point")} outside the completed runs are extrapolations, and their sd grows with the distance.`,
      );

    const { inputs } = table;
    const result = {
      method: settings.method,
      inputs,
      cheap: cheapJson(table, emulators),
      outputs: inTableOrder(whole, [
        ...outputs,
        ...curves.flatMap((each) => emulatedColumnsJson(inputs, each)),
      ]),
      curves: curves.map((each) => emulatedCurveJson(inputs, each)),
    };
    report(options, result, warnings, () => {
      const scores = (each?: Scores): string[] =>
        each ? [each.r2.toFixed(4), formatPercent(each.coverage)] : [];
      const header = [
        "Output",
        "Points",
        "Kernel",
        "Trend degree",
        "Leave-one-out R²",
        "Coverage",
        ...(validations ? ["Five-fold R²", "Coverage"] : []),
      ];
      const rows = outputs.map((each) => [
        flagged(each.name, each.flag),
        `${each.runs}`,
        each.kernel,
        `${each.degree}`,
        ...scores(each.leaveOneOut),
        ...scores(each.validation),
      ]);
      const note = validations
        ? ""
        : " Leave-one-out scores are usually too optimistic. --validate gives stricter ones.";
      return [
        `${runCounts(whole)}. Coverage is that of the 95 % interval.${note}`,
        ...(rows.length > 0 ? [textTable([header, ...rows])] : []),
        ...cheapSentences(table, emulators),
        ...outputs.flatMap(({ name, noise }) => (noise ? [`The noise of ${name}: ${noise}.`] : [])),
        ...(points ? [predictionTable(table, points, predictions!)] : []),
        ...emulatedCurvesText(curves),
      ].join("\n\n");
    });
  });
}

import { Stack } from "@mantine/core";
import { type ReactNode, useCallback, useMemo, useState } from "react";
import { predictCurves } from "../../../emulation/curves/emulate";
import type { CurveEmulator } from "../../../emulation/curves/types";
import type { Study } from "../../../emulation/study";
import type { Emulator } from "../../../emulation/types/emulators";
import type { Point, Range } from "../../../emulation/types/runs";
import { flagCaveats } from "../../../figures/simulator/caveats";
import { curvePredictionFigure } from "../../../figures/simulator/curves/runs";
import { slicesFigure } from "../../../figures/simulator/slices";
import { curveEmulatorsOf, emulatorsOf } from "../../../simulators/analyses";
import { pool } from "../../../workers/browserPool";
import { FigureView } from "../../components/FigureView";
import { Notice } from "../../components/Notice";
import { Screen, Section } from "../../components/Screen";
import { Caveats } from "../Caveats";
import { Drawn } from "../Drawn";
import { InputSliders, middleOf } from "../InputSliders";
import classes from "../layout.module.css";
import { useAnalysis } from "../useAnalysis";
import { useLive } from "../useLive";

interface Props {
  study: Study;
  emulators: Emulator[];
  curves: CurveEmulator[];
}

/** A typed value may lie beyond its range, and the band should show how unsure the emulators are on the way there. */
const reaching = (inputs: Range[], point: Point): Range[] =>
  inputs.map((input, d) => ({
    ...input,
    low: Math.min(input.low, point[d]),
    high: Math.max(input.high, point[d]),
  }));

function Predictions({ study, emulators, curves }: Props): ReactNode {
  const { inputs } = study;
  const [{ point, input }, setPlace] = useState<{ point: Point; input: number }>({
    point: inputs.map(middleOf),
    input: Math.max(
      0,
      inputs.findIndex(({ low, high }) => high > low),
    ),
  });
  const shown = useLive(
    useCallback(
      async () => ({
        point,
        input,
        slices: await pool
          .runner("emulation")
          .run("slices", emulators, reaching(inputs, point), point, input),
        curves: await predictCurves(curves, [point], pool.runner("emulation")),
      }),
      [emulators, curves, inputs, point, input],
    ),
  );
  const figure = useMemo(
    () => (shown?.slices.length ? slicesFigure(study, shown.slices, shown.point, shown.input) : undefined),
    [study, shown],
  );
  const predictions = shown ? [...shown.slices, ...shown.curves.flatMap((each) => each.predictions)] : [];
  return (
    <>
      <Caveats of={flagCaveats([...emulators, ...curves])} />
      <div className={classes.beside}>
        <Section title="Inputs">
          <InputSliders
            typed
            inputs={inputs}
            point={point}
            onChange={(moved, which) => setPlace({ point: moved, input: which })}
          />
          {predictions.some(({ extrapolated }) => extrapolated) && (
            <Notice tone="warning">This point lies outside the runs, so these are extrapolations.</Notice>
          )}
        </Section>
        <Stack miw={0}>
          {!!shown?.curves.length && <Drawn figure={curvePredictionFigure} of={[study, shown.curves]} />}
          {figure && <FigureView figure={figure} />}
        </Stack>
      </div>
    </>
  );
}

export default function PredictScreen({ study }: { study: Study }): ReactNode {
  const { value: emulators, placeholder } = useAnalysis(emulatorsOf(study), "Fitting emulators");
  const { value: curves, placeholder: fittingCurves } = useAnalysis(
    curveEmulatorsOf(study),
    "Fitting curves",
  );
  return (
    <Screen
      title="Predict"
      lead="Move an input, or type its value, to see what the emulators expect of each output, and how sure they are (± 2 SD)."
    >
      {emulators && curves ? (
        <Predictions key={JSON.stringify(study.inputs)} study={study} emulators={emulators} curves={curves} />
      ) : (
        placeholder || fittingCurves
      )}
    </Screen>
  );
}

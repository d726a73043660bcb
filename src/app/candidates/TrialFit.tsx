import { Group, Text } from "@mantine/core";
import { type ReactNode, useMemo } from "react";
import { trialFitFigure } from "../../figures/material/fits";
import type { Fitted } from "../../inference/fitting/refits";
import { biaxialPaths } from "../../inference/population/warnings";
import type { Study } from "../../inference/results";
import { studiedPart } from "../../inference/studied";
import type { Cohort } from "../../lab/cohort";
import type { Model } from "../../materials/model";
import { pool } from "../../workers/browserPool";
import { FigureView } from "../components/FigureView";
import { ErrorNotice, Notice } from "../components/Notice";
import { type Outcome, type Task, useTask } from "../components/useTask";
import { useCurvePicker } from "../material/pickers";
import { useMaterial } from "../material/store";

const TYPING_PAUSE_MS = 150;

type Trial = Fitted & { cohort: Cohort; study: Study; warnings: string[] };

/** The classical fit of a model to the study's mean curves. */
export function useTrialFit(model: Model | undefined): Outcome<Trial> {
  const cohort = useMaterial((state) => state.cohort);
  const study = useMaterial((state) => state.study);
  const task = useMemo((): Task<Trial> | undefined => {
    if (!model || !cohort || !study) return undefined;
    return async (signal) => {
      const runner = pool.runner("selection", signal);
      const { fibreAxis, stressScale, weighting } = study;
      const { curves } = study.cohort;
      const fitted = await runner.run("fitModel", model, curves, { fibreAxis, stressScale, weighting });
      const paths = biaxialPaths(curves);
      const warnings =
        paths.length > 0
          ? await runner.run("checkEnergies", [model], [fitted.fit], paths, fibreAxis)
          : (await runner.run("behaviourOf", model, fitted.fit, fibreAxis, curves)).flaws.map(
              ({ message }) => message,
            );
      return { ...fitted, cohort: studiedPart(cohort, study), study, warnings };
    };
  }, [model, cohort, study]);
  return useTask(task, TYPING_PAUSE_MS);
}

export function TrialFit({ trial: { result, error, pending } }: { trial: Outcome<Trial> }): ReactNode {
  if (result) return <FitOverData trial={result} pending={pending} />;
  if (error) return <ErrorNotice error={error} title="This energy could not be fitted" />;
  return (
    !pending && <Notice>Once a study has run, the energy is fitted to its data here as you type.</Notice>
  );
}

function FitOverData({ trial, pending }: { trial: Trial; pending: boolean }): ReactNode {
  const { study, rSquared, warnings } = trial;
  const many = trial.curveRSquared.flat().length > 4;
  const [protocol, picker] = useCurvePicker(study.cohort, many ? study.protocols.length >> 1 : undefined);
  const figure = useMemo(
    () => trialFitFigure(trial.cohort, trial.study.cohort, trial, protocol),
    [trial, protocol],
  );
  const best = study.cohort.models.reduce((one, other) => (other.rSquared > one.rSquared ? other : one));
  return (
    <FigureView figure={figure}>
      <Group>
        {picker}
        <Text size="sm" role="status" aria-busy={pending}>
          R² = <b>{rSquared.toFixed(4)}</b> over all protocols. The closest fit in the study is {best.name}'s,
          with {best.rSquared.toFixed(4)}.
        </Text>
      </Group>
      {warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
    </FigureView>
  );
}

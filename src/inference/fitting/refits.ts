// The fits that a study asks of its workers: of the cohort, and from there of each specimen or group, and with a
// protocol left out.
import type { Test } from "../../experiments/test";
import type { Model, ParameterValues } from "../../materials/model";
import { hasNoAxis } from "../../materials/symmetry";
import type { FibreAxis } from "../../materials/strain";
import { withScratch } from "../../numerics/matrix";
import { mean } from "../../numerics/vectors";
import type { ClassicalFit, LeftOut, SpecimenFit } from "../resultParts";
import { agreementOf, type CurveData, curveDataOf, Fitter, fitTests } from "./fit";
import { countLoads, type FitFrame, type FitScales, observe } from "./misfit";

/** Besides the cohort's fit. */
const FURTHER_STARTS = 7;
/** A group's mean curves are close to the cohort's, and no prior rests on their fit. */
const GROUP_STARTS = 3;

export type Fitted = ClassicalFit & { response: Test[] };

/** For each axis that the fibres may lie along: the classical fit, and its response. */
export function fitAlong(model: Model, data: CurveData, scales: FitScales, axes: FibreAxis[]): Fitted[] {
  const along = (fibreAxis: FibreAxis): Fitted =>
    withScratch(() => {
      const fitter = new Fitter(model, { ...scales, fibreAxis });
      const fitted = fitter.fitAfresh(data);
      return { ...fitted, response: fitter.loaded.predict(fitted.fit, data.paths) };
    });
  const first = along(axes[0]);
  return axes.map((axis, i) => (i === 0 || hasNoAxis(model) ? first : along(axis)));
}

export function fitModel(model: Model, tests: Test[], frame: FitFrame): Fitted {
  return fitAlong(model, curveDataOf(tests, frame), frame, [frame.fibreAxis])[0];
}

export interface Refit {
  model: Model;
  fit: ParameterValues;
  frame: FitFrame;
}

export function fitSpecimens({ model, fit, frame }: Refit, specimens: Test[][]): SpecimenFit[] {
  return specimens.map((tests) => fitTests(model, tests, frame, FURTHER_STARTS, [fit]));
}

/** From each specimen's own values alone, which is quick. */
export function polishSpecimens(
  { model, frame }: Refit,
  specimens: Test[][],
  starts: ParameterValues[],
): ClassicalFit[] {
  return specimens.map((tests, i) =>
    withScratch(() => new Fitter(model, frame).polish(observe(tests, frame), starts[i])),
  );
}

/** `groups` holds each group's mean curves. */
export function fitGroups({ model, fit, frame }: Refit, groups: CurveData[]): Fitted[] {
  return withScratch(() => {
    const fitter = new Fitter(model, frame);
    return groups.map((data) => {
      const { fitted } = fitter.fit(data, GROUP_STARTS, [fit]);
      return { ...fitted, response: fitter.loaded.predict(fitted.fit, data.paths) };
    });
  });
}

const rootMeanSquare = (values: number[]): number => Math.sqrt(mean(values.map((value) => value * value)));

/**
 * Each specimen predicts its own protocols, so that scatter between specimens is no error. The error of a protocol is
 * NaN where no specimen has it and another.
 */
export function leaveProtocolsOut(
  { model, fit, frame }: Refit,
  specimens: Test[][],
  protocols: string[],
): LeftOut {
  const errorOf = (left: Test[], others: Test[]): number => {
    const trained = fitTests(model, others, frame, FURTHER_STARTS, [fit]);
    const { sumOfSquares } = agreementOf(model, trained.fit, left, frame);
    if (frame.weighting === "curves") return Math.sqrt(sumOfSquares);
    return frame.stressScale * Math.sqrt(sumOfSquares / countLoads(left));
  };
  const byProtocol = protocols.map((name) =>
    rootMeanSquare(
      specimens.flatMap((tests) => {
        const [left, others] = [true, false].map((is) =>
          tests.filter(({ protocol }) => (protocol === name) === is),
        );
        return left.length > 0 && others.length > 0 ? [errorOf(left, others)] : [];
      }),
    ),
  );
  return { byProtocol, error: rootMeanSquare(byProtocol.filter((error) => !Number.isNaN(error))) };
}

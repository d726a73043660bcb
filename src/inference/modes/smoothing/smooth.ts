import { InputError } from "../../../common/errors";
import type { BiaxialSpecimen } from "../block";
import { Vector, withScratch } from "../../../numerics/matrix";
import { splineValues } from "../../../numerics/pSpline";
import { toStresses } from "../../../numerics/fibreLaw";
import type { CurveFit, Pair } from "../results";
import type { Control } from "../../settings";
import { AXES, endOffset, POINTS, stressOffset, vectorLength } from "../vector";
import { fitFibreLaw, strainAt } from "./freedRajagopal";
import { seriesOf } from "../../../experiments/kinds";
import type { Test } from "../../../experiments/test";
import { NO_INNER_POINT, ROUGHNESS, smoothTest, STANDARD_POSITIONS } from "../../fitting/smoothing";

type AxisFit = Omit<CurveFit, "specimen" | "protocol" | "axis">;

/** It lives as long as the enclosing scratch. */
interface SmoothAxis {
  stretches: Vector;
  stresses: Vector;
  end: number;
  fit: AxisFit;
}

export interface SmoothSpecimen {
  /** The specimen's vector, with its stresses not yet scaled. */
  vector: Float64Array;
  /** Stretches, laid out like the vector's stresses. */
  path: Float64Array;
  fits: Omit<CurveFit, "specimen">[];
}

/** It overwrites the fitted values. */
function quality(fitted: Vector, measured: Vector): AxisFit {
  fitted.addScaled(measured, -1);
  const squares = fitted.dot(fitted);
  fitted.setScaled(measured, 1, -measured.sum() / measured.length);
  const spread = fitted.dot(fitted);
  return { error: squares / measured.length, rSquared: spread > 0 ? 1 - squares / spread : 1 };
}

function smoothToStress(
  positions: Vector,
  stretches: Float64Array,
  loads: Float64Array,
  target: number,
): SmoothAxis | undefined {
  const [strains, measured] = [new Vector(stretches), new Vector(loads)];
  strains.setScaled(strains, 1, -1);
  const [reach, peak] = [strains.maximum(), measured.maximum()];
  if (!(peak > 0 && reach > 0)) return undefined;
  const law = fitFibreLaw(strains, measured);
  const end = strainAt(law, target);
  const [path, stresses] = [new Vector(POINTS), new Vector(POINTS)];
  path.setScaled(positions, end, 1);
  stresses.setScaled(positions, end);
  const fit = quality(toStresses(strains, law).limitTo(peak), measured);
  return {
    stretches: path,
    stresses: toStresses(stresses, law),
    end: 1 + end,
    fit: { ...fit, parameters: law },
  };
}

function smoothAlongPath(positions: Vector, test: Test): SmoothAxis[] | undefined {
  const smooth = smoothTest(test, ROUGHNESS.paper);
  if (!smooth) return undefined;
  const names = Object.keys(test.channels);
  const [standard, fitted] = [positions, smooth.positions].map((at) => splineValues(smooth.splines, at));
  return seriesOf(test).map(({ coordinate, strain }) => {
    const load = names.indexOf(coordinate.load);
    return {
      stretches: standard.row(names.indexOf(coordinate.strain)),
      stresses: standard.row(load),
      end: strain[strain.length - 1],
      fit: quality(fitted.row(load), smooth.measured.row(load)),
    };
  });
}

const UNUSABLE: Record<Control, string> = {
  stress: "one axis is never stretched or never loaded, so it has no curve to fit. Use stretch control.",
  stretch: NO_INNER_POINT,
};

/** `targets` are the protocols' end stresses; stretch control ignores them. */
export function smoothSpecimens(
  specimens: BiaxialSpecimen[],
  control: Control,
  targets: Pair[],
): SmoothSpecimen[] {
  const smoothSpecimen = ({ id, curves, tests }: BiaxialSpecimen): SmoothSpecimen => {
    const positions = new Vector(STANDARD_POSITIONS);
    const [vector, path] = [new Vector(vectorLength(tests.length)), new Vector(2 * tests.length * POINTS)];
    const fits = curves.flatMap((curve, protocol) => {
      const axes =
        control === "stretch"
          ? smoothAlongPath(positions, tests[protocol])
          : [
              smoothToStress(positions, curve.stretchX, curve.stressX, targets[protocol][0]),
              smoothToStress(positions, curve.stretchY, curve.stressY, targets[protocol][1]),
            ];
      return AXES.map((name, axis) => {
        const smooth = axes?.[axis];
        if (!smooth)
          throw new InputError(
            `Specimen "${id}", protocol "${tests[protocol].protocol}": ${UNUSABLE[control]}`,
          );
        vector.part(stressOffset(protocol, axis), POINTS).setScaled(smooth.stresses);
        vector.set(endOffset(tests.length, protocol, axis), smooth.end);
        path.part(stressOffset(protocol, axis), POINTS).setScaled(smooth.stretches);
        return { protocol, axis: name, ...smooth.fit };
      });
    });
    return { vector: vector.toArray(), path: path.toArray(), fits };
  };
  return specimens.map((specimen) => withScratch(() => smoothSpecimen(specimen)));
}

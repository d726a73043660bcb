// Cubic P-splines on [0, 1] (Eilers and Marx), with a penalty on third differences. Each is a row of coefficients, which
// lives as long as the enclosing scratch. A position beyond an end counts as that end.
import { kernels } from "./kernels";
import { checkSizes, Matrix, Vector } from "./matrix";

/** For ten intervals. */
export const COEFFICIENTS = 13;

/** A spline for each row, which minimises Σ residual² + penalty ‖Δ³c‖². It needs both ends and a position between them. */
export function fitSplines(positions: Vector, values: Matrix, penalty: number): Matrix | undefined {
  const { rows, stride, columns } = values;
  checkSizes(stride === columns && columns === positions.length);
  const splines = new Matrix(rows, COEFFICIENTS);
  const found = kernels().fitSplineRows(
    splines.address,
    rows,
    COEFFICIENTS,
    positions.address,
    columns,
    values.address,
    penalty,
    new Vector(COEFFICIENTS ** 2).address,
  );
  return found ? splines : undefined;
}

export function splineValues({ address, rows, stride }: Matrix, positions: Vector): Matrix {
  checkSizes(stride === COEFFICIENTS);
  const values = new Matrix(rows, positions.length);
  kernels().evaluateSplineRows(address, rows, stride, positions.address, positions.length, values.address);
  return values;
}

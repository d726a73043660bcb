// Small symmetric systems, row-major. They are solved inside hot loops, where a matrix library's objects
// would cost more than the arithmetic.
import type { Numbers } from "./vectors";

/** A matrix whose lower triangle is the Cholesky factor. Undefined where the matrix is not positive definite. */
export function smallCholesky(matrix: Numbers, size: number): Float64Array | undefined {
  const factor = new Float64Array(matrix);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      let value = factor[i * size + j];
      for (let k = 0; k < j; k++) value -= factor[i * size + k] * factor[j * size + k];
      if (i === j && !(value > 0 && value < Infinity)) return undefined;
      factor[i * size + j] = i === j ? Math.sqrt(value) : value / factor[j * size + j];
    }
  }
  return factor;
}

/** Solves L Lᵀ x = right. */
export function solveFactored(factor: Float64Array, right: Numbers): number[] {
  const x = Array.from(right);
  const size = x.length;
  for (let i = 0; i < size; i++) {
    for (let k = 0; k < i; k++) x[i] -= factor[i * size + k] * x[k];
    x[i] /= factor[i * size + i];
  }
  for (let i = size - 1; i >= 0; i--) {
    for (let k = i + 1; k < size; k++) x[i] -= factor[k * size + i] * x[k];
    x[i] /= factor[i * size + i];
  }
  return x;
}

/** The inverse of a positive definite matrix, or undefined. */
export function smallInverse(matrix: Numbers, size: number): number[] | undefined {
  const factor = smallCholesky(matrix, size);
  return factor && zeros(size).flatMap((_, i) => solveFactored(factor, zeros(size).with(i, 1)));
}

export function zeros(count: number): number[] {
  const values: number[] = [];
  // Pushing doubles gives the engine's fastest kind of array from the start.
  for (let i = 0; i < count; i++) values.push(0.5);
  return values.fill(0);
}

// Small symmetric systems, row-major. They are solved inside hot loops, where a matrix library's objects
// would cost more than the arithmetic.
import type { Numbers } from "./vectors";

/** Turns the lower triangle into its Cholesky factor. False where the matrix is not positive definite. */
export function factoriseInPlace(matrix: Float64Array, size: number): boolean {
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      let value = matrix[i * size + j];
      for (let k = 0; k < j; k++) value -= matrix[i * size + k] * matrix[j * size + k];
      if (i === j && !(value > 0 && value < Infinity)) return false;
      matrix[i * size + j] = i === j ? Math.sqrt(value) : value / matrix[j * size + j];
    }
  }
  return true;
}

/** Solves L Lᵀ x = right, leaving x in its place. */
export function solveInPlace(factor: Float64Array, right: Float64Array): Float64Array {
  const size = right.length;
  for (let i = 0; i < size; i++) {
    for (let k = 0; k < i; k++) right[i] -= factor[i * size + k] * right[k];
    right[i] /= factor[i * size + i];
  }
  for (let i = size - 1; i >= 0; i--) {
    for (let k = i + 1; k < size; k++) right[i] -= factor[k * size + i] * right[k];
    right[i] /= factor[i * size + i];
  }
  return right;
}

/** A matrix whose lower triangle is the factor, or undefined. */
export function smallCholesky(matrix: Numbers, size: number): Float64Array | undefined {
  const factor = new Float64Array(matrix);
  return factoriseInPlace(factor, size) ? factor : undefined;
}

export function solveFactored(factor: Float64Array, right: Numbers): number[] {
  return Array.from(solveInPlace(factor, new Float64Array(right)));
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

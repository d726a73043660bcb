// Large positive definite matrices, in the kernels' memory: row-major, `stride` elements a row.
import { type Address, Block, kernels, type ProductKernel, withScratch } from "./simd";
import { transpose } from "./vectors";

export interface CholeskyKernels extends ProductKernel {
  /** As `multiply`, with B given transposed. */
  multiplyTransposed: ProductKernel["multiply"];
  copyBlock: (
    rows: number,
    columns: number,
    from: Address,
    fromStride: number,
    to: Address,
    toStride: number,
  ) => void;
  invertBlock: (block: Address, stride: number, size: number, inverse: Address) => number;
}

const PANEL = 24;

/**
 * With matrix = L Lᵀ, writes U = L⁻ᵀ to `upper`, so that the inverse is U Uᵀ, and returns the matrix's log
 * determinant: NaN where it is not positive definite. Reads the lower triangle and destroys it.
 */
export function invertFactor(matrix: Block, size: number, stride: number, upper: Block): number {
  const { multiplyTransposed: times, invertBlock, copyBlock } = kernels<CholeskyKernels>();
  return withScratch(() => {
    const [inverse, panel] = [new Block(PANEL * PANEL), new Block(size * PANEL)];
    const u = upper.values.fill(0, 0, size * stride);
    for (let i = 0; i < size; i++) u[i * stride + i] = 1;

    /** Multiplies some rows of a panel by the diagonal block's L⁻ᵀ. */
    const divide = (block: Block, first: number, rows: number, column: number, width: number): void => {
      const start = first * stride + column;
      times(
        rows,
        width,
        width,
        block.at(start),
        stride,
        inverse.address,
        width,
        panel.address,
        PANEL,
        1,
        false,
      );
      copyBlock(rows, width, panel.address, PANEL, block.at(start), stride);
    };

    let logDeterminant = 0;
    for (let j = 0; j < size; j += PANEL) {
      const width = Math.min(PANEL, size - j);
      const [row, diagonal] = [matrix.at(j * stride), matrix.at(j * stride + j)];
      times(size - j, width, j, row, stride, row, stride, diagonal, stride, -1, true);
      logDeterminant += 2 * invertBlock(diagonal, stride, width, inverse.address);
      if (Number.isNaN(logDeterminant)) return NaN;
      divide(matrix, j + width, size - j - width, j, width);
      // U Lᵀ = I gives this panel of U from the earlier ones, whose rows start at the diagonal.
      for (let i = 0; i < j; i += 2 * PANEL) {
        const [left, right, out] = [
          upper.at(i * stride + i),
          matrix.at(j * stride + i),
          upper.at(i * stride + j),
        ];
        times(Math.min(2 * PANEL, j - i), width, j - i, left, stride, right, stride, out, stride, -1, false);
      }
      divide(upper, 0, j + width, j, width);
    }
    return logDeterminant;
  });
}

/** Writes the lower triangle of U Uᵀ. */
export function inverseFromFactor(upper: Block, size: number, stride: number, inverse: Block): void {
  const { multiplyTransposed: times } = kernels<CholeskyKernels>();
  for (let i = 0; i < size; i += 2 * PANEL) {
    const rows = Math.min(2 * PANEL, size - i);
    const [left, out] = [upper.at(i * stride + i), inverse.at(i * stride)];
    times(rows, i + rows, size - i, left, stride, upper.at(i), stride, out, stride, 1, false);
  }
}

/** Solves matrix × X = right, for `columns` right-hand sides side by side. */
export function solveWithFactor(
  upper: Block,
  size: number,
  stride: number,
  right: ArrayLike<number>,
  columns = 1,
): Float64Array {
  const { multiply, multiplyTransposed } = kernels<CholeskyKernels>();
  return withScratch(() => {
    const [sides, half] = [new Block(transpose(right, columns)), new Block(columns * size)];
    multiply(columns, size, size, sides.address, size, upper.address, stride, half.address, size, 1, false);
    multiplyTransposed(
      size,
      columns,
      size,
      upper.address,
      stride,
      half.address,
      size,
      sides.address,
      columns,
      1,
      false,
    );
    return sides.values.slice();
  });
}

// Cubic B-splines on [0, 1] with even, unclamped knots, and their penalised least squares. src/numerics/pSpline.ts
// calls them. A spline is a row of `size` coefficients, and rows lie end to end.
import { Address } from "./address";
import { add, get, past, set } from "./records";
import { fillRow } from "./rows";

/** How many B-splines are not zero at a point. */
const BAND = 4;
const THIRD_DIFFERENCE = memory.data<f64>([-1, 3, -3, 1]);
const WEIGHTS = memory.data(8 * BAND, 8);

/** Fills WEIGHTS with the B-splines that are not zero at a position, or at the nearer end. Returns the first's index. */
function weighAt(position: f64, size: i32): i32 {
  const intervals = size - BAND + 1;
  const along = min(max(position, 0), 1) * intervals;
  const first = min(<i32>along, intervals - 1);
  const u = along - first;
  const v = 1 - u;
  set(WEIGHTS, 0, (v * v * v) / 6);
  set(WEIGHTS, 1, 2.0 / 3 - u * u * (1 - u / 2));
  set(WEIGHTS, 2, 2.0 / 3 - v * v * (1 - v / 2));
  set(WEIGHTS, 3, (u * u * u) / 6);
  return first;
}

/** Adds to the lower triangle the outer product of four weights, which start at the coefficient `first`. */
function addOuter(normal: usize, size: i32, first: i32, weights: usize, scale: f64): void {
  for (let j = 0; j < BAND; j++) {
    const weight = scale * get(weights, j);
    for (let k = 0; k <= j; k++) add(normal, (first + j) * size + first + k, weight * get(weights, k));
  }
}

/** As L Lᵀ, in place. False where the band is not positive definite. */
function factorBand(band: usize, size: i32): bool {
  for (let i = 0; i < size; i++) {
    const first = max(0, i - BAND + 1);
    for (let j = first; j <= i; j++) {
      let value = get(band, i * size + j);
      for (let k = first; k < j; k++) value -= get(band, i * size + k) * get(band, j * size + k);
      if (i == j && !(value > 0 && value < Infinity)) return false;
      set(band, i * size + j, i == j ? Math.sqrt(value) : value / get(band, j * size + j));
    }
  }
  return true;
}

function solveBand(factor: usize, size: i32, x: usize): void {
  for (let i = 0; i < size; i++) {
    for (let k = max(0, i - BAND + 1); k < i; k++) add(x, i, -get(factor, i * size + k) * get(x, k));
    set(x, i, get(x, i) / get(factor, i * size + i));
  }
  for (let i = size - 1; i >= 0; i--) {
    for (let k = i + 1; k < min(size, i + BAND); k++) add(x, i, -get(factor, k * size + i) * get(x, k));
    set(x, i, get(x, i) / get(factor, i * size + i));
  }
}

/** Writes a spline for each row of values. `normal` is room for a square. False unless a point lies between the ends. */
export function fitSplineRows(
  splines: Address,
  rows: i32,
  size: i32,
  positions: Address,
  points: i32,
  values: Address,
  penalty: f64,
  normal: Address,
): bool {
  fillRow(normal, 0, size * size);
  fillRow(splines, 0, rows * size);
  let hasInnerPoint = false;
  for (let i = 0; i < points; i++) {
    const position = get(positions, i);
    if (isNaN(position)) return false;
    if (position > 0 && position < 1) hasInnerPoint = true;
    const first = weighAt(position, size);
    addOuter(normal, size, first, WEIGHTS, 1);
    for (let row = 0; row < rows; row++) {
      const value = get(values, row * points + i);
      for (let k = 0; k < BAND; k++) add(splines, row * size + first + k, get(WEIGHTS, k) * value);
    }
  }
  for (let i = 0; i + BAND <= size; i++) addOuter(normal, size, i, THIRD_DIFFERENCE, penalty);
  if (!hasInnerPoint || !factorBand(normal, size)) return false;
  for (let row = 0; row < rows; row++) solveBand(normal, size, past(splines, row * size));
  return true;
}

/** Writes a row of values for each spline. */
export function evaluateSplineRows(
  splines: Address,
  rows: i32,
  size: i32,
  positions: Address,
  points: i32,
  values: Address,
): void {
  for (let i = 0; i < points; i++) {
    const first = weighAt(get(positions, i), size);
    for (let row = 0; row < rows; row++) {
      let value: f64 = 0;
      for (let k = 0; k < BAND; k++) value += get(WEIGHTS, k) * get(splines, row * size + first + k);
      set(values, row * points + i, value);
    }
  }
}

// Points are rows of a row-major matrix.
import { permutation, type Random } from "./random";
import type { Numbers } from "./vectors";

/** A point in each of `count` equal slices of every side of the unit cube. */
export function latinHypercube(count: number, dimensions: number, random: Random): Float64Array {
  const points = new Float64Array(count * dimensions);
  for (let d = 0; d < dimensions; d++) {
    const slices = permutation(count, random);
    for (let i = 0; i < count; i++) points[i * dimensions + d] = (slices[i] + random.uniform()) / count;
  }
  return points;
}

function squaredDistance(points: Numbers, dimensions: number, i: number, j: number): number {
  let total = 0;
  for (let d = 0; d < dimensions; d++) {
    const difference = points[i * dimensions + d] - points[j * dimensions + d];
    total += difference * difference;
  }
  return total;
}

/** Arithmetic that spreading one design may take. */
const SPREADING_BUDGET = 4e7;

/** A Latin hypercube whose coordinates are swapped while that lowers Σ distance⁻⁸ (Morris and Mitchell). */
export function spreadLatinHypercube(count: number, dimensions: number, random: Random): Float64Array {
  const points = latinHypercube(count, dimensions, random);
  const crowding = (i: number): number => {
    let total = 0;
    for (let j = 0; j < count; j++) {
      const square = squaredDistance(points, dimensions, i, j);
      if (j !== i) total += 1 / (square * square * square * square);
    }
    return total;
  };
  const swaps = Math.min(100 * count, SPREADING_BUDGET / (4 * count * dimensions));
  for (let swap = 0; swap < swaps; swap++) {
    const [i, j, d] = [random.integer(count), random.integer(count), random.integer(dimensions)];
    const [a, b] = [i * dimensions + d, j * dimensions + d];
    const before = crowding(i) + crowding(j);
    [points[a], points[b]] = [points[b], points[a]];
    if (crowding(i) + crowding(j) >= before) [points[a], points[b]] = [points[b], points[a]];
  }
  return points;
}

export function pickRows(points: Numbers, dimensions: number, rows: Numbers): Float64Array {
  const picked = new Float64Array(rows.length * dimensions);
  for (let i = 0; i < rows.length; i++)
    for (let d = 0; d < dimensions; d++) picked[i * dimensions + d] = points[rows[i] * dimensions + d];
  return picked;
}

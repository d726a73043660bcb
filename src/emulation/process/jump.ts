// A switch or a bifurcation makes an output jump. A smooth process then draws a ramp between the runs on either side,
// with the sd that suits the rest of the box. But the jump may lie anywhere between them, so doubt is added there.
import { clamp, maximum, quantiles, range } from "../../numerics/vectors";
import type { Emulator, Jump } from "../types/emulators";
import { encode } from "./encoding";
import { locate } from "./factor";
import { condition } from "./fit";
import { regimesOf } from "./regimes";
import { warper, warpRows } from "./warp";

/** An emulator that leaves less than this of one run's variance unexplained has missed no jump. */
const LEAST_ERROR = 5e-3;
/** The least share of the jump by which the process must miss some run that is left out. */
const LEAST_MISS = 0.15;
/** The distance to the nearest run over that to the nearest of another regime, where doubt begins and where it is full. */
const [CLEAR, UNCLEAR] = [0.2, 0.5];
/** Where it is full for a point that lies straight between the last run of one regime and the first of the next. */
const UNCLEAR_BETWEEN = 0.08;

interface Neighbour {
  run: number;
  /** Of the distance. */
  square: number;
}

function squareBetween(a: Float64Array, i: number, b: Float64Array, j: number, width: number): number {
  let square = 0;
  for (let d = 0; d < width; d++) square += (a[i * width + d] - b[j * width + d]) ** 2;
  return square;
}

/** The run that is nearest to a point, and the nearest of another regime. Both come as the process scales them. */
function neighbours(runs: Float64Array, sides: number[], points: Float64Array, point: number): Neighbour[] {
  const width = runs.length / sides.length;
  let own: Neighbour = { run: 0, square: Infinity };
  let other = own;
  for (let run = 0; run < sides.length; run++) {
    const square = squareBetween(runs, run, points, point, width);
    if (square >= other.square) continue;
    const crosses = sides[run] !== sides[own.run];
    if (square < own.square) [own, other] = [{ run, square }, crosses ? own : other];
    else if (crosses) other = { run, square };
  }
  return [own, other];
}

/** For each run, the nearest of another regime. Those are the runs beside the jump. */
const acrossOf = (runs: Float64Array, sides: number[]): number[] =>
  sides.map((_, run) => neighbours(runs, sides, runs, run)[1].run);

/** The jump among the emulator's runs, whose values these are, if they fall into regimes that it cannot tell apart. */
export function findJump(emulator: Emulator, values: Float64Array): Jump | undefined {
  const { design, encodings, weights, outputWarp, inputWarps, leaveOneOut } = emulator;
  if ((1 - leaveOneOut.r2) * values.length < LEAST_ERROR) return undefined;
  const straight = inputWarps.map((warp) => ({ ...warp, bend: 0 }));
  const sides = regimesOf(warpRows(encode(design, encodings), straight), values);
  if (!sides) return undefined;

  const [{ scaled }, latent] = [locate(emulator, design), values.map(warper(outputWarp))];
  const across = acrossOf(scaled, sides);
  const beside = [...new Set(across)];
  const [size] = quantiles(
    beside.map((run) => Math.abs(latent[run] - latent[across[run]])),
    [0.75],
  );
  // An on/off input also parts the values, but there the process knows the side.
  const { precisions } = condition(emulator, latent);
  const miss = maximum(beside.map((run) => Math.abs(weights[run]) / precisions[run]));
  return size > 0 && miss > LEAST_MISS * size ? { sides, size } : undefined;
}

/** The latent variance to add at each point. Where the regime is unclear, 2 sd reach from one to the other. */
export function doubtOfJump(emulator: Emulator, { sides, size }: Jump): (points: Float64Array) => number[] {
  const [runs, width] = [locate(emulator, emulator.design).scaled, emulator.inputWarps.length];
  const beside = new Set(acrossOf(runs, sides));
  return (points) => {
    const { scaled } = locate(emulator, points);
    return range(scaled.length / width).map((point) => {
      const [own, other] = neighbours(runs, sides, scaled, point);
      const ratio = Math.sqrt(own.square / other.square) || 0;
      const apart = squareBetween(runs, own.run, runs, other.run, width);
      const cosine = (own.square + apart - other.square) / (2 * Math.sqrt(own.square * apart)) || 0;
      const between = beside.has(own.run) ? (Math.max(0, cosine) * ratio) / UNCLEAR_BETWEEN : 0;
      return ((clamp(Math.max(between, (ratio - CLEAR) / (UNCLEAR - CLEAR)), 0, 1) * size) / 2) ** 2;
    });
  };
}

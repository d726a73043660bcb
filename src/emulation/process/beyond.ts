// A process that finds its runs smooth carries their slope on with confidence, and a warp that suits them says nothing
// of what lies past them. So doubt is added beyond the runs. Distances are in spans of the runs, and sds in spans of the output.
import { columnsOf, maximum } from "../../numerics/vectors";
import type { Emulator } from "../types/emulators";
import { depthIn } from "../voids";
import { encode } from "./encoding";
import { doubtOfJump } from "./jump";
import { logSlope, straightWarp } from "./warp";

/** The sd that a span beyond the runs adds: an output that then levels off, or doubles its slope, is within 2 sd. */
const GROWTH = 0.5;
/** The runs around a void mark its edge no better than this. */
const VOID_MARGIN = 0.05;

interface Edge {
  at: number;
  /** Of the warp there. */
  slope: number;
  /** Whether the warp steepens beyond, towards the pole of its logarithm. */
  steepens: boolean;
}

/** How far the warp's own continuation may part from its tangent, times the bend. `reach` is 1 at the pole. */
function parting(reach: number, steepens: boolean): number {
  // The pole is only roughly known, so this stays finite there, yet keeps −log(1 − reach) within 2 sd to 0.999.
  const within = Math.min(reach, 1);
  return (within * reach) / 2 + (steepens ? 3 * within ** 3 * reach : 0);
}

export class Beyond {
  private readonly emulator: Emulator;
  private readonly columns: { low: Edge; high: Edge; span: number; bend: number }[];
  /** The outermost runs of a design stop short of its range, by about one part in their number. */
  private readonly margin: number;
  private readonly doubtOfJump?: (points: Float64Array) => number[];

  constructor(emulator: Emulator) {
    const { design, encodings, inputWarps, weights } = emulator;
    this.emulator = emulator;
    this.doubtOfJump = emulator.jump && doubtOfJump(emulator, emulator.jump);
    this.margin = Math.min(0.05, 3 / weights.length);
    this.columns = columnsOf(encode(design, encodings), inputWarps.length).map((column, d) => {
      const { low, high } = straightWarp(column);
      const { bend } = inputWarps[d];
      return {
        low: { at: low, slope: Math.exp(logSlope(bend, 0)), steepens: bend > 0 },
        high: { at: high, slope: Math.exp(logSlope(bend, 1)), steepens: bend < 0 },
        span: inputWarps[d].high - inputWarps[d].low,
        bend: Math.abs(bend),
      };
    });
  }

  /** For each point, the latent variance to add, and whether it is further out than a design's own gaps. */
  of(points: Float64Array): { variances: Float64Array; extrapolated: boolean[] } {
    const { columns, margin } = this;
    const rows = encode(points, this.emulator.encodings);
    const variances = new Float64Array(rows.length / columns.length);
    const extrapolated = Array<boolean>(variances.length).fill(false);
    columns.forEach(({ low, high, span, bend }, d) => {
      for (let i = 0; i < variances.length; i++) {
        const value = rows[i * columns.length + d];
        if (value >= low.at && value <= high.at) continue;
        const { at, slope, steepens } = value < low.at ? low : high;
        const gap = Math.abs(value - at);
        // An input with one value and no range has no scale, so any other value is far.
        const distance = span > 0 ? gap / span : Number(gap > 1e-9 * Math.abs(at));
        const excess = Math.max(0, distance * Math.max(1, slope) - margin);
        const sd = GROWTH * excess + (bend > 0 ? parting(distance * slope * bend, steepens) / bend : 0);
        variances[i] += sd * sd;
        extrapolated[i] ||= excess > 0;
      }
    });
    this.doubtOfJump?.(points).forEach((variance, i) => (variances[i] += variance));
    const { voids = [] } = this.emulator;
    for (let i = 0; voids.length > 0 && i < variances.length; i++) {
      const excess = maximum(voids.map((each) => depthIn(each, rows, i * columns.length))) - VOID_MARGIN;
      if (excess <= 0) continue;
      variances[i] += (GROWTH * excess) ** 2;
      extrapolated[i] = true;
    }
    return { variances, extrapolated };
  }
}

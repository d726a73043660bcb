import { z } from "zod";
import { columnCount } from "./process/encoding";
import { KERNELS, LIMITS } from "./settings";
import type { Model } from "./types/emulators";

const numbers = z.array(z.number());
const positive = z.number().positive();
const warp = z.object({ low: z.number(), high: z.number(), bend: z.number() });
const term = z.object({ input: z.int().min(0), column: z.int().min(0), weight: z.number() });

const scores = z.object({ r2: z.number(), coverage: z.number() });

const process = z.object({
  name: z.string(),
  kernel: z.enum(KERNELS),
  degree: z.int().min(0).max(3),
  joint: z.boolean(),
  encodings: z.array(z.union([z.enum(["plain", "log"]), z.int().min(1).max(LIMITS.levels)])).optional(),
  inputWarps: z.array(warp),
  outputWarp: warp,
  lengthScales: z.array(positive),
  variance: z.number().nonnegative(),
  nugget: positive,
  nuggetShares: z.array(positive).optional(),
  coefficients: numbers,
  weights: numbers,
  leaveOneOut: scores,
  flag: z.string().optional(),
  voids: z.array(z.object({ terms: z.array(term), from: z.number(), to: z.number() })).optional(),
  jump: z.object({ sides: z.array(z.int().min(0)), size: positive }).optional(),
});

const unguided = process.extend({
  noise: z
    .object({ variance: z.number().nonnegative(), replicated: z.boolean(), pattern: process.optional() })
    .optional(),
});

export const modelSchema = unguided.extend({
  guide: z
    .object({ model: unguided, design: numbers, warped: z.boolean(), atRuns: numbers, alone: scores })
    .optional(),
});

/** Whether a stored model has the sizes of so many inputs and training runs. */
export function hasSizes(model: Model, inputs: number, runs: number): boolean {
  const { encodings, inputWarps, lengthScales, weights, nuggetShares = weights, noise, guide } = model;
  const columns = encodings?.reduce<number>((total, each) => total + columnCount(each), 0) ?? inputs;
  return (
    (encodings?.length ?? inputs) === inputs &&
    [inputWarps, lengthScales].every(({ length }) => length === columns) &&
    [weights, nuggetShares, model.jump?.sides ?? weights].every(({ length }) => length === runs) &&
    (model.voids ?? []).every(({ terms }) => terms.every(({ column }) => column < columns)) &&
    (!noise?.pattern || hasSizes(noise.pattern, inputs, runs)) &&
    (!guide || (guide.atRuns.length === runs && hasSizes(guide.model, inputs, guide.design.length / inputs)))
  );
}

import { z } from "zod";
import { curvesSchema } from "./curves/schema";
import { hasSizes, modelSchema } from "./modelSchema";
import { faultOfRange } from "./reading/levels";
import { KERNELS, LIMITS, METHODS, TARGET_KINDS } from "./settings";
import type { Study } from "./study";
import { SCALES } from "./types/runs";

const numbers = z.array(z.number());
const count = z.int().nonnegative();
const positive = z.number().positive();
const rank = z.int().min(1).max(3);
const degree = count.max(3);

const ranges = z
  .array(
    z
      .object({
        name: z.string(),
        low: z.number(),
        high: z.number(),
        scale: z.enum(SCALES).optional(),
        levels: z.array(z.string()).optional(),
      })
      .refine((range) => !faultOfRange(range), "its ends are crossed, or do not suit its scale")
      .refine(
        ({ low, high, scale, levels }) =>
          levels ? scale === "levels" && low === 0 && high === levels.length - 1 : scale !== "levels",
        "its levels do not suit its scale or its ends",
      ),
  )
  .max(LIMITS.inputs);

const targets = z.array(
  z
    .object({
      output: z.string(),
      mean: z.number().optional(),
      low: z.number().optional(),
      high: z.number().optional(),
      sd: z.number().nonnegative(),
      discrepancy: z.number().nonnegative(),
      curve: z.string().optional(),
    })
    .refine(
      ({ mean, low, high }) => (mean === undefined) !== ((low ?? high) === undefined) && !(low! > high!),
      "expected either a mean, or bounds in order",
    ),
);

const results = z.array(z.number().nullable());

const cheapRuns = z.object({
  name: z.string(),
  outputs: z.array(z.string()),
  runs: z.array(
    z.object({ inputs: numbers, outputs: results, wave: count.optional(), paired: z.boolean().optional() }),
  ),
});

const trained = z.object({ model: modelSchema, runs: z.array(count).max(LIMITS.runs) });

const diagnosis = z.object({
  closest: numbers,
  cutoff: z.number(),
  outputs: z.array(
    z.object({
      name: z.string(),
      mean: z.number().optional(),
      implausibility: z.number(),
      conflicts: z.boolean(),
      reachable: z.boolean(),
      discrepancy: z.number(),
    }),
  ),
  message: z.string(),
});

const matchedCurve = z.object({
  name: z.string(),
  targets,
  leaveOneOut: z.object({ r2: z.number(), coverage: z.number() }),
  flag: z.string().optional(),
  ruledOut: z.number(),
});

const wave = z.object({
  cutoff: positive,
  rank,
  inputs: ranges,
  targets,
  curves: z.array(matchedCurve).optional(),
  runCount: count,
  emulators: z.array(trained),
  failures: trained.extend({ intercept: z.number(), slope: z.number() }).optional(),
  ruleOutFailures: z.boolean(),
  targetIs: z.enum(TARGET_KINDS).optional(),
  volume: z.number().min(0).max(1),
  volumeError: z.number(),
  samples: z.array(numbers),
  failingShare: z.number().optional(),
  ruledOutBy: numbers,
  uncertainty: numbers,
  diagnosis: diagnosis.optional(),
});

export const studySettingsSchema = z.object({
  method: z.enum(METHODS),
  kernel: z.enum(KERNELS).optional(),
  degree: degree.optional(),
  seed: count,
  firstCutoff: positive,
  cutoffStep: z.number().nonnegative(),
  finalCutoff: positive,
  rank,
  candidates: count.min(1).max(LIMITS.candidates),
  firstRuns: count.max(LIMITS.design),
  waveRuns: count.max(LIMITS.draws),
  trainingRuns: count.max(LIMITS.runs),
  ruleOutFailures: z.boolean(),
  maxWaves: count,
  targetIs: z.enum(TARGET_KINDS).optional(),
  replicates: count.min(1).max(LIMITS.replicates).optional(),
});

function isConsistent({ inputs, outputs, runs, waves, pending, cheap }: Study): boolean {
  const points = [
    ...[...runs, ...(cheap?.runs ?? [])].map((run) => run.inputs),
    ...pending,
    ...waves.flatMap(({ samples }) => samples),
  ];
  const fits = waves.flatMap(({ emulators, failures }) => (failures ? [...emulators, failures] : emulators));
  return (
    points.every((point) => point.length === inputs.length) &&
    runs.every((run) => run.outputs.length === outputs.length) &&
    (!cheap || cheap.runs.every((run) => run.outputs.length === cheap.outputs.length)) &&
    waves.every((each) => each.runCount <= runs.length && each.emulators.length === each.targets.length) &&
    fits.every(
      ({ model, runs: rows }) =>
        hasSizes(model, inputs.length, rows.length) && rows.every((row) => row < runs.length),
    )
  );
}

/** A study as it is stored, by the app and by the command line alike. */
export const studySchema: z.ZodType<Study> = z
  .object({
    version: z.literal(2),
    name: z.string().optional(),
    simulator: z.object({ name: z.string(), options: z.record(z.string(), z.string()) }).optional(),
    inputs: ranges,
    outputs: z.array(z.string()),
    curves: curvesSchema.optional(),
    runs: z.array(
      z.object({
        inputs: numbers,
        outputs: results,
        spare: results.optional(),
        failure: z.string().optional(),
      }),
    ),
    spare: z.array(z.string()).optional(),
    cheap: cheapRuns.optional(),
    targets,
    settings: studySettingsSchema,
    waves: z.array(wave),
    toRedo: z.array(z.object({ runCount: count, cutoff: positive, rank })).optional(),
    pending: z.array(numbers),
  })
  .refine(isConsistent, "its runs, inputs and waves do not belong together");

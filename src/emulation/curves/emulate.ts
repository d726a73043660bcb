import { formatPercent } from "../../common/format";
import { tracked } from "../../common/runner";
import { dot, maximum, mean, range, sum } from "../../numerics/vectors";
import { fitEmulators } from "../emulate";
import type { EmulatorSettings } from "../settings";
import type { EmulationRunner } from "../tasks";
import type { Emulator } from "../types/emulators";
import type { Curve, OnProgress, Point, RunTable } from "../types/runs";
import type { Components } from "./components";
import { curvesOf } from "./recognise";
import { centred, foldsOf, trainingCurves, withOutputs } from "./runCurves";
import type { CurveEmulator, PredictedCurve } from "./types";

const MOST_COMPONENTS = 16;
/** Fitted side by side: fixed, so that the number of workers changes nothing. */
const AT_ONCE = 2;
/** Components are added until what is left is this share of the curve's variance, or this share of their own errors. */
const [NEGLIGIBLE, OF_THE_ERRORS] = [1e-5, 0.25];
/** A component that is predicted worse than this is no better than truncation. */
const USEFUL_R2 = 0.2;
/** The share of the variance that trusted components must predict. */
const LEAST_EXPLAINED = 0.5;
/** Positions count alike, except those whose spread is below this share of the typical one. */
const QUIET = 0.1;

/** What each position is divided by, so that the loud part of a curve does not drown the rest. */
export function scalesOf(sds: number[]): number[] {
  const typical = Math.sqrt(dot(sds, sds) / sds.length) || 1;
  return sds.map((sd) => Math.hypot(sd, QUIET * typical));
}

/** Shares of the curve's variance. Components are orthogonal, so their errors add. */
function accountOf({ scores, truncation }: Components, emulators: Emulator[], total: number) {
  const shares = emulators.map((_, k) => dot(scores[k], scores[k]) / scores[k].length / total);
  const errors = emulators.map(({ leaveOneOut }, k) => shares[k] * (1 - leaveOneOut.r2));
  const left = sum(truncation[emulators.length]) / total;
  const distrusted = sum(emulators.map(({ flag }, k) => (flag ? Math.max(shares[k], errors[k]) : errors[k])));
  return { shares, error: sum(errors), left, trusted: Math.max(0, 1 - left - distrusted) };
}

function flagOf(emulators: Emulator[], trusted: number, varies: boolean): string | undefined {
  if (!varies) return "It is the same in every run, so the runs say nothing of where it changes.";
  if (emulators[0].flag) return `Its first principal component is not trusted. ${emulators[0].flag}`;
  if (trusted >= LEAST_EXPLAINED) return undefined;
  return `Its trusted components predict only ${formatPercent(trusted)} of the variance of runs that were left out.`;
}

/** A process for each leading principal component. `until: "trusted"` stops as soon as the flag is settled. */
export async function fitCurve(
  table: RunTable,
  whole: Curve,
  settings: EmulatorSettings,
  runner: EmulationRunner,
  until: "accurate" | "trusted" = "accurate",
): Promise<CurveEmulator> {
  const { curve, rows, values } = trainingCurves(table, whole);
  const { centre, sds, rows: deviations } = centred(values);
  const scales = scalesOf(sds);
  const total = sum(sds.map((sd, j) => (sd / scales[j]) ** 2)) || 1;
  const basis = await runner.run(
    "principalComponents",
    deviations.map((row) => row.map((value, j) => value / scales[j])),
    MOST_COMPONENTS,
    await foldsOf(table, rows, settings.seed, runner),
  );

  let components: Emulator[] = [];
  const isUseful = ({ leaveOneOut }: Emulator): boolean => leaveOneOut.r2 >= USEFUL_R2;
  while (components.length < basis.scores.length) {
    const made = basis.scores
      .map((scores, k) => ({ name: `${curve.name}, component ${k + 1}`, rows, values: scores }))
      .slice(components.length, components.length + AT_ONCE);
    const added = await fitEmulators(withOutputs(table, [], made), settings, runner);
    components.push(...added);
    const { error, left, trusted } = accountOf(basis, components, total);
    if (left <= Math.max(NEGLIGIBLE, OF_THE_ERRORS * error) || !added.some(isUseful)) break;
    if (until === "trusted" && (components[0].flag || trusted >= LEAST_EXPLAINED)) break;
  }
  components = components.slice(0, Math.max(1, components.findLastIndex(isUseful) + 1));

  const { shares, error, left, trusted } = accountOf(basis, components, total);
  const coverage = mean(components.map((each) => each.leaveOneOut.coverage));
  return {
    ...curve,
    runs: rows.length,
    centre,
    components,
    shapes: range(components.length).map((k) => scales.map((scale, j) => scale * basis.directions[k][j])),
    shares,
    truncation: scales.map((scale, j) => scale * Math.sqrt(basis.truncation[components.length][j])),
    leaveOneOut: { r2: 1 - error - left, coverage },
    flag: flagOf(components, trusted, maximum(sds) > 0),
  };
}

/** An emulator for each of the table's curves. */
export function fitCurves(
  table: RunTable,
  settings: EmulatorSettings,
  runner: EmulationRunner,
  onProgress?: OnProgress,
): Promise<CurveEmulator[]> {
  const jobs = curvesOf(table).map((curve) => fitCurve(table, curve, settings, runner));
  return tracked("Fitting curves", jobs, onProgress);
}

export function predictCurves(
  emulators: CurveEmulator[],
  points: Point[],
  runner: EmulationRunner,
): Promise<PredictedCurve[]> {
  return Promise.all(
    emulators.map(async (curve) => ({ curve, predictions: await runner.run("predictCurve", curve, points) })),
  );
}

import { mkdir } from "node:fs/promises";
import { constants } from "node:os";
import { InputError } from "../../common/errors";
import { formatCount } from "../../common/format";
import { hasFailed } from "../../emulation/study";
import type { Outcome, Point, Run, Simulate } from "../../emulation/types/runs";
import { designCsv } from "../emulation/shared";
import { printable, warn, writeFailure } from "../output";
import { writeOutput } from "../outputFile";
import { type Batch, batchIn, batchNumbers, type Columns, finishedRuns, keptRuns } from "./batches";
import { commandLine } from "./commandLine";
import { runShell } from "./processTree";

const RESUME = "Finished runs are kept: give the same command again to go on.";
/** Fewer runs may well all fail by chance. */
const FEWEST_SUSPECT = 3;

/** Gives the command a new batch of points. Says how it ended, unless it ended well. */
async function runBatch(
  template: string,
  folder: string,
  design: string,
  announce: (batch: Batch) => string,
): Promise<Batch & { fault?: string }> {
  const batch = batchIn(folder, ((await batchNumbers(folder)).at(-1) ?? 0) + 1);
  const { ended, ...paths } = batch;
  await mkdir(folder, { recursive: true }).catch((error) => {
    throw writeFailure(folder, error);
  });
  await writeOutput(paths.design, design);
  process.stderr.write(`${printable(announce(batch))}\n`);
  const { fault, interruption } = await runShell(commandLine(template, paths));
  if (interruption) {
    process.stderr.write(`\nStopped. ${RESUME}\n`);
    process.exit(128 + constants.signals[interruption]);
  }
  if (!fault) await writeOutput(ended, "");
  return { ...batch, fault };
}

/** Runs the user's command on those points of a design that no earlier call in `folder` has finished. */
export function outsideProgram(template: string, folder: string, table: Columns & { runs: Run[] }): Simulate {
  /** A point that is known to complete. */
  let control = table.runs.findLast((run) => !hasFailed(run))?.inputs;

  /** An outcome for each point. */
  const run = async (points: Point[], note = ""): Promise<Outcome[]> => {
    const { fault, ...batch } = await runBatch(
      template,
      folder,
      designCsv(table.inputs, points),
      ({ design }) => `Starting ${formatCount(points.length, "run")} from ${design}${note}.`,
    );
    const outcomes = await finishedRuns(batch, points, table);
    const lacking = outcomes.filter((outcome) => !outcome).length;
    if (lacking > 0)
      throw new InputError(
        `The command ${fault ?? "ended"}, and ${batch.results} has no row for ${lacking} of ${formatCount(points.length, "run")}. ` +
          `A run that fails needs a row too, with its inputs and empty outputs. ${RESUME}`,
      );
    if (fault) warn(`The command ${fault}, but gave a row for every run.`);
    return outcomes as Outcome[];
  };

  /** A licence server or a full disk fails every run too, and such failures say nothing about the inputs. */
  const confirm = async (points: Point[], known: Point): Promise<Outcome[]> => {
    const [check, ...outcomes] = await run(
      [known, ...points],
      " (a second try, with a run that completed before)",
    );
    if (!hasFailed(check)) return outcomes;
    throw new InputError(
      `Every run failed twice, and so did one that completed before${check.failure ? ` (${check.failure})` : ""}, so the fault is not in the inputs. ` +
        `These failures do not count. Fix the simulator. ${RESUME}`,
    );
  };

  return async (design) => {
    const earlier = await keptRuns(folder, design, table);
    const points = design.filter((_, i) => !earlier[i]);
    const done = design.length - points.length;
    let added =
      points.length > 0 ? await run(points, done > 0 ? ` (${done} more had already finished)` : "") : [];
    if (control && added.length >= FEWEST_SUSPECT && added.every(hasFailed))
      added = await confirm(points, control);
    const outcomes = earlier.map((outcome) => outcome ?? added.shift()!);
    control = design.findLast((_, i) => !hasFailed(outcomes[i])) ?? control;
    return outcomes;
  };
}

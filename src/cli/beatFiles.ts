import { readdirSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { InputError } from "../common/errors";
import { type Runner, tracked } from "../common/runner";
import type { RunResult } from "../common/simulator";
import { seriesOf } from "../elements/vtu";
import type { BuiltIn } from "../simulators/registry";
import type { tasks } from "../simulators/tasks";
import { showProgress, writeFailure } from "./output";
import { writeOutput } from "./outputFile";

/** A beat takes 40 to 90 MB. */
const MOST_BEATS = 32;

async function makeFolder(path: string): Promise<void> {
  await mkdir(path, { recursive: true }).catch((error) => {
    throw writeFailure(path, error);
  });
}

/** Runs the design, and writes each row's last beat into a new folder for ParaView. */
export async function runToVtu(
  { name, phenotype }: BuiltIn,
  design: number[][],
  folder: string,
  runner: Runner<typeof tasks>,
): Promise<RunResult[]> {
  if (name !== "rat-heart-3d")
    throw new InputError("--vtu needs rat-heart-3d. The reduced heart has no mesh.");
  if (design.length > MOST_BEATS)
    throw new InputError(
      `--vtu writes 40 to 90 MB for each row, and takes at most ${MOST_BEATS} rows. The design has ${design.length}: keep those that you want to see.`,
    );
  await makeFolder(folder);
  if (readdirSync(folder).length > 0)
    throw new InputError(`${folder} already holds files. Give --vtu a new or empty folder.`);
  const jobs = design.map(async (inputs, row) => {
    const { outputs, failure, ...beat } = await runner.run("recordHeart3d", inputs, phenotype);
    if (failure) return { outputs, failure };
    for (const [path, bytes] of seriesOf(`run-${row + 1}`, beat)) {
      await makeFolder(dirname(join(folder, path)));
      await writeOutput(join(folder, path), bytes);
    }
    return { outputs };
  });
  return tracked("Running the 3D rat heart", jobs, showProgress);
}

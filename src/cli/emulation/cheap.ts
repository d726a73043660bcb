import { withCheapTable, withoutCheap } from "../../emulation/editing/cheapTable";
import { createStudy, type Study } from "../../emulation/study";
import type { Model, Scores } from "../../emulation/types/emulators";
import type { RunTable } from "../../emulation/types/runs";
import { builtInOf } from "../../simulators/ratHeart/study";
import { loadTable, note } from "./shared";

export interface CheapOptions {
  /** A table of the cheap simulator's runs, or false for --no-cheap. */
  cheap?: string | false;
}

export async function withCheap(study: Study, { cheap }: CheapOptions): Promise<Study> {
  if (cheap === undefined) return study;
  if (cheap === false) return withoutCheap(study);
  // The table is of another simulator than the built-in one, so their runs must not mix.
  const replaces = builtInOf(study) && study.cheap?.runs.some(({ wave }) => wave !== undefined);
  if (replaces) note(`${cheap} takes the place of ${study.cheap!.name}.`);
  return withCheapTable(replaces ? withoutCheap(study) : study, await loadTable(cheap), note);
}

export async function tableWithCheap(table: RunTable, options: CheapOptions): Promise<RunTable> {
  return { ...table, cheap: (await withCheap(createStudy(table), options)).cheap };
}

/** For JSON: how the cheap simulator served each emulator. */
export function cheapJson({ cheap }: RunTable, models: Model[]): object | undefined {
  const use = ({ name, guide }: Model): { name: string; used: boolean; leaveOneOutAlone?: Scores } => ({
    name,
    used: guide !== undefined,
    leaveOneOutAlone: guide?.alone,
  });
  return cheap && { name: cheap.name, runs: cheap.runs.length, outputs: models.map(use) };
}

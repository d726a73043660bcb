import { statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { InputError } from "../../common/errors";
import { formatCount } from "../../common/format";
import { isProjectFile } from "../../projects/kinds";
import type { MaterialData, MaterialProject } from "../../projects/materialProject";
import { DEFAULT_SETTINGS } from "../../inference/settings";
import type { Threads } from "../../workers/pool";
import { type InputOptions, MAPPING_FLAGS } from "../inputOptions";
import { loadCohort } from "../inputs";
import { writeOutput } from "../outputFile";
import { readSourceFile } from "../sourceFile";

export type Loaded = MaterialProject & { data: MaterialData };

async function isProject(path: string): Promise<boolean> {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
  return isProjectFile(path, async () => (await readSourceFile(path)).bytes);
}

async function openProject(path: string, options: InputOptions): Promise<Loaded> {
  const flag = [...MAPPING_FLAGS, "mapping" as const].find((key) => options[key] !== undefined);
  if (flag)
    throw new InputError(
      `${path} holds data that are already read, so --${flag.replace(/[A-Z]/g, "-$&").toLowerCase()} cannot apply. Leave it out, or give the lab's files instead.`,
    );
  // The schemas' library is slow to load, so only a command with a project does.
  const { readProject } = await import("../../projects/projectFile");
  const { MATERIAL_PROJECT } = await import("../../projects/materialProject");
  const text = new TextDecoder().decode((await readSourceFile(path)).bytes);
  const { data, ...rest } = readProject(MATERIAL_PROJECT, text, path);
  if (data) return { ...rest, data };
  throw new InputError(`${path} has no cohort yet. Open it in the app, finish the import and save it again.`);
}

function sourceName(paths: string[]): string {
  const folders = new Set(paths.map((path) => dirname(resolve(path))));
  if (paths.length === 1) return basename(resolve(paths[0]));
  return folders.size === 1 ? basename([...folders][0]) : formatCount(paths.length, "file");
}

/** A saved project, or a new one of the lab's files. */
export async function loadProject(paths: string[], options: InputOptions, pool: Threads): Promise<Loaded> {
  const project = paths[(await Promise.all(paths.map(isProject))).indexOf(true)];
  if (project && paths.length > 1)
    throw new InputError(`${project} is a project, with data of its own. Give it alone, or leave it out.`);
  if (project) return openProject(project, options);
  const { cohort, warnings } = await loadCohort(paths, options, pool);
  return { settings: DEFAULT_SETTINGS, data: { source: { name: sourceName(paths) }, cohort, warnings } };
}

export async function saveProject(path: string, project: MaterialProject): Promise<void> {
  const { envelopeText, wrap } = await import("../../projects/envelope");
  await writeOutput(path, envelopeText(wrap("material", project)));
}

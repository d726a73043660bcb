import { InputError } from "../../common/errors";
import { formatCount } from "../../common/format";
import { withoutFalseCurves } from "../../emulation/curves/continuity";
import { readRanges, readRuns } from "../../emulation/readTables";
import { cellsOf } from "../../emulation/scales";
import { DEFAULT_SETTINGS, type EmulatorSettings } from "../../emulation/settings";
import { hasFailed } from "../../emulation/study";
import type { Point, Range, RunTable } from "../../emulation/types/runs";
import { writeCsv } from "../../tables/csv";
import { readTable, type Table } from "../../tables/table";
import { print, printJson, warn } from "../output";
import { readSourceFile } from "../sourceFile";

export interface RunsOptions {
  inputs?: number | string[];
  outputs?: string[];
  ranges?: string;
}

export interface CommonOptions extends Partial<EmulatorSettings> {
  workers?: number;
  json?: boolean;
  report?: string;
  timing?: boolean;
}

export async function loadTable(path: string): Promise<Table> {
  return readTable(await readSourceFile(path));
}

const notes: string[] = [];

/** Warns at once of something in a table, and keeps the warning for the JSON. */
export function note(text: string): void {
  warn(text);
  notes.push(text);
}

export function refuseWithoutInputs(path: string): never {
  throw new InputError(
    `Say which columns of ${path} are inputs, with --inputs (a count of leading columns, or names) or --ranges.`,
  );
}

export async function loadRuns(
  path: string,
  { inputs, outputs, ranges: rangesPath }: RunsOptions,
): Promise<RunTable> {
  const ranges = rangesPath ? readRanges(await loadTable(rangesPath), note) : undefined;
  if (inputs === undefined && !ranges) refuseWithoutInputs(path);
  return withoutFalseCurves(readRuns(await loadTable(path), { inputs, outputs, ranges }, note));
}

/** `base` with those of the changes that were given. */
export function overlay<Settings extends EmulatorSettings>(
  base: Settings,
  changes: Partial<Settings>,
): Settings {
  const settings = {
    ...base,
    ...Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined)),
  };
  if (changes.degree !== undefined && settings.method === "default")
    throw new InputError(
      "The default emulator has no polynomial trend. Add --method published or --method joint, or leave --degree out.",
    );
  return settings;
}

export function emulatorSettings({ method, kernel, degree, seed }: CommonOptions): EmulatorSettings {
  return overlay<EmulatorSettings>(DEFAULT_SETTINGS, { method, kernel, degree, seed });
}

export function byInput<Value>(inputs: Range[], values: Value[]): Record<string, Value> {
  return Object.fromEntries(inputs.map(({ name }, i) => [name, values[i]]));
}

/** For JSON, with levels by their names. */
export function namedPoint(inputs: Range[], point: Point): Record<string, number | string> {
  return byInput(inputs, cellsOf(inputs, point));
}

export function designCsv(inputs: Range[], points: Point[]): string {
  return writeCsv([inputs.map(({ name }) => name), ...points.map((point) => cellsOf(inputs, point))]);
}

export function runCounts({ runs }: RunTable): string {
  const failed = runs.filter(hasFailed).length;
  return formatCount(runs.length, "run") + (failed > 0 ? `, of which ${failed} failed` : "");
}

/** Warnings go to standard error, and into the JSON as well. */
export function report(
  { json, timing }: CommonOptions,
  result: object,
  warnings: string[],
  text: () => string,
): void {
  warnings.forEach(warn);
  const seconds = timing ? process.uptime() : undefined;
  if (json) printJson({ ...result, warnings: [...notes, ...warnings], seconds });
  else print(text() + (seconds ? `\n\nTook ${seconds.toFixed(2)} s.` : ""));
}

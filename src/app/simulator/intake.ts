import { create } from "zustand";
import { formatCount, formatList } from "../../common/format";
import { countTargets } from "../../emulation/curves/measured";
import { likelyRepeats } from "../../emulation/editing/mergeRuns";
import type { Repeats } from "../../emulation/editing/repeats";
import { clashList } from "../../emulation/editing/sentences";
import type { RunColumns } from "../../emulation/readTables";
import type { Study } from "../../emulation/study";
import { sortTables, type SortedTables, takeTables, type Taking } from "../../emulation/takeTables";
import { sum } from "../../numerics/vectors";
import { noteAddedRuns } from "../../simulators/ratHeart/study";
import { placeOf } from "../../tables/grid";
import { checkLimits } from "../../tables/limits";
import { pool } from "../../workers/browserPool";
import type { DroppedFile } from "../components/DropZone";
import { dismiss, notify } from "../projects/notices";
import { openIfProject } from "../projects/openProject";
import { navigate } from "../shell/navigation";
import { clearDrafts } from "./drafts";
import { beginStudy, changeStudy, openStudy, TABLE_NOTES } from "./store";

/** Dropped tables, and what the user has said of them so far. */
export interface Drop {
  tables: SortedTables;
  into: "new study" | "open study";
  columns?: RunColumns;
  repeats?: Repeats;
}

interface Intake {
  /** Tables that wait for the user to say which columns are inputs. */
  waiting?: Drop;
  /** Tables that wait for the user to say what their other results for the same inputs are. */
  question?: { drop: Drop; text: string; likely?: Repeats };
  /** What the last drop added, and the study that it made. */
  receipt?: { text: string; study: Study };
  error?: unknown;
}

export const useIntake = create<Intake>(() => ({}));

export function clearIntake(): void {
  useIntake.setState({}, true);
}

function receiptOf({ tables }: Drop, before: Study, study: Study): string {
  const added = study.runs.length - before.runs.length;
  const corrected =
    tables.runs.length > 0
      ? before.runs.filter((run, i) => String(run.outputs) !== String(study.runs[i].outputs)).length
      : 0;
  const held = sum(tables.runs.map(({ rows }) => rows.length)) - added - corrected;
  const parts = [
    tables.runs.length > 0 &&
      formatCount(added, "new run") + (held > 0 ? ` (the study already held ${held} more)` : ""),
    corrected > 0 && formatCount(corrected, "correction"),
    tables.ranges && formatCount(study.inputs.length, "range"),
    tables.targets && formatCount(countTargets(study), "target"),
  ];
  return `Read ${formatList(parts.filter((part) => typeof part === "string"))}.`;
}

function take(drop: Drop): void {
  const { tables, into, columns, repeats } = drop;
  const before = into === "open study" ? openStudy() : undefined;
  if (!columns && tables.runs.length > 0 && !tables.ranges && !before?.inputs.length)
    return useIntake.setState({ waiting: drop }, true);

  const notes: string[] = [];
  let question: Intake["question"];
  const decide: Taking["decide"] = (study, comparison, { grid }) => {
    const { clashes } = comparison;
    if (clashes.length > 0 && !repeats) {
      const text = `${placeOf(grid)} has another result for ${formatCount(clashes.length, "run")}: ${clashList(study, clashes)}.`;
      question ??= { drop, text, likely: likelyRepeats(study, comparison) };
    }
    return repeats ?? "replicate";
  };
  const study = takeTables(before, tables, {
    ...columns,
    note: (text) => notes.push(text),
    decide,
    addsCurves: true,
  });
  if (question) return useIntake.setState({ question }, true);

  const { path } = (tables.runs.at(0) ?? tables.ranges ?? tables.targets!).grid;
  if (before) {
    clearDrafts(...(["ranges", "targets"] as const).filter((kind) => tables[kind]));
    changeStudy(study, `the drop of ${path}`);
    useIntake.setState({ receipt: { text: receiptOf(drop, before, study), study } }, true);
  } else {
    beginStudy({ ...study, name: path.replace(/^.*\/|\.\w+$/g, "") });
    clearIntake();
    navigate("simulator/setup");
  }
  noteAddedRuns(before, tables, (text) =>
    notify({ key: "revision", tone: "warning", title: "Runs of two versions may be mixed", text }),
  );
  if (notes.length === 0) dismiss(TABLE_NOTES);
  else notify({ key: TABLE_NOTES, tone: "warning", title: "Not everything was used", text: notes.join(" ") });
}

/** Asks what it must. If the tables cannot be used, the error is shown and nothing changes. */
export function takeDrop(drop: Drop): void {
  try {
    take(drop);
  } catch (error) {
    useIntake.setState({ error });
  }
}

/** A saved study, or any of runs, ranges and targets. */
export async function receiveFiles(files: DroppedFile[], into: Drop["into"]): Promise<void> {
  clearIntake();
  try {
    if (await openIfProject(files)) return;
    checkLimits(files.length, sum(files.map(({ size }) => size)));
    const tables = await Promise.all(
      files.map(async ({ path, read }) =>
        pool.runner("simulators").run("readTable", { path, bytes: await read() }),
      ),
    );
    take({ tables: sortTables(tables), into });
  } catch (error) {
    useIntake.setState({ error });
  }
}

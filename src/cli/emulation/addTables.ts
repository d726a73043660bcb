import { InputError } from "../../common/errors";
import { formatCount } from "../../common/format";
import { withCurveColumns } from "../../emulation/curves/recognise";
import { chooseOutputs, resultNames } from "../../emulation/editing/editRuns";
import { likelyRepeats } from "../../emulation/editing/mergeRuns";
import type { Repeats } from "../../emulation/editing/repeats";
import { clashList } from "../../emulation/editing/sentences";
import { nameFinder, someOf } from "../../emulation/reading/columns";
import type { Study } from "../../emulation/study";
import { type SortedTables, takeTables, type Taking } from "../../emulation/takeTables";
import { noteAddedRuns } from "../../simulators/ratHeart/study";
import { placeOf, quoted } from "../../tables/grid";
import { type CurveOptions, grouped } from "./curves";
import { note, type RunsOptions } from "./shared";

export interface TablesOptions extends RunsOptions, CurveOptions {
  repeats?: Repeats;
}

/** `coming` are the columns of a table that is about to be added. */
function withOutputs(study: Study, wanted: string[], coming: string[]): Study {
  const held = resultNames(study);
  const [findHeld, findComing] = [nameFinder(held), nameFinder(coming)];
  const outputs = withCurveColumns(wanted, [...new Set([...held, ...coming])]).map((name) => {
    const found = held[findHeld(name)[0]] ?? coming[findComing(name)[0]];
    if (found !== undefined && !study.inputs.some((input) => input.name === found)) return found;
    throw new InputError(`The study has no results called ${quoted(name)}. It has ${someOf(held, 30)}.`);
  });
  const changed = chooseOutputs(study, [...new Set(outputs)]);
  const lost = study.targets.filter((target) => !changed.targets.includes(target));
  if (lost.length > 0)
    note(`No longer an output, so without a target: ${someOf(lost.map(({ output }) => output))}.`);
  return changed;
}

/** The saved study, or a new one, with the tables in it. */
export function addTables(saved: Study | undefined, tables: SortedTables, options: TablesOptions): Study {
  const { inputs, outputs, repeats } = options;
  const decide: Taking["decide"] = (study, comparison, { grid }) => {
    const { clashes } = comparison;
    const kind = repeats ?? likelyRepeats(study, comparison);
    const found = `${placeOf(grid)} has another result for ${formatCount(clashes.length, "run")} of the study: ${clashList(study, clashes)}.`;
    if (!kind)
      throw new InputError(
        `${found} Add --repeats correction to replace the earlier results, or --repeats replicate to keep both.`,
      );
    const done =
      kind === "correction"
        ? "The later results replace the earlier. To keep both, undo this with `strainwise runs STUDY --undo`, and add --repeats replicate."
        : "Both are kept, as replicates. To replace the earlier, undo this with `strainwise runs STUDY --undo`, and add --repeats correction.";
    if (clashes.length > 0 && !repeats) note(`${found} ${done}`);
    return kind;
  };
  const coming = tables.runs.flatMap(({ columns }) => columns.map(({ name }) => name));
  const start = saved?.runs.length && outputs ? withOutputs(saved, outputs, coming) : saved;
  noteAddedRuns(start, tables, note);
  return takeTables(start, tables, {
    inputs,
    outputs,
    note,
    decide,
    group: (study) => grouped(study, options),
  });
}

import { Box, Button, Group, TextInput } from "@mantine/core";
import { type ReactNode, useMemo, useState } from "react";
import { curvesOf } from "../../emulation/curves/recognise";
import { deleteRuns } from "../../emulation/editing/editRuns";
import type { Study } from "../../emulation/study";
import type { Run } from "../../emulation/types/runs";
import { runsTable } from "../../figures/simulator/tables";
import { type Column, DataTable } from "../components/DataTable";
import { RunForm } from "./RunForm";
import { changeWithOffer } from "./store";

const MOST_CURVE_COLUMNS = 12;

/** The table of runs, each of which can be corrected or deleted. */
export function RunsEditor({ study }: { study: Study }): ReactNode {
  const [sought, setSought] = useState("");
  const [editing, setEditing] = useState<Run>();
  const table = useMemo(() => {
    const whole = runsTable(study);
    // A curve's hundreds of columns are in the CSV, and in the form of each run.
    const folded = new Set(
      curvesOf(study).flatMap(({ columns }) => (columns.length > MOST_CURVE_COLUMNS ? columns : [])),
    );
    return {
      ...whole,
      columns: whole.columns.map((column) => ({ ...column, csvOnly: folded.has(column.header) })),
    };
  }, [study]);
  const indices = useMemo(() => new Map<Run, number>(study.runs.map((run, i) => [run, i])), [study.runs]);
  const numberOf = (run: Run): number => indices.get(run)! + 1;
  const text = sought.trim().toLowerCase().replace("−", "-");
  const fits = (run: Run): boolean =>
    String(numberOf(run)) === text ||
    table.columns.some(({ value }) =>
      String(value(run) ?? "failed")
        .toLowerCase()
        .startsWith(text),
    );
  const remove = (run: Run): void => {
    const number = numberOf(run);
    changeWithOffer(
      deleteRuns(study, [number - 1]),
      `the deletion of run ${number}`,
      `Deleted run ${number}.`,
    );
  };
  const actions: Column<Run> = {
    header: "Run",
    pageOnly: true,
    value: (run) => String(numberOf(run)),
    render: (run) => (
      <Group gap={2} wrap="nowrap">
        <Box miw="2rem">{numberOf(run)}</Box>
        {[["Edit", setEditing] as const, ["Delete", remove] as const].map(([verb, act]) => (
          <Button
            key={verb}
            size="compact-xs"
            variant="subtle"
            aria-label={`${verb} run ${numberOf(run)}`}
            onClick={() => act(run)}
          >
            {verb}
          </Button>
        ))}
      </Group>
    ),
  };
  return (
    <DataTable
      {...table}
      columns={[actions, ...table.columns]}
      shownRows={text ? table.rows.filter(fits) : undefined}
    >
      <TextInput
        size="xs"
        w="20rem"
        maw="100%"
        aria-label="Find runs"
        placeholder="Find a run's number, a value, or “failed”"
        value={sought}
        onChange={({ target }) => setSought(target.value)}
      />
      {editing && indices.has(editing) && (
        <RunForm study={study} index={indices.get(editing)!} onClose={() => setEditing(undefined)} />
      )}
    </DataTable>
  );
}

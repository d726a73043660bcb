import { Button, Group, NativeSelect, SimpleGrid } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { formatCount } from "../../common/format";
import type { SortedTables } from "../../emulation/takeTables";
import { valueAt } from "../../tables/numbers";
import type { Table } from "../../tables/table";
import { NumberField } from "../components/NumberField";
import { Section } from "../components/Screen";
import { clearIntake, startFromTables } from "./intake";

const ROLES = ["Input", "Output", "Not used"] as const;
type Role = (typeof ROLES)[number];

/** Columns of text, and those that only count the rows, start as unused. */
function usableColumns({ grid, rows, columns }: Table): boolean[] {
  return columns.map(({ column }) => {
    const values = rows.map((row) => valueAt(grid, row, column));
    const counts =
      column === 0 &&
      (values[0] === 0 || values[0] === 1) &&
      values.every((value, i) => value === values[0] + i);
    return values.some(Number.isFinite) && !counts;
  });
}

/** Nothing in a table tells inputs from outputs, so the user does. */
export function ColumnRoles({ tables }: { tables: SortedTables }): ReactNode {
  const [table] = tables.runs;
  const [usable] = useState(() => usableColumns(table));
  const leading = (count: number): Role[] =>
    usable.map((used, i) =>
      !used ? "Not used" : usable.slice(0, i).filter(Boolean).length < count ? "Input" : "Output",
    );
  const [roles, setRoles] = useState(() => leading(0));
  const named = (role: Role): string[] =>
    table.columns.filter((_, i) => roles[i] === role).map(({ name }) => name);
  const [inputs, outputs] = [named("Input"), named("Output")];
  return (
    <Section
      title="Which columns are inputs?"
      description={`${table.grid.path} has ${formatCount(table.rows.length, "run")}. Say how many of its leading columns are inputs, or choose for each.`}
    >
      <NumberField
        label="Number of inputs"
        w="12rem"
        autoFocus
        integer
        min={0}
        max={table.columns.length - 1}
        value={inputs.length || undefined}
        onChange={(count) => setRoles(leading(count ?? 0))}
      />
      <SimpleGrid cols={{ base: 2, sm: 4, lg: 7 }} spacing="xs">
        {table.columns.map(({ name, column }, i) => (
          <NativeSelect
            key={column}
            size="xs"
            label={name}
            data={ROLES}
            value={roles[i]}
            onChange={({ target }) => setRoles(roles.with(i, target.value as Role))}
          />
        ))}
      </SimpleGrid>
      <Group>
        <Button
          onClick={() => startFromTables(tables, { inputs: inputs.length > 0 ? inputs : undefined, outputs })}
        >
          Start the study
        </Button>
        <Button variant="default" onClick={clearIntake}>
          Cancel
        </Button>
      </Group>
    </Section>
  );
}

import { Button, CloseButton, Group } from "@mantine/core";
import type { ReactNode } from "react";
import { splitTargets } from "../../emulation/curves/measured";
import { curvesOf, placeOnCurve, scalarOutputs } from "../../emulation/curves/recognise";
import { targetsRows } from "../../emulation/reading/targets";
import type { Study } from "../../emulation/study";
import type { Target } from "../../emulation/types/runs";
import { axisTitle, targetOf } from "../../figures/simulator/labels";
import { range } from "../../numerics/vectors";
import { downloadCsv } from "../components/download";
import { DownloadButton } from "../components/DownloadButton";
import { NumberField } from "../components/NumberField";
import { Section } from "../components/Screen";
import { useDrafts } from "./drafts";
import { EditorTable } from "./EditorTable";
import { removeTarget, renameTarget, setTarget } from "./editTargets";
import { NameField } from "./NameField";

const FIELDS = { mean: "Mean", sd: "SD", low: "Low", high: "High", discrepancy: "Discrepancy" } as const;

export function TargetsEditor({ study }: { study: Study }): ReactNode {
  const { outputs, targets } = study;
  const drafts = useDrafts((state) => state.targets);
  const curves = curvesOf(study);
  const named = [...targets.map(({ output }) => output), ...drafts.keys()];
  const own = [...new Set(named)].filter((name) => !outputs.includes(name) && !placeOnCurve(curves, name));
  // In the order of their names, or a row would move once it is whole.
  own.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  // A column of a curve has a row of its own only if it has a one-sided bound.
  const bounded = splitTargets(study)
    .scalars.map(({ output }) => output)
    .filter((name) => placeOnCurve(curves, name));
  const rows = [...new Set([...scalarOutputs(study), ...bounded, ...own])].map((output) => {
    const draft = drafts.get(output);
    const shown: Partial<Target> = draft?.row ?? targetOf(study, output) ?? {};
    const fields = (Object.keys(FIELDS) as (keyof typeof FIELDS)[]).map((field) => (
      <NumberField
        key={field}
        size="xs"
        aria-label={`${output}: ${field}`}
        min={field === "sd" || field === "discrepancy" ? 0 : undefined}
        value={shown[field]}
        onChange={(value) => setTarget(output, { ...shown, [field]: value })}
      />
    ));
    const name = own.includes(output) ? (
      <Group gap={2} wrap="nowrap" align="flex-start">
        <NameField
          size="xs"
          aria-label={`Name of target ${own.indexOf(output) + 1}`}
          value={output}
          taken={named}
          error={outputs.length > 0 && "Not in the runs."}
          onChange={(typed) => renameTarget(output, typed)}
        />
        <CloseButton mt={4} size="sm" aria-label={`Remove ${output}`} onClick={() => removeTarget(output)} />
      </Group>
    ) : (
      axisTitle(study, output)
    );
    return { key: output, cells: [name, ...fields], fault: draft?.fault };
  });
  const add = (): void => {
    const names = range(named.length + 1).map((i) => `y${i + 1}`);
    setTarget(
      names.find((name) => !named.includes(name))!,
      {},
    );
  };
  const save = (): Promise<void> => downloadCsv("targets", targetsRows(targets));
  return (
    <Section
      title="Targets"
      description="What was measured: a mean and its SD, or a low bound, a high bound or both. Leave the other outputs empty. The discrepancy is the SD of the gap between simulator and reality."
      actions={<DownloadButton format="CSV" subject="Targets" onDownload={save} />}
    >
      {rows.length > 0 && (
        <EditorTable
          headers={["Output", ...Object.values(FIELDS)]}
          widths={["22%", "15%", "15%", "15%", "15%"]}
          rows={rows}
        />
      )}
      {outputs.length === 0 && (
        <Button size="xs" variant="default" w="fit-content" onClick={add}>
          Add a target
        </Button>
      )}
    </Section>
  );
}

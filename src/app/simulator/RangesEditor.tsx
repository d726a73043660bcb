import { Button, CloseButton, Group, NativeSelect } from "@mantine/core";
import type { ReactNode } from "react";
import { joinLevels, levelsRange, splitLevels } from "../../emulation/reading/levels";
import { rangesRows } from "../../emulation/reading/ranges";
import { suggestsLog } from "../../emulation/scales";
import { LIMITS } from "../../emulation/settings";
import type { Study } from "../../emulation/study";
import { type Range, type Scale, SCALES } from "../../emulation/types/runs";
import { axisTitle } from "../../figures/simulator/labels";
import { phenotypeOf } from "../../simulators/ratHeart/study";
import { downloadCsv } from "../components/download";
import { DownloadButton } from "../components/DownloadButton";
import { Notice } from "../components/Notice";
import { NumberField } from "../components/NumberField";
import { Section } from "../components/Screen";
import { useDrafts } from "./drafts";
import { EditorTable } from "./EditorTable";
import { addInput, onScale, removeInput, rename, setRange } from "./editRanges";
import { NameField } from "./NameField";

const SCALE_NAMES: Record<Scale, string> = {
  linear: "Linear",
  log: "Logarithmic",
  integer: "Whole numbers",
  switch: "Low or high",
  levels: "Named levels",
};

function LogProposal({ input, index }: { input: Range; index: number }): ReactNode {
  const decades = Math.log10(input.high / input.low);
  return (
    <Notice title={`${input.name} spans ${decades.toFixed(1)} decades`}>
      On a linear scale, nine runs in ten fall in its top decade.
      <Group mt="xs" gap="xs">
        <Button size="xs" onClick={() => setRange(index, { ...input, scale: "log" })}>
          Use a log scale
        </Button>
        <Button size="xs" variant="default" onClick={() => setRange(index, { ...input, scale: "linear" })}>
          Keep it linear
        </Button>
      </Group>
    </Notice>
  );
}

export function RangesEditor({ study }: { study: Study }): ReactNode {
  const { inputs, runs } = study;
  const drafts = useDrafts((state) => state.ranges);
  const taken = [...inputs.map(({ name }) => name), ...study.outputs];
  const free = runs.length === 0 && !study.simulator;
  const scales = phenotypeOf(study) ? SCALES.slice(0, 2) : SCALES;
  const rows = inputs.map((input, i) => {
    const draft = drafts.get(input.name);
    const shown = draft?.row ?? input;
    const name = study.simulator ? (
      axisTitle(study, input.name)
    ) : (
      <NameField
        size="xs"
        aria-label={`Name of input ${i + 1}`}
        value={input.name}
        taken={taken}
        onChange={(typed) => rename(i, typed)}
      />
    );
    const scale = (
      <NativeSelect
        size="xs"
        aria-label={`${input.name}: scale`}
        data={scales.map((value) => ({ value, label: SCALE_NAMES[value] }))}
        value={shown.scale ?? "linear"}
        onChange={({ target }) => setRange(i, onScale(shown, input, target.value as Scale))}
      />
    );
    const values = (
      <Group gap={6} wrap="nowrap" align="flex-start">
        {shown.levels ? (
          <NameField
            size="xs"
            flex={1}
            aria-label={`${input.name}: levels`}
            placeholder="coarse | fine"
            mayBeEmpty
            value={joinLevels(shown.levels)}
            onChange={(typed) => setRange(i, levelsRange(input.name, splitLevels(typed)))}
          />
        ) : (
          (["low", "high"] as const).map((end) => (
            <NumberField
              key={end}
              size="xs"
              flex={1}
              aria-label={`${input.name}: ${end}`}
              value={shown[end]}
              onChange={(value) => setRange(i, { ...shown, [end]: value })}
            />
          ))
        )}
        {free && inputs.length > 1 && (
          <CloseButton mt={4} size="sm" aria-label={`Remove ${input.name}`} onClick={() => removeInput(i)} />
        )}
      </Group>
    );
    return { key: i, cells: [name, scale, values], fault: draft?.fault };
  });
  const save = (): Promise<void> => downloadCsv("ranges", rangesRows(inputs));
  return (
    <Section
      title="Ranges"
      description="These ranges form the box that is searched. The sensitivity indices also depend on them."
      actions={<DownloadButton format="CSV" subject="Ranges" onDownload={save} />}
    >
      {rows.length > 0 && (
        <EditorTable
          headers={["Input", "Scale", "Low and high, or levels"]}
          widths={["26%", "28%"]}
          rows={rows}
        />
      )}
      {free && (
        <Button
          size="xs"
          variant="default"
          w="fit-content"
          disabled={inputs.length >= LIMITS.inputs}
          onClick={addInput}
        >
          Add an input
        </Button>
      )}
      {inputs.map(
        (input, i) =>
          suggestsLog(input) &&
          !drafts.has(input.name) && <LogProposal key={input.name} input={input} index={i} />,
      )}
    </Section>
  );
}

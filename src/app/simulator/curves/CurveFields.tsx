import { Button, Group, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { formatCount, formatNumber } from "../../../common/format";
import { splitTargets, withEditedCurve } from "../../../emulation/curves/measured";
import { curvesOf } from "../../../emulation/curves/recognise";
import type { Curve } from "../../../emulation/types/runs";
import type { Study } from "../../../emulation/study";
import { curveSentence } from "../../../figures/simulator/curves/sentences";
import { NumberField } from "../../components/NumberField";
import { NameField } from "../NameField";
import { changeWithOffer, editStudy } from "../store";

const SPREADS = { sd: "SD of each point", discrepancy: "Discrepancy" };

/** One curve's name and axis, and the errors of its measurement. */
export function CurveFields({ study, curve }: { study: Study; curve: Curve }): ReactNode {
  const { name, axis } = curve;
  const others = curvesOf(study).filter((each) => each.name !== name);
  const points = splitTargets(study).measured.find((each) => each.curve.name === name)?.points ?? [];
  const own = new Set(points.map(({ target }) => target));
  const spreadField = (key: keyof typeof SPREADS): ReactNode => {
    const values = [...new Set(points.map(({ target }) => target[key]))];
    const change = (value?: number): void => {
      if (value === undefined && key === "sd") return;
      editStudy({
        targets: study.targets.map((each) => (own.has(each) ? { ...each, [key]: value ?? 0 } : each)),
      });
    };
    return (
      <NumberField
        size="xs"
        w="8rem"
        label={SPREADS[key]}
        aria-label={`${name}: ${SPREADS[key]}`}
        min={0}
        placeholder="varies"
        value={values.length === 1 ? values[0] : undefined}
        onChange={change}
      />
    );
  };
  const ends = [points.at(0), points.at(-1)].map((point) => formatNumber(point?.position, 6));
  return (
    <Stack gap={6} role="group" aria-label={`Curve ${name}`}>
      <Text size="sm">
        {curveSentence(curve)}{" "}
        {points.length > 0
          ? `It is measured at ${formatCount(points.length, "position")}, from ${ends.join(" to ")}.`
          : "To match it, drop a table with the columns position, mean and sd."}
      </Text>
      <Group align="flex-end" gap="xs">
        <NameField
          size="xs"
          label="Name"
          value={name}
          taken={[...study.outputs, ...others.map((each) => each.name)]}
          onChange={(typed) => editStudy(withEditedCurve(study, name, { name: typed }))}
        />
        <NameField
          size="xs"
          label="Axis"
          value={axis}
          onChange={(typed) => editStudy(withEditedCurve(study, name, { axis: typed }))}
        />
        {points.length > 0 && (
          <>
            {spreadField("sd")}
            {spreadField("discrepancy")}
            <Button
              size="xs"
              variant="default"
              onClick={() =>
                changeWithOffer(
                  { ...study, targets: study.targets.filter((each) => !own.has(each)) },
                  `the removal of the measured ${name}`,
                  `Removed the measurement of ${name}.`,
                )
              }
            >
              Remove the measurement
            </Button>
          </>
        )}
        <Button
          size="xs"
          variant="default"
          onClick={() => editStudy({ curves: others }, `the ungrouping of ${name}`)}
        >
          Ungroup
        </Button>
      </Group>
    </Stack>
  );
}

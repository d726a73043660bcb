import { Group, NativeSelect, Slider, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { Quantity } from "../../common/simulator";
import { toSignificant } from "../../common/format";
import { faultOfValue } from "../../emulation/reading/levels";
import { formatValue, shareOfRange, valueAtShare, valueCount } from "../../emulation/scales";
import type { Point, Range } from "../../emulation/types/runs";
import { clamp } from "../../numerics/vectors";
import { NumberField } from "../components/NumberField";

interface Props {
  inputs: (Range & Quantity)[];
  point: Point;
  onChange: (point: Point, moved: number) => void;
  /** Whether a value can be typed as well, even one beyond its range. */
  typed?: boolean;
}

/** The sliders count in these, because their own rounding of decimal steps fails on very small or large ranges. */
const POSITIONS = 500;

/** With as few digits as tell it from its neighbours, so that a field shows the very value that is used. */
function valueAt(input: Range, position: number): number {
  const [value, next] = [position, position + (position < POSITIONS ? 1 : -1)].map((each) =>
    valueAtShare(input, each / POSITIONS),
  );
  const digits = Math.ceil(Math.log10(Math.abs(value / (next - value)))) + 2;
  return clamp(toSignificant(value, clamp(digits, 1, 15)), input.low, input.high);
}

function InputControl({
  input,
  value,
  typed,
  onChange,
}: {
  input: Range & Quantity;
  value: number;
  typed?: boolean;
  onChange: (value: number) => void;
}): ReactNode {
  const { name, low, high, scale, levels, unit = "", description } = input;
  const reading = `${formatValue(input, value)} ${unit}`.trim();
  const choices = levels ? [...levels.keys()] : scale === "switch" && [...new Set([low, high])];
  const whole = scale === "integer";
  const field = choices ? (
    <NativeSelect
      size="xs"
      w="8rem"
      aria-label={name}
      data={choices.map((each) => ({ value: String(each), label: formatValue(input, each) }))}
      value={String(value)}
      onChange={({ target }) => onChange(Number(target.value))}
    />
  ) : typed ? (
    <NumberField
      size="xs"
      w="8rem"
      aria-label={`Value of ${name}`}
      needed
      integer={whole}
      faultOf={(number) => faultOfValue(input, number) && "Give a number above zero."}
      value={value}
      onChange={(number = value) => onChange(number)}
    />
  ) : (
    <Text size="sm" flex="none" style={{ fontVariantNumeric: "tabular-nums" }}>
      {reading}
    </Text>
  );
  return (
    <div>
      <Group justify="space-between" gap="xs" wrap="nowrap" align="baseline">
        <Text size="sm" fw={600} truncate>
          {name}
        </Text>
        {field}
      </Group>
      {description && (
        <Text size="xs" c="dimmed">
          {description}
        </Text>
      )}
      {!choices && (
        <Slider
          mt={typed ? 6 : 2}
          size="sm"
          max={whole ? high - low : POSITIONS}
          label={null}
          thumbLabel={name}
          thumbValueText={reading}
          disabled={low === high}
          value={
            whole
              ? clamp(value, low, high) - low
              : Math.round(POSITIONS * clamp(shareOfRange(value, input), 0, 1))
          }
          onChange={(position) => onChange(whole ? low + position : valueAt(input, position))}
        />
      )}
    </div>
  );
}

export function InputSliders({ inputs, point, onChange, typed }: Props): ReactNode {
  return (
    <Stack gap="sm">
      {inputs.map((input, i) => (
        <InputControl
          key={input.name}
          input={input}
          value={point[i]}
          typed={typed}
          onChange={(value) => onChange(point.with(i, value), i)}
        />
      ))}
    </Stack>
  );
}

export const middleOf = (input: Range): number =>
  valueCount(input) === undefined && input.high > input.low
    ? valueAt(input, POSITIONS / 2)
    : valueAtShare(input, 0.5);

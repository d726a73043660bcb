import { expect, test } from "vitest";
import { clamp, range } from "../../numerics/vectors";
import { HEART_FEATURES } from "../ratHeart/description";
import { failed } from "../ratHeart/outcome";
import { isSqueezed, measureBeat } from "./measure";

// The pressure falls fastest at 20 ms, by 1 kPa/ms, when 200 µL are left.
const ejection = range(41).map((time) => ({
  time,
  phase: "ejection",
  pressure: 15 - 5 * Math.tanh((time - 20) / 5),
  volume: 300 - 5 * time,
}));
const resultWith = (features) => ({ outputs: HEART_FEATURES.map(({ name }) => features[name] ?? 1000) });

test("a collapse is placed at the steepest fall of an ejection, even if a later fall is a little steeper", () => {
  for (const mindP of [-1, -1.05]) {
    expect(isSqueezed(ejection, resultWith({ mindP }), 200 / 0.349)).toBe(true);
    expect(isSqueezed(ejection, resultWith({ mindP }), 200 / 0.351)).toBe(false);
  }
});

test("a beat that falls much faster as it relaxes, or that fails, is not squeezed", () => {
  expect(isSqueezed(ejection, resultWith({ mindP: -1.5 }), 1000)).toBe(false);
  for (const beat of [ejection, []]) expect(isSqueezed(beat, failed("a reason"), 1000)).toBe(false);
});

test.each([
  [450, 320, true],
  [450, 400, false],
  [1100, 320, false],
])(
  "whether a stroke from %i to %i thousandths of the unloaded volume is squeezed: %s",
  (EDV, ESV, expected) => {
    expect(isSqueezed(ejection, resultWith({ EDV, ESV, mindP: -1.5 }), 1000)).toBe(expected);
  },
);

/** It ejects from 10 to 60 ms, and its outflow falls as (time left)^power, so it trickles for 0.02^(1 / power) of that. */
const beatWith = (power) =>
  range(171).map((time) => ({
    time,
    phase:
      time <= 2 || time > 90
        ? "filling"
        : time <= 10
          ? "contraction"
          : time <= 60
            ? "ejection"
            : "relaxation",
    pressure: 1 + 10 * Math.exp(-(((time - 40) / 25) ** 2)),
    volume: 150 + 200 * clamp((60 - time) / 50, 0, 1) ** (power + 1),
  }));

test.each([1, 1.9])("an outflow that falls to zero with power %d has an ejection time", (power) => {
  const { outputs } = measureBeat(beatWith(power), true);
  expect(outputs[HEART_FEATURES.findIndex(({ name }) => name === "ET")]).toBe(50);
});

test.each([2.3, 10])("an outflow that lingers near zero with power %d fails its run", (power) => {
  const { outputs, failure } = measureBeat(beatWith(power), true);
  expect(failure).toContain("no clear end");
  expect(outputs.every(Number.isNaN)).toBe(true);
});

test("a trickle fails its run even if the outflow then picks up a little", () => {
  const beat = beatWith(10).map((one) => ({ ...one, volume: one.volume - 5 * Math.tanh(one.time / 2 - 27) }));
  expect(measureBeat(beat, true).failure).toContain("no clear end");
});

test("a run fails if its pressure rises again after the valve has shut", () => {
  const beat = beatWith(1);
  beat[62].pressure = 1.001 * beat[60].pressure;
  expect(measureBeat(beat, true).failure).toContain("no clear end");
});

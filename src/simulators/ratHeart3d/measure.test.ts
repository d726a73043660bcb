import { expect, test } from "vitest";
import { range } from "../../numerics/vectors";
import { HEART_FEATURES } from "../ratHeart/description";
import { failed } from "../ratHeart/outcome";
import { volumeAtCollapse } from "./measure";

// The pressure falls fastest at 20 ms, by 1 kPa/ms, when 200 µL are left.
const ejection = range(41).map((time) => ({
  time,
  phase: "ejection",
  pressure: 15 - 5 * Math.tanh((time - 20) / 5),
  volume: 300 - 5 * time,
}));
const withSteepestFall = (mindP) => ({
  outputs: HEART_FEATURES.map(({ name }) => (name === "mindP" ? mindP : 1)),
});

test("a collapse is placed at the steepest fall of an ejection, even if a later fall is a little steeper", () => {
  for (const mindP of [-1, -1.05]) expect(volumeAtCollapse(ejection, withSteepestFall(mindP))).toBe(200);
});

test("a beat that falls much faster as it relaxes, or that fails, has no collapse", () => {
  expect(volumeAtCollapse(ejection, withSteepestFall(-1.5))).toBe(Infinity);
  for (const beat of [ejection, []]) expect(volumeAtCollapse(beat, failed("a reason"))).toBe(Infinity);
});

import { expect, test } from "vitest";
import { meshOf } from "./mesh";

const SLAB = { position: (at) => at, divisions: [1, 1, 1], helix: [80, -60], cavities: [0, undefined] };

test("grading moves the nodes, and keeps the fibres where they were", () => {
  const { nodes, elements } = meshOf([{ ...SLAB, grading: [0, 0.5, -0.6] }], [1, 1, 1], 2);
  const levels = (axis) => [...new Set(nodes.map((node) => node[axis]))].sort((a, b) => a - b);
  expect([0, 1, 2].map(levels)).toEqual([
    [0, 0.5, 1],
    [0, 0.625, 1],
    [0, 0.35, 1],
  ]);
  for (const { helixAt, positionAt } of elements)
    for (const depth of [0, 0.2, 0.7, 1])
      expect(helixAt(depth)).toBeCloseTo(80 - 140 * positionAt([0.3, 0.4, depth])[2], 12);
});

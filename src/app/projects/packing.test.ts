import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { pack, unpack } from "./packing";

const file = new Uint8Array(8_100_001).map((_, i) => i % 251);

test("a small value is stored as it is", async () => {
  const value = { curve: Float64Array.of(1, 2) };
  expect(await pack(value)).toBe(value);
  expect(await unpack(value)).toBe(value);
});

test("a large value comes back whole, with views and odd keys", async () => {
  const { item } = fc.letrec((tie) => ({
    item: fc.oneof(
      { maxDepth: 3 },
      fc.uint8Array().map((bytes) => bytes.subarray(1)),
      fc.float64Array().map((doubles) => doubles.subarray(1)),
      fc.constantFrom(null, undefined, NaN, "text"),
      fc.array(tie("item"), { maxLength: 4 }),
      fc.dictionary(fc.constantFrom("b", "a", "2", "1", "constructor", "__proto__"), tie("item"), {
        noNullPrototype: true,
      }),
    ),
  }));
  const property = fc.asyncProperty(item, item, async (before, after) => {
    const value = { before, file, after };
    const stored = structuredClone(await pack(value));
    expect(stored.emptied.file).toHaveLength(0);
    expect(isDeepStrictEqual(await unpack(stored), value)).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

import { expect, test } from "vitest";
import { heartOf, heartStudy, readyToRun, whyNoMoreRuns } from "./study";

const runs = [{ inputs: [], outputs: [] }];
// Version 0.3.1 stored no revision.
const earlier = {
  ...heartStudy("banded", "rat-heart-3d"),
  simulator: { name: "rat-heart-3d", options: { phenotype: "banded" } },
};

test("a study that was left before its first run goes on with the present heart", () => {
  expect(whyNoMoreRuns(earlier)).toBeUndefined();
  expect(readyToRun(earlier)).toEqual(heartStudy("banded", "rat-heart-3d"));
});

test("a study with an earlier heart's runs keeps its version, and makes no more", async () => {
  const study = { ...earlier, runs };
  expect(readyToRun(study)).toBe(study);
  await expect(heartOf(study)([])).rejects.toThrow("another version of the 3D rat heart");
});

test.each(["rat-heart", "rat-heart-3d"])("a present study of %s can make more runs", (name) => {
  expect(whyNoMoreRuns({ ...heartStudy("sham", name), runs })).toBeUndefined();
});

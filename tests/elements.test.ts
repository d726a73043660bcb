import { join } from "node:path";
import { expect, test } from "vitest";
import { readStudy, saveStudy } from "../src/cli/emulation/studyFile";
import { scratchFile, scratchFolder, strainwise } from "./cli";

test("benchmark prints where the beam's tip ends, and refuses an unknown problem", () => {
  const { tip } = JSON.parse(strainwise("benchmark", "beam", "--json", "--workers", 1).stdout);
  expect(tip[2]).toBeCloseTo(4.1695, 1);
  expect(strainwise("benchmark", "sphere").status).toBe(2);
});

test("the heart in 3D gives a row the same features whatever ran before it", () => {
  const [beating, weak] = ["1,12,10,2.5,1.5,0.1,0.12,130", "1,21,10,2.5,3.2,0.1,0.2,90"];
  const design = scratchFile(
    "design.csv",
    ["p,ap,z,c1,ca50,kxb,koff,Tref", beating, weak, beating].join("\n"),
  );
  const { stdout } = strainwise("simulate", "rat-heart-3d", design, "--reasons", "--workers", 1);
  const [, first, failed, again] = stdout.trim().split(/\r?\n/);
  expect(Number(first.split(",")[8])).toBeGreaterThan(459);
  expect(failed).toBe(`${weak}${",".repeat(13)}pressure never reached the aortic pressure`);
  expect(again).toBe(first);
});

test("calibrate makes the first wave in 3D, and the reduced heart guides its emulators", async () => {
  const path = join(scratchFolder(), "study.json");
  const flags = [..."--first-runs 5 --max-waves 1 --json --study".split(" "), path];
  const { waves, cheap } = JSON.parse(strainwise("calibrate", "rat-heart-3d", ...flags).stdout);
  // Four tiny designs give too few beats to trust, so nothing may be ruled out.
  expect(waves).toMatchObject([{ cutoff: 3, runs: 20, volume: 1 }]);
  expect(waves[0].failed).toBeLessThan(15);
  expect(cheap.name).toBe("the reduced rat heart");
  expect(cheap.outputs).toContainEqual(expect.objectContaining({ name: "EDV", used: true }));

  // Version 0.3.1 had another mesh, and stored no revision.
  const simulator = { name: "rat-heart-3d", options: { phenotype: "sham" } };
  const earlier = { ...(await readStudy(path)), simulator };
  await saveStudy(path, earlier);
  expect(JSON.parse(strainwise("calibrate", "rat-heart-3d", ...flags).stdout).waves).toEqual(waves);
  const { status, stderr } = strainwise("calibrate", "rat-heart-3d", "--max-waves", 2, "--study", path);
  expect([status, stderr]).toEqual([0, expect.stringContaining("another version of the 3D rat heart")]);
  expect(await readStudy(path)).toEqual(earlier);

  const names = [...earlier.inputs.map(({ name }) => name), ...earlier.outputs];
  const table = scratchFile("more.csv", [names, names.map(() => 1)].join("\n"));
  expect(strainwise("runs", path, "--add", table).stderr).toContain("another version of the heart");
});

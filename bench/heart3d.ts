// Calibrates the sham heart in 3D with the default settings, and runs it at 30 uniform draws from the region.
// npm run bench -- heart3d [STUDY] keeps the study in a file, so that it can be stopped and resumed.
import { readStudy, saveStudy } from "../src/cli/emulation/studyFile";
import { inlineRunner } from "../src/common/runner";
import { runsFrom } from "../src/emulation/cheapRuns";
import { drawFromRegion } from "../src/emulation/region";
import { hasFailed, type Study } from "../src/emulation/study";
import { agreementOf } from "../src/emulation/summary";
import { tasks } from "../src/emulation/tasks";
import { endingOf, runWaves, type Step } from "../src/emulation/waveLoop";
import { cheapHeartOf, heartOf, heartStudy } from "../src/simulators/ratHeart/study";
import { tasks as simulatorTasks } from "../src/simulators/tasks";

const DRAWS = 30;

const path = process.argv.at(2);
const [runner, simulators] = [inlineRunner(tasks), inlineRunner(simulatorTasks)];
const start = (path && (await readStudy(path))) || heartStudy("sham", "rat-heart-3d");
const heart = heartOf(start, simulators);

async function onStep(study: Study, step: Step): Promise<void> {
  await saveStudy(path, study);
  if (step !== "match") return;
  const { volume, emulators, uncertainty } = study.waves.at(-1)!;
  const outputs = emulators.map(
    ({ model }, i) => `${model.name}${model.guide ? "*" : ""} ${uncertainty[i].toFixed(2)}`,
  );
  console.log(
    `Wave ${study.waves.length}: ${study.runs.length} runs, volume ${volume.toExponential(1)}; ${outputs.join(", ")}`,
  );
}

console.log(
  "Each output has its emulator's sd over its target's, and a star if the reduced heart guides it.",
);
const cheap = cheapHeartOf(start, simulators);
const study = await runWaves(start, heart, runner, { cheap, onStep });
const draws = await drawFromRegion(study, DRAWS, runner);
const { completed, matching, outputs } = agreementOf(study, runsFrom(draws, await heart(draws)));
console.log(
  `Ending: ${endingOf(study)}, after ${study.runs.length} runs in 3D (${study.runs.filter(hasFailed).length} failed) ` +
    `and ${study.cheap?.runs.length ?? 0} reduced ones.`,
);
console.log(`Of ${DRAWS} draws, ${completed} completed and ${matching} met every target within 3 SD.`);
console.log(outputs.map(({ target, within }) => `${target.output} ${within}`).join(", "));

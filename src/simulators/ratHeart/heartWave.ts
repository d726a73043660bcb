import type { Study } from "../../emulation/study";
import { advance, nextStep, type Step } from "../../emulation/waveLoop";
import type { Workers } from "../analyses";
import { cheapHeartOf, heartOf, readyToRun } from "./study";

/** Takes a study of a built-in heart through the loop's steps, up to and including the next `last`. */
export async function heartWave(
  start: Study,
  { emulation, simulators, onProgress }: Workers,
  last: Step = "match",
): Promise<Study> {
  const heart = heartOf(start, simulators);
  const cheap = cheapHeartOf(start, simulators);
  let study = readyToRun(start);
  for (let step = nextStep(study); step !== "done"; step = nextStep(study)) {
    study = await advance(study, heart, emulation, onProgress, cheap);
    if (step === last) break;
  }
  return study;
}

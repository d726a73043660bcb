import type { Progress } from "../../common/runner";

/** Hundreds of tasks finish in a second, and painting each would take a core from the workers. */
const PROGRESS_MS = 150;

/** Passes on each new stage, and a few steps of it a second. */
export function paced(report: (progress: Progress) => void): (progress: Progress) => void {
  let last = { stage: "", time: -Infinity };
  return (progress) => {
    const time = performance.now();
    if (progress.stage === last.stage && time < last.time + PROGRESS_MS) return;
    last = { stage: progress.stage, time };
    report(progress);
  };
}

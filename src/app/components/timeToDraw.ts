import { pool } from "../../workers/browserPool";
import { plotsDrawn } from "./plotting";
import { nextTask, pause } from "./waiting";

/** With more cores than this, busy workers take little from the page. */
const FEW_CORES = 3;
/** Long enough for new results to be rendered. */
const RENDERING_MS = 100;
/** Plotly may still be on its way. */
const LONGEST_MS = 1500;

/** For work that has just shown a result and is about to take every core again, which would halve the page's speed. */
export async function timeToDraw(): Promise<void> {
  if (pool.size <= FEW_CORES && !document.hidden)
    await Promise.race([pause(RENDERING_MS).then(plotsDrawn), pause(LONGEST_MS)]);
  // The work goes on in a task of its own.
  await nextTask();
}

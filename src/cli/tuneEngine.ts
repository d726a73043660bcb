import { setFlagsFromString } from "node:v8";

/**
 * A command lasts a second or two, and with a worker on every core the optimising compiler takes its time
 * from them. Node 20 has no cheaper tier, so it is told to optimise only what is clearly hot.
 * A flag holds for every thread. It must be set before any work or worker starts: one that changes while a
 * function is being compiled can crash the engine.
 */
export function tuneEngine(): void {
  if (Number.parseInt(process.versions.v8) < 12) setFlagsFromString("--interrupt-budget=500000");
}

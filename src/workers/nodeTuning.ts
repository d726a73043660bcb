import { setFlagsFromString } from "node:v8";

/**
 * A command lasts a second or two, and with a worker on every core the optimising compiler takes its time
 * from them. Node 20 has no cheaper tier, so it is told to optimise only what is clearly hot.
 * The flags hold for every thread. A worker sets them once it is up, because any change makes Node discard the
 * precompiled code that it starts workers from.
 */
export function tuneEngine(): void {
  if (Number.parseInt(process.versions.v8) >= 12) return;
  setFlagsFromString("--interrupt-budget=500000");
  setFlagsFromString("--regexp-tier-up-ticks=200");
  setFlagsFromString("--max-inlined-bytecode-size=60");
}

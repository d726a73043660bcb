// Compares two lists of runs. src/numerics/runs.ts describes what these give.
import { Address } from "./address";
import { get, past, set } from "./records";
import { innerProduct } from "./rows";
import { sortRow } from "./sort";

/** `work` has room for two numbers a run. */
export function medianShareOfRuns(parts: Address, wholes: Address, runs: i32, run: i32, work: Address): f64 {
  for (let i = 0; i < runs; i++, parts = past(parts, run), wholes = past(wholes, run)) {
    const part = innerProduct(parts, parts, run);
    const whole = innerProduct(wholes, wholes, run);
    set(work, i, part < whole ? part / whole : 1);
  }
  sortRow(work, runs, past(work, runs));
  return (get(work, (runs - 1) / 2) + get(work, runs / 2)) / 2;
}

export function countLargerInRuns(these: Address, those: Address, runs: i32, run: i32, skipped: i32): i32 {
  let count = 0;
  for (let first = 0; first < runs * run; first += run)
    for (let k = first + skipped; k < first + run; k++) if (abs(get(these, k)) > abs(get(those, k))) count++;
  return count;
}

import type { SourceFile } from "../tables/grid";
import { unzipAll } from "../tables/read";
import type { Cohort } from "./cohort";
import type { Mapping } from "./mapping";
import { type Review, reviewScans } from "./review";
import { type Scan, scanFiles } from "./scan";

/** Both steps for one file. A tidy cohort needs no second look, so its scan, which is slow to copy, is left behind. */
async function readAlone(
  file: SourceFile,
  mapping: Mapping,
  chosen: string[],
): Promise<{ review: Review; scans?: Scan[] }> {
  const scans = [await scanFiles([file], mapping)];
  const review = reviewScans(scans, mapping, chosen);
  return review.tidy && review.cohort ? { review } : { review, scans };
}

export const tasks = {
  unzipAll,
  scanFiles,
  reviewScans,
  readAlone,
  // Loaded on demand, with its CSV library: most imports write nothing.
  tidyCsv: async (cohort: Cohort): Promise<string> => (await import("./tidy")).tidyCsv(cohort),
};

import { unzipAll } from "../tables/read";
import type { Cohort } from "./cohort";
import { reviewScans } from "./review";
import { scanFiles } from "./scan";

export const tasks = {
  unzipAll,
  scanFiles,
  reviewScans,
  // Loaded on demand, with its CSV library: most imports write nothing.
  tidyCsv: async (cohort: Cohort): Promise<string> => (await import("./tidy")).tidyCsv(cohort),
};

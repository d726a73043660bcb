import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";
import { leanPlotly } from "./scripts/vite/leanPlotly.ts";
import { licences } from "./scripts/vite/licences.ts";
import { offline, WORKBOX } from "./scripts/vite/offline.ts";
import { securityPolicy } from "./scripts/vite/securityPolicy.ts";

/** V8 then compiles Plotly in the background as it downloads, and not piecemeal on the main thread. */
const EAGER_COMPILE = "//# allFunctionsCalledOnLoad";

const notices = licences(WORKBOX);

export default defineConfig({
  // Relative URLs let the site live under any sub-path.
  base: "./",
  plugins: [react(), leanPlotly(), securityPolicy(), notices.write, offline()],
  build: {
    outDir: "dist/app",
    // The security policy allows no font in a data URL.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1600,
    rolldownOptions: {
      output: { postBanner: ({ name }) => (name.startsWith("plotly-") ? EAGER_COMPILE : "") },
    },
  },
  worker: { format: "es", plugins: () => [notices.collect] },
  test: { include: ["src/**/*.test.ts", "tests/**/*.test.ts"], testTimeout: 120_000, hookTimeout: 120_000 },
});

import { defineConfig } from "vite";
import { chunksByUse } from "./scripts/vite/chunksByUse.ts";
import { licences } from "./scripts/vite/licences.ts";

// Everything is bundled: the package has no run-time dependencies, and Node starts sooner on few files.
export default defineConfig({
  logLevel: "warn",
  plugins: [licences().write],
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: "node20",
    outDir: "dist/cli",
    rolldownOptions: {
      input: { strainwise: "src/cli/main.ts", worker: "src/workers/nodeWorker.ts" },
      output: {
        chunkFileNames: "[name]-[hash].js",
        codeSplitting: {
          groups: [
            chunksByUse({
              start: "src/cli/main.ts",
              select: "src/cli/select/run.ts",
              sample: "src/selection/tasks.ts",
              emulate: "src/emulation/tasks.ts",
            }),
          ],
        },
      },
    },
  },
});

import { defineConfig } from "vite";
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
        // Each file costs Node over a millisecond, in every worker.
        codeSplitting: {
          groups: [
            {
              name: "common",
              test: /src\/(common|selection\/settings\.|materials\/(?!export|kernel|tasks|tangents|energyChecks|latex|\w+Schema))/,
            },
            { name: "numerics", test: /src\/(generated|numerics\/(?!normal|signif|shapiro))/ },
            { name: "tables", test: /src\/tables\/(?!csv|workbook|zip)/ },
            { name: "selection", test: /src\/selection\/(?!statistics|settings|\w+Schema)/ },
          ],
        },
      },
    },
  },
});

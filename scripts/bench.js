// Builds and runs one benchmark: npm run bench -- NAME [ARGUMENT...] runs bench/NAME.ts, by default speed.
import { pathToFileURL } from "node:url";
import { build } from "vite";

const [name = "speed"] = process.argv.splice(2, 1);
await build({
  configFile: "vite.cli.config.ts",
  ssr: { external: ["@playwright/test"] },
  build: {
    outDir: ".bench",
    rolldownOptions: { input: { bench: `bench/${name}.ts` }, output: { format: "es" } },
  },
});
await import(pathToFileURL(".bench/bench.js").href);

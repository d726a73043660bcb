import { type Command, Option } from "commander";
import { PROJECT_EXTENSION } from "../../projects/kinds";
import { MAX_SAMPLES, METHODS, MIN_SAMPLES, type Settings } from "../../inference/settings";
import type { Threads } from "../../workers/pool";
import { addCandidateOptions, type CandidateOptions } from "../candidateOptions";
import { addInputOptions, type InputOptions } from "../inputOptions";
import {
  fileEndingIn,
  integerBetween,
  jsonOption,
  seedOption,
  timingOption,
  workersOption,
} from "../options";

export interface SelectOptions
  extends
    InputOptions,
    CandidateOptions,
    Partial<Pick<Settings, "method" | "control" | "fibreAxis" | "modes" | "sampler" | "samples" | "seed">> {
  asPublished?: boolean;
  checks?: boolean;
  report?: string;
  save?: string;
  workers?: number;
  json?: boolean;
  vectors?: boolean;
  draws: number;
  timing?: boolean;
}

export function addSelect(program: Command): void {
  const command = program
    .command("select")
    .description("rank material models on mechanical tests, or rerun a saved project")
    .addOption(
      new Option(
        "--method <kind>",
        "the population method, the paper's method (modes), or both where the paper's applies (default: both)",
      ).choices(METHODS),
    )
    .addOption(
      new Option(
        "--control <kind>",
        "whether the rig held the stresses or the stretches (default: auto)",
      ).choices(["auto", "stress", "stretch"]),
    )
    .addOption(
      new Option("--fibre-axis <axis>", "axis of the fibres (default: auto)").choices(["auto", "x", "y"]),
    )
    .option(
      "--modes <M>",
      "modes kept by the paper's method (default: half the rank, at most 25)",
      integerBetween(0, 10_000),
    )
    .addOption(
      new Option(
        "--sampler <kind>",
        "how the paper's method samples the evidence (default: adaptive)",
      ).choices(["adaptive", "sobol"]),
    )
    .option(
      "--samples <n>",
      "samples of each model: the count for sobol (default: 32768), or the most for adaptive (default: 131072)",
      integerBetween(MIN_SAMPLES, MAX_SAMPLES),
    )
    .option("--as-published", "the paper's method, with stress control, the sobol sampler and M = 11")
    .option(
      "--checks",
      "add the next test, the effects of groups, each specimen's fit and the paper's checks (the default, unless a project says otherwise)",
    )
    .option("--no-checks", "leave those out, which is faster");
  addCandidateOptions(command);
  addInputOptions(command);
  command
    .addOption(seedOption())
    .addOption(workersOption())
    .addOption(jsonOption())
    .option("--vectors", "add the specimens' vectors to the JSON")
    .option(
      "--draws <n>",
      "virtual specimens, or posterior draws, of each model in the JSON, up to 2000",
      integerBetween(0, 2000),
      100,
    )
    .option("--report <file>", "write a printable HTML report", fileEndingIn(".html", ".htm"))
    .option(
      "--save <file>",
      "save the data and settings as a project",
      fileEndingIn(PROJECT_EXTENSION, ".json"),
    )
    .addOption(timingOption())
    .action(async (paths: string[], options: SelectOptions) => {
      const { withFewThreads, withPool } = await import("../../workers/nodePool");
      const isShort = options.method === "population" && options.checks === false;
      await (isShort ? withFewThreads : withPool)(options.workers, async (pool: Threads) => {
        // The workers start while this thread loads the rest and reads the files.
        pool.warm("selection");
        await (await import("../select/run")).select(paths, options, pool);
      });
    });
}

#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { isInputError } from "../common/errors";
import { addCommands } from "./commands";
import { printable } from "./output";
import { tuneEngine } from "./tuneEngine";

const BAD_INPUT = 2;

tuneEngine();

const program = new Command("strainwise")
  .description("Choose a material model from biaxial tests, or calibrate a slow simulator.")
  .version(version)
  .showHelpAfterError("Add --help to see the options.")
  .exitOverride();
addCommands(program);

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
  } else if (isInputError(error)) {
    console.error(`error: ${printable(error.message)}`);
    process.exitCode = BAD_INPUT;
  } else {
    throw error;
  }
});

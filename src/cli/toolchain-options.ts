import { availableParallelism } from "node:os";
import { UserError } from "../user-error.ts";
import { lastOf } from "./command.ts";

/** The options of every command that reads a compilation database. `-p` and `--extra-arg` are clang-tidy's. */
export const TOOLCHAIN_OPTIONS = {
  p: {
    alias: "build-dir",
    type: "string",
    requiresArg: true,
    coerce: lastOf<string>,
    describe: "The build folder that holds compile_commands.json, or that file",
  },
  clang: {
    type: "string",
    requiresArg: true,
    coerce: lastOf<string>,
    describe: "The clang++ to use [default: the newest on the PATH]",
  },
  "extra-arg": {
    type: "string",
    array: true,
    nargs: 1,
    describe: "Add an argument to each clang command, as in --extra-arg=-DNDEBUG",
  },
} as const;

export const JOBS_OPTION = {
  alias: "j",
  type: "number",
  default: availableParallelism(),
  defaultDescription: "one per core",
  describe: "How many compilers to run at a time",
  coerce(jobs: number): number {
    if (!Number.isInteger(jobs) || jobs < 1) throw new UserError("--jobs needs a whole number above 0");
    return jobs;
  },
} as const;

export const BUILD_OPTION = {
  type: "string",
  requiresArg: true,
  conflicts: "p",
  coerce: lastOf<string>,
  describe: "Run this shell command, and go on with its compile commands as with -p",
} as const;

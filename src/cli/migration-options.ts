import type { ArgumentsCamelCase, Argv, InferredOptionTypes } from "yargs";
import { SYCL_VERSIONS } from "../engine/transform.ts";
import { TARGETS } from "../project/passes.ts";
import { UserError } from "../user-error.ts";
import { lastOf } from "./command.ts";
import { BUILD_OPTION, JOBS_OPTION, TOOLCHAIN_OPTIONS } from "./toolchain-options.ts";

const FORMATS = ["text", "json", "sarif"] as const;

/** What `migrate`, `check` and `verify` share. */
const MIGRATION_OPTIONS = {
  target: {
    choices: TARGETS,
    defaultDescription: "cuda",
    coerce: lastOf<(typeof TARGETS)[number]>,
    describe: "The language that clang will compile",
  },
  format: {
    choices: ["text", "json"],
    default: "text",
    coerce: lastOf<(typeof FORMATS)[number]>,
    describe: "What to print on standard output",
  },
  only: { type: "string", array: true, requiresArg: true, describe: "Run these rules alone" },
  skip: { type: "string", array: true, requiresArg: true, describe: "Do not run these rules" },
  transform: {
    type: "string",
    array: true,
    nargs: 1,
    describe: "Run the transform in this file, and no other rule unless --only names it",
  },
  config: {
    type: "string",
    requiresArg: true,
    coerce: lastOf<string | false>,
    describe: "The configuration file; --no-config for none [default: the nearest clangify.config.json]",
  },
  gitignore: { type: "boolean", defaultDescription: "true", describe: "Leave out what git ignores" },
  "drop-nvcc": { type: "boolean", describe: "Write code for clang alone, without guards for nvcc" },
  "unsafe-fixes": { type: "boolean", describe: "Also make the changes that are marked unsafe" },
  minimal: { type: "boolean", describe: "Make only the changes that clang needs to build the same program" },
  "whole-program": {
    type: "boolean",
    describe: "The build holds every use of the code, so clang may settle more splits",
  },
  hipstdpar: { type: "boolean", describe: "Callables of par_unseq algorithms run on the device" },
  "sycl-version": {
    type: "string",
    choices: SYCL_VERSIONS,
    coerce: lastOf<string>,
    describe: "The SYCL specification to follow [default: 2020]",
  },
  ...TOOLCHAIN_OPTIONS,
  build: BUILD_OPTION,
  "clang-only": { type: "boolean", describe: "Do not check the changes with nvcc or the host compiler" },
  configurations: {
    type: "number",
    requiresArg: true,
    defaultDescription: "one per affected unit, at least 8",
    describe: "How many units to check also with a macro set otherwise than in the build",
    coerce(given: number | number[]): number {
      const most = lastOf(given);
      if (!Number.isInteger(most) || most < 0) throw new UserError("--configurations needs a whole number");
      return most;
    },
  },
  jobs: JOBS_OPTION,
} as const;

const { target, config, gitignore, hipstdpar } = MIGRATION_OPTIONS;
/** Those that say which sources to read, and as what. */
export const SOURCE_OPTIONS = { target, config, gitignore, hipstdpar } as const;

/** Those that say where the user's own rules are. */
export const RULE_OPTIONS = {
  config,
  transform: { ...MIGRATION_OPTIONS.transform, describe: "Also know the transform in this file" },
} as const;

const REPORT_OPTIONS = {
  format: { ...MIGRATION_OPTIONS.format, choices: FORMATS },
  report: { type: "string", requiresArg: true, coerce: lastOf<string>, describe: "Save a page for review, as HTML" },
  notes: { type: "boolean", describe: "List every note, in place of one line for each reason" },
  comparison: {
    type: "string",
    requiresArg: true,
    implies: "report",
    coerce: lastOf<string>,
    describe: "Show this output of compare --format json in the report",
  },
} as const;

type Paths = { paths: string[] | undefined };
type Declared = InferredOptionTypes<typeof MIGRATION_OPTIONS> & Paths;
type Reporting = InferredOptionTypes<Omit<typeof MIGRATION_OPTIONS, "format"> & typeof REPORT_OPTIONS> & Paths;
export type MigrationArguments = ArgumentsCamelCase<Omit<Reporting, "report" | "comparison" | "notes">>;
export type ReportArguments = ArgumentsCamelCase<Reporting>;

const withPaths = (parser: Argv): Argv<Paths> =>
  parser.positional("paths", { type: "string", array: true, describe: "Files and folders" });

export function withMigrationOptions(parser: Argv): Argv<Declared> {
  return withPaths(parser).options(MIGRATION_OPTIONS);
}

/** For the commands that print findings: `migrate` and `check`. */
export function withReportOptions(parser: Argv): Argv<Reporting> {
  return withPaths(parser).options({ ...MIGRATION_OPTIONS, ...REPORT_OPTIONS });
}

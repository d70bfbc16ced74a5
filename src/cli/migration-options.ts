import type { ArgumentsCamelCase, Argv, InferredOptionTypes } from "yargs";
import { lastOf } from "./command.ts";
import { JOBS_OPTION, TOOLCHAIN_OPTIONS } from "./toolchain-options.ts";

const TARGETS = ["cuda", "hip", "sycl"] as const;
const FORMATS = ["text", "json"] as const;

/** What `migrate` and `check` share. */
const MIGRATION_OPTIONS = {
  target: {
    choices: TARGETS,
    default: "cuda",
    coerce: lastOf<(typeof TARGETS)[number]>,
    describe: "The language that clang will compile",
  },
  format: {
    choices: FORMATS,
    default: "text",
    coerce: lastOf<(typeof FORMATS)[number]>,
    describe: "What to print on standard output",
  },
  only: { type: "string", array: true, requiresArg: true, describe: "Run these rules alone" },
  skip: { type: "string", array: true, requiresArg: true, describe: "Do not run these rules" },
  "drop-nvcc": { type: "boolean", describe: "Write code for clang alone, without guards for nvcc" },
  hipstdpar: { type: "boolean", describe: "Callables of par_unseq algorithms run on the device" },
  "sycl-version": {
    type: "string",
    choices: ["1.2.1", "2020"],
    coerce: lastOf<string>,
    describe: "The SYCL specification to follow [default: 2020]",
  },
  ...TOOLCHAIN_OPTIONS,
  jobs: JOBS_OPTION,
} as const;

type Declared = InferredOptionTypes<typeof MIGRATION_OPTIONS> & { paths: string[] | undefined };
export type MigrationArguments = ArgumentsCamelCase<Declared>;

export function withMigrationOptions(parser: Argv): Argv<Declared> {
  return parser
    .positional("paths", { type: "string", array: true, describe: "Files and folders" })
    .options(MIGRATION_OPTIONS);
}

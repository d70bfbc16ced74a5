import type { Argv } from "yargs";
import { build } from "./build.ts";
import { check } from "./check.ts";
import { compare } from "./compare.ts";
import { completion } from "./completion.ts";
import { explain } from "./explain.ts";
import { flags } from "./flags.ts";
import { list } from "./list.ts";
import { migrate } from "./migrate.ts";
import { verify } from "./verify.ts";
import { wrappers } from "./wrappers.ts";

export const commands: readonly ((parser: Argv) => void | Promise<void>)[] = [
  migrate,
  check,
  build,
  wrappers,
  verify,
  compare,
  flags,
  list,
  explain,
  completion,
];

// `-ccbin` may name a wrapper such as mpicxx, which gives g++ folders and macros that the command does not show.
import { spawnSync } from "node:child_process";
import { devNull } from "node:os";
import { memo } from "../memo.ts";
import { platformOf, programName } from "./command-line.ts";
import { findProgram } from "./locate.ts";
import { optionsIn } from "./options.ts";

const NO_WRAPPER = /(?:^|-)(?:gcc|[gc]\+\+|clang(?:\+\+)?|cl)(?:-[\d.]+)?$/;
const FOR_THE_PREPROCESSOR = /^-(?:[IDU]|i(?:system|dirafter|quote|nclude)$|pthread$)/;

const answers = new Map<string, string[]>();

/** The preprocessor's flags that this host compiler adds by itself. GCC lists all that it was given. */
export function wrapperFlags(host: string | undefined, directory: string): string[] {
  const program = host && !NO_WRAPPER.test(programName(host)) && findProgram(host, directory);
  if (!program) return [];
  return memo(answers, program, () => {
    const { stderr } = spawnSync(program, ["-###", "-E", "-x", "c++", devNull], { cwd: directory, encoding: "utf8" });
    const given = /^COLLECT_GCC_OPTIONS=(.*)/m.exec(stderr ?? "")?.[1] ?? "";
    return optionsIn(platformOf(directory).split(given))
      .filter(([name]) => FOR_THE_PREPROCESSOR.test(name))
      .flatMap((option) => (/^-[IDU]$/.test(option[0]) ? option.join("") : option));
  });
}

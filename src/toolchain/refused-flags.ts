import { type Option, optionsIn } from "./options.ts";

const UNKNOWN_FLAG =
  /^\S+: error: (?:unknown argument:?|unsupported option|unsupported argument '.*' to option) '(.*?)'/gm;

/** The flag itself, without the `-Xarch_host` or the like that confines it. */
export const ownFlag = ([name, value = ""]: Option): string => (name.startsWith("-Xarch_") ? value : name);

/** Those of the flags that clang's driver says it does not know. */
export function refusedIn(output: string, flags: readonly string[]): string[] {
  return [...output.matchAll(UNKNOWN_FLAG)].flatMap(([, name = ""]) =>
    optionsIn(flags)
      .map(ownFlag)
      .filter((flag) => flag === name || (name.endsWith("=") && flag.startsWith(name))),
  );
}

// clang reads its GPU headers before a unit's first line. A macro of the command line, such as N, may break them.
import { type Option, optionsIn, valueIn, withoutOptions } from "./options.ts";

const FIRST_ERROR_IN_OWN_HEADERS =
  /^In file included from \S*__clang_(?:cuda|hip)_runtime_wrapper\.h:.*\n(?:In file included.*\n)*.*?error: .*\n((?:(?!.*error: ).*\n)*)/m;

/** With this macro cuda_runtime.h reads <functional>, and so clang's <new>, before the device's `malloc` is declared. */
export const EXTENDED_LAMBDA = "__CUDACC_EXTENDED_LAMBDA__";
const EARLY_NEW = /cuda_wrappers[\\/]new:\d+:\d+: error: reference to __host__ function '(?:malloc|free)'/;

/** The macro of the command line that the first error in clang's own headers comes from. */
export function clashingMacro(output: string): string | undefined {
  if (EARLY_NEW.test(output)) return EXTENDED_LAMBDA;
  const notes = FIRST_ERROR_IN_OWN_HEADERS.exec(output.replaceAll("\r", ""))?.[1] ?? "";
  return /^<(?:command line|built-in)>:.*note: expanded from macro '(\w+)'/m.exec(notes)?.[1];
}

/** The flags less those about the macros, and the lines of a header that does the same after clang's own. */
export function deferMacros(flags: readonly string[], names: ReadonlySet<string>): { flags: string[]; header: string } {
  const lineFor = (option: Option): string | undefined => {
    const [, name = "", parameters = "", value = "1"] =
      /^(\w+)(\(.*?\))?(?:=(.*))?/.exec(valueIn(option, "-D") ?? valueIn(option, "-U") ?? "") ?? [];
    if (!names.has(name)) return undefined;
    const implied = name === EXTENDED_LAMBDA ? "#include <functional>\n#include <utility>\n" : "";
    return `#undef ${name}\n${option[0].startsWith("-D") ? `#define ${name}${parameters} ${value}\n${implied}` : ""}`;
  };
  return {
    flags: withoutOptions(flags, (option) => lineFor(option) !== undefined),
    header: optionsIn(flags).map(lineFor).join(""),
  };
}

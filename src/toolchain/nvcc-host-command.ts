// How nvcc's arguments reach the host compiler, which preprocesses for both sides.
import type { Platform } from "./command-line.ts";
import type { NvccArgument } from "./nvcc-arguments.ts";

const nameOf = (each: NvccArgument): string => (each.kind === "option" ? each.option.long : each.kind);

const withValues = (each: NvccArgument, change: (value: string) => string): NvccArgument =>
  each.kind === "option" ? { ...each, values: each.values.map(change) } : each;

const unescaped = (value: string): string => value.replace(/\\(.)/gs, "$1");

/** A macro stands in double quotes, where the shell still reads backslashes and variables. */
const inDoubleQuotes = (value: string): string =>
  value.replace(
    /\\([\\$`])|\$([A-Za-z_]\w*)|\$\{(\w+)\}/g,
    (_, escaped, name, braced) => escaped ?? process.env[name ?? braced] ?? "",
  );

/** nvcc takes one level of backslashes off these values, and then pastes them into a shell command. */
export function asPasted(each: NvccArgument, { windows }: Platform): NvccArgument {
  if (windows) return each;
  if (nameOf(each) === "define-macro") return withValues(each, (value) => inDoubleQuotes(unescaped(value)));
  return nameOf(each) === "compiler-options" ? withValues(each, unescaped) : each;
}

const FIRST = ["std", "compiler-options", "forwarded"];

/** `-std`, then what nvcc only passes on, then its own options. So `-O2` beats `-Xcompiler -O0`. */
export function inHostOrder(parsed: readonly NvccArgument[]): NvccArgument[] {
  // A later level ends the fast math of -Ofast too, which clang gets as a flag of its own.
  const hasLevel = parsed.some((each) => nameOf(each) === "optimize");
  return [
    ...FIRST.flatMap((name) => parsed.filter((each) => nameOf(each) === name)).map((each) =>
      hasLevel ? withValues(each, (value) => value.replace(/(?<![^\s"])-Ofast\b/g, "-O3")) : each,
    ),
    ...parsed.filter((each) => !FIRST.includes(nameOf(each))),
  ];
}

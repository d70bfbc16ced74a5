// g++'s flags that nvcc forwards to the host compiler alone, and that clang refuses or applies to device code too.
import { clangFlagsFor, type ProjectContext } from "../../../src/unstable.ts";
import { mayHoldCuda } from "./device-link.ts";
import {
  assignmentOf,
  assignmentsIn,
  CUDA_FLAGS,
  type FlagSite,
  mayBeForClang,
  variablesByRole,
  variablesIn,
  withSources,
} from "./flag-flow.ts";
import type { Argument, Command } from "./grammar.ts";
import { wordsOf } from "./rewrite-flags.ts";
import { ELSE_BUILD } from "./unfollowed.ts";

const CHANGES_MATH =
  /^-(?:Ofast|f(?:fast-math|finite-math-only|unsafe-math-optimizations|associative-math|reciprocal-math))$/;

const LOW_LEVEL = /^-O[01]$/;

/** A flag in the variable that would change device arithmetic without `-Xarch_host` before it. */
export function mathFlagIn(name: string, commands: readonly Command[]): string | undefined {
  const sources = withSources([name], commands);
  return commands
    .flatMap((command) => assignmentOf(command) ?? [])
    .flatMap(({ variable, values }) => (sources.has(variable) ? values : []))
    .flatMap(({ text }) => text.split(/[\s;]+/))
    .find((word) => CHANGES_MATH.test(word));
}

function troubleWith(flag: string): string | undefined {
  if (CHANGES_MATH.test(flag) || LOW_LEVEL.test(flag)) return "clang applies it to device code too";
  // clang takes -fpermissive without a word.
  const mayBeUnknown = /^-[fm][\w=-]+$/.test(flag) && flag !== "-fpermissive";
  return mayBeUnknown && clangFlagsFor(["-Xcompiler", flag])[0]?.lost.length ? "clang lacks it" : undefined;
}

export function reportHostFlags(
  commands: readonly Command[],
  sites: readonly FlagSite[],
  context: ProjectContext,
): void {
  const setters = assignmentsIn(commands);
  const plainTargets = new Set(
    commands
      .filter((each) => /^add_(?:executable|library)$/.test(each.name) && !mayHoldCuda(each))
      .map(({ args }) => args[0]?.text),
  );
  const mayBeForCuda = ({ command, isForCuda }: FlagSite): boolean => {
    const { name, args } = command;
    const variable = assignmentOf(command)?.variable;
    if (variable) return CUDA_FLAGS.test(variable);
    if (name === "set_source_files_properties" || args[0]?.text === "SOURCE") return isForCuda === true;
    return !plainTargets.has(args[0]?.text) || args.some(({ text }) => /^(?:PUBLIC|INTERFACE)$/.test(text));
  };
  const pending: { command: Command; args: readonly Argument[] }[] = sites.filter(mayBeForCuda);
  const debugsDevice = sites.some(({ args }) => wordsOf(args).some(({ text }) => /^(?:-G|--device-debug)$/.test(text)));
  const seen = new Set<string>();
  for (const { command, args } of pending) {
    if (!mayBeForClang(command)) continue;
    // A condition in a variable mostly names a language or a compiler.
    const words = wordsOf(args).flatMap(({ text, conditions }) => (conditions.includes("${") ? [] : text));
    // With -G, nvcc does not optimize device code either.
    const options = clangFlagsFor(words).filter(({ start }) => debugsDevice || !LOW_LEVEL.test(words[start] ?? ""));
    const bare = words.filter(
      (_, index) =>
        !words[index - 1]?.startsWith("-Xarch_") && !options.some(({ start, end }) => start <= index && index < end),
    );
    const flag = bare.find(troubleWith);
    if (flag)
      context.report(command, `nvcc hands ${flag} to g++ alone, and ${troubleWith(flag)}`, {
        severity: "note",
        reason: "host-flag",
        help: `Pass it as $<$<COMPILE_LANGUAGE:CXX>:${flag}>, and for CUDA as -Xcompiler=${flag} with no variable between them, and migrate again. ${ELSE_BUILD}`,
      });
    const { flags } = variablesByRole(args);
    for (const variable of words.flatMap(variablesIn).filter((name) => flags.includes(name))) {
      if (seen.has(variable) || CUDA_FLAGS.test(variable)) continue;
      seen.add(variable);
      for (const setter of setters.get(variable) ?? [])
        pending.push({ command: setter, args: assignmentOf(setter)?.values ?? [] });
    }
  }
}

// For build files, where nvcc's flags stand among others and each must be translated in its place.
import { UserError } from "../user-error.ts";
import { architectureFlags, architecturesOf } from "./architectures.ts";
import { platformOf } from "./command-line.ts";
import { type NvccArgument, parseNvccArguments } from "./nvcc-arguments.ts";
import { deviceMath, deviceOptimization, openMpMacro, optionMacros, replace, settingsOf } from "./nvcc-to-clang.ts";
import { withoutPreciseMath } from "./precise-math.ts";

export interface FlagReplacement {
  /** The indices of the words of one option. */
  readonly start: number;
  readonly end: number;
  readonly flags: readonly string[];
  readonly lost: readonly { readonly flag: string; readonly why: string }[];
}

/** Options that clang spells as nvcc does, in whichever form they are written. */
const ALIKE =
  /^(?:define-macro|undefine-macro|include-path|optimize|debug|library|library-path|x|disable-warnings|machine|m64|shared)$/;

function replacementFor(argument: NvccArgument & { kind: "option" }): Pick<FlagReplacement, "flags" | "lost"> {
  const { option, values, words } = argument;
  // nvcc optimizes device code whatever the level. From -O2 on, clang's differs little.
  if (option.long === "optimize" && /^[01]$/.test(values[0] ?? ""))
    return { flags: ["-Xarch_host", `-O${values[0]}`], lost: [] };
  // Only nvcc splits a list at its commas.
  if (ALIKE.test(option.long) && !words[0]?.startsWith("--") && values.length <= 1) return { flags: words, lost: [] };
  const settings = settingsOf([argument]);
  const isForMsvc = option.long === "compiler-options" && values.some((value) => /^\/[^/]*$/.test(value));
  const { flags, dropped } = replace(argument, platformOf(isForMsvc ? "C:/" : "/"));
  const optimization = deviceOptimization(settings);
  const isDefault = optimization.join() === deviceOptimization(settingsOf([])).join();
  const isTarget = option.long === "generate-code" || option.long === "gpu-architecture";
  const targets = isTarget
    ? architecturesOf(settings("gpu-architecture")[0], [], option.long === "generate-code" ? values : [])
    : [];
  return {
    flags: [
      ...architectureFlags(targets),
      ...flags,
      ...withoutPreciseMath(deviceMath(settings)),
      // The default level is given once, elsewhere.
      ...(isDefault ? [] : optimization[1] === "-O3" ? optimization.slice(2) : optimization),
      ...optionMacros(settings, flags.includes("-fgpu-rdc")),
      ...openMpMacro(flags),
    ],
    lost: dropped.filter(({ needless }) => !needless),
  };
}

/** What clang takes for each of nvcc's options among the words. An option that cannot be read is lost. */
export function clangFlagsFor(words: readonly string[]): FlagReplacement[] {
  let end = 0;
  // The last option's value may follow in another command.
  return parseNvccArguments([...words, ""]).flatMap((argument) => {
    const start = end;
    end += argument.words.length;
    if (argument.kind !== "option" || end > words.length) return [];
    try {
      return { start, end, ...replacementFor(argument) };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return {
        start,
        end,
        flags: [],
        lost: [{ flag: argument.words.join(" "), why: "set CMAKE_CUDA_ARCHITECTURES, or write clang's flag here" }],
      };
    }
  });
}

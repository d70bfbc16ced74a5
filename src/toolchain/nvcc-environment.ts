// nvcc reads more flags from its environment.
import { expandResponseFiles, platformOf } from "./command-line.ts";
import { parseNvccArguments } from "./nvcc-arguments.ts";

/** No shell reads these: quotes hold a word together and stay in it. */
const wordsOf = (flags: string, directory: string): string[] => {
  const { windows, split } = platformOf(directory);
  return expandResponseFiles(windows ? split(flags) : (flags.match(/(?:"(?:\\.|[^"\\])*"|\S)+/g) ?? []), directory);
};

/** nvcc's profile adds the toolkit's folder to INCLUDES, a name that many Makefiles use and some export. */
function includeFlags(value: string, args: readonly string[]): string[] {
  const flags = value.match(/(?<!\S)-(?:[IDU]|isystem) *[^\s"'\\]+(?!\S)/g) ?? [];
  return flags.map((flag) => flag.split(/ +/)).flatMap((words) => (args.includes(words.at(-1) ?? "") ? [] : words));
}

/** The command with the flags of its environment. A recorded command has them already. */
export function withEnvironmentFlags(
  args: readonly string[],
  directory: string,
  environment: NodeJS.ProcessEnv,
): string[] {
  const { NVCC_PREPEND_FLAGS = "", NVCC_APPEND_FLAGS = "", NVCC_CCBIN = "", INCLUDES = "" } = environment;
  const [before = [], after = []] = [NVCC_PREPEND_FLAGS, NVCC_APPEND_FLAGS].map((flags) => wordsOf(flags, directory));
  const hasAt = (words: readonly string[], start: number): boolean =>
    words.every((word, index) => args[start + index] === word);
  const first = hasAt(before, 0) ? args : [...before, ...args];
  const end = hasAt(after, args.length - after.length) ? first.length - after.length : first.length;
  const all = [...first.slice(0, end), ...after];
  const namesHost = (): boolean =>
    parseNvccArguments(all).some((each) => each.kind === "option" && each.option.long === "compiler-bindir");
  return [
    ...first.slice(0, end),
    ...(NVCC_CCBIN && !namesHost() ? [`-ccbin=${NVCC_CCBIN}`] : []),
    ...includeFlags(INCLUDES, all),
    ...after,
  ];
}

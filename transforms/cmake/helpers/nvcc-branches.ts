// Flags that the project gives to nvcc alone, and without which clang's program behaves otherwise.
import type { ProjectContext } from "../../../src/unstable.ts";
import { type FlagSite, IS_CLANG } from "./flag-flow.ts";
import type { Command } from "./grammar.ts";
import { ELSE_BUILD } from "./unfollowed.ts";

const CHANGES_PROGRAM =
  /(?<![\w-])--?(?:default-stream|use_fast_math|ftz|prec-div|prec-sqrt|fmad|maxrregcount|rdc|relocatable-device-code|gencode|generate-code)\b/;
const FOR_NVCC_ALONE = /\$<(?:COMPILE_LANG_AND_ID:CUDA,|CUDA_COMPILER_ID:)NVIDIA>(?!,)/;

const conditionOf = ({ args }: Command): string => args.map(({ text }) => text).join(" ");
const asksForNvcc = (command: Command): boolean =>
  /CUDA_COMPILER_ID\}? (?:STREQUAL|MATCHES) NVIDIA$/.test(conditionOf(command)) &&
  !/\b(?:NOT|OR)\b/.test(conditionOf(command));

export function reportNvccBranches(
  commands: readonly Command[],
  sites: readonly FlagSite[],
  context: ProjectContext,
): void {
  // A project that has thought of clang has chosen its flags.
  const knowsClang = commands.some(
    (each) =>
      /CUDA\w*[:,} ].*\bClang\b/.test(conditionOf(each)) &&
      !(each.name === "if" && conditionOf(each).endsWith(IS_CLANG.replaceAll('"', ""))),
  );
  if (knowsClang) return;
  const continued = new Set(commands.flatMap(({ blocks }) => blocks.flatMap((block) => block.slice(0, -1))));
  for (const { command, args } of sites) {
    const isInBranch = command.blocks.some((block) => block.every((test) => asksForNvcc(test) && !continued.has(test)));
    const text = args.map((each) => each.text).join(" ");
    const start = isInBranch ? 0 : text.search(FOR_NVCC_ALONE);
    const [flag] = (start >= 0 && CHANGES_PROGRAM.exec(text.slice(start))) || [];
    if (flag)
      context.report(command, `Only nvcc gets ${flag}, so clang's program differs`, {
        severity: "note",
        reason: "nvcc-only-flag",
        help: `Give clang its own under elseif(${IS_CLANG}): clangify flags -- nvcc FLAGS prints them. ${ELSE_BUILD}`,
      });
  }
}

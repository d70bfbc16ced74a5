import type { NvccCommand } from "../nvcc-command.ts";
import type { Toolchain } from "./compile.ts";
import { linkWithRuntimes } from "./runtimes.ts";
import type { Tools } from "./tools.ts";

/** The objects hold machine code and no LTO IR, and they are compiled already. */
const NOT_FOR_THE_LINK = /^(?:x|dlink-time-opt|lto|generate-.*dependenc.*|dependency-.*|pre-include)$/;

/** The real nvcc links, with each source replaced by clang's object of it. */
export function link(
  command: NvccCommand,
  objects: ReadonlyMap<string, string>,
  { nvcc, clang }: Toolchain,
  tools: Tools,
): Promise<void> {
  const args = command.parsed.flatMap((each) => {
    if (each.kind === "input") return objects.get(each.words[0]) ?? each.words;
    if (each.kind !== "option") return each.words;
    const isTarget = /^(?:generate-code|gpu-.*)$/.test(each.option.long);
    return NOT_FOR_THE_LINK.test(each.option.long)
      ? []
      : each.words.map((word) => (isTarget ? word.replaceAll("lto_", "sm_") : word));
  });
  return linkWithRuntimes(nvcc, args, clang, tools);
}

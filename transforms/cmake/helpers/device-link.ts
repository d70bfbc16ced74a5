// What CMake's own device link for clang leaves out.
import type { ProjectContext } from "../../../src/unstable.ts";
import { type FlagSite, hasDeviceLink, mayBeForClang } from "./flag-flow.ts";
import type { Command } from "./grammar.ts";
import { gpusIn } from "./rewrite-flags.ts";
import { ELSE_BUILD } from "./unfollowed.ts";

/** Whether the command that adds a target may give it a CUDA source. */
export const mayHoldCuda = ({ args }: Command): boolean =>
  !args.slice(1).some(({ text }) => /\.(?:c|cc|cpp|cxx)$/.test(text)) ||
  args.slice(1).some(({ text }) => /\.cu$|\$\{/.test(text));

/** CMake hands a target's options to its device link too, whose stub must not be relocatable code. */
function reportRelocatable(sites: readonly FlagSite[], context: ProjectContext): void {
  const [site, ...others] = sites.filter(
    ({ command, args, form }) =>
      form !== "list" && mayBeForClang(command) && args.some(({ text }) => text.includes("-fgpu-rdc")),
  );
  if (site)
    context.report(site.command, "CMake's device link for clang fails if it gets this flag for relocatable code", {
      severity: "note",
      reason: "relocatable-flag",
      help: `Set the target's CUDA_SEPARABLE_COMPILATION in place of the flag. ${ELSE_BUILD}`,
      related: others.map(({ command }) => ({ at: command, message: "this one too" })),
    });
}

export function reportDeviceLink(
  commands: readonly Command[],
  sites: readonly FlagSite[],
  context: ProjectContext,
): void {
  if (
    commands.some(({ args }) =>
      args.some(({ text }) => /CUDA_(?:RESOLVE_DEVICE_SYMBOLS|SEPARABLE_COMPILATION)$/.test(text)),
    )
  )
    reportRelocatable(sites, context);
  if (!hasDeviceLink(commands)) return;
  const [objects, ...others] = commands.filter(
    (each) => each.name === "add_library" && each.args[1]?.text === "OBJECT" && mayHoldCuda(each),
  );
  if (objects)
    context.report(objects, "CMake's Makefiles leave an object library out of clang's device link", {
      severity: "note",
      reason: "object-library",
      help: `Configure with -G Ninja. ${ELSE_BUILD}`,
      related: others.map((at) => ({ at, message: "this one too" })),
    });
  const linked = commands
    .filter(({ args }) => args.some(({ text }) => text.endsWith("CUDA_ARCHITECTURES")))
    .flatMap(({ args }) => args.flatMap(({ text }) => text.replace(/-(?:real|virtual)/g, "").split(";")));
  const [site, ...more] = sites.filter(({ args }) =>
    args.some(({ text }) => gpusIn(text).some((gpu) => !linked.includes(gpu))),
  );
  if (site)
    context.report(site.command, "CMake links clang's device code only for the GPUs of CMAKE_CUDA_ARCHITECTURES", {
      severity: "note",
      reason: "unlinked-gpu",
      help: `Name this command's GPUs there too. ${ELSE_BUILD}`,
      related: more.map(({ command }) => ({ at: command, message: "and this one's" })),
    });
}

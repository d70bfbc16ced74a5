// Rules for make in nvcc's form, one file to a line, which FindCUDA's script relies on.
import { SHIMS } from "../../toolchain/shadowed-header.ts";
import type { NvccCommand } from "../nvcc-command.ts";

/** `rules` are clang's, one for each pass. */
export function dependencyRule(rules: readonly string[], target: string, command: NvccCommand): string {
  const words = rules.flatMap(
    (rule) =>
      rule
        .replace(/\\\r?\n/g, " ")
        .match(/(?:\\ |\S)+/g)
        ?.slice(1) ?? [],
  );
  // The stand-in's own headers may be gone by the next build.
  const files = [...new Set(words)].filter(
    (path) =>
      !path.replaceAll("\\ ", " ").startsWith(SHIMS) &&
      !/clangify-\w{6}[\\/]\d+-|stand-in[\\/](?:fast-math|kernel-directives)\.h$/.test(path),
  );
  const name = command.values("dependency-target-name").at(-1) ?? target.replaceAll(" ", "\\ ");
  const phony = command.has("generate-dependency-targets") ? files.slice(1).map((path) => `\n${path}:\n`) : [];
  return `${name} : ${files.join(" \\\n    ")}\n${phony.join("")}`;
}

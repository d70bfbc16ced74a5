import { resolve } from "node:path";
import type { Gap, GeneratedFile } from "../../../wrappers/model.ts";
import { UserError } from "../../user-error.ts";
import { defineCommand, EXIT } from "../command.ts";

const single =
  (flag: string) =>
  (value: string | string[]): string => {
    if (Array.isArray(value)) throw new UserError(`give --${flag} once`);
    if (value === "") throw new UserError(`--${flag} is empty`);
    return value;
  };

async function printGaps(gaps: readonly Gap[]): Promise<void> {
  const { Original } = await import("../../text/original.ts");
  const originals = new Map<string, InstanceType<typeof Original>>();
  for (const { place, severity, message } of gaps) {
    const { path, text } = place.file;
    const original = originals.get(path) ?? new Original(path, text, "context");
    originals.set(path, original);
    const { file, line, column } = original.locate(place.start);
    console.error(`${file}:${line}:${column}: ${severity}: ${message}`);
  }
}

async function printDiff(files: readonly GeneratedFile[]): Promise<void> {
  const { unifiedDiff } = await import("../../output/diff.ts");
  const { colorsFor } = await import("../../output/colors.ts");
  const created = files.map(({ name, text }) => ({
    path: name,
    absolutePath: resolve(name),
    before: "",
    after: Buffer.from(text).toString("latin1"),
    isNew: true,
  }));
  process.stdout.write(unifiedDiff(created, colorsFor(process.stdout)));
}

async function printFlags(folder: string): Promise<void> {
  const { platformOf } = await import("../../toolchain/command-line.ts");
  const { CMAKE_FILE } = await import("../../../wrappers/render.ts");
  const { join, path } = platformOf(folder);
  const snippet = path
    .join(folder, CMAKE_FILE)
    .replaceAll(path.sep, "/")
    .replace(/["$;\\]/g, "\\$&");
  console.log(`clang:     ${join(["-isystem", folder])}`);
  console.log(`clang-cl:  ${join(["/imsvc", folder])}`);
  console.log(`CMake:     include("${snippet}")`);
  console.log("           target_link_libraries(my_target PRIVATE clangify::wrappers)");
}

export const wrappers = defineCommand({
  usage: "wrappers",
  description: "Generate headers that make MSVC's <complex> work in device code",
  options: (parser) =>
    parser
      .usage("$0 wrappers (--msvc-include DIR | --toolset NAME) [--out DIR]")
      .option("msvc-include", {
        type: "string",
        requiresArg: true,
        coerce: single("msvc-include"),
        conflicts: "toolset",
        describe: "The toolset's include folder, which holds ymath.h and complex",
      })
      .option("toolset", {
        type: "string",
        requiresArg: true,
        coerce: single("toolset"),
        describe: "Use built-in signatures instead: vs2019, vs2022, vs2026 or latest",
      })
      .option("header", {
        type: "string",
        array: true,
        requiresArg: true,
        describe: "Also wrap the math functions of this header: a name in the include folder, or a path",
      })
      .option("out", {
        type: "string",
        requiresArg: true,
        coerce: single("out"),
        describe: "The folder to write to; without it, print a diff",
      })
      .option("target", {
        choices: ["cuda", "hip"] as const,
        default: "cuda" as const,
        describe: "The language that clang compiles",
      })
      .option("check", { type: "boolean", describe: "Write nothing, and exit with 1 if --out is stale" })
      .example("$0 wrappers --toolset vs2022 --out wrappers", "Write the wrappers for Visual Studio 2022"),
  async run({ msvcInclude, toolset, header: headers = [], out, target, check }) {
    if (msvcInclude === undefined && toolset === undefined && headers.length === 0)
      throw new UserError("give --msvc-include DIR, --toolset NAME or --header FILE");
    if (check && out === undefined) throw new UserError("--check needs the folder to check: give --out DIR");
    const { generate } = await import("../../../wrappers/generate.ts");
    const { applyUpdates, pendingUpdates } = await import("../../../wrappers/output-folder.ts");

    const generated = await generate({ msvcInclude, toolset, headers, target });
    await printGaps(generated.gaps);
    const isIncomplete = generated.gaps.some(({ severity }) => severity === "warning");
    if (isIncomplete) console.error('To add a body of your own, see "Unknown helpers" in docs/wrappers.md.');

    if (out === undefined) {
      await printDiff(generated.files);
      console.error("Nothing was written. Give --out DIR to write these files.");
    } else if (check) {
      const updates = pendingUpdates(out, generated);
      for (const { path, state } of updates)
        console.error(`${path} is ${state === "foreign" ? "not clangify's" : state}`);
      console.error(updates.length > 0 ? "Run the command again without --check." : `${out} is up to date.`);
      return updates.length > 0 ? EXIT.findings : EXIT.done;
    } else {
      const updates = pendingUpdates(out, generated);
      applyUpdates(updates);
      for (const { path, state } of updates) console.error(`${state === "obsolete" ? "removed" : "wrote"} ${path}`);
      if (updates.length === 0) console.error(`${out} is up to date.`);
      await printFlags(resolve(out));
    }
    return isIncomplete ? EXIT.findings : EXIT.done;
  },
});

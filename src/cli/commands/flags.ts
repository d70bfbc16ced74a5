import { UserError } from "../../user-error.ts";
import { defineCommand, EXIT } from "../command.ts";
import { TOOLCHAIN_OPTIONS } from "../toolchain-options.ts";

export const flags = defineCommand({
  usage: "flags",
  description: "Translate an nvcc command, or a whole compile_commands.json, for clang",
  options: (parser) =>
    parser
      .usage("$0 flags (-p BUILD_DIR | -- NVCC_COMMAND...)")
      .options(TOOLCHAIN_OPTIONS)
      .option("format", {
        choices: ["text", "json", "cmake"] as const,
        describe: "Shell commands, a compilation database, or CMake settings [default: json with -p, else text]",
      })
      .middleware(({ _: words }) => {
        if (words.length > 1) throw new UserError("put -- before an nvcc command, and -p before a build folder");
      }, true)
      .example("$0 flags -- nvcc -arch=sm_80 -c a.cu", "Print the clang command")
      .example("$0 flags -p build > clang/compile_commands.json", "Translate a whole build"),
  async run(options) {
    const { translateBuild, commandOf } = await import("../../toolchain/translate-build.ts");
    const { readDatabase } = await import("../../toolchain/database.ts");
    const { platformOf } = await import("../../toolchain/command-line.ts");

    const words = ((options["--"] ?? []) as unknown[]).map(String);
    if ((options.p === undefined) === (words.length === 0))
      throw new UserError("give either -p BUILD_DIR or an nvcc command after --");
    const commands = options.p === undefined ? [commandOf(words, process.cwd())] : readDatabase(options.p);
    const { entries, dropped, cmake, isCMake, projectFlags } = translateBuild(commands, {
      clang: options.clang,
      extraArgs: options.extraArg,
    });

    const format = options.format ?? (options.p === undefined ? "text" : "json");
    const settings = platformOf(entries[0]?.directory ?? "").join(cmake);
    if (format === "json") console.log(JSON.stringify(entries, null, 2));
    else if (format === "cmake") console.log(settings);
    else
      for (const { directory, arguments: command } of entries) {
        const { join } = platformOf(directory);
        console.log(options.p === undefined ? join(command) : `${join(["cd", directory])} && ${join(command)}`);
      }

    for (const { flag, needless, why, count } of dropped) {
      const where = commands.length > 1 ? ` (${count} of ${commands.length} commands)` : "";
      console.error(`${needless ? "not needed" : "no equivalent"}: ${flag}${where}: ${why}`);
    }
    if (format !== "cmake" && isCMake)
      console.error(`To switch a CMake project, configure a new build folder with:\n  ${settings}`);
    else if (format !== "cmake")
      console.error("To switch a whole build with no edit to it, run: clangify build -- COMMAND");
    if (projectFlags.size > 0 && (isCMake || format === "cmake")) {
      console.error(
        "Where CMake files add these flags, put them under $<COMPILE_LANG_AND_ID:CUDA,NVIDIA>. clang takes:",
      );
      for (const [flag, forClang] of projectFlags) console.error(`  ${flag}  ->  ${forClang || "(nothing)"}`);
    }
    return dropped.some(({ needless }) => !needless) ? EXIT.findings : EXIT.done;
  },
});

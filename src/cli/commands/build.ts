import { count } from "../../output/words.ts";
import { UserError } from "../../user-error.ts";
import { defineCommand, EXIT } from "../command.ts";
import { TOOLCHAIN_OPTIONS } from "../toolchain-options.ts";

export const build = defineCommand({
  usage: "build",
  description: "Run your own build with clang in place of nvcc, and look inside what it links",
  options: (parser) =>
    parser
      .usage("$0 build [--clang PATH] -- COMMAND...")
      .options({ clang: TOOLCHAIN_OPTIONS.clang })
      .middleware(({ _: words }) => {
        if (words.length > 1) throw new UserError("put -- before the build's command");
      }, true)
      .example("$0 build -- make -j8", "Build with clang, with no edit to a Makefile"),
  async run(options) {
    const words = process.argv.slice(process.argv.indexOf("--") + 1);
    if (!process.argv.includes("--") || words.length === 0)
      throw new UserError("give the build's command after --, as in: clangify build -- make");
    const { expireRecordedOutputs } = await import("../../build/record.ts");
    const { watch } = await import("../../build/watch.ts");
    const { inspect } = await import("../../build/inspect.ts");
    const { findClang } = await import("../../toolchain/locate.ts");
    const { keepResult } = await import("../last-results.ts");

    const clang = findClang(options.clang);
    const expired = expireRecordedOutputs();
    if (expired > 0)
      console.error(
        `Dated back ${count(expired, "file")} that nvcc made under --build, so that clang makes them anew.`,
      );
    const watched = await watch(words, clang, true);
    if (watched.exitCode !== 0) {
      keepResult("build", { linked: [], faults: [`The build exits with ${watched.exitCode}.`] });
      console.error(
        `clangify: the build exits with ${watched.exitCode}. If clang refuses a source, run clangify migrate --build first.`,
      );
      return EXIT.findings;
    }
    const { linked, faults, notes } = inspect(watched);
    keepResult("build", { linked, faults });
    for (const { path, kernels, architectures } of linked)
      console.error(`${path}: ${count(kernels, "kernel")} for ${architectures.join(", ") || "no GPU"}`);
    for (const note of notes) console.error(`note: ${note}`);
    for (const fault of faults) console.error(`error: ${fault}`);
    console.error(`clang compiled ${count(watched.units.length, "unit")} in place of nvcc.`);
    return faults.length > 0 ? EXIT.findings : EXIT.done;
  },
});

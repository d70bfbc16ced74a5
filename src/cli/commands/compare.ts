import { isFault } from "../../compare/comparison.ts";
import { UserError } from "../../user-error.ts";
import { defineCommand, EXIT, lastOf } from "../command.ts";
import { BUILD_OPTION, JOBS_OPTION, TOOLCHAIN_OPTIONS } from "../toolchain-options.ts";

export const compare = defineCommand({
  usage: "compare",
  description: "Show the branches and kernels in which clang's program differs from nvcc's",
  options: (parser) =>
    parser.options({
      p: TOOLCHAIN_OPTIONS.p,
      build: BUILD_OPTION,
      clang: TOOLCHAIN_OPTIONS.clang,
      jobs: JOBS_OPTION,
      format: {
        choices: ["text", "json"],
        default: "text",
        coerce: lastOf<string>,
        describe: "What to print on standard output",
      },
      report: {
        type: "string",
        requiresArg: true,
        coerce: lastOf<string>,
        describe: "Save a page with a chart of each kernel, as HTML",
      },
    }),
  async run(options) {
    const { withBuild } = await import("../with-build.ts");
    const { checkOutputFile } = await import("../outputs.ts");
    const { StatusLine } = await import("../status-line.ts");
    const { findProgram } = await import("../../toolchain/locate.ts");
    const { comparisonSummary, comparisonText } = await import("../../output/comparison-text.ts");

    checkOutputFile("report", options.report);
    const comparison = await withBuild(options, async (all, clang) => {
      const units = all.filter(({ language, command }) => language === "cuda" && command.driver === "nvcc");
      if (units.length === 0)
        throw new UserError("nothing was compared, since nvcc compiles no CUDA unit of this build");
      const lacking = units.find(({ command }) => !findProgram(command.compiler, command.directory));
      if (lacking) throw new UserError(`there is no program ${lacking.command.compiler} to compare clang with`);
      return (await import("../../compare/compare.ts")).compare(units, all, clang, new StatusLine().track);
    });
    const { keepResult, lastResult } = await import("../last-results.ts");
    keepResult("compare", comparison);
    if (options.report !== undefined)
      (await import("../save-report.ts")).reportSaver(options.report, {
        paths: ["."],
        changes: { files: [], findings: [] },
        rules: [],
        target: "cuda",
        build: lastResult("build", []),
        comparison: { result: comparison, time: new Date().toISOString(), isOutOfDate: false },
      })("compared");
    process.stdout.write(
      options.format === "json" ? `${JSON.stringify(comparison, undefined, 2)}\n` : comparisonText(comparison),
    );
    console.error(comparisonSummary(comparison));
    const { branches, kernels, failures } = comparison;
    return failures.length > 0 || [...branches, ...kernels].some(isFault) ? EXIT.findings : EXIT.done;
  },
});

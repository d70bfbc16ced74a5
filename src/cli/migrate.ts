import { writeFileSync } from "node:fs";
import { colorsFor } from "../output/colors.ts";
import { defineCommand, lastOf } from "./command.ts";
import { withMigrationOptions } from "./migration-options.ts";

export const migrate = defineCommand({
  usage: "migrate [paths..]",
  description: "Show the changes that suit the code to clang, or make them with --write",
  options: (parser) =>
    withMigrationOptions(parser).options({
      write: { type: "boolean", conflicts: "patch", describe: "Change the files" },
      patch: {
        type: "string",
        requiresArg: true,
        coerce: lastOf<string>,
        describe: "Save the changes as a patch for git apply",
      },
    }),
  async run(options) {
    const { exitCodeFor, runMigration } = await import("./run-migration.ts");
    const { unifiedDiff } = await import("../output/diff.ts");
    const { jsonReport } = await import("../output/json.ts");
    const { findingText, summaryText } = await import("../output/text.ts");
    const changes = await runMigration(options);
    const open = changes.findings.filter(({ fixed }) => !fixed);

    if (options.write) await (await import("../output/write-files.ts")).writeFiles(changes.files);
    if (options.patch) writeFileSync(options.patch, unifiedDiff(changes.files));
    if (options.format === "json") process.stdout.write(jsonReport(changes));
    else {
      if (!options.write && !options.patch) process.stdout.write(unifiedDiff(changes.files, colorsFor(process.stdout)));
      process.stderr.write(open.map((finding) => findingText(finding, colorsFor(process.stderr))).join(""));
    }
    process.stderr.write(summaryText(changes, options.write ?? false));
    return exitCodeFor(open);
  },
});

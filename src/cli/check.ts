import { colorsFor } from "../output/colors.ts";
import { defineCommand } from "./command.ts";
import { withMigrationOptions } from "./migration-options.ts";

export const check = defineCommand({
  usage: "check [paths..]",
  description: "List what migrate would change or leave, and exit with 1 if there is anything",
  options: withMigrationOptions,
  async run(options) {
    const { exitCodeFor, runMigration } = await import("./run-migration.ts");
    const { jsonReport } = await import("../output/json.ts");
    const { findingText, summaryText } = await import("../output/text.ts");
    const changes = await runMigration(options);
    const colors = colorsFor(process.stdout);
    process.stdout.write(
      options.format === "json"
        ? jsonReport(changes)
        : changes.findings.map((finding) => findingText(finding, colors)).join(""),
    );
    process.stderr.write(summaryText(changes, false));
    return exitCodeFor(changes.findings);
  },
});

import { defineCommand, lastOf } from "../command.ts";
import { withReportOptions } from "../migration-options.ts";

export const migrate = defineCommand({
  usage: "migrate [paths..]",
  description: "Show the changes that suit the code to clang, or make them with --write",
  options: (parser) =>
    withReportOptions(parser).options({
      write: { type: "boolean", conflicts: "patch", describe: "Change the files" },
      interactive: { type: "boolean", describe: "Ask about each change, then write the accepted ones" },
      review: {
        type: "string",
        requiresArg: true,
        conflicts: "interactive",
        coerce: lastOf<string>,
        describe: "Make only the changes that are accepted in this file of marks from a report",
      },
      patch: {
        type: "string",
        requiresArg: true,
        coerce: lastOf<string>,
        describe: "Save the changes as a patch for git apply",
      },
    }),
  run: async (options) => (await import("../run-commands.ts")).runMigrate(options),
});

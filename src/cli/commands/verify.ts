import { defineCommand, lastOf } from "../command.ts";
import { withMigrationOptions } from "../migration-options.ts";

export const verify = defineCommand({
  usage: "verify [paths..]",
  description: "Compile each unit before and after the migration, and compare the generated code",
  options: (parser) =>
    withMigrationOptions(parser).options({
      against: {
        type: "string",
        requiresArg: true,
        coerce: lastOf<string>,
        describe: "Compare the files on disk with this git revision, and migrate nothing",
      },
      keep: {
        type: "string",
        requiresArg: true,
        coerce: lastOf<string>,
        describe: "Save generated code that differs in this folder",
      },
    }),
  run: async (options) => (await import("../run-verify.ts")).runVerify(options),
});

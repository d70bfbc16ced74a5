import { defineCommand } from "../command.ts";
import { withReportOptions } from "../migration-options.ts";

export const check = defineCommand({
  usage: "check [paths..]",
  description: "List what migrate would change or leave, and exit with 1 if there is anything",
  options: withReportOptions,
  run: async (options) => (await import("../run-commands.ts")).runCheck(options),
});

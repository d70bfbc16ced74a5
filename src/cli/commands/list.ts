import { UserError } from "../../user-error.ts";
import { defineCommand, EXIT } from "../command.ts";
import { RULE_OPTIONS } from "../migration-options.ts";

export const list = defineCommand({
  usage: "list",
  description: "List the rules",
  options: (parser) => parser.options(RULE_OPTIONS),
  async run(options) {
    const { rulesFor } = await import("../../config/select-rules.ts");
    const { whenItRuns } = await import("../../output/rule-page.ts");
    const rules = await rulesFor(options).catch((error: unknown) => {
      // A configuration that nobody asked for does not hide the built-in rules.
      if (!(error instanceof UserError) || options.config || options.transform) throw error;
      console.error(`clangify: only the built-in rules are listed. ${error.message}`);
      return rulesFor({ config: false });
    });
    const width = Math.max(...rules.map(({ name }) => name.length));
    for (const rule of rules) console.log(`${rule.name.padEnd(width)}  ${rule.summary} (${whenItRuns(rule)})`);
    return EXIT.done;
  },
});

import { defineCommand, EXIT } from "./command.ts";

export const explain = defineCommand({
  usage: "explain <rule>",
  description: "Say what a rule does and why, with a before and after",
  options: (parser) => parser.positional("rule", { type: "string", demandOption: true }),
  async run({ rule }) {
    const { transforms } = await import("../../transforms/index.ts");
    const { ruleNamed } = await import("./select-rules.ts");
    const { rulePage } = await import("../output/rule-page.ts");
    process.stdout.write(rulePage(ruleNamed(rule, transforms)));
    return EXIT.done;
  },
});

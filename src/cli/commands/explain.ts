import { UserError } from "../../user-error.ts";
import { defineCommand, EXIT, lastOf } from "../command.ts";
import { RULE_OPTIONS, SOURCE_OPTIONS } from "../migration-options.ts";

export const explain = defineCommand({
  usage: "explain [words..]",
  description: "Say what a RULE does, or with --why FUNCTION PATHS, what makes a function device code",
  options: (parser) =>
    parser
      .positional("words", { type: "string", array: true, describe: "A rule; with --why, files and folders" })
      .options({
        why: {
          type: "string",
          requiresArg: true,
          coerce: lastOf<string>,
          describe: "Print the chain of calls from a kernel to this function",
        },
        ...SOURCE_OPTIONS,
        ...RULE_OPTIONS,
      }),
  async run({ words = [], why, ...options }) {
    if (why !== undefined) {
      const { explainWhy } = await import("../explain-why.ts");
      process.stdout.write(await explainWhy(why, { ...options, paths: words, format: "text" }));
      return EXIT.done;
    }
    const [rule, another] = words;
    if (rule === undefined || another !== undefined) throw new UserError("name one rule, or give --why FUNCTION PATHS");
    const { transforms } = await import("../../../transforms/index.ts");
    const { ruleNamed, rulesFor } = await import("../../config/select-rules.ts");
    const { ENGINE_RULES, rulePage } = await import("../../output/rule-page.ts");
    const builtIn = [...transforms, ...ENGINE_RULES].find(({ name }) => name === rule);
    process.stdout.write(rulePage(builtIn ?? ruleNamed(rule, await rulesFor(options))));
    return EXIT.done;
  },
});

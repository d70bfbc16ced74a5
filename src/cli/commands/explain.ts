import { SKIPPED_FILE } from "../../engine/change-set.ts";
import { position } from "../../output/text.ts";
import { printable } from "../../output/words.ts";
import { UserError } from "../../user-error.ts";
import { defineCommand, EXIT, lastOf } from "../command.ts";
import { type MigrationArguments, RULE_OPTIONS, SOURCE_OPTIONS } from "../migration-options.ts";

async function answerWhy(name: string, options: Partial<MigrationArguments>): Promise<string> {
  const { explainWhy, WHY } = await import("../../engine/explain-why.ts");
  const { migrationSettings } = await import("../migration-settings.ts");
  const findings = await explainWhy(name, await migrationSettings(options as MigrationArguments));
  const answers = findings.filter(({ rule }) => rule === WHY);
  for (const skipped of findings.filter(({ rule }) => rule === SKIPPED_FILE))
    console.error(`${position(skipped)} ${printable(skipped.message)}`);
  if (answers.length === 0) throw new UserError(`no function named ${name} is declared in these paths`);
  return answers
    .flatMap((answer) =>
      [answer, ...(answer.related ?? [])].map(
        (each, index) => `${index ? "  " : ""}${position(each)} ${printable(each.message)}\n`,
      ),
    )
    .join("");
}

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
      process.stdout.write(await answerWhy(why, { ...options, paths: words, format: "text" }));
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

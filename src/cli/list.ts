import { defineCommand, EXIT } from "./command.ts";

export const list = defineCommand({
  usage: "list",
  description: "List the rules",
  options: (parser) => parser,
  async run() {
    const { transforms } = await import("../../transforms/index.ts");
    const { whenItRuns } = await import("../output/rule-page.ts");
    const width = Math.max(...transforms.map(({ name }) => name.length));
    for (const rule of transforms) console.log(`${rule.name.padEnd(width)}  ${rule.summary} (${whenItRuns(rule)})`);
    return EXIT.done;
  },
});

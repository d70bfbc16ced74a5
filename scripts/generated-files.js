import { jsonSchema } from "../src/config/schema.ts";
import { ruleIndex, rulePage } from "../src/output/rule-page.ts";
import { transforms } from "../transforms/index.ts";

export const RULE_PAGES = "docs/rules";
const NOTICE = "<!-- `npm run docs` writes this page from the rules in transforms/. -->\n\n";

/** Texts by path. */
export function generatedFiles() {
  return {
    "clangify.schema.json": `${JSON.stringify(jsonSchema(), undefined, 2)}\n`,
    [`${RULE_PAGES}/README.md`]: NOTICE + ruleIndex(transforms),
    ...Object.fromEntries(transforms.map((rule) => [`${RULE_PAGES}/${rule.name}.md`, NOTICE + rulePage(rule)])),
  };
}

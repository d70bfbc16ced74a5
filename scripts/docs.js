// Writes the files that are derived from the sources: a page for each rule, and the configuration's schema.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { generatedFiles, RULE_PAGES } from "./generated-files.js";

rmSync(RULE_PAGES, { recursive: true, force: true });
mkdirSync(RULE_PAGES);
for (const [path, text] of Object.entries(generatedFiles())) writeFileSync(path, text);

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import yargs from "yargs";
import { generatedFiles, RULE_PAGES } from "../../scripts/generated-files.js";
import { withMigrationOptions } from "../../src/cli/migration-options.ts";
import { needsCompiler } from "../../src/output/rule-page.ts";
import { applyTransform } from "../../src/testing.ts";
import { transforms } from "../../transforms/index.ts";
import { ROOT } from "../support/sandbox.js";

test("the generated files are current (run `npm run docs`)", () => {
  const pages = readdirSync(join(ROOT, RULE_PAGES)).map((name) => `${RULE_PAGES}/${name}`);
  const stored = [...pages, "clangify.schema.json"].map((path) => [path, readFileSync(join(ROOT, path), "utf8")]);
  expect(Object.fromEntries(stored)).toEqual(generatedFiles());
});

test("every rule has an explanation and an example", () => {
  expect(transforms.filter(({ explanation, example }) => !explanation || !example).map(({ name }) => name)).toEqual([]);
});

const compilerFree = transforms.filter((rule) => rule.example && !needsCompiler(rule));

test.each(compilerFree.map((rule) => [rule.name, rule]))("%s does what its example shows", async (_, rule) => {
  const { before, after, options = [] } = rule.example;
  const {
    target = rule.targets?.[0],
    dropNvcc,
    hipstdpar,
    syclVersion,
  } = withMigrationOptions(yargs([...options])).parseSync();
  const name = rule.example.file ?? (target === "sycl" ? "example.cpp" : "example.cu");
  const { files, findings } = await applyTransform(
    rule,
    { [name]: `${before.trim()}\n` },
    { target, dropNvcc, hipstdpar, syclVersion },
  );
  expect(files[name]).toBe(`${(after ?? before).trim()}\n`);
  expect(findings.filter(({ fixed }) => fixed === (after !== undefined))).not.toEqual([]);
});

import { expect, test } from "@jest/globals";
import { needsCompiler } from "../src/output/rule-page.ts";
import { transforms } from "../transforms/index.ts";
import { build } from "./support/build.js";
import { migrateInPlace } from "./support/in-process.js";

for (const { name, example } of transforms.filter(needsCompiler))
  test.concurrent(`${name} does what its example shows`, async () => {
    const { before, after = before, options } = example;
    const file = options.includes("hip") ? "example.hip" : "example.cu";
    const project = build({ [file]: `${before.trim()}\n` }, ["-std=c++17"]);
    // nvcc's verdict depends on the example alone, so it is needed only when that is written.
    const judges = process.env.UPDATE_FIXTURES ? [] : ["--clang-only"];
    const { findings, units } = await migrateInPlace(project, [...options, ...judges, "--only", name], project.folder);
    expect(project.read(file)).toBe(`${after.trim()}\n`);
    expect(findings.filter(({ rule, fixed }) => rule === name && fixed === (after !== before))).not.toEqual([]);
    if (after !== before) expect(units[0].state).not.toBe("fails");
  });

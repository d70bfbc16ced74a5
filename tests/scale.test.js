import { availableParallelism } from "node:os";
import { expect, test } from "@jest/globals";
import { structuredPatch } from "diff";
import fc from "fast-check";
import { patchHunks } from "../src/output/patch-hunks.ts";
import { CLANGIFY, sandbox } from "./support/sandbox.js";

test("worker threads read a large input, with the same result", async () => {
  const source = (index, padding) => `#include "attributes.h"
BEGIN_SPACE
HD int f${index}(int);
int f${index}(int x) { return x; }
END_SPACE
/*${" ".repeat(padding)}*/\n`;
  const migrate = async (padding) => {
    const project = sandbox({
      "attributes.h": "#define HD __host__ __device__\n#define BEGIN_SPACE namespace a {\n#define END_SPACE }\n",
      "watch.cjs": 'process.on("worker", (worker) => console.error("a worker started"));',
      // Workers start from the last files.
      "zz-deep.cu": `int x = ${"(".repeat(3000)};`,
      ...Object.fromEntries(Array.from({ length: 100 }, (_, index) => [`u${index}.cu`, source(index, padding)])),
    });
    const [node, program] = CLANGIFY;
    const { stdout, stderr } = await project.run([
      node,
      "-r",
      "./watch.cjs",
      program,
      "check",
      ".",
      "--format",
      "json",
    ]);
    return { findings: JSON.parse(stdout).findings, usedWorker: stderr.includes("a worker started") };
  };
  const [small, large] = [await migrate(0), await migrate(260_000)];
  expect([small.usedWorker, large.usedWorker]).toEqual([false, availableParallelism() > 1]);
  expect(small.findings.map(({ rule }) => rule)).toEqual([...Array(100).fill("match-declarations"), "skipped-file"]);
  expect(large.findings).toEqual(small.findings);
});

test("the patch for a file with thousands of edits applies, and holds only the changed lines", async () => {
  const line = (index, keyword) => `  ${index % 11 < 2 ? keyword : ""}int v${index};${index % 5 ? "\n" : "\r\n"}`;
  const source = (keyword) =>
    `void f() {\n${Array.from({ length: 22_000 }, (_, index) => line(index, keyword)).join("")}}`;
  const project = sandbox({ "a.cu": source("register ") });
  await project.clangify("migrate", "a.cu", "--patch", "a.patch");
  expect(project.read("a.patch").match(/^[-+] /gm)).toHaveLength(8000);
  expect((await project.run(["git", "apply", "a.patch"])).code).toBe(0);
  expect(project.read("a.cu") === source("")).toBe(true);
});

test("hunks are those of the diff library", () => {
  const text = fc.array(fc.constantFrom("a\n", "a\n", "a\n", "a\n", "b\n", "c\r\n", "\n", "d"), {
    maxLength: 40,
    size: "max",
  });
  fc.assert(
    fc.property(text, text, fc.nat(30), (old, fresh, shared) => {
      const middle = Array.from({ length: shared % 10 }, (_, index) => `${index}\n`);
      const [before, after] = [old, fresh].map((lines) => lines.toSpliced(lines.length >> 1, 0, ...middle).join(""));
      expect(patchHunks({ before, after })).toEqual(
        structuredPatch("", "", before, after, "", "", { context: 3 }).hunks,
      );
    }),
    { seed: 6, numRuns: 500 },
  );
});

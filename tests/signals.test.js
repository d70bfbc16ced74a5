import { mkdirSync, readdirSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "@jest/globals";
import { build } from "./support/build.js";
import { CLANGXX } from "./support/compilers.js";
import { runWithInput } from "./support/review.js";
import { CLANGIFY } from "./support/sandbox.js";

const SOURCE = "int f() { return unknown; }\n";

test.each([
  ["SIGTERM", "run"],
  ["SIGTERM", "repair"],
  ["SIGINT", "repair"],
  ["SIGKILL", "repair"],
])("with -p, %s stops a rule that is busy in %s, and the scratch files go", async (signal, hook) => {
  const busy = `process.kill(process.pid, "${signal}"); for (const end = Date.now() + 20_000; Date.now() < end; );
    console.log("went on");`;
  const project = build({
    "a.cu": SOURCE,
    "t.mjs": `export default { name: "t", summary: "", ${hook}() { ${busy} } };`,
  });
  mkdirSync(project.path("tmp"));
  const args = ["migrate", ".", "-p", ".", "--clang", CLANGXX, "--write", "--transform", "t.mjs"];
  const { code, stdout } = await runWithInput(project, [...CLANGIFY, ...args], "", { TMPDIR: project.path("tmp") });
  expect({ code, stdout }).toEqual({ code: null, stdout: "" });
  const left = () => readdirSync(project.path("tmp")).filter((name) => name.startsWith("clangify"));
  for (let tries = 0; tries < 400 && left().length > 0; tries++) await setTimeout(50);
  expect(left()).toEqual([]);
});

// What programs may rely on since the first release. Names are only ever added to released.json.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { ROOT, sandbox } from "../support/sandbox.js";

const released = JSON.parse(readFileSync(join(ROOT, "tests/quick/released.json"), "utf8"));
const namesIn = (text) => expect.arrayContaining(text.split(" "));

test("the exported values", async () => {
  expect(Object.keys(await import("../../dist/src/index.js"))).toEqual(namesIn(released.values));
  expect(Object.keys(await import("../../dist/src/testing.js"))).toEqual(namesIn(released.testing));
});

test("the exported types", () => {
  const declarations = ["index", "deprecated"].map((name) => readFileSync(join(ROOT, `dist/src/${name}.d.ts`), "utf8"));
  expect(
    declarations
      .join("")
      .replace(/\/\*.*?\*\/|\/\/.*|".*"/g, "")
      .match(/\w+/g),
  ).toEqual(namesIn(released.types));
});

test.concurrent.each(Object.entries(released.commands))("the options of %s", async (command, options) => {
  const { stdout } = await sandbox().clangify(command, "--help");
  expect(stdout).toContain(`clangify ${command}`);
  expect(stdout.match(/(?<=^ +(?:-\w, )?)--?[a-z][\w-]*/gm)).toEqual(namesIn(options));
});

test("completion", async () => {
  expect((await sandbox().clangify("completion")).stdout).toContain("--get-yargs-completions");
});

test("the rules' names", async () => {
  expect((await sandbox().clangify("list")).stdout.match(/^\S+/gm)).toEqual(namesIn(released.rules));
});

test("a configuration and comments of version 1 give JSON of version 1", async () => {
  const configuration = {
    paths: ["src"],
    exclude: ["old/"],
    gitignore: false,
    target: "hip",
    skip: ["hcc-macros"],
    only: ["drop-register", "device-launch"],
    transforms: [],
    dropNvcc: false,
    hipstdpar: false,
    syclVersion: "2020",
  };
  const project = sandbox({
    "clangify.config.json": JSON.stringify(configuration),
    "src/old/b.cu": "register int a;\n",
    "src/a.cu": `__global__ void child() {
  register int a;
  register int b; // clangify ignore drop-register -- why
  // clangify off
  register int c;
  // clangify on
}
__global__ void parent() { child<<<1, 1>>>(); }
`,
  });
  const { stdout, code } = await project.clangify("migrate", "--format", "json");
  const text = expect.any(String);
  expect(JSON.parse(stdout)).toMatchObject({
    version: 1,
    files: [{ path: "src/a.cu", changed: true }],
    findings: [
      { rule: "drop-register", file: "src/a.cu", line: 2, column: 3, severity: "warning", message: text, fixed: true },
      {
        rule: "device-launch",
        fixed: false,
        help: text,
        reason: "device-launch",
        related: [{ file: "src/a.cu", line: 8, column: 17, message: text }],
      },
    ],
  });
  expect(code).toBe(1);
});

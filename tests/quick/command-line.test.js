import { describe, expect, test } from "@jest/globals";
import { transforms } from "../../transforms/index.ts";
import { listing, MARK, onTerminal, RENAME, runWithInput } from "../support/review.js";
import { CLANGIFY, sandbox } from "../support/sandbox.js";

const REGISTER = "void f() {\n  register int a;\n}\n";
const OWN = ["--transform", "rename.mjs"];
const withRename = (source) => sandbox({ "rename.mjs": RENAME, "src/a.cu": source });

describe("migrate and check", () => {
  test("a dry run prints a diff and writes nothing; --write leaves nothing for check", async () => {
    const project = sandbox({ "my src/a.cu": REGISTER });
    const dry = await project.clangify("migrate", "my src");
    expect(dry).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/^No compiler has checked these changes.*\nWould make 1 change in 1 of 1 file\./),
    });
    expect(dry.stdout).toContain("-  register int a;\n+  int a;\n");
    expect(project.read("my src/a.cu")).toBe(REGISTER);

    const check = await project.clangify("check", ".");
    expect(check).toMatchObject({ code: 1, stdout: expect.stringMatching(/^my src\/a.cu:2:3: .*\[drop-register\]/) });

    expect(await project.clangify("migrate", ".", "--write")).toMatchObject({ code: 0, stdout: "" });
    expect(listing(project)).toEqual(["my src", "my src/a.cu"]);
    expect(await project.clangify("check", ".")).toMatchObject({ code: 0, stdout: "" });
  });

  test("JSON has the documented keys, and an open finding exits with 1", async () => {
    const project = withRename("\xef\xbb\xbf/* \xc3\xa9 */ old;\r\nmanual;");
    const { code, stdout } = await project.clangify("migrate", "src", "--format", "json", ...OWN);
    const at = { rule: "rename-old", file: "src/a.cu" };
    expect(code).toBe(1);
    expect(JSON.parse(stdout)).toEqual({
      version: 1,
      files: [{ path: "src/a.cu", changed: true }],
      findings: [
        {
          ...at,
          line: 1,
          column: 9,
          endLine: 1,
          endColumn: 12,
          severity: "warning",
          message: "old is renamed",
          fixed: true,
          changeId: expect.any(String),
        },
        {
          ...at,
          line: 2,
          column: 1,
          endLine: 2,
          endColumn: 7,
          severity: "error",
          message: "manual needs a person",
          fixed: false,
          help: "Do it by hand.",
        },
      ],
    });
  });

  test("a note does not fail check", async () => {
    expect(await withRename("remark;").clangify("check", "src", ...OWN)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("note: a remark"),
    });
  });

  test.each([
    [["--only", "drop-register", "."], 1],
    [[".", "--only", "ptx-percent"], 0],
    [["--skip", "ptx-percent,drop-register", "--", "."], 0],
  ])("check %j exits with %i", async (args, code) => {
    expect((await sandbox({ "a.cu": REGISTER }).clangify("check", ...args)).code).toBe(code);
  });

  test("colour needs a terminal and no NO_COLOR, and a source's escapes do not reach the terminal", async () => {
    const project = sandbox({ "a.cu": `// \x1b[2J\n${REGISTER}` });
    const coloured = await onTerminal(project, ["migrate", "."]);
    expect(coloured).toContain("\x1b[32m+  int a;");
    expect(coloured).not.toContain("\x1b[2J");
    const plain = await onTerminal(project, ["migrate", "."], { NO_COLOR: "1" });
    expect(plain).toContain("+  int a;");
    expect(plain).not.toMatch(/\p{Cc}\[\d*m/u);
    const piped = await runWithInput(project, [...CLANGIFY, "migrate", "."], "", { FORCE_COLOR: "1" });
    expect(piped.stdout).toContain("\n // \x1b[2J\n void f() {\n-  register int a;\n");
  });

  test("a long run shows its progress, and clears it", async () => {
    const slow = `let now = 0; process.uptime = () => (now += 20); ${RENAME}`;
    const project = sandbox({ "rename.mjs": slow, "a.cu": "old;", "b.cu": "old;" });
    expect(await onTerminal(project, ["check", ".", ...OWN])).toMatch(
      /\[#+-+\] rename-old: 1\/2, \d+s\r\p{Cc}\[K[^\r]*a\.cu:1:1/u,
    );
    expect((await project.clangify("check", ".", ...OWN)).stderr).toMatch(/^rename-old: 1\/2, \d+s$/m);
  });
});

test("a transform with flawed targets or texts is named, and runs", async () => {
  const flawed = RENAME.replace("summary:", 'targets: ["cuda", "nvcc"], example: "old -> new", summary:');
  const project = sandbox({ "rename.mjs": flawed, "a.cu": "old;" });
  const { stdout, stderr } = await project.clangify("migrate", ".", ...OWN, "--report", "report.html");
  expect(stdout).toContain("-old;");
  expect(stderr).toMatch(/"targets" may hold only.*\n.*"example" must be/);
});

test("list and explain tell of the rules", async () => {
  const project = sandbox();
  const { stdout } = await project.clangify("list");
  for (const { name } of transforms) expect(stdout).toMatch(new RegExp(`^${name} `, "m"));
  expect((await project.clangify("explain", "drop-register")).stdout).toMatch(
    /^# drop-register\n.*## Before.*## After/s,
  );
});

test("list and explain know the user's rules, and those of the engine's findings", async () => {
  const project = sandbox({
    "rename.mjs": RENAME,
    "mark.mjs": MARK,
    "clangify.config.json": '{ "transforms": ["rename.mjs"] }',
  });
  const printed = async (...args) => (await project.clangify(...args)).stdout;
  expect(await printed("list", "--transform", "mark.mjs")).toMatch(/\nrename-old +Rename old.*\nmark-device /);
  expect(await printed("explain", "rename-old")).toContain("# rename-old");
  project.write("clangify.config.json", "{");
  expect(await printed("explain", "skipped-file")).toContain("passed over");
  expect(await project.clangify("list")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("drop-register"),
    stderr: expect.stringContaining("is not JSON"),
  });
});

test.each([
  [[], "name a command"],
  [["migrat"], "Did you mean migrate?"],
  [["migrate"], "name at least one file or folder"],
  [["migrate", "gone"], "gone: no such file or folder"],
  [["migrate", ".", "--wirte"], "Unknown argument: wirte"],
  [["migrate", ".", "--target", "opencl"], '"cuda", "hip", "sycl"'],
  [["migrate", ".", "--write", "--patch", "p"], "mutually exclusive"],
  [["migrate", "--patch", "a.cu", "."], "a.cu is named like a source"],
  [["migrate", ".", "--write", "--report", "gone/r.html"], "the folder gone does not exist"],
  [["migrate", ".", "--patch", "out", "--report", "./out"], "name the same file"],
  [["check", ".", "--only", "nope"], "there is no rule named nope"],
  [["explain", "nope"], "there is no rule named nope"],
])("bad usage %j exits with 2", async (args, message) => {
  const project = sandbox({ "a.cu": REGISTER });
  const { code, stdout, stderr } = await project.clangify(...args);
  expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/\n\s+at /);
  expect(project.read("a.cu")).toBe(REGISTER);
});

describe("--interactive", () => {
  const ask = (project, answers, ...args) =>
    runWithInput(project, [...CLANGIFY, "migrate", ".", "--interactive", ...args], answers);
  const three = () => sandbox({ "rename.mjs": RENAME, "a.cu": "old old old", "b.cu": "old old" });

  test.each([
    ["y\nn\nyes\r\nno\nY\n", "fresh old fresh", "old fresh", 5],
    ["n\na\nd\n", "old fresh fresh", "old old", 3],
    ["n\nr\n", "old fresh fresh", "fresh fresh", 2],
    ["y\nq\ny\n", "fresh old old", "old old", 2],
    ["yikes\n\ny\n", "fresh old old", "old old", 4],
  ])("answers %j", async (answers, a, b, questions) => {
    const project = three();
    const { code, stderr } = await ask(project, answers, ...OWN);
    expect([project.read("a.cu"), project.read("b.cu")]).toEqual([a, b]);
    expect(stderr.match(/Make this change \[/g)).toHaveLength(questions);
    expect(code).toBe(1);
  });

  test("a definition and its declaration are one choice, which --patch can save", async () => {
    const header = "int f();\nint g();\n";
    const project = sandbox({ "mark.mjs": MARK, "a.h": header, "a.cu": '#include "a.h"\nint f() {}\nint g() {}\n' });
    const { stderr } = await ask(project, "n\ny\n", "--transform", "mark.mjs", "--patch", "p.diff");
    const [first] = stderr.split("Make this change");
    expect(first.match(/^\+__device__.*/gm).sort()).toEqual(["+__device__ int f() {}", "+__device__ int f();"]);
    expect(project.read("p.diff").match(/^\+__device__.*/gm)).toEqual([
      "+__device__ int g() {}",
      "+__device__ int g();",
    ]);
    expect(project.read("a.h")).toBe(header);
  });
});

describe("--transform", () => {
  test("a TypeScript file that imports clangify runs alone, with no package installed beside it", async () => {
    const project = sandbox({
      "a.cu": "void f() { register int a = old(); }\n",
      "my rules/name.ts": 'export const NAME: string = "fresh";',
      "my rules/rename.ts": `import { defineTransform, type SyntaxNode } from "clangify";
import { NAME } from "./name.ts";
export default defineTransform({ name: "rename", summary: "Rename", run: (file) =>
  file.find("identifier", { text: "old" }).forEach((node: SyntaxNode) => file.fix(node, "x", (edit) => edit.replace(node, NAME))) });`,
    });
    await project.clangify("migrate", "--transform", "my rules/rename.ts", ".", "--write");
    expect(project.read("a.cu")).toBe("void f() { register int a = fresh(); }\n");
  });

  test("a transform that throws is named with the line of its own code", async () => {
    const source = 'export default { name: "a", summary: "",\n  run(file: any) {\n    file.report(3, "x");\n} };';
    const project = sandbox({ "a.cu": "", "my t.ts": source });
    expect((await project.clangify("check", ".", "--transform", "my t.ts")).stdout).toContain("It was at my t.ts:3.");
  });

  test.each([
    ["export default {", "cannot be loaded"],
    ["export default () => {};", "must be defineTransform"],
    ['export default { name: "a b", summary: "", run() {} };', '"name" must be'],
    ['export default { name: "a", summary: "", triggers: "x", run() {} };', '"triggers" must be a list'],
    ['export default { name: "a", summary: "", async run() {} };', '"run" must not be async'],
    ['export default { name: "drop-register", summary: "", run() {} };', "another rule is named drop-register"],
  ])("%s is refused", async (source, message) => {
    const result = await sandbox({ "t.mjs": source }).clangify("check", ".", "--transform", "t.mjs");
    expect(result).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(new RegExp(`^clangify: t.mjs.*${message}`)),
    });
  });
});

test("bash completes commands, options, choices and rules, and leaves paths to the shell", async () => {
  const script = `clangify() { "$NODE" "$LAUNCHER" "$@"; }
eval "$(clangify completion)"
offer() { COMP_WORDS=(clangify "$@"); COMP_CWORD=$#; _clangify_yargs_completions; echo "\${COMPREPLY[*]}"; }
offer mig; offer migrate --inter; offer check --target ""; offer check . --skip ptx-percent drop-reg; offer migrate ""`;
  const [NODE, LAUNCHER] = CLANGIFY;
  const { stdout, stderr } = await runWithInput(sandbox(), ["bash", "-c", script], "", {
    NODE,
    LAUNCHER,
    SHELL: "/bin/bash",
  });
  expect(stdout.split("\n")).toEqual(["migrate", "--interactive", "cuda hip sycl", "drop-register", "", ""]);
  expect(stderr).toBe("");
});

test("notes of one reason are one line, unless --notes lists them", async () => {
  const virtual = (name) =>
    `  virtual __host__ __device__ int ${name}() {\n#ifdef __CUDA_ARCH__\n    return 1;\n#else\n    return 0;\n#endif\n  }\n`;
  const project = sandbox({ "a.cu": `struct S {\n${["a", "b", "c"].map(virtual).join("")}};\n` });
  expect((await project.clangify("check", ".")).stdout).toMatch(
    /^a\.cu:2:\d+: note: .*, and 2 more like it \[split-host-device: virtual\]\n--notes lists them all\.\n$/,
  );
  expect((await project.clangify("check", ".", "--notes")).stdout.match(/note:/g)).toHaveLength(3);
});

test("--minimal leaves out style, which the summary counts", async () => {
  const project = sandbox({
    "a.cu":
      "__host__ __device__ int f() {\n  register int a = 1;\n#ifdef __CUDA_ARCH__\n  a++;\n#endif\n  return a;\n}\n",
  });
  expect((await project.clangify("migrate", ".")).stderr).toContain(
    "Needed: 1. Only style, which --minimal leaves out: 1.",
  );
  expect((await project.clangify("migrate", ".", "--minimal", "--write")).code).toBe(0);
  expect(project.read("a.cu")).not.toMatch(/register|__clang__/);
});

import { expect, test } from "@jest/globals";
import { Migration } from "../../src/engine/migration.ts";
import { migrate } from "../../src/index.ts";
import { MARK, RENAME, transformFrom } from "../support/review.js";
import { sandbox } from "../support/sandbox.js";

async function apply(files, ...transforms) {
  const changes = await migrate({ paths: [sandbox(files).folder], transforms, otherRules: ["other-rule"] });
  return { texts: changes.files.map(({ after }) => after), open: changes.findings.filter(({ fixed }) => !fixed) };
}

// KEPT is an `old` that must stay.
const SAMPLES = {
  "a region": "old;\n// clangify off\nKEPT; manual;\n// clangify on\nold;",
  "an open region": "old;\n/* clangify off */ KEPT;\nKEPT;",
  "a region for some rules":
    "// clangify off other-rule, rename-old\nKEPT;\n// clangify on other-rule\nKEPT;\n// clangify on\nold;",
  "one rule back on": "// clangify off\nKEPT;\n// clangify on rename-old\nold;",
  "another rule": "// clangify off other-rule\nold; // clangify ignore other-rule -- not rename-old\n",
  "a remark for a rule": "// clangify off until the port\nKEPT;",
  "its own line": "old;\nKEPT; KEPT; // clangify ignore rename-old: generated\nold;",
  "the next line of code": "//clangify ignore rename-old\n// clangify ignore other-rule\n\nKEPT; manual;\nold;",
  "after another tool's comment": "KEPT; // NOLINT // clangify ignore\nKEPT; ///< clangify ignore\nold;",
  "a whole function": "// clangify ignore\ntemplate <class T>\nint f(T KEPT) {\n  return KEPT;\n}\nint g(int old);",
  "a function's head": "int f(int KEPT, // clangify ignore\n      long KEPT) {\n  return old;\n}",
  "a line in a body": "int f() {\n  // clangify ignore\n  KEPT;\n  old;\n}",
  "no comment": 'auto a = "// clangify off";\nauto b = R"(\n// clangify off\n)";\n// Say clangify off to stop\nold;',
};

test.each(Object.entries(SAMPLES))("%s", async (_, sample) => {
  for (const text of [sample, `\xef\xbb\xbf${sample.replaceAll("\n", "\r\n")}`]) {
    const expected = text.replace(/(?<!-)\bold\b/g, "fresh").replaceAll("KEPT", "old");
    expect(await apply({ "a.cu": text.replaceAll("KEPT", "old") }, transformFrom(RENAME))).toEqual({
      texts: [expected],
      open: [],
    });
  }
});

test("a comment over a declaration stops the change to its definition too", async () => {
  const files = (mark) => ({
    "a.cu": `#include "a.h"\nint f() {}\nint g() {}\n${mark}int h() {}`,
    "a.h": `// clangify off\nint f();\n// clangify on\nint g(); // clangify ignore mark-device\n${mark}int h();`,
  });
  const { texts, open } = await apply(files(""), transformFrom(MARK));
  expect(texts).toEqual(Object.values(files("__device__ ")));
  expect(open).toMatchObject([
    { line: 2, reason: "suppressed", severity: "note", message: expect.stringContaining("a.h:2") },
    { line: 3, reason: "suppressed" },
  ]);
});

test("another rule's new lines do not part a comment from its line", async () => {
  const addPragma = {
    name: "add-pragma",
    run: (file) =>
      file.text.includes("#pragma") ||
      file.find("for_statement").forEach((loop) => {
        file.fix(loop, "x", (edit) => edit.insertLinesBefore(loop, "#pragma unroll"));
      }),
  };
  const source = (pragma) => `void f() {\n${pragma}  // clangify ignore rename-old\n  for (;;) old();\n}`;
  expect((await apply({ "a.cu": source("") }, addPragma, transformFrom(RENAME))).texts).toEqual([
    source("#pragma unroll\n"),
  ]);
});

test("an error whose repair is suppressed is not offered to the next rule", async () => {
  const repairing = (name) => ({
    name,
    repair({ at }, { project, fix }) {
      const place = project.file(at.path).place(at);
      fix(place, "x", (edit) => edit.replace(place, name));
    },
  });
  const project = sandbox({ "a.cu": "old; // clangify ignore first\nold;" });
  const migration = await Migration.open({ paths: [project.folder], transforms: ["first", "second"].map(repairing) });
  await migration.repair([0, 30].map((start) => ({ at: { path: project.path("a.cu"), start, end: start + 3 } })));
  expect(migration.changeSet().files[0].after).toBe("old; // clangify ignore first\nfirst;");
});

test("a comment that only looks like ours is pointed out, and ends no region", async () => {
  const words = ["clangify-disable-next-line", "Clangify off", "clangify ignore-file", "count; clangify ignore"];
  const prose = "// clangify skips this\n// clangify only reads";
  const text = `${words.map((each) => `old; // ${each}\n`).join("")}${prose}\n// clangify off\n// clangify enable\nold;`;
  const { texts, open } = await apply({ "a.cu": text }, transformFrom(RENAME));
  expect(texts[0].match(/^\w+/gm)).toEqual([...words.map(() => "fresh"), "old"]);
  expect(open.map(({ line, reason }) => `${line} ${reason}`)).toEqual(
    [1, 2, 3, 4, 8].map((n) => `${n} unknown-comment`),
  );
});

test("a misspelt rule is pointed out", async () => {
  expect((await apply({ "a.cu": "\nold; // clangify ignore renmae-old" }, transformFrom(RENAME))).open).toMatchObject([
    { rule: "suppression", line: 2, column: 6, message: expect.stringContaining("renmae-old") },
  ]);
});

test("a function is not copied away from its comment", async () => {
  const body = "{\n  register int x = 1;\n#ifdef __CUDA_ARCH__\n  x = 2;\n#endif\n  return x;\n}";
  const project = sandbox({ "a.cu": `// clangify ignore drop-register\n__host__ __device__ int f() ${body}` });
  expect(JSON.parse((await project.clangify("migrate", ".", "--format", "json")).stdout)).toMatchObject({
    files: [{ changed: false }],
    findings: [{ rule: "split-host-device", severity: "note", reason: "suppressed" }],
  });
});

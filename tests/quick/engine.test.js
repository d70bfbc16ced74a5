import { describe, expect, test } from "@jest/globals";
import { migrate, parseSources } from "../../src/index.ts";
import { sandbox } from "../support/sandbox.js";

async function apply(files, ...transforms) {
  const project = sandbox(files);
  const named = transforms.map((each, index) => ({
    name: `rule-${index}`,
    ...(typeof each === "function" ? { run: each } : each),
  }));
  const changes = await migrate({ paths: [project.path(files["src/a.cu"] ? "src" : ".")], transforms: named });
  const open = changes.findings.filter(({ fixed }) => !fixed);
  return { text: changes.files[0]?.after, open, reasons: open.map(({ reason }) => reason), ...changes };
}

const rename = (from, to) => ({
  triggers: [from],
  run: (file) =>
    file.find("identifier", { text: from }).forEach((name) => {
      file.fix(name, from, (edit) => edit.replace(name, to));
    }),
});

describe("queries", () => {
  test("a macro for a pragma may end a header, with only directives after it", async () => {
    const text = '#define RESTORE _Pragma("GCC diagnostic pop")\nint f();\nRESTORE\n#pragma pack(pop)\n';
    expect((await parseSources({ "a.h": text })).files[0].gaps).toEqual([]);
  });

  test("find sees through GPU syntax, and not into comments or strings", async () => {
    const source = (name) => `#define HD __host__ __device__
template <int N> __global__ void __launch_bounds__(N) k(int* __restrict__ p) { __shared__ int s[N]; ${name}(p); }
HD int g = ${name}(1); // old
struct S { void f() { LIB_IF_CONSTEXPR(true) { this->operator()((unsigned(${name}) << 1)); } else {} } };
void go() { k<2><<<1, 2>>>(${name}("old")); [=] HD(int) { ${name}(); }; }`;
    expect((await apply({ "a.cu": source("old") }, rename("old", "fresh"))).text).toBe(source("fresh"));
  });

  test("closest leaves a body for the declarations around it", async () => {
    const found = [];
    await apply({ "a.cu": "struct S { int f() { return g(1); } };" }, (file) => {
      const calls = file.find("call_expression", { function: "g" });
      found.push(...calls.closest("struct_specifier").map((node) => node.field("name").text));
      found.push(
        ...calls
          .closest("function_definition")
          .find("number_literal")
          .map(({ text }) => text),
      );
    });
    expect(found).toEqual(["S", "1"]);
  });
});

describe("changes", () => {
  test("rules repeat to a fixed point, and findings point into the original", async () => {
    const { text, findings } = await apply(
      { "a.cu": "void f() {\n  a(); a();\n}" },
      rename("bbbb", "c"),
      rename("a", "bbbb"),
    );
    expect(text).toBe("void f() {\n  c(); c();\n}");
    expect(findings.map(({ line, column }) => `${line}:${column}`)).toEqual(["2:3", "2:3", "2:8", "2:8"]);
  });

  test("of two overlapping changes the second waits a round", async () => {
    const unwrap = (file) =>
      file.find("call_expression", { function: "id" }).forEach((call) => {
        file.fix(call, call.text, (edit) => edit.replace(call, call.field("arguments").children[0].text));
      });
    expect(await apply({ "a.cu": "int f() { return id(id(id(1))); }" }, unwrap)).toMatchObject({
      text: "int f() { return 1; }",
      open: [],
    });
  });

  test.each([
    ["undo each other", [rename("up", "down"), rename("down", "up")]],
    ["add to their own work", [rename("up", "+up")]],
    ["double their own work", [rename("up", "up+up")]],
  ])("rules that %s leave the file alone, and the others go on", async (_, rules) => {
    const { text, reasons } = await apply({ "a.cu": "void f() { up(); old(); }" }, ...rules, rename("old", "fresh"));
    expect(text).toBe("void f() { up(); fresh(); }");
    expect(reasons).toEqual(["unsettled"]);
  });

  test("a rule that writes much once and takes several rounds is not stopped", async () => {
    const steps = ["e", "d", "c", "b"].map((name, index) => rename(name, "fedc"[index]));
    const comment = `/*${" ".repeat(20_000)}*/`;
    const { text } = await apply({ "a.cu": "void g() { a(); }" }, ...steps, rename("a", `${comment}b`));
    expect(text).toBe(`void g() { ${comment}f(); }`);
  });

  test("a macro's value ends with pop_macro", async () => {
    const text = '#pragma push_macro("ON")\n#define ON __CUDACC__\nint in;\n#pragma pop_macro("ON")\nint out;\n';
    const project = await parseSources({ "a.cu": text });
    const truths = project.files[0].tokens
      .filter((token) => token.text === "int")
      .map((at) => project.view({ compiler: "cuda", side: "host" }, at).isDefined("ON"));
    expect(truths).toEqual([true, undefined]);
  });

  test("a rule that creates ever new files creates none", async () => {
    const runProject = ({ files, fix }) =>
      fix(files[0].place({ start: 0, end: 0 }), "more", (edit) =>
        edit.createFile(`${files[0].path}${files.length}.h`, "\n"),
      );
    const { files, reasons } = await apply({ "a.cu": "int a;" }, { runProject });
    expect([files.length, reasons]).toEqual([1, ["unsettled"]]);
  });

  test("columns count characters, however many findings a line has", async () => {
    const run = (file) => {
      const words = file.tokens.filter(({ text }) => text === "a");
      for (const word of [...words, words[1]]) file.report(word, "here");
    };
    const { open } = await apply({ "a.cu": "a /* \xc3\xa9 */ a /* \xe2\x82\xac */ a\n a" }, run);
    expect(open.map(({ line, column }) => `${line}:${column}`)).toEqual(["1:1", "1:11", "1:21", "2:2"]);
  });

  test("new lines take the file's line ends, and an include is added once", async () => {
    const run = (file) =>
      file.find("identifier", { text: "old" }).forEach((name) => {
        file.fix(name, "x", (edit) => edit.replace(name, "fresh").addInclude(file.source, "<cmath>"));
      });
    const { text } = await apply(
      { "a.cu": "\xef\xbb\xbf// \x83\x5c \xe9\r\n\r\n// of f\r\nvoid f() { old(); old(); }" },
      run,
    );
    expect(text).toBe(
      "\xef\xbb\xbf// \x83\x5c \xe9\r\n\r\n#include <cmath>\r\n// of f\r\nvoid f() { fresh(); fresh(); }",
    );
  });

  test.each([
    ["a X b", "a b"],
    ["f(X int a)", "f(int a)"],
    ["f(int a X)", "f(int a)"],
    ["f()X {", "f() {"],
    ["a\n  X\nb", "a\nb"],
    ["a X X\nb", "a\nb"],
  ])("remove tidies %j", async (before, after) => {
    const run = (file) => {
      const words = file.tokens.filter(({ text }) => text === "X");
      if (words.length > 0) file.fix(words[0], "x", (edit) => words.reduce((each, word) => each.remove(word), edit));
    };
    expect((await apply({ "a.cu": before }, { run, lexical: true })).text).toBe(after);
  });
});

describe("a transform's own words", () => {
  const atFirst = (act) => apply({ "a.cu": '"\xc3\xa9"' }, { lexical: true, run: (file) => act(file, file.tokens[0]) });

  test("may be any Unicode in a message, beside the source's bytes", async () => {
    const { open } = await atFirst((file, token) => file.report(token, `na\u00efve \u2192 ${token.text}`));
    expect(open[0].message).toBe('na\u00efve \u2192 "\u00e9"');
  });

  test("give a warning if they name no severity", async () => {
    const { open } = await atFirst((file, token) => file.report(token, "x", { severity: "info" }));
    expect(open).toMatchObject([{ message: "x", severity: "warning" }]);
  });

  test.each([
    ["then a message", (file, token) => file.report(token)],
    ["not undefined", (file, token) => file.fix(token, "x", (edit) => edit.replace(token))],
    ["one character per byte", (file, token) => file.fix(token, "x", (edit) => edit.createFile("/n.h", "\u2192"))],
  ])("fail the rule if they are wrong: %s", async (message, act) => {
    expect((await atFirst(act)).open).toMatchObject([
      { reason: "transform-failed", message: expect.stringContaining(message) },
    ]);
  });
});

describe("refusals", () => {
  test("a statement that cannot be parsed is reported and left, and the rest is edited", async () => {
    const { text, open } = await apply(
      { "a.cu": "void f() {\n  old(1 +* / 2 2);\n}\nvoid g() { old(); }" },
      rename("old", "fresh"),
    );
    expect(text).toBe("void f() {\n  old(1 +* / 2 2);\n}\nvoid g() { fresh(); }");
    expect(open).toMatchObject([{ line: 2, reason: "unparsed" }]);
  });

  test.each(["void f() { old(); \nvoid g() { }", "void f() { old(); } }", "#if A\nvoid f() { old(); }"])(
    "unbalanced %j is left",
    async (source) => {
      expect(await apply({ "a.cu": source }, rename("old", "fresh"))).toMatchObject({
        text: source,
        reasons: ["unparsed"],
      });
    },
  );

  test("an argument that a macro quotes is left", async () => {
    const source = (name) =>
      `#define QUOTE(x) #x\n#define SAY(x) puts(QUOTE(x))\n#define RUN(x) x\nvoid f() { SAY(old()); RUN(${name}()); }`;
    expect(await apply({ "a.cu": source("old") }, rename("old", "fresh"))).toMatchObject({
      text: source("fresh"),
      reasons: ["in-macro"],
    });
  });

  test("a header outside the paths is read but not edited, and its change is dropped whole", async () => {
    const files = { "src/a.cu": '#include "lib.h"\nvoid f() {}', "include/lib.h": "void f();" };
    const run = (file) =>
      file.functions.forEach((each) => {
        const { same } = file.project.declarations.redeclarationsOf(each);
        file.fix(each, "x", (edit) =>
          same.reduce((all, { specifierPlace }) => all.insertBefore(specifierPlace, "inline "), edit),
        );
      });
    expect(await apply(files, run)).toMatchObject({ text: files["src/a.cu"], reasons: ["outside-paths"] });
  });
});

// What clang's errors make of small rules that are right or wrong on purpose.
import { symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { build } from "./support/build.js";
import { CLANGXX, CUDA } from "./support/compilers.js";
import { migrateWith, onError, rename } from "./support/small-rules.js";

const migrate = (project, rules, paths = ["."]) => migrateWith(project, rules, paths, { clangOnly: true });

const kernel = (name, value, header = "shared.h") =>
  `#include "${header}"\n__global__ void ${name}(int* p) { *p = ${value}; }\n`;

describe("repairs", () => {
  test("errors behind errors are repaired on one pass, and units that no edit reaches are left", async () => {
    const project = build({
      "shared.h": "\xef\xbb\xbf/* \xe9 */\t__device__ inline int get() { return first; }\r\n",
      "a.cu": kernel("a", "get()"),
      "b.cu": kernel("b", "get()"),
      "c.cu": kernel("c", "get()", "link.h"),
      "alone.cu": "__global__ void alone() {}\n",
    });
    symlinkSync("shared.h", project.path("link.h"));
    const seen = [];
    const spy = { repair: ({ message, sides, units }) => seen.push([message, sides.join(), units.length]) };
    const result = await migrate(project, [spy, onError({ first: "second", second: "third", third: "3" })]);
    expect(result.texts).toEqual({ "shared.h": project.read("shared.h").replace("first", "3") });
    expect(seen[0]).toEqual(["use of undeclared identifier 'first'", "host,device", 3]);
    // Eight passes, three rounds on one of them, the five others that read the header, and alone.cu's device code.
    expect(result).toMatchObject({ open: [], units: 4, compiling: 4, compilerRuns: 8 + 3 + 5 + 1 });
  });

  test("clang sees a header that a rule creates, and rules see through macros and get fix-its", async () => {
    const project = build({
      "my src/a.hip": `#define TWICE(x) (2 * (x) * unit)
#line 70 "generated.y"
const char* text = "a.hip:1:1: error: only a string"; int f(int n) { unsigned a[] = {n}; return TWICE(helper()); }\n`,
    });
    const create = (edit, { file }) =>
      edit.createFile(join(dirname(file.path), "compat.h"), "int helper();\n").addInclude(file, '"compat.h"');
    const fixIts = {
      repair({ option, notes }, { project, fix }) {
        if (option !== "-Wc++11-narrowing") return;
        const edits = notes
          .flatMap((note) => note.fixIts)
          .map((each) => [project.file(each.path).place(each), each.text]);
        fix(edits[0][0], "cast", (edit) => edits.map(([place, text]) => edit.replace(place, text)));
      },
    };
    const { texts, open } = await migrate(project, [onError({ unit: "1", helper: create }), fixIts]);
    expect(open).toEqual([]);
    expect(texts["my src/compat.h"]).toBe("int helper();\n");
    expect(texts["my src/a.hip"]).toMatch(/\(x\) \* 1\).*\{static_cast<unsigned int>\(n\)\}/s);
  });

  test("what remains is reported once per cause, at its place in the original", async () => {
    const project = build(
      {
        "shared.h": "int grow;\ntemplate <class T> __device__ int get(T x) { return x.size; }\n",
        "system/library.h": "int grow;\ntemplate <class T> void use(T x) { x.grow(); }\n",
        "a.cu": kernel("a", "get(1)"),
        "b.cu": kernel("b", "get(1.f)"),
        "c.cu": "#include <library.h>\nvoid f() { use(1); }\n",
        "d.cu": '__global__ void d(int* p) {\n  asm("mov.u32 %0, %%nowhere;" : "=r"(*p));\n}\n',
        "e.cu": "__device__ int elsewhere();\n__global__ void e(int* p) {\n  *p = elsewhere();\n}\n",
      },
      ["-isystem", "system"],
    );
    const { places, open, texts, systemHeaders, compiling } = await migrate(project, [rename({ grow: "\n\ngrown" })]);
    expect(Object.keys(texts)).toEqual(["shared.h"]);
    expect(systemHeaders).toEqual([project.path("system/library.h")]);
    expect(places).toEqual(["c.cu:2 foreign-header", "d.cu:2 no-repair", "e.cu:3 unresolved", "shared.h:2 no-repair"]);
    expect(open[1].message).toMatch(/^ptxas: /);
    expect(open[3]).toMatchObject({ message: expect.stringContaining("(blocks 2 units)"), severity: "error" });
    expect(open[3].blocks).toHaveLength(2);
    expect(compiling).toBe(0);
  });

  test("only units that read the given files are compiled", async () => {
    const project = build({
      "include/shared.h": "inline int get() { return first; }\n",
      "a.hip": '#include "include/shared.h"\n',
      "b.hip": "int broken = unrelated;\n",
    });
    const result = await migrate(project, [onError({ first: "1", unrelated: "2" })], ["include"]);
    expect(Object.keys(result.texts)).toEqual(["include/shared.h"]);
    expect(result).toMatchObject({ open: [], units: 1, compiling: 1 });
  });

  test("a header that the command line includes is repaired", async () => {
    const project = build({ "forced.h": "int x = first;\n", "a.hip": "" }, ["-include", "forced.h"]);
    const result = await migrate(project, [onError({ first: "1" })]);
    expect(result).toMatchObject({ texts: { "forced.h": "int x = 1;\n" }, compiling: 1, unchecked: [] });
  });

  test("a project's own header still hides one that clang includes by itself", async () => {
    const project = build(
      { "include/curand_mtgp32_kernel.h": "#define OWN 1\n", "a.cu": "__global__ void a(int* p) { *p = OWN; }\n" },
      ["-Iinclude"],
    );
    expect(await migrate(project, [])).toMatchObject({ open: [], compiling: 1 });
  });
});

describe("taking back", () => {
  test("a text rule's edit that breaks a unit from afar goes, and the edits around it stay", async () => {
    const project = build({
      "shared.h": "int one;\nint two;\n#define KEPT needed\nextern __device__ int\n  harmful;\nint three;\n",
      "a.cu": kernel("a", "1"),
      "b.cu": '#include "shared.h"\n#define PASTE(a, b) a##b\nvoid* f() { return &PASTE(harm, ful); }\n',
      "unread.h": "int one;\n",
    });
    const result = await migrate(project, [rename({ one: "v1", two: "v2", harmful: "gone", three: "v3" })]);
    expect(result.texts["shared.h"]).toMatch(/v1.*v2.*harmful.*v3/s);
    expect(result.places).toEqual(["shared.h:5 breaks-build"]);
    expect(result.open[0].message).toMatch(/clang then refuses .*b\.cu: use of undeclared identifier 'harmful'/);
    expect(result).toMatchObject({ compiling: 2, unchecked: [project.path("unread.h")] });
  });

  test.each([
    ["plain C++", "b.cc", "int f() { return value; }"],
    ["SYCL", "b.cpp", "int f() { return value; }"],
  ])("a repair that breaks %s goes", async (_, name, text) => {
    const project = build({
      "shared.h": "static int value;\n",
      "a.hip": '#include "shared.h"\nint g() { return other; }\n',
      [name]: `#include "shared.h"\n${text}\n`,
    });
    const renameVariable = (edit, { file }, sources) => {
      const header = sources.file(join(dirname(file.path), "shared.h"));
      edit.replace(
        header.tokens.find((token) => token.text === "value"),
        "other",
      );
    };
    const { texts, places, open } = await migrate(project, [onError({ other: renameVariable })]);
    expect(texts).toEqual({});
    expect(places).toEqual(["a.hip:2 breaks-build"]);
    expect(open[0].message).toContain(name);
  });

  test("an edit that only ptxas refuses goes, and so does one that breaks a GPU in the middle of the list", async () => {
    const project = build(
      {
        "a.cu": `__device__ int undefined();
__device__ int defined() { return 1; }
#define defined_ defined
__global__ void a(int* p) {
  *p = defined_();
#if __CUDA_ARCH__ == 700
  *p = 70;
#endif
}\n`,
      },
      ["-gencode=arch=compute_60,code=sm_60", "-gencode=arch=compute_70,code=sm_70"],
    );
    const { texts, places } = await migrate(project, [rename({ defined_: "undefined", 70: "seventy" })]);
    expect(texts).toEqual({});
    expect(places).toEqual(["a.cu:5 breaks-build", "a.cu:7 breaks-build"]);
  });

  test("hiding code does not cover for a change that broke the unit", async () => {
    const project = build({ "a.hip": "int value;\nint copy =\n  value + 1;\n" });
    const hide = { ...onError({ missing: "0" }), hidesCode: true };
    const { texts, places } = await migrate(project, [rename({ 1: "missing" }), hide]);
    expect([texts, places]).toEqual([{}, ["a.hip:3 breaks-build"]]);
  });

  test("in a unit that never compiles, a repair that uncovers an error stays, and wrong or useless ones go", async () => {
    const project = build({
      "a.hip": `template <class T> int hidden(T x) { return x.size; }
int a = hidden(good);
int b = wrong;
int c = useless;
int d = endless;
int\n  harmful;
#define PASTE(a, b) a##b
int e = PASTE(harm, ful);\n`,
    });
    const once = (edit, place) => place.file.text.includes("/**/") || edit.insertBefore(place, "/**/");
    const rules = onError({
      good: "1",
      wrong: "worse",
      useless: once,
      endless: (edit, at) => edit.insertBefore(at, "+"),
    });
    const { texts, places } = await migrate(project, [rename({ harmful: "gone" }), rules]);
    expect(texts).toEqual({ "a.hip": project.read("a.hip").replace("good", "1") });
    expect(places).toEqual([
      "a.hip:1 no-repair",
      "a.hip:3 breaks-build",
      "a.hip:4 no-effect",
      "a.hip:5 no-effect",
      "a.hip:7 breaks-build",
    ]);
  });
});

test("a function loses the __device__ that a rule gave it if its body cannot follow", async () => {
  const project = build({
    "a.hip": `#include <hip/hip_runtime.h>
int print();
inline int describe() {
  return print();
}
__global__ void a(int* p) { *p = describe(); }\n`,
  });
  const mark = (edit, { file }) =>
    edit.insertBefore(
      file.tokens.find(({ text }) => text === "inline"),
      "__host__ __device__ ",
    );
  expect(await migrate(project, [onError({ describe: mark })])).toMatchObject({ places: ["a.hip:6 breaks-build"] });
});

describe("the command line", () => {
  const files = { "a.cu": "__global__ void a(int* p) { *p = VALUE; }\n" };

  test("check -p passes extra arguments, and leaves out flags that clang refuses", async () => {
    const project = build(files, ["-Xcompiler", "-fno-such-flag", "-arch=native"]);
    const check = (...more) => project.clangify("check", "-p", ".", "--clang", CLANGXX, ...more, ".");
    expect(await check()).toMatchObject({ code: 1, stdout: expect.stringMatching(/^a\.cu:1:34: error: .*'VALUE'/) });
    const { code, stderr } = await check("--extra-arg=-DVALUE=1");
    expect(stderr).toMatch(/refuses them: -fno-such-flag\n.*compiles 1 of 1 unit/s);
    expect(code).toBe(0);
  });

  test.each([
    [["--clang", "no-such-clang"], /--clang: there is no program no-such-clang/],
    [["--extra-arg=--cuda-path=nowhere"], /finds no CUDA headers: .*--cuda-path/],
    [["--extra-arg=--offload-arch=sm_999"], /do not support a GPU that the build names/],
    [["--extra-arg=-Inewer"], /do not suit each other.*fails on an empty file.*unknown type name 'from_the_future'/s],
    [["--jobs", "0"], /whole number/],
  ])("says what is wrong with %s", async (options, message) => {
    const project = build({
      ...files,
      "newer/cuda.h": `#include "${CUDA}/targets/x86_64-linux/include/cuda.h"\nfrom_the_future x;\n`,
      // This makes the folder a toolkit's, and no project's.
      "newer/cuda_runtime.h": `#include "${CUDA}/targets/x86_64-linux/include/cuda_runtime.h"\n`,
    });
    const clang = options[0] === "--clang" ? [] : ["--clang", CLANGXX];
    const result = await project.clangify("migrate", "a.cu", "--write", "-p", ".", ...clang, ...options);
    expect(result).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  });
});

test.concurrent("a change of style stays only if clang's code does, also in a unit that needs a later repair", async () => {
  const project = build({
    "a.cu": `enum { one = 1, other = 2 };
template <class F> const char* nameOf(F) { return __PRETTY_FUNCTION__; }
__global__ void k(int* p) { p[0] = 1; p[4] = 3; p[2] = absent; }
int host() { return 5; }
const char* named() { return nameOf([] {}); }
`,
  });
  const styles = { 1: "\none", 3: "other", 5: "other" };
  const style = {
    run(file) {
      for (const token of file.tokens.filter(({ start, text }) => start > 30 && styles[text]))
        file.fix(token, token.text, (edit) => edit.replace(token, styles[token.text]), { isStyle: true });
    },
  };
  const { texts, open } = await migrateWith(project, [style, onError({ absent: "7" })], ["."], { clangOnly: true });
  expect(texts["a.cu"]).toContain("p[0] = \none; p[4] = 3; p[2] = 7; }\nint host() { return 5; }");
  expect(open).toMatchObject([3, 4].map((line) => ({ line, reason: "changes-code", severity: "note" })));
});

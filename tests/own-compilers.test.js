// Changes that clang accepts, judged by the compilers that built the code.
import { expect, test } from "@jest/globals";
import { build } from "./support/build.js";
import { CLANGXX } from "./support/compilers.js";
import { migrateWith, rename } from "./support/small-rules.js";

const migrate = (project, ...rules) => migrateWith(project, rules, ["."]);
const keeping = (names) => ({ ...rename(names), keepsCode: true });
const CLANG_ALONE = "#ifdef __clang__\n#define OF_CLANG 1\n#endif\n";

test.concurrent.each([
  ["a.cu", "__global__", "nvcc"],
  ["a.cc", "", "g++"],
])("a change that breaks %s for its own compiler alone is taken back", async (file, attribute, compiler) => {
  const head = `${CLANG_ALONE}enum { first = 1, second = 1 };\n`;
  const project = build({
    "shared.h": `${head}${attribute} void f(int* p) {\n  p[0] = sizeof(char);\n  p[1] = 1U;\n}\n`,
    "user.cu": "__global__ void k() {}\n",
    [file]: '#include "shared.h"\n',
  });
  const { texts, places, open } = await migrate(project, rename({ char: "bool", "1U": "OF_CLANG" }));
  expect(places).toEqual(["shared.h:7 breaks-build"]);
  expect(open[0].message).toContain(`${compiler} then refuses`);
  expect(texts["shared.h"]).toContain("sizeof(bool);\n  p[1] = 1U;");
});

test.concurrent("changes of the device's code, the host's code and data are told from those that keep them", async () => {
  const source = `#include <cassert>
#include <source_location>
enum { old_one = 1, one = 1, two = 2, three = 3, ten = 10 };
namespace { __global__ void k(int* p) { assert(*p > old_one); *p = two; } }
__device__ int table[] = {old_one, three};
double scale(double x) { return x * 1.5; }
void say(const char*, int, int = __builtin_LINE(), std::source_location = std::source_location::current());
void run(int* p) { say(__TIME__, __LINE__); assert(*p > old_one); k<<<ten, 1>>>(p); }
`;
  // These record lines, which a change moves.
  const project = build({ "a.cu": source }, [
    "-std=c++20",
    "-g",
    "-lineinfo",
    "-forward-unknown-to-host-compiler",
    "-ggdb",
  ]);
  const uses = (names) => ({
    keepsCode: true,
    run(file) {
      for (const token of file.tokens.filter(({ start }) => start > file.text.indexOf("namespace")))
        if (names[token.text]) file.fix(token, token.text, (edit) => edit.replace(token, names[token.text]));
    },
  });
  const result = await migrate(project, uses({ old_one: "\none", two: "20", three: "30", 1.5: "2.5", ten: "100" }));
  expect(result.places).toEqual([4, 5, 6, 8].map((line) => `a.cu:${line} changes-code`));
  expect(result.texts["a.cu"].match(/\none/g)).toHaveLength(3);
  expect([...result.ownChecks.values()]).toEqual(["code"]);
});

test.concurrent.each([
  ["a.cu", ["-Xcompiler", "-Werror,-Wall,--coverage,-fsanitize=undefined"]],
  ["a.cc", ["-Werror", "-Wall"]],
])("under -Werror, the code of %s is compared, and a new warning counts", async (file, flags) => {
  const source = `int f() { return 11; }
#ifndef __clang__
int g(int x) { return x; }
#endif
int h() { return 33; }
`;
  const project = build({ [file]: source, "user.cu": "__global__ void k() {}\n" }, flags);
  const { places, texts, ownChecks } = await migrate(project, keeping({ 11: "12", 33: "0x21" }), {
    run(each) {
      const at = each.tokens.find(({ start }) => each.text.startsWith("return x;", start));
      if (at && !each.text.includes("sizeof"))
        each.fix(at, "compare", (edit) => edit.insertBefore(at, "if (x < sizeof x) return 0; "));
    },
  });
  expect(places).toEqual([`${file}:1 changes-code`, `${file}:3 breaks-build`]);
  expect(texts[file]).toBe(source.replace("33", "0x21"));
  expect([...ownChecks.values()]).toEqual(["code"]);
});

test.concurrent("a change that other units could not link with is taken back", async () => {
  const project = build(
    {
      "a.cu": "__device__ int on_device() { return 1; }\nstatic __device__ int idle() { return 2; }\n",
      "b.cc": `int on_host() { return 1; }
static int idle() { return 2; }
inline int shared() { return 3; }
int (*address)() = shared;
`,
    },
    ["-DUNSET="],
  );
  const rule = keeping({ on_device: "other", on_host: "other", idle: "other_idle", inline: "UNSET" });
  const { places, texts } = await migrate(project, rule);
  expect(places).toEqual(["a.cu:1 changes-code", "b.cc:1 changes-code", "b.cc:3 changes-code"]);
  expect(texts["a.cu"] + texts["b.cc"]).not.toMatch(/\bidle/);
});

test.concurrent("a rule that does not promise the same code may change it, and covers for no other", async () => {
  const project = build({ "a.cu": "__global__ void k(int* p) {\n  p[0] = 11;\n  p[1] = 22;\n  p[2] = 33;\n}\n" });
  const { texts, places } = await migrate(
    project,
    keeping({ 33: "0x21" }),
    rename({ 11: "10" }),
    keeping({ 22: "20" }),
  );
  expect(places).toEqual(["a.cu:3 changes-code"]);
  expect(texts["a.cu"]).toContain("p[0] = 10;\n  p[1] = 22;\n  p[2] = 0x21;");
});

test.concurrent("a rule that promises one side's code may change only the other's", async () => {
  const project = build({
    "a.cu": "__global__ void k(int* p) {\n  p[0] = 11;\n  p[1] = 22;\n}\nint first = 33;\nint second = 44;\n",
  });
  const { texts, places } = await migrate(
    project,
    { ...rename({ 11: "10", 33: "30" }), keepsCode: "host" },
    { ...rename({ 22: "20", 44: "40" }), keepsCode: "device" },
  );
  expect(places).toEqual(["a.cu:3 changes-code", "a.cu:5 changes-code"]);
  expect(texts["a.cu"].match(/\d\d/g)).toEqual(["10", "22", "33", "40"]);
});

test.concurrent("a change of style that is taken back leaves only a note", async () => {
  const project = build({ "a.cc": "int x = 11;\n", "user.cu": "__global__ void k() {}\n" });
  const { open } = await migrate(project, {
    keepsCode: true,
    run(file) {
      const at = file.tokens.find(({ text }) => text === "11");
      if (at) file.fix(at, "style", (edit) => edit.replace(at, "12"), { isStyle: true });
    },
  });
  expect(open).toMatchObject([{ message: expect.stringContaining("g++ would compile"), severity: "note" }]);
});

test.concurrent("code that needs distinct line numbers is only compiled", async () => {
  const project = build({
    "a.cu": 'static_assert(__LINE__ == 1, "");\nstatic_assert(__LINE__ == 2, "");\nint x = 11;\n',
  });
  const { places, ownChecks } = await migrate(project, keeping({ 11: "0xb" }));
  expect(places).toEqual([]);
  expect([...ownChecks.values()]).toEqual(["compiles"]);
});

test.concurrent("a unit whose own compiler sees no change is not compiled, unless line numbers make names", async () => {
  const forClang = "#ifdef __clang__\nint x = 11;\n#endif\n";
  const project = build({
    "a.cu": `${forClang}int line = __LINE__;\n`,
    "b.cu": `${forClang}__global__ void k(int* p) {\n#ifdef __CUDA_ARCH__\n*p = 22;\n#endif\n}\n`,
    "c.cc": `#include "c.h"\n${forClang}int NAME(__LINE__);\n`,
    "c.h": "#define PASTE(line) at##line\n#define NAME(line) PASTE(line)\n\n\n\nint NAME(__LINE__);\n",
  });
  const { places, ownChecks } = await migrate(project, keeping({ 11: "\n0xb", 22: "23" }));
  expect(places).toEqual(["b.cu:6 changes-code", "c.cc:3 breaks-build"]);
  expect([...ownChecks].find(([{ file }]) => file.endsWith("a.cu"))[1]).toBe("unseen");
});

test.concurrent("the summary names the units that their own compiler could not judge, and --clang-only skips it", async () => {
  const kernel = "__global__ void k(int* p) { register int x = 1; *p = x; }\n";
  const project = build({ "a.cu": kernel, "b.cu": `${CLANG_ALONE}int y = OF_CLANG;\n${kernel}` });
  const run = (...more) => project.clangify("migrate", ".", "-p", ".", "--clang", CLANGXX, ...more);
  const { stderr, code } = await run();
  expect(code).toBe(0);
  expect(stderr).toContain("Only clang has checked the changes to 1 unit (b.cu)");
  expect(stderr).toContain("own compilers accept the changes to 1 unit.");
  expect((await run("--clang-only")).stderr).not.toMatch(/Only clang|own compilers/);
});

test.concurrent("a change that harms only another configuration is taken back, and the message names that", async () => {
  const project = build({
    "a.cu": `#ifdef WIDE
typedef double real;
#else
typedef float real;
#endif
__global__ void k(float* p) { *p = sizeof(int) + sizeof(real); }
`,
  });
  const inKernel = (from, to) => ({
    keepsCode: true,
    run(file) {
      for (const token of file.tokens.filter(({ text, start }) => text === from && start > file.text.indexOf("{")))
        file.fix(token, from, (edit) => edit.replace(token, to));
    },
  });
  const rules = [inKernel("int", "unsigned"), inKernel("real", "float")];
  const { texts, open, otherChecks } = await migrate(project, ...rules);
  expect(texts["a.cu"]).toContain("sizeof(unsigned) + sizeof(real)");
  expect(open.map(({ message }) => message)).toEqual([expect.stringContaining("a.cu with -DWIDE=1 to other code")]);
  expect(otherChecks).toEqual({ passed: ["-DWIDE=1"], untried: [] });
});

test.concurrent("a change that breaks only code under two switches is taken back", async () => {
  const project = build({
    "a.cc": '#ifdef TRACE\n#if MODE & 4\nstatic_assert(11 > 10, "");\n#endif\n#endif\n',
    "b.hip": "",
  });
  const { open } = await migrate(project, rename({ 11: "9" }));
  expect(open.map(({ message }) => message)).toEqual([expect.stringContaining("a.cc with -DMODE=4 -DTRACE=1")]);
});

test.concurrent("a change that breaks only another GPU is taken back", async () => {
  const project = build({ "a.cu": '#if __CUDA_ARCH__ >= 900\nstatic_assert(11 > 10, "");\n#endif\n' });
  const { open } = await migrate(project, rename({ 11: "9" }));
  expect(open.map(({ message }) => message)).toEqual([expect.stringMatching(/refuses .*a.cu with -arch=sm_90/)]);
});

test.concurrent("a change that breaks only another C++ standard is taken back", async () => {
  const project = build({ "a.cu": '#if __cplusplus >= 202002L\nstatic_assert(11 > 10, "");\n#endif\n' });
  const { open } = await migrate(project, rename({ 11: "9" }));
  expect(open.map(({ message }) => message)).toEqual([expect.stringMatching(/refuses .*a.cu with -std=c\+\+20/)]);
});

test.concurrent("a change that breaks only another include folder is taken back", async () => {
  const project = build(
    {
      "small/limit.h": "#define LIMIT 1\n",
      "large/limit.h": "#define LIMIT 10\n",
      "a.cc": '#include "limit.h"\nstatic_assert(11 > LIMIT, "");\n',
      "b.hip": "",
    },
    ["-Ismall"],
  );
  const { open } = await migrate(project, rename({ 11: "9" }));
  expect(open.map(({ message }) => message)).toEqual([expect.stringMatching(/refuses .*a.cc with -I.*large/)]);
});

test.concurrent("a branch is not widened if clang would compute other values in another configuration", async () => {
  const project = build({
    "a.cu": `#ifdef __NVCC__
#define RAISE atomicMax_block
#else
#define RAISE atomicMax
#endif
__global__ void k(unsigned* p) {
#ifdef LOCAL
  RAISE(p, ~0u);
#endif
}
`,
  });
  const { stdout, stderr } = await project.clangify("migrate", ".", "-p", ".", "--clang", CLANGXX);
  expect(stdout + stderr).toMatch(/other values than nvcc in .*a.cu with -DLOCAL=1: 'atomicMax_block' is compared/);
  expect(stdout).not.toContain("+#if");
});

test.concurrent("a source that the build leaves out is checked with a unit's flags", async () => {
  const project = build(
    { "shared.h": "template <class T> T f() { return sizeof(T) * 11 + 22; }\n", "a.cc": '#include "shared.h"\n' },
    ["-DREAL=float"],
  );
  project.write("more/b.cc", '#include "../shared.h"\nREAL g() { return f<REAL>(); }\n');
  const { texts, open } = await migrate(project, keeping({ 11: "12", 22: "0x16" }));
  expect(texts["shared.h"]).toContain("11 + 0x16");
  expect(open.map(({ message }) => message)).toEqual([expect.stringMatching(/b.cc with the flags of .*a.cc to other/)]);
});

test.concurrent("a header that only another configuration includes is checked in that", async () => {
  const project = build(
    {
      "extra/debug.h": 'static_assert(11 > 10, "");\n',
      "a.cc": '#ifndef QUIET\n#include "extra/debug.h"\n#endif\n#ifdef MISSING\n#include <missing.h>\n#endif\n',
      "b.cu": "__global__ void k() {}\n",
    },
    ["-DQUIET"],
  );
  const { open } = await migrate(project, rename({ 11: "9" }));
  expect(open.map(({ message }) => message)).toEqual([expect.stringMatching(/g\+\+ then refuses .*a.cc with -UQUIET/)]);
});

test.concurrent("a configuration that reads no change is not said to hold", async () => {
  const project = build({
    "debug.h": 'static_assert(11 > 10, "");\n',
    "a.hip": '#ifdef VERBOSE\n#include "debug.h"\n#endif\n#ifdef OTHER\n#endif\n',
  });
  const { otherChecks } = await migrate(project, rename({ 11: "12" }));
  expect(otherChecks).toEqual({ passed: ["-DVERBOSE=1"], untried: [] });
});

test.concurrent("the summary names the configurations that held, and those past --configurations", async () => {
  const tests = ["BROKEN\n#error", "FIRST", "SECOND"].map((macro) => `#ifdef ${macro}\n#endif\n`).join("");
  const project = build({ "a.cu": `${tests}__global__ void k(int* p) { register int x = 1; *p = x; }\n` });
  const run = (most) => project.clangify("migrate", ".", "-p", ".", "--clang", CLANGXX, "--configurations", most);
  const { stderr } = await run("2");
  expect(stderr).toContain("hold in 1 compile of other configurations (-DFIRST=1).");
  expect(stderr).toContain("Not tried: 1 compile of other configurations (-DSECOND=1).");
  expect(await run("1.5")).toMatchObject({ code: 2, stderr: expect.stringContaining("needs a whole number") });
});

test.concurrent("clang must still compile another configuration that it compiled, and no other", async () => {
  const source = (macro, test) => `#ifdef ${macro}\nstatic_assert(${test}, "");\n#endif\n`;
  const project = build({ "a.hip": source("WORKED", "11 > 10") + source("NEVER_WORKED", "12 < 0") });
  const { texts, places, open } = await migrate(project, rename({ 11: "9", 12: "8" }));
  expect(places).toEqual(["a.hip:2 breaks-build"]);
  expect(open[0].message).toMatch(/clang then refuses .*a.hip with -DWORKED=1/);
  expect(texts["a.hip"]).toContain("8 < 0");
});

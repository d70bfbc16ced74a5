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
  const project = build({
    "a.cu": `#include <cassert>
#include <cstdio>
enum { old_one = 1, one = 1, two = 2, three = 3, ten = 10 };
namespace { __global__ void k(int* p) { assert(*p > old_one); *p = two; } }
__device__ int table[] = {old_one, three};
double scale(double x) { return x * 1.5; }
void run(int* p) { printf("%s %d", __TIME__, __LINE__); assert(*p > old_one); k<<<ten, 1>>>(p); }
`,
  });
  const uses = (names) => ({
    keepsCode: true,
    run(file) {
      for (const token of file.tokens.filter(({ start }) => start > file.text.indexOf("namespace")))
        if (names[token.text]) file.fix(token, token.text, (edit) => edit.replace(token, names[token.text]));
    },
  });
  const result = await migrate(project, uses({ old_one: "\none", two: "20", three: "30", 1.5: "2.5", ten: "100" }));
  expect(result.places).toEqual([4, 5, 6, 7].map((line) => `a.cu:${line} changes-code`));
  expect(result.texts["a.cu"].match(/\none/g)).toHaveLength(3);
  expect([...result.ownChecks.values()]).toEqual(["code"]);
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

test.concurrent("code that needs distinct line numbers is only compiled", async () => {
  const project = build({
    "a.cu": 'static_assert(__LINE__ == 1, "");\nstatic_assert(__LINE__ == 2, "");\nint x = 11;\n',
  });
  const { places, ownChecks } = await migrate(project, keeping({ 11: "0xb" }));
  expect(places).toEqual([]);
  expect([...ownChecks.values()]).toEqual(["compiles"]);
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

// With -p, a run must neither stop for nothing nor claim more than it has shown.
import { expect, test } from "@jest/globals";
import { build } from "./support/build.js";
import { sandbox } from "./support/sandbox.js";

const NARROWS = "__global__ void k(uint2* p, int n) { uint2 v = {n, 1}; *p = v; }\n";
const migrate = (project, ...options) => project.clangify("migrate", ".", "-p", ".", ...options);
const json = async (project, ...options) => JSON.parse((await migrate(project, "--format", "json", ...options)).stdout);

test.concurrent.each([[["-Xptxas", "-v"]], [["--ptxas-options=-v"]]])(
  "%j keeps its value and the next flag",
  async (flags) => {
    const project = build({ "a.cu": `static_assert(NEXT == 1, "");\n${NARROWS}` }, [...flags, "-DNEXT=1"]);
    expect(await migrate(project)).toMatchObject({ code: 0, stdout: expect.stringContaining("static_cast") });
  },
);

test.concurrent("a macro that breaks clang's headers is named, and the unit is still repaired", async () => {
  const { findings, units } = await json(build({ "a.cu": `int table[N];\n${NARROWS}` }, ["-DN=1024"]));
  expect(findings.find(({ reason }) => reason === "macro-clash").message).toContain("macro N ");
  expect(units).toEqual([{ path: "a.cu", state: "compiles" }]);
});

test.concurrent("a database with no GPU unit checks nothing", async () => {
  const project = build({ "a.cc": "int a;\n" });
  project.write("b.cu", NARROWS);
  expect(await migrate(project)).toMatchObject({ code: 2, stderr: expect.stringContaining("nothing was checked") });
});

test.concurrent("a program that accepts anything is not taken for clang", async () => {
  const result = await migrate(build({ "a.cu": NARROWS }), "--clang", "/bin/true");
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining("is not clang") });
});

test.concurrent("a UTF-16 database and an absolute exclude are named", async () => {
  const project = sandbox({ "compile_commands.json": "\xff\xfe[\0]\0", "a.cu": "" });
  expect(await migrate(project)).toMatchObject({ code: 2, stderr: expect.stringContaining("UTF-16") });
  project.write("clangify.config.json", JSON.stringify({ exclude: [project.path("a.cu")] }));
  expect(await project.clangify("migrate", ".")).toMatchObject({
    stderr: expect.stringContaining("absolute"),
  });
});

test.concurrent("a file that a unit includes counts whatever its ending", async () => {
  const { files, units } = await json(build({ "a.cu": '#include "k.tcu"\n', "k.tcu": NARROWS }));
  expect(files).toContainEqual({ path: "k.tcu", changed: true });
  expect(units[0].state).toBe("compiles");
});

test.concurrent("code is hidden only on request, and its unit is counted apart", async () => {
  const project = build({
    "a.cu": "struct Box { int size; };\ntemplate <class T> int unused(Box box, T) { return box.length; }\n",
  });
  const asked = await json(project);
  expect(asked.units[0].state).toBe("fails");
  expect(asked.findings).toMatchObject([{ rule: "unused-template", fixed: false, safety: "unsafe", reason: "unsafe" }]);
  const { stderr } = await migrate(project, "--unsafe-fixes", "--write");
  expect(stderr).toContain("compiles 0 of 1 unit, and 1 more only because code is hidden");
  expect((await json(project)).units[0].state).toBe("hides-code");
});

test.concurrent.each([
  [[], "error", "lacks it"],
  [["-rdc=true"], "note", "has it"],
])("a launch from the device under %j", async (flags, severity, words) => {
  const project = build(
    { "a.cu": "__global__ void child() {}\n__global__ void parent() { child<<<1, 1>>>(); }\n" },
    flags,
  );
  const { findings } = await json(project);
  expect(findings.find(({ rule }) => rule === "device-launch")).toMatchObject({
    severity,
    message: expect.stringContaining(words),
  });
});

const EACH = (name) => `template <class F> __host__ __device__ int ${name}(F f) {
#ifdef __CUDA_ARCH__
  return f(1);
#else
  return f(2);
#endif
}
`;

test.concurrent("--whole-program keeps the splits that leave the code the same, and those alone", async () => {
  const project = build({
    "each.h": ["plain", "refused", "sided"].map(EACH).join(""),
    "unread.h": EACH("unread"),
    "a.cu": `#include "each.h"
struct Both { __host__ __device__ int operator()(int x) const { return x; } };
struct Host { int operator()(int x) const { return x; } };
struct Sided { __host__ int operator()(int x) const { return x; } __device__ int operator()(int x) const { return -x; } };
template <class F> __host__ __device__ int through(F f) { return refused(f); }
__global__ void k(int* p) { *p = plain(Both{}) + sided(Sided{}); }
int host() { return plain(Both{}) + through(Host{}) + sided(Sided{}); }
`,
  });
  const splits = async (...options) =>
    (await json(project, ...options)).findings.map(
      ({ message, fixed, reason }) => `${message.split(" ")[0]} ${fixed || reason}`,
    );
  expect(await splits()).toEqual(["plain", "refused", "sided", "unread"].map((name) => `${name} dependent-call`));
  expect(await splits("--whole-program")).toEqual([
    "plain true",
    "refused changes-code",
    "sided true",
    "unread unread",
  ]);
});

// With -p, a run must neither stop for nothing nor claim more than it has shown.
import { expect, test } from "@jest/globals";
import { build } from "./support/build.js";
import { COMMANDS, NVCC } from "./support/compilers.js";
import { sandbox } from "./support/sandbox.js";

const NARROWS = "__global__ void k(uint2* p, int n) { uint2 v = {n, 1}; *p = v; }\n";
const migrate = (project, ...options) => project.clangify("migrate", ".", "-p", ".", "--clang-only", ...options);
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

test.concurrent("the macro of --extended-lambda is named where it breaks new in device code", async () => {
  const clashesIn = async (body, flag = "--extended-lambda") => {
    const { findings, units } = await json(build({ "a.cu": `__global__ void k(int** p) { ${body} }\n` }, [flag]));
    expect(units).toEqual([{ path: "a.cu", state: "compiles" }]);
    return findings.filter(({ reason }) => reason === "macro-clash").map(({ message }) => message);
  };
  expect(await clashesIn("*p = new int;")).toEqual([expect.stringContaining("--extended-lambda")]);
  expect(await clashesIn("*p = new int;", "-D__CUDACC_EXTENDED_LAMBDA__=1")).toHaveLength(1);
  expect(await clashesIn("*p = nullptr;")).toEqual([]);
});

test.concurrent.each([[[]], [["-fgpu-rdc"]]])("HIP code that holds PTX does not compile, with %j", async (flags) => {
  const stateWith = async (instruction) => {
    const source = `#include <hip/hip_runtime.h>\n__global__ void k() { asm volatile("${instruction}"); }\n`;
    return (await json(build({ "a.hip": source }, flags), "--target", "hip")).units[0].state;
  };
  expect([await stateWith("s_nop 0"), await stateWith("membar.gl;")]).toEqual(["compiles", "fails"]);
});

test.concurrent("a GPU source that the build leaves out is named, and one that a unit includes is not", async () => {
  const project = sandbox({
    "a.cu": '#include "part.cu"\n',
    "part.cu": "__global__ void k() {}\n",
    "optional.cu": "__global__ void child() { unknown(); }\n__global__ void parent() { child<<<1, 1>>>(); }\n",
  });
  const entry = { directory: project.path("."), file: "a.cu", arguments: [NVCC, "-c", "a.cu"] };
  project.write("compile_commands.json", JSON.stringify([entry]));
  const { code, stderr } = await migrate(project);
  expect(stderr).toContain("The build leaves out 1 GPU source (optional.cu),");
  // Its launch needs flags that this build cannot show.
  expect([code, stderr]).toEqual([0, expect.stringMatching(/note: Device code launches a kernel/)]);
});

test.concurrent("a source that a unit from outside the paths includes gets nvcc's branch", async () => {
  const project = build({ "main.cu": '#include "src/part.cu"\n' });
  project.write(
    "src/part.cu",
    "int modern() {\n#if __CUDACC_VER_MAJOR__ >= 8\n  return 1;\n#else\n  return 0;\n#endif\n}\n",
  );
  const result = await project.clangify("migrate", "src", "-p", ".", "--clang-only");
  expect(result).toMatchObject({ code: 0, stdout: expect.stringContaining("CUDART_VERSION >= 8000") });
});

test.concurrent("clang gets nvcc's branch neither in a source that no unit reads, nor apart from a plain one", async () => {
  const either = (own, other) => `#ifdef __NVCC__\n${own}\n#else\n${other}\n#endif\n`;
  const project = sandbox({
    "order.h": `inline int at(int row, int column) {\n${either("return column * 8 + row;", "return row * 8 + column;")}}\n`,
    "tile.h": either("#define TILE 32", "#define TILE 8"),
    "packed.h":
      "#ifdef __NVCC__\n#pragma pack(push, 1)\n#endif\nstruct Tag { char kind; int size; };\n#ifdef __NVCC__\n#pragma pack(pop)\n#endif\n",
    "a.cu": '#include "order.h"\n#include "tile.h"\n#include "packed.h"\n#ifdef PLUGIN\n#include PLUGIN\n#endif\n',
    "b.cpp": '#include "order.h"\n#include "tile.h"\n#include "packed.h"\nint tile() { return TILE; }\n',
    "optional.cu": either(NARROWS, "void k(int* p, int n) { *p = n; }"),
  });
  const entries = ["a.cu", "b.cpp"].map((file) => ({ directory: project.folder, file, arguments: [NVCC, "-c", file] }));
  project.write("compile_commands.json", JSON.stringify(entries));
  const { findings } = await json(project, "--configurations", "0");
  expect(findings.map(({ file, reason }) => `${file} ${reason}`).sort()).toEqual([
    "optional.cu working-fallback",
    "order.h shared-code",
    "packed.h lasting-pragma",
    "packed.h lasting-pragma",
    "tile.h shared-code",
  ]);
});

test.concurrent.each([
  ["generated.cu", 1],
  ["generated.cc", 0],
])("a database whose %s does not exist gives exit code %d", async (absent, code) => {
  const project = sandbox({ "a.cu": "__global__ void k() {}\n" });
  const entryOf = (file) => ({ directory: project.path("."), file, arguments: [NVCC, "-c", file] });
  project.write("compile_commands.json", JSON.stringify(["a.cu", absent].map(entryOf)));
  const result = await migrate(project, "--report", "review.html");
  expect(result).toMatchObject({ code, stderr: expect.stringContaining(absent) });
});

test.concurrent("a build with CUDA units alone does not vouch for HIP", async () => {
  const result = await migrate(build({ "a.cu": "__global__ void k() {}\n" }), "--target", "hip");
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining("as CUDA only") });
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

test.concurrent.each(["k.tcu", "kernels"])("a file that a unit includes counts, also if named %s", async (path) => {
  const { files, units } = await json(build({ "a.cu": `#include "${path}"\n`, [path]: `#pragma once\n${NARROWS}` }));
  expect(files).toContainEqual({ path, changed: true });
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

test.concurrent("a branch that only a GPU in the middle takes is compiled", async () => {
  const source = "__global__ void k(int* p) {\n#if __CUDA_ARCH__ == 860\n  *p = absent;\n#endif\n}\n";
  const gpus = [86, 90].map((number) => `-gencode=arch=compute_${number},code=sm_${number}`);
  expect((await json(build({ "a.cu": source }, gpus))).units).toEqual([{ path: "a.cu", state: "fails" }]);
});

test.concurrent("host assembly that only the back end refuses is found", async () => {
  const { findings } = await json(build({ "a.cu": 'void f() { asm volatile("add $1, (%rax)"); }\n' }));
  expect(findings).toMatchObject([{ line: 1, severity: "error", blocks: ["a.cu"] }]);
});

test.concurrent.each([[[]], [["-rdc=true"]]])(
  "with %j, device code gets the operator new that it lacks",
  async (flags) => {
    const project = build({ "a.cu": "__global__ void k(int** p) { *p = new int; }\n" }, flags);
    expect(await migrate(project)).toMatchObject({ code: 0, stdout: expect.stringContaining("+#include <new>") });
  },
);

test.concurrent.each([
  ['nanf("")', "clangify_intrinsics.h"],
  ["__builtin_logb(*p)", "::logb("],
])("relocatable device code that calls %s, which only the link would miss, is repaired", async (call, repair) => {
  const project = build({ "a.cu": `__global__ void k(double* p) { *p = ${call}; }\n` }, ["-rdc=true"]);
  expect(await migrate(project)).toMatchObject({ code: 0, stdout: expect.stringContaining(repair) });
});

const ABSTRACT = `#include <new>
struct Shape { __device__ virtual int sides() = 0; __device__ virtual void grow() = delete; };
struct Square : Shape { __device__ int sides() override { return 4; } };
__global__ void k(Shape** p) { *p = new Square; }
`;
const ALIGNED = `#include <new>
struct alignas(64) Line { int x; };
__global__ void k(Line** p) { p[0] = new Line; delete p[1]; p[2] = new Line[3]; delete[] p[3]; }
`;
const POOLED = `__device__ void* operator new(size_t size) { return malloc(size); }
struct alignas(64) Line { int x; };
__global__ void k(Line** p, int** q) { *p = new Line; *q = new int; }
`;

test.concurrent.each([
  ["an abstract class", ["-G"], ABSTRACT],
  ["an abstract class", ["-G", "-rdc=true"], ABSTRACT],
  ["an over-aligned object", ["-std=c++17", "-rdc=true"], ALIGNED],
  ["an over-aligned object beside its own operator new", ["-std=c++17"], POOLED],
])("device code that makes %s links after a migration, with %j", async (_, flags, code) => {
  const project = build({ "a.cu": `${code}int main() {}\n` }, flags);
  const link = () => project.clangify("build", "--", NVCC, "-arch=sm_80", ...flags, "a.cu");
  expect(await link()).toMatchObject({ code: 1 });
  expect(await migrate(project, "--write")).toMatchObject({ code: 0 });
  expect(await link()).toMatchObject({ code: 0 });
});

test.concurrent("no aligned operator new is supplied beside one that another configuration has", async () => {
  const own = `using Align = std::align_val_t;
#if POOL * SLOTS == 21
__device__ void* operator new(size_t size, Align) { return malloc(size); }
#endif
`;
  const project = build({ "a.cu": ALIGNED + own }, ["-std=c++17"]);
  expect(await migrate(project, "--write")).toMatchObject({ code: 1 });
  expect(project.read("a.cu")).toBe(ALIGNED + own);
});

test.concurrent.each([
  ["__device__ const", 1],
  ["__constant__ const", 0],
  ["__device__", 0],
])("migrate and the device link agree on a table that two units share as %s", async (kind, code) => {
  const declaration = `extern const int on_host;\nextern ${kind} int table[2];\n`;
  const files = {
    "a.cu": `${declaration}${kind} int table[2] = {3, 4};\n`,
    "b.cu": `${declaration}__global__ void k(int* p) { *p = table[*p]; }\nint main() {}\n`,
  };
  const project = build(files, ["-rdc=true"]);
  const link = await project.clangify("build", "--", NVCC, "-arch=sm_80", "-rdc=true", "a.cu", "b.cu");
  expect(link).toMatchObject({ code });
  expect((await json(project)).findings).toMatchObject(code ? [{ reason: "constant-memory" }] : []);
});

test.concurrent("build finds a kernel whose stack is unknown, since it recurses", async () => {
  const project = sandbox({
    "a.cu": `__device__ __noinline__ int walk(int* p, int n) { return n < 2 ? *p : walk(p + 1, n - 1) ^ walk(p + 2, n - 2) * n; }
__global__ void k(int* p) { *p = walk(p, *p); }
int main() { k<<<1, 1>>>(nullptr); }
`,
  });
  const { code, stdout, stderr } = await project.clangify("build", "--", NVCC, "-arch=sm_80", "-rdc=true", "a.cu");
  expect({ code, printed: stdout + stderr }).toMatchObject({
    code: 0,
    printed: expect.stringContaining("1 kernel for sm_80"),
  });
});

test.concurrent("relocatable code gets no call of a function that only g++ compiles", async () => {
  const project = build({ "a.cu": '#include "gas.h"\n__global__ void k(float* p) { *p = flux(*p); }\n' }, [
    "-rdc=true",
  ]);
  project.write(
    "gas.h",
    `__host__ __device__ float table(float x);
inline float pressure(float x) { return 2 * table(x); }
template <class T> __host__ __device__ T flux(T x) { return pressure(x); }
`,
  );
  project.write("table.cpp", '#include <cuda_runtime.h>\n#include "gas.h"\nfloat table(float x) { return x; }\n');
  expect((await json(project)).findings).toContainEqual(expect.objectContaining({ line: 2, reason: "other-unit" }));
});

test.concurrent("host math on a float gives nvcc's value", async () => {
  const project = build({
    "a.cu": '#include <cstdio>\nint main(int n, char**) { printf("%.10f", sqrt(2.f * n) * 3.0); }\n',
    "device.cu": "__global__ void k(float* p) { *p = sqrt(*p); }\n",
    "others.cu": "#include <cmath>\ndouble f(float x, int n) { return std::sqrt(x) + sqrt(n) + pow(x, n); }\n",
  });
  const printed = async (command) => {
    expect(await project.run([...command, "-o", "program"])).toMatchObject({ code: 0 });
    return (await project.run([project.path("program")])).stdout;
  };
  const withClang = () => printed([...COMMANDS.cuda, "--cuda-host-only", "a.cu"]);
  const withNvcc = await printed([NVCC, "a.cu"]);
  expect(await withClang()).not.toBe(withNvcc);
  const { files } = await json(project, "--write");
  expect(files.filter(({ changed }) => changed).map(({ path }) => path)).toEqual(["a.cu"]);
  expect(await withClang()).toBe(withNvcc);
});

test.concurrent("the uses of one function on the wrong side are one finding", async () => {
  const uses = [1, 2, 3].map((number) => `int size${number}() { return sizeof(square(${number})); }\n`);
  const { findings } = await json(
    build({ "a.cu": `__device__ int square(int x) { return x * x; }\n${uses.join("")}` }),
  );
  expect(findings).toHaveLength(1);
  expect(findings[0].related.filter(({ message }) => message === "the same error")).toHaveLength(2);
});

test.concurrent("what a rule sees in the text and in clang's error is one finding", async () => {
  const source = "__managed__ int total;\n__global__ void k() { total = 1; }\nint get() { return total; }\n";
  expect((await json(build({ "a.cu": source }))).findings).toMatchObject([{ reason: "no-managed-variables" }]);
});

test.concurrent("the build's include folders tell which of two headers an #include means", async () => {
  const project = build(
    {
      "app/a.cu": '#include "util.h"\n__host__ __device__ int Box::size() const { return 1; }\n',
      "used/util.h": "struct Box { int size() const; };\n",
      "app/other/util.h": "struct Box { int size() const; };\n",
    },
    ["-Iused"],
  );
  const { files, units } = await json(project);
  expect(files.filter(({ changed }) => changed).map(({ path }) => path)).toEqual(["used/util.h"]);
  expect(units).toEqual([{ path: "app/a.cu", state: "compiles" }]);
});

test.concurrent("plain C++ that the build gives to nvcc is repaired too, under its -Werror", async () => {
  const project = sandbox({ "a.cc": "class Box { int spare = 0; };\n" });
  const args = [NVCC, "-Xcompiler", "-Wall,-Werror,-Ofast,-finline-limit=9", "-c", "a.cc"];
  project.write("compile_commands.json", JSON.stringify([{ directory: ".", file: "a.cc", arguments: args }]));
  expect(await json(project)).toMatchObject({
    findings: [{ rule: "promoted-warning", fixed: true }],
    units: [{ path: "a.cc", state: "compiles" }],
  });
});

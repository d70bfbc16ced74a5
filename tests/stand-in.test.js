// Each flag is judged by what it does to the output, beside nvcc's.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readdirSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { NVCC, OLDEST_CLANGXX } from "./support/compilers.js";
import { sandbox } from "./support/sandbox.js";
import { CUOBJDUMP, outputOf, STAND_IN, WITH_NVCC } from "./support/toolkit.js";

const FILES = {
  "my src/a.cu": `#include "a.h"
__global__ void work(float* p) { p[0] = sqrtf(p[1]); p[2] = p[3] / p[4]; p[5] = sinf(p[6]); p[7] = p[8] * p[9] + p[10]; }
void start(float* p) { cudaMemcpy(p, p, 4, cudaMemcpyDefault); work<<<1, 1>>>(p); }
`,
  "my src/a.h": "",
};

/** What `look` sees after nvcc, and after the stand-in, have run with the flags. */
function both(flags, look, files = FILES, env = {}) {
  return Promise.all(
    [[NVCC], STAND_IN].map(async (compiler) => {
      const project = sandbox(files);
      const printed = await outputOf(
        project,
        [...compiler, ...flags, ...Object.keys(files).filter((name) => name.endsWith(".cu"))],
        { env: { ...WITH_NVCC.env, ...env } },
      );
      return look(project, printed);
    }),
  );
}

const distinct = (text, pattern) => [...new Set(text.match(pattern))].sort();
const images = async (project) =>
  distinct(await outputOf(project, [CUOBJDUMP, "-lelf", "-lptx", "a.o"]), /sm_\w+\.\w+$/gm);
const imports = async (project) =>
  distinct(await outputOf(project, ["nm", "-u", "a.o"]), /\bcuda(?:Memcpy|LaunchKernel)\w*/g);
const arithmetic = (project) => distinct(project.read("a.ptx"), /\b(?:sqrt|div|sin)\.[\w.]*f32/g);
const made = (project) => readdirSync(project.folder).sort();

test.concurrent.each([
  [["-c"], images, "sm_52.ptx"],
  [["-c", "-arch=sm_80"], images, "sm_80.cubin"],
  [["-c", "-arch=compute_75"], images, "sm_75.ptx"],
  [
    ["-c", "-gencode", "arch=compute_70,code=sm_75", "-gencode=arch=compute_86,code=[sm_86,compute_86]"],
    images,
    "sm_75.cubin",
  ],
  [["-c", "-gencode=arch=compute_75,code=sm_80", "-gencode=arch=compute_80,code=compute_80"], images, "sm_80.ptx"],
  [
    ["-c", "-arch=sm_80", "--keep"],
    (project) => made(project).filter((name) => /^a\.(ptx|.*bin)$/.test(name)),
    "a.ptx",
  ],
  [["-c", "-arch=sm_80", "--default-stream", "per-thread"], imports, "cudaLaunchKernel_ptsz"],
  [["-ptx", "-arch=sm_80"], arithmetic, "sqrt.rn.f32"],
  [["-ptx", "-arch=sm_80", "--use_fast_math"], arithmetic, "div.approx.ftz.f32"],
  [["-ptx", "-arch=sm_80", "--prec-div=false", "--ftz=true"], arithmetic, "div.full.ftz.f32"],
  [["-cubin", "-arch=sm_80"], made, "a.cubin"],
  [["-fatbin", "-arch=sm_80"], made, "a.fatbin"],
  [["-lib", "-arch=sm_80"], made, "a.a"],
  [["-c", "-arch=sm_80", "-MD"], made, "a.d"],
  [["-MM", "-arch=sm_80"], (_, printed) => distinct(printed, /a\.[oh]\b/g), "a.h"],
])("%j does what it does for nvcc", async (flags, look, expected) => {
  const [nvcc, clang] = await both(flags, look);
  expect(nvcc).toContain(expected);
  expect(clang).toEqual(nvcc);
});

test.concurrent("nvcc's environment and the macros of its options reach the source", async () => {
  const source = { "a.cu": "marks FIRST LAST __CUDACC_RDC__ __CUDACC_EXTENDED_LAMBDA__ __CUDA_ARCH__\n" };
  const env = { NVCC_PREPEND_FLAGS: "-DFIRST=a", NVCC_APPEND_FLAGS: "-DLAST=b" };
  const look = (_, printed) => /marks .*/.exec(printed)[0];
  expect(await both(["-E", "-arch=sm_80", "-rdc=true", "--extended-lambda"], look, source, env)).toEqual(
    Array(2).fill("marks a b 1 1 800"),
  );
});

test.concurrent("typeof is a keyword under a strict standard", async () => {
  const source = { "a.cu": "__global__ void root(float* p) { typeof(*p + 1) x = *p; *p = sqrtf(x); }\n" };
  expect(await both(["-ptx", "-arch=sm_80", "-std=c++14"], arithmetic, source)).toEqual(Array(2).fill(["sqrt.rn.f32"]));
});

test.concurrent("macros and headers come from where nvcc takes them, and every pass knows all the GPUs", async () => {
  const files = {
    "a.cu": "#include <thrust/version.h>\nmarks A B C D E F WRAPPED OLD_THRUST __CUDA_ARCH_LIST__\n",
    "old/thrust/version.h": "#define OLD_THRUST 1\n",
    "site.rsp": String.raw`-DC=\"c\" -DD='d'`,
    mpicxx: '#!/bin/sh\nexec g++ -DWRAPPED "$@"\n',
  };
  const env = { NVCC_APPEND_FLAGS: '-optf site.rsp -DE="e"', NVCC_CCBIN: "./mpicxx", INCLUDES: "-DF=f" };
  const flags = ["-E", "-w", "-arch=sm_80", "-isystem", "old", String.raw`-DA=\"a\"`, "-DB=2", "-Xcompiler=-DB=1"];
  const marks = [[NVCC], STAND_IN].map(async (compiler) => {
    const project = sandbox(files);
    chmodSync(project.path("mpicxx"), 0o755);
    const command = [...compiler, ...flags, "-gencode=arch=compute_75,code=sm_75", "a.cu"];
    return /marks .*/.exec(await outputOf(project, command, { env: { ...WITH_NVCC.env, ...env } }))[0];
  });
  expect(await Promise.all(marks)).toEqual(Array(2).fill(`marks "a" 2 c 'd' "e" f 1 OLD_THRUST 750,800`));
});

test.concurrent("one source gives several relocatable units of a device link", async () => {
  const project = sandbox({ "a.cu": "__global__ void NAME() {}\nstatic int made = rand();\n" });
  const standIn = (...args) => outputOf(project, [...STAND_IN, "-arch=sm_80", ...args], WITH_NVCC);
  await standIn("-dc", "-Xcompiler=-fopt-info,-fdiagnostics-color", "-DNAME=one", "a.cu", "-o", "one.o");
  await standIn("-dlink", "-DNAME=two", "a.cu", "one.o");
  const usage = await outputOf(project, [CUOBJDUMP, "-res-usage", "a_dlink.o"]);
  expect(distinct(usage, /_Z3\w+/g)).toEqual(["_Z3onev", "_Z3twov"]);
  // Plain C++ names a kernel by this symbol.
  expect(await outputOf(project, ["nm", "one.o"])).toMatch(/^(\w+) T _Z18__device_stub__onev\n.*?^\1 T _Z3onev$/ms);
  // The registration, and then the global's initialiser.
  expect(await outputOf(project, ["objdump", "-r", "-j.init_array", "one.o"])).toMatch(/\.text\b.*\n.*\.text\.startup/);
});

test.concurrent("relocatable units link into a program with their kernels, and -DN does not break the headers", async () => {
  const files = {
    "a.cu":
      '#include <cstdio>\n__device__ int far();\n__global__ void child();\n__global__ void k(int* p) { *p = far(); child<<<1, 1>>>(); }\nint main(int n, char**) { if (n > 1) k<<<1, 1>>>(nullptr); printf("%d %s", N, TEXT); }\n',
    "b.cu": "__device__ int far() { return N; }\n__global__ void child() {}\n",
  };
  const look = async (project) => [
    await outputOf(project, ["./a.out"]),
    distinct(await outputOf(project, [CUOBJDUMP, "-res-usage", "a.out"]), /_Z1kPi/g),
  ];
  expect(await both(["-arch=sm_80", "-rdc=true", "-DN=7", '-DTEXT="two words"'], look, files)).toEqual(
    Array(2).fill(["7 two words", ["_Z1kPi"]]),
  );
});

test.concurrent("a static variable that device code uses above the host's use links as one variable", async () => {
  const files = {
    "a.cu": `static __constant__ int table[1];
__device__ int first() { return table[0]; }
__global__ void k(int* p) { *p = first(); }
int main(int n, char**) { cudaMemcpyToSymbol(table, &n, 4); k<<<1, 1>>>(nullptr); }
`,
  };
  const look = async (project) => distinct(await outputOf(project, [CUOBJDUMP, "-symbols", "a.out"]), /\w*table\w*/g);
  const [nvcc, clang] = await both(["-arch=sm_80", "-rdc=true"], look, files);
  expect([nvcc.length, clang.length]).toEqual([1, 1]);
});

test.concurrent("kernels keep their clusters, register limits and symbols, and the host finds its constants", async () => {
  const files = {
    "a.cu": `namespace v1 { __global__ void far(); }
__device__ const int table[2] = {1, 2};
template <int N> __global__ void __cluster_dims__(N, 2) __maxnreg__(16 * N) k() {}
void start(void** p) { cudaGetSymbolAddress(p, table); k<4><<<8, 1>>>(); v1::far<<<1, 1>>>(); }
`,
  };
  const look = async (project) => [
    ...distinct(
      await outputOf(project, [CUOBJDUMP, "-ptx", "a.o"]),
      /^\.(?:explicit|reqn|maxnreg).*|table(?=\[8\] = )/gm,
    ),
    ...distinct(await outputOf(project, ["nm", "-u", "a.o"]), /\w+far\w+/g),
  ];
  expect(await both(["-arch=sm_90", "-c"], look, files)).toEqual(
    Array(2).fill([".explicitcluster", ".maxnreg 64", ".reqnctapercluster 4, 2, 1", "table", "_ZN2v13farEv"]),
  );
});

test.concurrent("device code that a program loads has nvcc's names for its variables", async () => {
  const files = {
    "a.cu": "__constant__ const int weights[2] = {1, 2};\n__global__ void k(int* p) { *p = weights[*p]; }\n",
  };
  const look = (project) => distinct(project.read("a.ptx"), /\w*weights/g);
  expect(await both(["-arch=sm_80", "-ptx"], look, files)).toEqual([["weights"], ["weights"]]);
});

test.concurrent("relocatable code has a constant under the name that the host registers", async () => {
  const project = sandbox({
    "a.cu":
      "__device__ const int table[2] = {1, 2};\nint main() { void* p; return cudaGetSymbolAddress(&p, table); }\n",
  });
  await outputOf(project, [...STAND_IN, "-arch=sm_80", "-rdc=true", "a.cu"], WITH_NVCC);
  const names = async (...command) => distinct(await outputOf(project, [...command, "a.out"]), /_ZL5table\w*/g);
  const registered = await names("readelf", "-p.rodata");
  expect(registered).toHaveLength(1);
  expect(await names(CUOBJDUMP, "-symbols")).toEqual(registered);
});

test.concurrent.each([[[]], [["-O2", "-g"]], [["-O3", "-rdc=true"]]])(
  "the host reads the values of const device variables, with %j",
  async (flags) => {
    const files = {
      "a.cu": `#include <cstdio>
__constant__ const int shared[4] = {6, -7};
namespace { __device__ const struct { char c; double d; } unread[2] = {{1, 0.5}, {2, 1.5}}; }
extern __device__ const short exported[2] = {3, 4};
__device__ constexpr float half = 0.5f;
__device__ const long below = -2;
__device__ const char* const names[2] = {"a", "b"};
__host__ __device__ int at(int i) { return shared[i]; }
__global__ void k(int* p) { *p = at(*p) + *names[*p]; }
template <class T> __noinline__ T copy(const T& value) { return value; }
int main(int one, char**) {
  printf("%d %d %g %d %g %ld", at(one), at(one + 2), unread[one].d, exported[one], copy(half), copy(below));
}
`,
    };
    const look = (project) => outputOf(project, ["./a.out"]);
    expect(await both(["-arch=sm_80", ...flags], look, files)).toEqual(Array(2).fill("-7 0 1.5 4 0.5 -2"));
  },
);

test.concurrent("the host reads a const device variable of one byte", async () => {
  const project = sandbox({
    "a.cu": `__constant__ const struct Options { bool fast; } options = {true};
__noinline__ bool isFast(const Options& given) { return given.fast; }
int main() { return !isFast(options); }
`,
  });
  await outputOf(project, [...STAND_IN, "-arch=sm_80", "a.cu"], WITH_NVCC);
  expect(await outputOf(project, ["./a.out"])).toBe("");
});

test.concurrent("two units each keep their instance of a variable template", async () => {
  const unit = (name) =>
    `template <class T> __device__ T total;\nint ${name}() { void* p; return cudaGetSymbolAddress(&p, total<int>); }\n`;
  const project = sandbox({ "a.cu": unit("main"), "b.cu": unit("other") });
  await outputOf(project, [...STAND_IN, "-arch=sm_80", "a.cu", "b.cu"], WITH_NVCC);
  expect((await outputOf(project, ["nm", "a.out"])).match(/_Z5totalIiE/g)).toHaveLength(2);
});

test.concurrent("a lambda of the host alone that would shift a kernel's name is an error", async () => {
  const project = sandbox({
    "a.cu": `template <class F> __global__ void each(F f) { f(); }
void start() {
#ifndef __CUDA_ARCH__
  [] {}();
#endif
  each<<<1, 1>>>([] __device__ {});
}
`,
  });
  expect(await project.run([...STAND_IN, "-arch=sm_80", "--extended-lambda", "-c", "a.cu"], WITH_NVCC)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("only one side sees"),
  });
  expect(made(project)).toEqual(["a.cu"]);
});

test.concurrent("the toolkit's Thrust wins over the system's", async () => {
  const files = { "a.cu": "#include <thrust/version.h>\nversion THRUST_VERSION\n" };
  const [nvcc, clang] = await both(
    ["-E", "-arch=sm_80"],
    (_, printed) => /^version\s+(\d+)/m.exec(printed.replace(/^#.*/gm, ""))[1],
    files,
  );
  expect(clang).toBe(nvcc);
});

test.concurrent("an error, and a warning under -Werror, fail with clang's message and leave no object", async () => {
  const project = sandbox({ "a.cu": "int a = missing;\n", "b.cu": "int f() {}\n" });
  const compile = (...args) => project.run([...STAND_IN, "-arch=sm_80", "-c", ...args], WITH_NVCC);
  expect(await compile("a.cu")).toMatchObject({ code: 1, stderr: expect.stringContaining("undeclared identifier") });
  expect(await compile("b.cu", "-Werror", "all-warnings")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("does not return"),
  });
  expect(made(project)).toEqual(["a.cu", "b.cu"]);
  expect(await outputOf(project, [...STAND_IN, "--version"])).toBe(await outputOf(project, [NVCC, "--version"]));
});

test.concurrent("a signal reaches the compiler", async () => {
  const project = sandbox({
    "a.cu": "",
    "clang++":
      '#!/bin/sh\ncase "$*" in *a.cu*) trap "echo stopped; exit" TERM; echo started; while :; do sleep 0.1; done;; esac\necho "clang version 22.1.0"\n',
  });
  chmodSync(project.path("clang++"), 0o755);
  const [program, ...args] = STAND_IN;
  const child = spawn(program, [...args, "-arch=sm_80", "-c", "a.cu"], {
    cwd: project.folder,
    env: { ...WITH_NVCC.env, CLANGIFY_CLANG: project.path("clang++") },
  });
  await once(child.stdout, "data");
  const answer = once(child.stdout, "data");
  child.kill("SIGTERM");
  expect((await once(child, "exit"))[1]).toBe("SIGTERM");
  expect(`${await answer}`).toBe("stopped\n");
});

test.concurrent("--extended-lambda keeps new and delete in device code, and brings <functional>", async () => {
  const source = `#ifdef __CUDACC_EXTENDED_LAMBDA__
std::function<void()> callback;
__global__ void k(int** p) { delete p[0]; p[0] = new int; }
#endif\n`;
  const look = async (project) => distinct(await outputOf(project, [CUOBJDUMP, "-res-usage", "a.o"]), /_Z1kPPi/g);
  expect(await both(["-arch=sm_80", "--extended-lambda", "-c"], look, { "a.cu": source })).toEqual([
    ["_Z1kPPi"],
    ["_Z1kPPi"],
  ]);
});

test.concurrent.each([
  ["a missing return", "__device__ int put(int* p) { *p = 5; }", "put(p);", /\bst\.global/],
  ["an unset argument", "", "int v; if (threadIdx.x == 0) v = *p; p[threadIdx.x] = __shfl_sync(~0u, v, 0);", /%tid\.x/],
  ["a pointer cast", "", "p[n] = 1; *(float*)p = 2; p[9] = p[n];", /\bld\.global/],
  ["a test of new", "#include <new>", "int* q = new int[n]; p[2] = q == nullptr; *(int**)p = q;", /\bsetp\.eq\.[bs]64/],
])("%s is compiled as it is written", async (_, above, body, kept) => {
  const files = { "a.cu": `${above}\n__global__ void k(int* p, int n) { ${body} }\n` };
  const kernels = await both(
    ["-ptx", "-w", "-arch=sm_80"],
    (project) => project.read("a.ptx").split(".entry")[1],
    files,
  );
  for (const kernel of kernels) expect(kernel).toMatch(kept);
});

test.concurrent("two equal statements that read the carry both remain after a migration", async () => {
  const add = (n) => `asm("add.cc.u32 %0, %0, 9;" : "+r"(p[${n}])); asm("addc.u32 %0, 0, 0;" : "=r"(p[${n + 1}]));`;
  const project = sandbox({ "a.cu": `__global__ void k(unsigned* p) { ${add(0)} ${add(2)} }\n` });
  const reads = async (compiler) => {
    await outputOf(project, [...compiler, "-ptx", "-arch=sm_80", "a.cu"], WITH_NVCC);
    return project.read("a.ptx").match(/\baddc\./g).length;
  };
  expect([await reads([NVCC]), await reads(STAND_IN)]).toEqual([2, 1]);
  await project.clangify("migrate", ".", "--write");
  expect([await reads([NVCC]), await reads(STAND_IN)]).toEqual([2, 2]);
});

test.concurrent("the oldest clang takes the flags that every command gets", async () => {
  const project = sandbox({ "a.cu": "__global__ void k() {}\n" });
  const env = { ...WITH_NVCC.env, CLANGIFY_CLANG: OLDEST_CLANGXX };
  await outputOf(project, [...STAND_IN, "-arch=sm_80", "-ptx", "a.cu"], { env });
  expect(project.read("a.ptx")).toContain(".entry");
});

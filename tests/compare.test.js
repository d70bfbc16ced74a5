import { expect, test } from "@jest/globals";
import { build } from "./support/build.js";
import { NVCC } from "./support/compilers.js";
import { CUOBJDUMP, outputOf, STAND_IN } from "./support/toolkit.js";

async function compared(project) {
  const { code, stdout } = await project.clangify("compare", "-p", ".", "--format", "json");
  return { code, ...JSON.parse(stdout) };
}

test.concurrent("a project with no difference exits with 0, and its figures are cuobjdump's", async () => {
  const project = build(
    {
      "a.cu": `namespace { template <class F> __global__ void each(F f) { f(threadIdx.x); } }
__global__ void tile(float* p, int n) { __shared__ float s[64]; float own[40]; for (int i = 0; i < n; i++) own[i] = p[i]; s[threadIdx.x] = own[n / 2]; __syncthreads(); *p = s[n]; }
#ifdef __clang__
const char* compiler = "clang";
#endif
void start(int* p) { each<<<1, 1>>>([=] __device__ (int i) { p[i] = 1; }); each<<<1, 1>>>([=] __device__ (int i) { p[i] = 2; }); }
`,
    },
    ["--extended-lambda", `-I${NVCC}/../../targets/x86_64-linux/include`.replace("/nvcc/..", "")],
  );
  const { code, branches, kernels } = await compared(project);
  expect(branches).toMatchObject(
    ["host", "device"].map((pass) => ({ file: "a.cu", line: 3, pass, nvcc: false, clang: true, deliberate: true })),
  );
  expect(kernels.map(({ nvcc, clang }) => Boolean(nvcc && clang))).toEqual([true, true, true]);
  expect(code).toBe(0);
  for (const [name, compiler] of Object.entries({ nvcc: [NVCC], clang: STAND_IN })) {
    await outputOf(project, [...compiler, "-arch=sm_80", "--extended-lambda", "-c", "a.cu"]);
    const [, ...figures] = /_Z4tilePfi:\s*REG:(\d+) STACK:(\d+) SHARED:(\d+)/.exec(
      await outputOf(project, [CUOBJDUMP, "-res-usage", "a.o"]),
    );
    const { registers, stackBytes, sharedBytes } = kernels.find((kernel) => kernel.name.startsWith("tile"))[name];
    expect([registers, stackBytes, sharedBytes]).toEqual(figures.map(Number));
    expect(stackBytes * sharedBytes).toBeGreaterThan(0);
  }
});

const forClang = (own, other = "") => `\n#ifdef __clang__\n${own}\n#else\n${other}\n#endif\n`;
const HUNGRY = forClang(
  "float v[120];\n#pragma unroll\nfor (int i = 0; i < 120; i++) v[i] = p[i];\n#pragma unroll\nfor (int i = 0; i < 120; i++) p[i] = v[119 - i];",
);

test.concurrent("each kind of difference is found, and ranked", async () => {
  const project = build({
    "config.h": "#if __CUDACC_VER_MAJOR__ >= 8\n#define MODERN 1\n#endif\n",
    "a.cu": `#include "config.h"
#ifdef MODERN
__global__ void lost() {}
#endif
struct Sized { int a; ${forClang("int b;")} };
__global__ void sized(Sized s, int* p) { *p = s.a; }
__global__ void rough(float* p) { ${forClang("*p = __fdividef(*p, p[1]);", "*p /= p[1];")} }
__global__ void wide(float* p) { ${forClang("*p = *p * 0.1;", "*p = *p * 0.1f;")} }
__global__ void hungry(volatile float* p) { ${HUNGRY} }
__global__ void modest(volatile float* p) { ${HUNGRY} }
__global__ void __launch_bounds__(1024, 2) spilling(volatile float* p) { ${HUNGRY} }
constexpr int WARPS = 4;
void start(float* p, int n) { const int block = WARPS * 32; modest<<<1, block>>>(p); hungry<<<1, n>>>(p); }
`,
  });
  const { code, branches, kernels } = await compared(project);
  const found = Object.fromEntries(
    kernels.map(({ name, differences }) => [
      name.replace(/\(.*/, ""),
      differences.map(({ impact, message }) => `${impact}: ${message}`).join("\n"),
    ]),
  );
  expect(found).toEqual({
    lost: "launch: clang lacks this kernel",
    sized: "results: its parameters have 8, 8 bytes against 4, 8",
    rough: "results: only clang's division is approximate",
    wide: "results: only clang's code computes in double precision",
    hungry: expect.stringMatching(/^launch: \d+ registers against/),
    modest: expect.stringMatching(/^speed: .*its launches have 128/),
    spilling: expect.stringMatching(/^speed: \d+ bytes of spills against 0/),
  });
  expect([...new Set(kernels.map(({ impact }) => impact))]).toEqual(["results", "launch", "speed"]);
  expect(
    new Set(
      branches.filter(({ deliberate }) => !deliberate).map(({ file, line, causes }) => `${file}:${line} ${causes}`),
    ),
  ).toEqual(new Set(["a.cu:2 __CUDACC_VER_MAJOR__", "config.h:1 __CUDACC_VER_MAJOR__"]));
  expect(code).toBe(1);
  const { stdout } = await project.clangify("compare", "-p", ".");
  expect(stdout).toMatch(/ {2}__CUDACC_VER_MAJOR__\n {4}a.cu:2 .*\n {4}config.h:1 /);
  expect(stdout).toContain("__launch_bounds__");
});

test.concurrent("a unit that clang refuses is no success", async () => {
  const { code, failures } = await compared(
    build({ "a.cu": "__global__ void k(uint2* p, int n) { uint2 v = {n, 1}; *p = v; }\n" }),
  );
  expect({ code, failures }).toMatchObject({ code: 1, failures: [{ file: "a.cu", compiler: "clang" }] });
});

const forNvcc = (own, other) => `#ifdef __NVCC__\n${own}\n#else\n${other}\n#endif\n`;

test.concurrent.each([
  ["a header of the project", forNvcc("#include <two.h>", "#include <three.h>"), "SCALE", "results"],
  ["a packing", `${forNvcc('#define PACK _Pragma("pack(1)")', "#define PACK")}PACK\n`, "2", "results"],
  ["a pasted name", `${forNvcc("#define N_int 4", "#define N_int 8")}#define N(t) N_##t\n`, "N(int)", "results"],
  ["an #undef", `#define N 3\n${forNvcc("#undef N", "")}#ifndef N\n#define N 2\n#endif\n`, "N", "results"],
  ["a system header", forNvcc("#include <limits.h>", ""), "2", "none"],
  ["a macro that nothing uses", `${forNvcc("#define N_long 4", "")}#define N(t) N_##t\n`, "2", "none"],
])("a branch is judged by %s", async (_, head, factor, impact) => {
  const project = build(
    {
      "two.h": "#define SCALE 2\n",
      "three.h": "#define SCALE 3\n",
      "a.cu": `${head}__global__ void k(int* p) { *p *= ${factor}; }\n`,
    },
    ["-I."],
  );
  const { code, branches } = await compared(project);
  expect(branches[0]).toMatchObject({ causes: ["__NVCC__"], impact });
  expect(code).toBe(impact === "none" ? 0 : 1);
});

test.concurrent("an approximate exp, log or division is told from the exact one, and from itself", async () => {
  const all = "expf(*p) + logf(p[1]) + powf(p[2], p[3]) + exp2f(p[4]) + log2f(p[5]) + p[6] / p[7] + __expf(p[8])";
  const { kernels } = await compared(
    build({
      "a.cu": `__global__ void e(float* p) { ${forClang("*p = expf(*p);", "*p = __expf(*p);")} }
__global__ void l(float* p) { ${forClang("*p = __logf(*p);", "*p = logf(*p);")} }
__global__ void d(float* p) { p[2] = __fdividef(p[3], p[4]); ${forClang("*p /= p[1];", "*p = __fdividef(*p, p[1]);")} }
__global__ void same(float* p) { *p = ${all}; }
`,
    }),
  );
  const results = kernels.flatMap(({ name, differences }) =>
    differences.filter(({ impact }) => impact === "results").map(({ message }) => `${name}: ${message}`),
  );
  expect(results.sort()).toEqual([
    "d(float*): only nvcc's division is approximate",
    "e(float*): only nvcc's exp is approximate",
    "l(float*): only clang's code approximates log or pow",
  ]);
});

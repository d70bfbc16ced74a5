// Device code is judged by its results, which scripts/simulate.js computes on the CPU.
import { beforeAll, expect, test } from "@jest/globals";
import { simulating } from "../scripts/simulate/environment.js";
import { NVCC } from "./support/compilers.js";
import { ROOT, sandbox } from "./support/sandbox.js";
import { outputOf, STAND_IN, WITH_NVCC } from "./support/toolkit.js";

const SHARED_RUNTIME = { env: { ...WITH_NVCC.env, NVCC_APPEND_FLAGS: "-cudart=shared" } };
let simulated;
beforeAll(() => {
  simulated = { env: { ...process.env, ...simulating(sandbox().folder) } };
});

async function ran(compiler, files, ...flags) {
  const project = sandbox(files);
  await outputOf(project, [...compiler, "-arch=sm_80", ...flags, ...Object.keys(files)], SHARED_RUNTIME);
  return project.run(["./a.out"], simulated);
}

const SUMS = {
  "weights.cu": `__constant__ int weights[2];
__device__ int weighed(int i) { return i * weights[i % 2]; }
void set_weights(const int* from) { cudaMemcpyToSymbol(weights, from, sizeof weights); }
`,
  "sum.cu": `#include <cstdio>
__device__ int weighed(int), total;
void set_weights(const int*);
__global__ void sum() {
  __shared__ int of_warp[2];
  int value = weighed(blockIdx.x * blockDim.x + threadIdx.x);
  for (int step = 16; step > 0; step /= 2) value += __shfl_down_sync(~0u, value, step);
  if (threadIdx.x % 32 == 0) of_warp[threadIdx.x / 32] = value;
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(&total, of_warp[0] + of_warp[1]);
}
__global__ void show(float divisor) { printf("%d %.2f\\n", total, total / divisor); }
int main() {
  const int weights[] = {1, 3};
  set_weights(weights);
  sum<<<3, 64>>>();
  show<<<1, 1>>>(64);
}
`,
};

test.each([
  ["nvcc", [NVCC]],
  ["the stand-in", STAND_IN],
])("a sum over warps, blocks and units is right with %s", async (_, compiler) => {
  const total = Array.from({ length: 192 }, (_, i) => (i % 2 ? 3 * i : i)).reduce((a, b) => a + b);
  const stdout = `${total} ${(total / 64).toFixed(2)}\n`;
  expect(await ran(compiler, SUMS, "-rdc=true")).toEqual({ code: 0, stdout, stderr: "" });
});

test.each([
  ["*(int*)(bytes + at) = 1;", 1, "misaligned address"],
  ["if (threadIdx.x) __syncwarp(); else __syncthreads();", 1, "deadlock"],
  ['asm volatile("brkpt;");', 77, "not supported: brkpt"],
])("the simulator stops at %s", async (statement, code, message) => {
  const source = `__device__ char bytes[8];\n__global__ void k(int at) { ${statement} }\nint main() { k<<<1, 2>>>(1); }\n`;
  expect(await ran([NVCC], { "a.cu": source })).toMatchObject({ code, stderr: expect.stringContaining(message) });
});

const withKernel = (body, above = "") => ({
  "a.cu": `#include <cstdio>
${above}
__global__ void k(int one) { ${body} }
int main() { k<<<1, 64>>>(1); cudaDeviceSynchronize(); }
`,
});

test("the simulator's carry after a subtraction suits nvcc's division of 128 bits", async () => {
  const body = `if (threadIdx.x == 0) printf("%d", int(((__int128)12345 * one << 70) % 1000));`;
  expect(await ran([NVCC], withKernel(body))).toMatchObject({ stdout: `${(12345n << 70n) % 1000n}` });
});

test("clang converts between 128 bits and floating point as nvcc does", async () => {
  const body = `const __int128 tie = (__int128)one << 100 | (__int128)one << 47;
  if (threadIdx.x == 0) printf("%a %a %a %d", double(tie), double(tie + 1), float(-tie), int((__int128)(one * 1e30) % 1000));`;
  const stdout = `0x1p+100 0x1.0000000000001p+100 -0x1p+100 ${BigInt(1e30) % 1000n}`;
  for (const compiler of [[NVCC], STAND_IN]) expect(await ran(compiler, withKernel(body))).toMatchObject({ stdout });
});

test("CUB finds the GPU that it was compiled for in the simulator", async () => {
  const source = `#include <cstdio>
#include <cub/util_device.cuh>
int main() { int version; cub::PtxVersion(version); printf("%d", version); }
`;
  expect(await ran([NVCC], { "a.cu": source })).toMatchObject({ stdout: "800" });
});

test("the simulator has cuda::barrier, tiles of several warps and atomics on pairs of halves", async () => {
  const above = `#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda/barrier>
#include <cuda_fp16.h>
namespace cg = cooperative_groups;
__device__ __half2 pair;`;
  const body = `__shared__ cuda::barrier<cuda::thread_scope_block> all;
  if (threadIdx.x == 0) init(&all, 64);
  const int sum = cg::reduce(cg::tiled_partition<64>(cg::this_thread_block()), one, cg::plus<int>());
  for (int round = 0; round < 3; round++) {
    atomicAdd(&pair, __floats2half2_rn(1, -2));
    all.arrive_and_wait();
    if (threadIdx.x == 0) printf("%d %g %g,", sum, float(pair.x), float(pair.y));
    all.arrive_and_wait();
  }`;
  expect(await ran([NVCC], withKernel(body, above))).toMatchObject({ stdout: "64 64 -128,64 128 -256,64 192 -384," });
});

test("idioms that clang computes otherwise give nvcc's results after a migration", async () => {
  const project = sandbox();
  await outputOf(project, [process.execPath, `${ROOT}scripts/gpu.js`, ".", "idioms"], SHARED_RUNTIME);
  const compare = ["./compare", "idioms"];
  expect(await outputOf(project, compare, simulated)).toMatch(/^idioms: (\d+) of \1 kernels/);

  const needRules = ["inexact_remainder", "two_carries", "repeated_load", "negative_sum"];
  project.write("idioms/kernels.txt", needRules.map((name) => `${name} 256 ${name}\n`).join(""));
  const unmigrated = ["-arch=compute_90", "-fatbin", `${ROOT}scripts/gpu/idioms.cu`, "-o", "idioms/clang.fatbin"];
  await outputOf(project, [...STAND_IN, ...unmigrated]);
  expect((await project.run(compare, simulated)).stdout).toContain("0 of 4 kernels");
}, 300_000);

const SQUARES = {
  "a.cu": `#include <cstdio>
__global__ void square(unsigned* all) { const unsigned i = blockIdx.x * blockDim.x + threadIdx.x; all[i] = i * i; }
int main(int count, char**) {
  int* all;
  cudaMallocHost(&all, 4 << 17);
  square<<<512, 256>>>((unsigned*)all);
  cudaDeviceSynchronize();
  for (int i = 0; i < count << 17; i++)
    if (all[i] != i * i) return printf("differs at %d", i);
}
`,
};

test("an int overflows on the host as with g++, unless the build asks for a trap", async () => {
  expect(await ran([NVCC], SQUARES, "-O3")).toMatchObject({ code: 0 });
  expect(await ran(STAND_IN, SQUARES, "-O3")).toMatchObject({ code: 0 });
  expect(await ran(STAND_IN, SQUARES, "-O3", "-Xcompiler=-fno-wrapv")).toMatchObject({ stdout: "differs at 65536" });
  expect(await ran(STAND_IN, SQUARES, "-O3", "-Xcompiler=-ftrapv")).toMatchObject({ code: "SIGILL" });
});

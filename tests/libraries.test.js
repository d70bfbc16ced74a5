// Debian's copies of real libraries: migrate them whole, and compare what programs that use them compile to.
import { cpSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { compile } from "./support/compile.js";
import { sandbox } from "./support/sandbox.js";

const CUB_AND_THRUST = `
#include <cub/block/block_reduce.cuh>
#include <cub/grid/grid_queue.cuh>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>

__global__ void drain(cub::GridQueue<int> queue, int* out) {
  using Reduce = cub::BlockReduce<int, 64>;
  __shared__ Reduce::TempStorage storage;
  queue.FillAndResetDrain(Reduce(storage).Sum(out[threadIdx.x]));
  queue.FillSize(*out);
  thrust::cuda_cub::throw_on_error(cudaError_t(out[1]), "drain");
}

int total(cub::GridQueue<int> queue) {
  thrust::device_vector<int> values(64, 1);
  queue.ResetDrain();
  return thrust::reduce(values.begin(), values.end());
}
`;

const CUB_QUEUE = `
#include <cub/grid/grid_queue.cuh>

__global__ void drain(cub::GridQueue<int> queue, int* out) {
  queue.FillAndResetDrain(out[threadIdx.x]);
  queue.FillSize(*out);
}

void reset(cub::GridQueue<int> queue) { queue.ResetDrain(); }
`;

const EIGEN = `
#include <Eigen/Core>

__global__ void halves(Eigen::half* values, float* out) {
  values[1] = Eigen::numext::sqrt(Eigen::half(*out) + values[0]);
  out[1] = Eigen::internal::scalar_cast_op<Eigen::half, float>()(Eigen::numext::exp(values[2]));
}

float on_host(float x) { return float(Eigen::numext::sqrt(Eigen::half(x))); }
`;

const GLM = `
#include <glm/gtc/type_ptr.hpp>

__global__ void first(float* values) { *values = glm::make_vec2(glm::make_vec3(values)).y; }
`;

async function migrated(folders, program, compilers, fewestChanges) {
  const project = sandbox({ "main.cu": program });
  for (const [name, source] of Object.entries(folders))
    cpSync(`/usr/include/${source}`, project.path(name), { recursive: true });
  const compileAll = async () => {
    const results = {};
    for (const [compiler, flags] of Object.entries(compilers))
      results[compiler] = await compile(project, compiler, ["main.cu"], flags);
    return results;
  };
  const before = await compileAll();
  const { findings } = JSON.parse((await project.clangify("migrate", ".", "--write", "--format", "json")).stdout);
  expect(findings.filter(({ rule }) => rule === "skipped-file")).toEqual([]);
  expect(findings.filter(({ fixed }) => fixed).length).toBeGreaterThanOrEqual(fewestChanges);
  const second = JSON.parse((await project.clangify("migrate", ".", "--format", "json")).stdout);
  expect(second.files.filter(({ changed }) => changed)).toEqual([]);
  return { before, after: await compileAll() };
}

const WITHOUT_LINES = ["-D__LINE__=0", "-Wno-builtin-macro-redefined", "-DNDEBUG"];

test("CUB and Thrust compile to the same code after a migration", async () => {
  const compilers = { cuda: [...WITHOUT_LINES, "-Wno-missing-template-arg-list-after-template-kw"], nvcc: [] };
  const { before, after } = await migrated({ cub: "cub", thrust: "thrust" }, CUB_AND_THRUST, compilers, 5);
  for (const compiler of ["cuda", "nvcc"]) {
    expect(before[compiler].errors + after[compiler].errors).toBe("");
    expect(after[compiler].code).toBe(before[compiler].code);
  }
}, 600_000);

test("CUB alone, where GridQueue's members are split, compiles to the same code", async () => {
  const { before, after } = await migrated({ cub: "cub" }, CUB_QUEUE, { cuda: WITHOUT_LINES }, 6);
  expect(before.cuda.errors + after.cuda.errors).toBe("");
  expect(after.cuda.code).toBe(before.cuda.code);
}, 600_000);

test("Eigen compiles to the same code after a migration", async () => {
  const { before, after } = await migrated({ Eigen: "eigen3/Eigen" }, EIGEN, { cuda: WITHOUT_LINES }, 3);
  expect(before.cuda.errors + after.cuda.errors).toBe("");
  expect(after.cuda.code).toBe(before.cuda.code);
}, 600_000);

test("GLM, whose declarations differ in their attributes, compiles with clang after a migration", async () => {
  const { before, after } = await migrated({ glm: "glm" }, GLM, { cuda: [], nvcc: [] }, 6);
  expect(before.cuda.errors).toMatch(/cannot overload/);
  expect(after.cuda.errors + after.nvcc.errors).toBe("");
  expect(after.nvcc.code).toBe(before.nvcc.code);
}, 600_000);

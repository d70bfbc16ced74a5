import { expect, test } from "@jest/globals";
import { split } from "shlex";
import { CLANGXX, NVCC } from "./support/compilers.js";
import { sandbox } from "./support/sandbox.js";

const FILES = {
  "CMakeLists.txt": `cmake_minimum_required(VERSION 3.18)
project(tiles LANGUAGES CXX CUDA)
add_executable(tiles src/tiles.cu src/main.cpp)
target_include_directories(tiles PRIVATE "public headers")
target_compile_definitions(tiles PRIVATE LABEL="two words")
target_compile_options(tiles PRIVATE "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:--extended-lambda>")
`,
  "public headers/tiles.h": `#pragma once
long tileCount(long cells, long limit);
const char* label();
`,
  "src/tiles.cu": `#include "tiles.h"

__global__ void mark(uint2* tiles, int width) {
  unsigned lane;
  asm("mov.u32 %0, %laneid;" : "=r"(lane));
  uint2 tile = {width, lane};
  tiles[lane] = tile;
}

__global__ void share(const __int128* cells, double* part) { *part = 1 / double(*cells); }

void markAll(uint2* tiles, int width) { mark << <1, 32>> >(tiles, width); }

long tileCount(long cells, long limit) { return min((cells + 31) / 32, limit); }

const char* label() { return LABEL; }
`,
  "src/main.cpp": `#include <cstdio>
#include "tiles.h"

int main() { std::printf("%s %ld\\n", label(), tileCount(1L << 40, 1L << 36)); }
`,
};

test("a CMake project that is configured for nvcc is migrated, verified, and built with clang", async () => {
  const project = sandbox(FILES);
  const succeeds = async (running) => {
    const { code, stdout, stderr } = await running;
    expect(code === 0 ? "" : stdout + stderr).toBe("");
    return stdout;
  };
  const configure = (folder, settings) => succeeds(project.run(["cmake", "-S", ".", "-B", folder, ...settings]));
  const clangify = (...args) => succeeds(project.clangify(...args, "-p", "nvcc", "--clang", CLANGXX));
  await configure("nvcc", [
    `-DCMAKE_CUDA_COMPILER=${NVCC}`,
    "-DCMAKE_CUDA_ARCHITECTURES=80",
    "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
  ]);

  expect(await clangify("verify")).toMatch(/^src\/tiles\.cu +fails -> ok +- +- +ok -> ok +same$/m);
  expect(project.read("src/tiles.cu")).toBe(FILES["src/tiles.cu"]);
  const { files } = JSON.parse(await clangify("migrate", ".", "--write", "--format", "json"));
  expect(files.filter(({ path }) => path.startsWith("nvcc/"))).toEqual([]);

  const settings = split(await clangify("flags", "--format", "cmake"));
  expect(settings.at(-1)).toContain("--cuda-include-ptx=all");
  await configure("clang", [...settings, `-DCMAKE_CXX_COMPILER=${CLANGXX}`]);
  expect(await succeeds(project.run(["cmake", "--build", "clang", "--verbose"]))).toMatch(/clang\+\+.* -o tiles /);
  expect(await succeeds(project.run([project.path("clang/tiles")]))).toBe(`two words ${2 ** 35}\n`);
});

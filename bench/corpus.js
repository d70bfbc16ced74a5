// The benchmark's input and its peer ast-grep, installed into a cache outside the checkout.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

export const CACHE = join(homedir(), ".cache", "clangify", "bench");
const PACKAGES = ["libcub-dev", "libthrust-dev", "libeigen3-dev", "libtrilinos-kokkos-dev"];
const CUTLASS = "cutlass=3.8.0";
const AST_GREP = "@ast-grep/cli@0.51.3";

/** The packages are unpacked, not installed, since Kokkos would pull in MPI. */
export function headers() {
  const folder = join(CACHE, "headers");
  if (existsSync(folder)) return folder;
  const download = join(CACHE, "download");
  mkdirSync(download, { recursive: true });
  execFileSync("apt-get", ["download", ...PACKAGES], { cwd: download, stdio: ["ignore", "ignore", "inherit"] });
  for (const name of readdirSync(download).filter((each) => each.endsWith(".deb")))
    execFileSync("dpkg-deb", ["--extract", name, "."], { cwd: download });
  renameSync(join(download, "usr", "include"), folder);
  rmSync(download, { recursive: true });
  return folder;
}

/** A project of several copies of the headers, side by side. */
export function copies(count) {
  const folder = join(CACHE, `times-${count}`);
  for (let index = 0; index < count; index++) {
    const copy = join(folder, `copy-${index}`);
    if (!existsSync(copy)) cpSync(headers(), copy, { recursive: true });
  }
  return folder;
}

const gemm = (type, layout) => `#include <cutlass/gemm/device/gemm.h>
using Layout = cutlass::layout::${layout};
using Gemm = cutlass::gemm::device::Gemm<${type}, Layout, ${type}, Layout, ${type}, Layout>;
cutlass::Status multiply(const Gemm::Arguments& arguments) { return Gemm()(arguments); }
`;

/** CUTLASS's headers, with sources that instantiate its kernels. */
export function templates() {
  const prefix = join(CACHE, "cutlass");
  if (!existsSync(prefix))
    execFileSync("micromamba", ["create", "--yes", "--quiet", "--no-deps", "-c", "conda-forge", "-p", prefix, CUTLASS]);
  const folder = join(prefix, "include");
  for (const type of ["float", "double"])
    for (const layout of ["RowMajor", "ColumnMajor"])
      writeFileSync(join(folder, `gemm-${type}-${layout}.cu`), gemm(type, layout));
  return folder;
}

const WITH_NAMESAKES = `#include "common.h"
static __host__ __device__ int pick(int x) {
#ifdef __CUDA_ARCH__
  return __popc(x);
#else
  return shared(x);
#endif
}
static int helper(int x) { return pick(x); }
static __global__ void kernel(int* p) { *p = helper(*p); }
`;

/** Files that share a header, and each define the same `static` names. */
export function namesakes(count) {
  const folder = join(CACHE, `namesakes-${count}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "common.h"), "inline __host__ __device__ int shared(int x) { return x + 1; }\n");
  for (let index = 0; index < count; index++) writeFileSync(join(folder, `unit-${index}.cu`), WITH_NAMESAKES);
  return folder;
}

export function sourcesIn(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && /\.(?:h|hpp|cuh|inl|cu)$/.test(entry.name))
    .map((entry) => join(entry.parentPath, entry.name));
}

export const countLines = (files) =>
  files.reduce((sum, file) => sum + readFileSync(file, "latin1").split("\n").length - 1, 0);

export function astGrep() {
  const program = join(CACHE, "node_modules", "@ast-grep", `cli-${process.platform}-${process.arch}-gnu`, "ast-grep");
  if (!existsSync(program))
    execFileSync("npm", ["install", "--silent", "--ignore-scripts", "--prefix", CACHE, AST_GREP]);
  return program;
}

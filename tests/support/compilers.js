// The real compilers that judge fixtures. A missing one fails the test that needs it.
import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";

const toolchains = process.env.CLANGIFY_TOOLCHAINS ?? join(homedir(), ".cache", "clangify");
export const CUDA = process.env.CUDA_ENV ?? join(toolchains, "cuda");
export const CLANGXX = process.env.CLANGXX ?? "clang++-22";
export const OLDEST_CLANGXX = "clang++-16";
export const NVCC = join(CUDA, "bin", "nvcc");
export const ICPX = process.env.ICPX ?? join(toolchains, "sycl", "bin", "icpx");

export const CUDA_LOCATION = [
  `--cuda-path=${CUDA}`,
  `-isystem${CUDA}/targets/x86_64-linux/include`,
  "-Wno-unknown-cuda-version",
];

/** The start of a command line for each compiler. */
export const COMMANDS = {
  cuda: [CLANGXX, "-x", "cuda", ...CUDA_LOCATION, "--cuda-gpu-arch=sm_80"],
  hip: [CLANGXX, "-x", "hip", "--offload-arch=gfx906", "-nogpulib", "--rocm-path=/usr", "-D__AMDGCN_WAVEFRONT_SIZE=64"],
  nvcc: [NVCC, "-arch=sm_80", "--extended-lambda", "-Werror", "cross-execution-space-call"],
  sycl: [ICPX, "-fsycl"],
  "g++": ["g++", "-x", "c++"],
};

export function run([program, ...args], options = {}) {
  return new Promise((resolve, reject) => {
    execFile(program, args, { maxBuffer: 1 << 28, ...options }, (error, stdout, stderr) => {
      if (error?.code === "ENOENT") reject(new Error(`${program} is not installed: run scripts/install-compilers.sh`));
      else resolve({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr });
    });
  });
}

// Builds the simulator's CUDA runtime.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { CLANGXX, CUDA } from "../../tests/support/compilers.js";

/** Programs ask for this file, and for symbols with this version. */
const RUNTIME = "libcudart.so.12";
const own = (name) => fileURLToPath(new URL(name, import.meta.url));

/** The variables with which a program runs its kernels on the CPU. `folder` gets the runtime and the translated code. */
export function simulating(folder) {
  execFileSync("g++", [
    ...["-std=c++17", "-O2", "-shared", "-fPIC", `-isystem${CUDA}/targets/x86_64-linux/include`],
    ...["kernels.cc", "runtime.cc", "threads.cc"].map(own),
    ...[`-Wl,-soname=${RUNTIME},--default-symver`, "-o", join(folder, RUNTIME)],
  ]);
  return {
    LD_LIBRARY_PATH: [folder, process.env.LD_LIBRARY_PATH ?? []].flat().join(":"),
    SIMULATE_FOLDER: folder,
    SIMULATE_LIBRARY: own("library.js"),
    SIMULATE_CLANG: CLANGXX,
    SIMULATE_CUOBJDUMP: join(CUDA, "bin", "cuobjdump"),
  };
}

// A small imitation of a Windows machine's headers: a C runtime, and toolsets with Microsoft's signatures.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { CLANGXX, COMMANDS } from "../support/compilers.js";
import { ROOT, sandbox } from "../support/sandbox.js";

export const FIXTURES = join(ROOT, "tests", "wrappers");

/** clang's own CUDA and HIP headers include these, and need nothing from them. */
const EMPTY_HEADERS =
  "algorithm assert.h climits cstdlib ctype.h memory.h sstream stdexcept stdio.h stdlib.h string.h time.h";

/** A sandbox with the toolset in `msvc/` and `kernel.cu` beside it. */
export function windowsProject(toolset, files = {}) {
  const project = sandbox(
    Object.fromEntries(EMPTY_HEADERS.split(" ").map((name) => [`msvc/${name}`, "#include <corecrt.h>\n"])),
  );
  for (const folder of ["runtime", toolset]) cpSync(join(FIXTURES, folder), project.path("msvc"), { recursive: true });
  cpSync(join(FIXTURES, "kernel.cu"), project.path("kernel.cu"));
  for (const [name, text] of Object.entries(files)) project.write(name, text);
  return project;
}

/** The toolset comes last in the search, after clang's own wrappers, as it does on Windows. */
const TOOLSET_FLAGS = ["-nostdlibinc", "-Xclang", "-internal-isystem", "-Xclang", "msvc"];
const WINDOWS = ["--target=x86_64-pc-windows-msvc", "-fms-compatibility-version=19.44", ...TOOLSET_FLAGS];

export const CLANG = {
  cuda: [...COMMANDS.cuda, ...WINDOWS],
  // The real ROCm folder is /usr, which would bring glibc's headers with it.
  hip: [...COMMANDS.hip, "--rocm-path=.", "--hip-version=5.2.0", ...WINDOWS],
  "c++": [CLANGXX, "-x", "c++", ...WINDOWS],
};

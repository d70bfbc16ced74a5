// clang takes the system's C and C++ libraries. A GCC from conda, Spack or a module brings its own, and links with those.
import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { machine } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import { memo } from "../memo.ts";
import { findProgram } from "./locate.ts";

/** The host compiler that nvcc runs. `-ccbin` may name its folder, and nvcc's own folder comes before the PATH. */
export function hostCompilerOf(
  ccbin: string | undefined,
  nvcc: string | undefined,
  directory: string,
  path?: string,
): string | undefined {
  if (ccbin !== undefined) return findProgram(ccbin, directory, path) ?? findProgram(`${ccbin}/gcc`, directory);
  return nvcc && (findProgram(join(dirname(nvcc), "gcc")) ?? findProgram("gcc", directory, path));
}

const OF_THE_SYSTEM = /^(?:\/usr)?\/lib(?:64)?\/gcc/;

const answers = new Map<string, string[]>();

const targets = new Map<string, string[]>();

/** clang compiles for this machine unless it is told of a cross compiler's. */
function targetOf(compiler: string): string[] {
  const triple = spawnSync(compiler, ["-dumpmachine"], { encoding: "utf8" }).stdout?.trim() ?? "";
  return /^\w+(?:-[\w.]+)+$/.test(triple) && !triple.startsWith(`${machine()}-`) ? [`--target=${triple}`] : [];
}

function ask(gcc: string): string[] {
  const pathFor = (question: string): string | undefined => {
    const path = spawnSync(gcc, [question], { encoding: "utf8" }).stdout?.trim() ?? "";
    return isAbsolute(path) && existsSync(path) ? realpathSync(path) : undefined;
  };
  const start = pathFor("-print-file-name=crtbegin.o");
  if (start === undefined || OF_THE_SYSTEM.test(start)) return [];
  const sysroot = pathFor("-print-sysroot");
  return [`--gcc-install-dir=${dirname(start)}`, ...(sysroot && sysroot !== "/" ? [`--sysroot=${sysroot}`] : [])];
}

/** What gives clang this compiler's target and the headers of its libraries. It goes first, so that the command's own choice wins. */
export function hostLibraryFlags(host: string | undefined, flags: readonly string[]): string[] {
  if (host === undefined || process.platform !== "linux") return [];
  const hasOwn = flags.some((flag) => /^(?:--gcc-(?:toolchain|install-dir)|-stdlib=libc\+\+)/.test(flag));
  return [...memo(targets, host, () => targetOf(host)), ...(hasOwn ? [] : memo(answers, host, () => ask(host)))];
}

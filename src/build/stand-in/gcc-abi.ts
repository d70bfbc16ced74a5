// clang's objects are linked by GCC, with GCC's objects and runtimes.
import { spawnSync } from "node:child_process";
import { hostCompilerOf } from "../../toolchain/host-library.ts";
import type { NvccCommand } from "../nvcc-command.ts";

/** GCC 14 puts C++20's constraints into symbols, as clang 18 does. */
function manglesConstraints(host: string, flags: readonly string[]): boolean {
  if (!flags.some((flag) => /^-std=\w+\+\+2/.test(flag))) return false;
  return Number.parseInt(spawnSync(host, ["-dumpversion"], { encoding: "utf8" }).stdout ?? "", 10) >= 14;
}

/** What clang needs beyond the translated `flags` for such a link. */
export function gccAbiFlags(command: NvccCommand, nvcc: string, flags: readonly string[], release: number): string[] {
  const host = hostCompilerOf(command.values("compiler-bindir").at(-1), nvcc, process.cwd()) ?? "g++";
  if (/(?:clang|icpx)[^/]*$/.test(host)) return [];
  return [
    // From 18 on, the symbol of a template with a parameter such as `enable_if_t<…, int> = 0` is not GCC's.
    ...(release >= 18 && !manglesConstraints(host, flags) ? ["-fclang-abi-compat=17"] : []),
    // GCC's libubsan lacks the handler of this check.
    ...(flags.some((flag) => flag.startsWith("-fsanitize=")) ? ["-Xarch_host", "-fno-sanitize=function"] : []),
  ];
}

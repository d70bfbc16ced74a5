// clang's OpenMP code calls its own runtime, libomp, where nvcc and g++ link only libgomp.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { unversionedImportsOf } from "../../toolchain/binaries.ts";
import { ToolFailure, type Tools } from "./tools.ts";

const LIBOMP_CALL = /\b__kmpc_/;

/** They go first: libgomp has `omp_get_thread_num` too, and would answer 0 in each of libomp's threads. */
function runtimeFlags(clang: string): string[] {
  const resources = spawnSync(clang, ["-print-resource-dir"], { encoding: "utf8" }).stdout.trim();
  const folder = dirname(dirname(resources));
  const search = existsSync(join(folder, "libomp.so")) ? [`-rpath=${folder}`, join(folder, "libomp.so")] : ["-lomp"];
  return ["--push-state", "--no-as-needed", ...search, "--pop-state"].flatMap((flag) => ["-Xlinker", flag]);
}

/** Runs a link as it is, and again with libomp if that turns out to be needed. Other programs keep their runtime. */
export async function linkWithOpenMp(
  linker: string,
  args: readonly string[],
  library: string | undefined,
  clang: string,
  tools: Tools,
): Promise<void> {
  const { exitCode, messages } = await tools.attempt(linker, args);
  // A shared library links with undefined symbols, and fails when it is loaded.
  const lacking = exitCode === 0 ? (library ? unversionedImportsOf(library) : []) : [messages];
  if (lacking.some((text) => LIBOMP_CALL.test(text))) return tools.run(linker, [...runtimeFlags(clang), ...args]);
  process.stderr.write(messages);
  if (exitCode !== 0) throw new ToolFailure(exitCode);
}

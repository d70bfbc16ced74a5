// clang's host code calls libraries that a link by nvcc or GCC lacks: its own runtimes, and libatomic.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { importsOf } from "../../toolchain/binaries.ts";
import { toInvocation } from "../../toolchain/database.ts";
import { UserError } from "../../user-error.ts";
import { type Step, stepsOf } from "../steps.ts";
import { ToolFailure, type Tools } from "./tools.ts";

const LIBOMP_CALL = /\b__kmpc_/;
/** clang calls these for an OpenMP reduction of a wide type, where GCC takes a lock. */
const LIBATOMIC_CALL = /\b__atomic_(?:load|store|exchange|compare_exchange)\b/;

const answerOf = (clang: string, ...args: string[]): string =>
  spawnSync(clang, args, { encoding: "utf8" }).stdout.trim();

function libomp(clang: string): string[] {
  const folder = dirname(dirname(answerOf(clang, "-print-resource-dir")));
  const search = existsSync(join(folder, "libomp.so")) ? [`-rpath=${folder}`, join(folder, "libomp.so")] : ["-lomp"];
  return ["--push-state", "--no-as-needed", ...search, "--pop-state"].flatMap((flag) => ["-Xlinker", flag]);
}

/** It lies beside the builtins, in either layout of clang's runtimes. */
function coverageRuntime(clang: string): string {
  const builtins = answerOf(clang, "--rtlib=compiler-rt", "-print-libgcc-file-name");
  const library = builtins.replace("clang_rt.builtins", "clang_rt.profile");
  if (existsSync(library)) return library;
  throw new UserError(`coverage needs ${library}: install clang's runtimes, such as Debian's libclang-rt-dev`);
}

/** A shared library links with undefined symbols, and fails when it is loaded. Those have no version. */
const unresolvedIn = (library: string): string[] => importsOf(library).filter((name) => !name.includes("@"));

/** With two runtimes, `omp_set_num_threads` and the like would not reach the library. */
function mixesOpenMp({ outputs, linked }: Step): boolean {
  const calls = (path: string, pattern: RegExp): boolean => importsOf(path).some((name) => pattern.test(name));
  return (
    outputs.some((path) => calls(path, /@G?OMP_/)) &&
    linked.some(({ path }) => /\.so[.\d]*$/.test(path) && calls(path, LIBOMP_CALL))
  );
}

/** Runs a link as it is, and again with the libraries that turn out to be needed. Other programs keep their runtimes. */
export async function linkWithRuntimes(
  linker: string,
  args: readonly string[],
  clang: string,
  tools: Tools,
): Promise<void> {
  const { exitCode, messages } = await tools.attempt(linker, args);
  const [step] = exitCode === 0 ? stepsOf([toInvocation([linker, ...args], process.cwd())]) : [];
  const libraries = step?.command.args.some((word) => /^--?shared$/.test(word)) ? step.outputs : [];
  const lacking = exitCode === 0 ? libraries.flatMap(unresolvedIn).join("\n") : messages;
  // libomp goes first: libgomp has `omp_get_thread_num` too, and would answer 0 in each of libomp's threads.
  const first = LIBOMP_CALL.test(lacking) || (step?.action === "link" && mixesOpenMp(step)) ? libomp(clang) : [];
  const last = [
    ...(/\bllvm_gcda_/.test(lacking) ? ["-Xlinker", coverageRuntime(clang)] : []),
    ...(LIBATOMIC_CALL.test(lacking) ? ["-latomic"] : []),
  ];
  if (first.length + last.length > 0) return tools.run(linker, [...first, ...args, ...last]);
  process.stderr.write(messages);
  if (exitCode !== 0) throw new ToolFailure(exitCode);
}

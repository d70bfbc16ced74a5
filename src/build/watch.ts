// Runs a build and sees every compiler that it starts, by whatever path.
import { spawn, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { packageFile } from "../package.ts";
import { expandResponseFiles } from "../toolchain/command-line.ts";
import { type Invocation, toInvocation } from "../toolchain/database.ts";
import { hostCompilerOf, hostLibraryFlags } from "../toolchain/host-library.ts";
import { findProgram } from "../toolchain/locate.ts";
import { withEnvironmentFlags } from "../toolchain/nvcc-environment.ts";
import { UserError } from "../user-error.ts";
import type { CompiledUnit } from "./stand-in/compile.ts";

export interface WatchedBuild {
  readonly exitCode: number;
  /** By the clock that dates files. */
  readonly startedAt: number;
  /** In the order in which they started. */
  readonly commands: readonly Invocation[];
  /** What the stand-in compiled. */
  readonly units: readonly CompiledUnit[];
}

const FORWARDED_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

function buildInterceptor(folder: string, clang: string): string {
  if (process.platform !== "linux")
    throw new UserError("a build can be watched on Linux alone: use -p, and give the build clangify-nvcc as its nvcc");
  if (/[\s:]/.test(folder))
    throw new UserError(
      `the loader cannot take a library from ${folder}: set TMPDIR to a path without blanks or colons`,
    );
  const library = join(folder, "intercept.so");
  const args = ["-x", "c", "-shared", "-fPIC", "-w", packageFile("dist/src/build/intercept.c"), "-o", library];
  const { status, stderr } = spawnSync(findProgram("cc") ?? clang, args, { encoding: "utf8" });
  if (status !== 0) throw new UserError(`the library that watches the build does not compile:\n${stderr}`);
  return library;
}

/** The folders that the build has added to a search path. Later compilers inherit the others, as it did. */
const addedFolders = (option: string, value: string, inherited = ""): string[] =>
  value.split(":").flatMap((folder) => (folder && !inherited.split(":").includes(folder) ? [option, folder] : []));

/** nvcc's host compiler, if the build has put one with libraries of its own on the PATH, as by loading a module. */
function addedHost(nvcc: string, directory: string, searched: string): string | undefined {
  const host = searched === process.env.PATH ? undefined : hostCompilerOf(undefined, nvcc, directory, searched);
  return hostLibraryFlags(host, []).length > 0 ? host : undefined;
}

/** A command that cannot be read was a build system's own test. */
function readCommand(path: string): Invocation[] {
  const fields = readFileSync(path, "utf8").split("\0").slice(0, -1);
  const [directory = "", program = "", NVCC_PREPEND_FLAGS, NVCC_APPEND_FLAGS, NVCC_CCBIN, INCLUDES, ...rest] = fields;
  const [searched = "", includes = "", cxxIncludes = "", name = "", ...words] = rest;
  const args = [
    ...words.map((word, index) => {
      const copy = `${path}.${index + 1}`;
      return existsSync(copy) ? (/^(?:@|-[\w-]+=)/.exec(word)?.[0] ?? "") + copy : word;
    }),
    ...addedFolders("-I", includes, process.env.CPATH),
    ...addedFolders("-isystem", cxxIncludes, process.env.CPLUS_INCLUDE_PATH),
  ];
  // One program may be both clang and clang++, by the name that it is called with.
  const compiler =
    findProgram(name, directory, searched) ?? findProgram(join(dirname(program), basename(name))) ?? program;
  const isNvcc = basename(program) === "nvcc";
  const host = NVCC_CCBIN || (isNvcc ? addedHost(program, directory, searched) : undefined);
  const environment = { NVCC_PREPEND_FLAGS, NVCC_APPEND_FLAGS, NVCC_CCBIN: host, INCLUDES };
  try {
    return [
      toInvocation(
        isNvcc
          ? [program, ...withEnvironmentFlags(expandResponseFiles(args, directory), directory, environment)]
          : [compiler, ...args],
        directory,
      ),
    ];
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}

function run([program = "", ...args]: readonly string[], env: NodeJS.ProcessEnv, output: 1 | 2): Promise<number> {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { env, stdio: [0, output, 2] });
    const forward = (signal: NodeJS.Signals): void => void child.kill(signal);
    for (const signal of FORWARDED_SIGNALS) process.on(signal, forward);
    child.on("error", (error) => reject(new UserError(`cannot run ${program}: ${error.message}`)));
    child.on("close", (code, signal) => {
      for (const each of FORWARDED_SIGNALS) process.off(each, forward);
      resolve(code ?? 128 + constants.signals[signal ?? "SIGTERM"]);
    });
  });
}

/** With `replacesNvcc`, the stand-in runs in place of each nvcc. Otherwise the build's output goes to standard error. */
export async function watch(words: readonly string[], clang: string, replacesNvcc: boolean): Promise<WatchedBuild> {
  const folder = mkdtempSync(join(tmpdir(), "clangify-"));
  try {
    const standIn = {
      CLANGIFY_NODE: process.execPath,
      CLANGIFY_STAND_IN: packageFile("bin/clangify-nvcc.js"),
      CLANGIFY_HOST_LINK: packageFile("dist/src/build/stand-in/host-link.js"),
      CLANGIFY_CLANG: clang,
    };
    const env = {
      ...process.env,
      ...(replacesNvcc && standIn),
      CLANGIFY_LOG: folder,
      LD_PRELOAD: [process.env.LD_PRELOAD, buildInterceptor(folder, clang)].filter(Boolean).join(":"),
      // A cache would keep commands from the compiler, and would take one compiler's objects for the other's.
      CCACHE_DISABLE: "1",
      // The build may run programs with the sanitizer, which wants to be loaded first.
      ASAN_OPTIONS: ["verify_asan_link_order=0", process.env.ASAN_OPTIONS].filter(Boolean).join(":"),
    };
    const startedAt = statSync(folder).mtimeMs;
    const exitCode = await run(words, env, replacesNvcc ? 1 : 2);
    const logs = (ending: string): string[] =>
      readdirSync(folder)
        .filter((name) => name.endsWith(ending))
        .sort()
        .map((name) => join(folder, name));
    const units = logs(".unit").map((path) => JSON.parse(readFileSync(path, "utf8")) as CompiledUnit);
    return { exitCode, startedAt, commands: logs(".command").flatMap(readCommand), units };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

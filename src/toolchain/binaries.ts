// Reads objects, libraries and programs with binutils and the toolkit's cuobjdump.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { UserError } from "../user-error.ts";
import { findProgram } from "./locate.ts";

export interface KernelResources {
  /** Mangled. */
  readonly symbol: string;
  readonly arch: string;
  readonly registers: number;
  readonly stackBytes: number;
  readonly sharedBytes: number;
}

function outputOf(program: string, args: readonly string[], input?: string): string {
  const { stdout, error } = spawnSync(program, args, { encoding: "utf8", input, maxBuffer: 2 ** 31 - 1 });
  if (error) throw new UserError(`cannot run ${program}: ${error.message}`);
  return stdout;
}

export function findCuobjdump(toolkitRoot: string | undefined): string {
  const program = (toolkitRoot && findProgram(join(toolkitRoot, "bin", "cuobjdump"))) ?? findProgram("cuobjdump");
  if (program) return program;
  throw new UserError("there is no cuobjdump to look inside the binaries: install the toolkit's cuda-cuobjdump");
}

export function demangled(symbols: readonly string[]): string[] {
  return symbols.length > 0 ? outputOf("c++filt", [], symbols.join("\n")).trimEnd().split("\n") : [];
}

/** nm's line for each symbol that the loader must find, with its version after an `@`. */
export const importsOf = (binary: string): string[] =>
  outputOf("nm", ["--dynamic", "--undefined-only", binary]).split("\n");

export interface HostCode {
  /** The demangled names of the kernels that clang's host code can launch. */
  readonly kernels: readonly string[];
  readonly hasNvccUnit: boolean;
  readonly hasClangUnit: boolean;
}

export function hostCodeOf(binary: string): HostCode {
  const symbols = outputOf("nm", ["--demangle", "--defined-only", binary]).split("\n");
  // Only functions: the counters of a profile have their function's name too.
  const names = symbols.flatMap((line) => /^\S* [TtWw] (.*)/.exec(line)?.[1] ?? []);
  const hasNvccUnit = names.some((name) => name.startsWith("__sti____cudaRegisterAll"));
  // nvcc's stubs have a mangled name after the prefix.
  const stubs = names.filter(
    (name) => name.includes("__device_stub__") && !/__device_stub__Z|__wrapper__|\[clone/.test(name),
  );
  return {
    kernels: [...new Set(stubs.map((name) => name.replace("__device_stub__", "")))],
    hasNvccUnit,
    hasClangUnit: names.some((name) => name.startsWith("__cuda_module_ctor")),
  };
}

/** Device functions that are not inlined are listed too. */
export function resourcesOf(cuobjdump: string, binary: string): KernelResources[] {
  let arch = "";
  const rows = outputOf(cuobjdump, ["--dump-resource-usage", binary]).matchAll(
    /^arch = (\w+)|^ Function (\S+):\r?\n\s*REG:(\d+) STACK:(\d+|UNKNOWN) SHARED:(\d+)/gm,
  );
  return [...rows].flatMap(([, heading, symbol, registers, stack, shared]) => {
    arch = heading ?? arch;
    if (!symbol) return [];
    // After a device link, the stack of a kernel that recurses is unknown.
    const stackBytes = stack === "UNKNOWN" ? 0 : Number(stack);
    return { symbol, arch, registers: Number(registers), stackBytes, sharedBytes: Number(shared) };
  });
}

/** The PTX that a binary carries, by its target. */
export function ptxModulesOf(cuobjdump: string, binary: string): Map<string, string> {
  const modules = new Map<string, string>();
  for (const ptx of outputOf(cuobjdump, ["--dump-ptx", binary]).split(/^Fatbin \w+ code:/m)) {
    const target = /^\.target (\w+)/m.exec(ptx)?.[1];
    if (target) modules.set(target, (modules.get(target) ?? "") + ptx);
  }
  return modules;
}

export function ptxEntriesOf(cuobjdump: string, binary: string): Pick<KernelResources, "symbol" | "arch">[] {
  return [...ptxModulesOf(cuobjdump, binary)].flatMap(([arch, ptx]) =>
    [...ptx.matchAll(/\.entry ([\w$]+)/g)].map(([, symbol = ""]) => ({ symbol, arch })),
  );
}

/** A kernel's symbol without what one compiler adds to make it unique to its unit. */
export const withoutUnitSuffix = (symbol: string): string =>
  symbol.replace(/^__nv_static_\d+__.*?__(?=Z)/, "_").replace(/(?:__intern__|__static__|[.$]_?\$?_?intern).*$/, "");

/** The same for a kernel's demangled name from either side of either compiler. Each numbers its lambdas in its own way. */
export function launchKey(name: string): string {
  return name
    .replace(/\{lambda\((?:[^()]|\([^()]*\))*\)#\d+\}|\$_\d+|\{unnamed type#\d+\}/g, "{lambda}")
    .replace(/_INTERNAL_\w+::|_NV_ANON_NAMESPACE::|_GLOBAL__N_\w+::|\(anonymous namespace\)::|\[abi:\w+\]/g, "");
}

/** The same across two builds too, whose Thrust and CUB may be named for other GPUs. */
export function kernelKey(name: string): string {
  return launchKey(name).replace(/(?<=THRUST_\d+_)\w*?(?=NS::)|(?<=CUB_\d+_)\w*?(?=NS::)/g, "");
}

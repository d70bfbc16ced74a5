// Compiles a unit's device code with each compiler, and reads its kernels.

import { rmSync } from "node:fs";
import { memo } from "../memo.ts";
import { packageFile } from "../package.ts";
import { archValue } from "../toolchain/architectures.ts";
import { demangled, kernelKey, ptxModulesOf, resourcesOf, withoutUnitSuffix } from "../toolchain/binaries.ts";
import { nvccFlagsWithout } from "../toolchain/nvcc-arguments.ts";
import { translateNvcc } from "../toolchain/nvcc-to-clang.ts";
import type { Runner } from "../toolchain/process.ts";
import type { Unit } from "../toolchain/unit.ts";
import type { KernelFigures } from "./comparison.ts";
import { type KernelCode, kernelsOf } from "./ptx.ts";

export interface Kernel {
  readonly name: string;
  readonly arch: string;
  readonly figures: KernelFigures;
  readonly code: KernelCode;
}

const REPLACED = /^(?:generate-(?:.*dependenc.*|code)|dependency-.*|gpu-.*|dlink-time-opt|x|verbose)$/;

/** A block's warps get registers in units of 256, and come in fours. */
export function largestBlock(registers: number, arch: string): number {
  const available = [530, 620].includes(archValue(arch)) ? 32_768 : 65_536;
  const perWarp = Math.ceil((Math.max(registers, 1) * 32) / 256) * 256;
  return Math.min(1024, Math.floor(available / perWarp / 4) * 4 * 32);
}

/** From `ptxas -v`, which alone tells spills from the rest of the stack. */
function spillsIn(output: string): Map<string, number> {
  let arch = "";
  const rows = output.matchAll(
    /Compiling entry function '.*' for '(\w+)'|Function properties for (\S+)\s+\d+ bytes stack frame, (\d+) bytes spill stores/g,
  );
  return new Map(
    [...rows].flatMap(([, heading, symbol, bytes]): [string, number][] => {
      arch = heading ?? arch;
      return symbol ? [[`${arch} ${symbol}`, Number(bytes)]] : [];
    }),
  );
}

/** The kernels for every GPU of the unit's command, or the compiler's first error. */
export async function kernelsBy(
  compiler: "nvcc" | "clang",
  unit: Unit,
  runner: Runner,
  cuobjdump: string,
): Promise<Kernel[] | string> {
  const { command, directory, file } = unit;
  const { architectures } = translateNvcc(command);
  // Each GPU gets both: machine code for the figures, and PTX for the arithmetic.
  const targets = architectures.map(({ name, source }) => {
    const virtual = source.replace("sm", "compute");
    return `-gencode=arch=${virtual},code=[${name},${virtual}]`;
  });
  const fatbin = runner.scratch("code.fatbin");
  const args = [
    ...nvccFlagsWithout(command.args, REPLACED),
    ...targets,
    "-Xptxas=-v",
    "-fatbin",
    "-x",
    "cu",
    file,
    "-o",
    fatbin,
  ];
  const { succeeded, output } = await (compiler === "nvcc"
    ? runner.run(command.compiler, args, directory)
    : runner.run(process.execPath, [packageFile("bin/clangify-nvcc.js"), ...args], directory, {
        CLANGIFY_NVCC: command.compiler,
        CLANGIFY_CLANG: unit.compiler,
      }));
  if (!succeeded) return output.split("\n").find((line) => /\b(?:error|fatal)\b/.test(line)) ?? output.trim();

  const modules = new Map([...ptxModulesOf(cuobjdump, fatbin)].map(([arch, ptx]) => [arch, kernelsOf(ptx)]));
  const resources = resourcesOf(cuobjdump, fatbin);
  rmSync(fatbin);
  const names = demangled(resources.map(({ symbol }) => withoutUnitSuffix(symbol)));
  const spills = spillsIn(output);
  return resources.flatMap(({ symbol, arch, registers, stackBytes, sharedBytes }, index) => {
    const source = architectures.find(({ name }) => name === arch || name === `${arch}f`)?.source ?? arch;
    const code = modules.get(source)?.get(symbol);
    if (!code) return [];
    const { parameterBytes, instructions, mostThreads } = code;
    const spillBytes = spills.get(`${arch} ${symbol}`) ?? 0;
    const figures = {
      registers,
      spillBytes,
      stackBytes,
      sharedBytes,
      parameterBytes,
      largestBlock: Math.min(largestBlock(registers, arch), mostThreads),
      instructions,
    };
    return { name: names[index] as string, arch, figures, code };
  });
}

export type KernelPair = readonly [nvcc: Kernel | undefined, clang: Kernel | undefined];

/** The lambdas of one function may have any numbers, but come in the same order. */
export function paired(byNvcc: readonly Kernel[], byClang: readonly Kernel[]): KernelPair[] {
  const inOrder = (kernels: readonly Kernel[]): Kernel[] =>
    kernels.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  const left = new Set(inOrder(byClang));
  const pairs = inOrder(byNvcc).map((kernel): [Kernel, Kernel | undefined] => [kernel, undefined]);
  const keys = [
    ({ name }: Kernel): string => (name.includes("{lambda") ? "" : name),
    ({ name }: Kernel): string => kernelKey(name),
    // What c++filt cannot read, and what each compiler spells in its own way, has at least the same template.
    ({ name }: Kernel): string =>
      /\{lambda|\$_\d|__nv_|^_Z/.test(name) ? kernelKey(name).replace(/<.*|(?<=^_Z.*?)I.*/, "") : "",
  ];
  for (const keyOf of keys) {
    const waiting = new Map<string, Kernel[]>();
    for (const kernel of left) memo(waiting, `${kernel.arch} ${keyOf(kernel)}`, () => []).push(kernel);
    for (const pair of pairs.filter(([kernel, match]) => !match && keyOf(kernel))) {
      pair[1] = waiting.get(`${pair[0].arch} ${keyOf(pair[0])}`)?.shift();
      if (pair[1]) left.delete(pair[1]);
    }
  }
  return [...pairs, ...[...left].map((kernel): KernelPair => [undefined, kernel])];
}

import { basename, join } from "node:path";
import { type Architecture, architecturesOf } from "../toolchain/architectures.ts";
import type { NvccArgument } from "../toolchain/nvcc-arguments.ts";

export const SOURCE = /\.(?:cu|hip|c|cc|cp|cpp|cxx|c\+\+|C)$/;
const NEVER_SOURCE = /\.(?:o|obj|a|lib|so(?:\.[\d.]+)?|ptx|cubin|fatbin)$/;

/** By nvcc's long options. The first that a command has decides. */
const PHASES = {
  preprocess: "preprocess",
  "generate-dependencies": "dependencies",
  "generate-nonsystem-dependencies": "dependencies",
  ptx: "ptx",
  cubin: "cubin",
  fatbin: "fatbin",
  cuda: "nvcc-only",
  "optix-ir": "nvcc-only",
  ltoir: "nvcc-only",
  "device-link": "device-link",
  compile: "compile",
  "device-c": "compile",
  "device-w": "compile",
  lib: "lib",
  run: "run",
} as const;

export type Phase = (typeof PHASES)[keyof typeof PHASES] | "link";

const ENDINGS: Partial<Record<Phase, string>> = { compile: ".o", ptx: ".ptx", cubin: ".cubin", fatbin: ".fatbin" };
const WHOLE_OUTPUTS: Partial<Record<Phase, string>> = { "device-link": "a_dlink.o", lib: "a.a" };

/** What one command line asks of nvcc. */
export class NvccCommand {
  constructor(readonly parsed: readonly NvccArgument[]) {}

  values(long: string): string[] {
    return this.parsed.flatMap((each) => (each.kind === "option" && each.option.long === long ? each.values : []));
  }

  has(...longs: string[]): boolean {
    return longs.some((long) => this.values(long).length > 0);
  }

  get phase(): Phase {
    if (this.has("device-link")) return "device-link";
    return Object.entries(PHASES).find(([long]) => this.has(long))?.[1] ?? "link";
  }

  /** It compiles and links nothing. */
  get isQuestion(): boolean {
    return (
      (this.inputs.length === 0 && !this.has("library")) ||
      this.has("version", "help", "list-gpu-code", "list-gpu-arch")
    );
  }

  get inputs(): string[] {
    return this.parsed.flatMap(({ kind, words }) => (kind === "input" ? words : []));
  }

  /** The inputs in C, C++ or CUDA. */
  get sources(): string[] {
    return this.inputs.filter((path) => SOURCE.test(path) || (this.has("x") && !NEVER_SOURCE.test(path)));
  }

  isCuda(source: string): boolean {
    return (this.values("x").at(-1) ?? (source.endsWith(".cu") ? "cu" : "")) === "cu";
  }

  get isRelocatable(): boolean {
    if (this.has("device-c", "device-link")) return true;
    return !this.has("device-w") && this.values("relocatable-device-code").at(-1) === "true";
  }

  /** `nvcc` is asked for its default and its groups. */
  architectures(nvcc: string): Architecture[] {
    const arch = this.values("gpu-architecture").at(-1);
    return architecturesOf(arch, this.values("gpu-code"), this.values("generate-code"), nvcc);
  }

  /** The file that `-o` names, or nvcc's default. */
  outputFor(source: string): string {
    const ending = ENDINGS[this.phase];
    const name = ending ? basename(source).replace(/\.[^.]*$|$/, ending) : (WHOLE_OUTPUTS[this.phase] ?? "a.out");
    return this.values("output-file").at(-1) ?? join(this.values("output-directory").at(-1) ?? "", name);
  }

  /** The words of the options, less those whose long names match. */
  optionsWithout(unwanted: RegExp): string[] {
    return this.parsed.flatMap((each) =>
      each.kind === "input" || (each.kind === "option" && unwanted.test(each.option.long)) ? [] : each.words,
    );
  }
}

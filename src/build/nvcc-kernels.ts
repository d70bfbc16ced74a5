// Which kernels nvcc built, so that clang's program is not asked for more.
import { dirname, join } from "node:path";
import { type Architecture, codesOf } from "../toolchain/architectures.ts";
import { launchKey } from "../toolchain/binaries.ts";
import { findProgram, isFile } from "../toolchain/locate.ts";
import { parseNvccArguments } from "../toolchain/nvcc-arguments.ts";
import { UserError } from "../user-error.ts";
import { deviceCodeOf, gapsIn, kernelsIn } from "./device-code.ts";
import { NvccCommand } from "./nvcc-command.ts";
import type { Step } from "./steps.ts";

/** A build may try a GPU name that nvcc refuses. */
function architecturesIfValid(command: NvccCommand, nvcc: string): Architecture[] {
  try {
    return command.architectures(nvcc);
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}

/** Two compilers may spell parameters and a template's arguments in different ways, but not this. */
const plainNameOf = (kernel: string): string | undefined => /^([\w:]+)(?:\(|$)/.exec(launchKey(kernel))?.[1];

export interface SourceKernels {
  readonly sources: readonly string[];
  /** Of the kernels that are no templates. */
  readonly names: readonly string[];
}

interface NvccKernels extends SourceKernels {
  /** A kernel under `#if __CUDA_ARCH__ >= 800` has no code for the older GPUs from nvcc either. */
  readonly gaps: readonly string[];
}

export function kernelsOf({ command: { driver, compiler, args }, sources, outputs }: Step): NvccKernels[] {
  if (driver !== "nvcc" || !outputs.some(isFile)) return [];
  const nvcc = new NvccCommand(parseNvccArguments(args));
  const architectures = sources.some((source) => nvcc.isCuda(source)) ? architecturesIfValid(nvcc, compiler) : [];
  const cuobjdump = findProgram(join(dirname(compiler), "cuobjdump")) ?? findProgram("cuobjdump");
  if (!cuobjdump || architectures.length === 0) return [];
  const codes = codesOf(architectures, nvcc.isRelocatable);
  const hasSeveralPasses = new Set(architectures.map(({ source }) => source)).size > 1;
  const wantsPtx = hasSeveralPasses && codes.some((code) => code.startsWith("compute"));
  return outputs.filter(isFile).map((path) => {
    const keys = deviceCodeOf(cuobjdump, path, wantsPtx);
    return {
      sources,
      names: kernelsIn(keys).flatMap((kernel) => plainNameOf(kernel) ?? []),
      gaps: hasSeveralPasses ? gapsIn(keys, codes) : [],
    };
  });
}

/** nvcc makes no symbol for a kernel that only its host pass sees, so its program could not launch that. */
export function isUnknownToNvcc(kernel: string, source: string, built: readonly SourceKernels[]): boolean {
  const name = plainNameOf(kernel);
  const known = built.flatMap(({ sources, names }) => (sources.includes(source) ? names : []));
  // Code for LTO cannot be read, and shows no kernel at all.
  return name !== undefined && known.length > 0 && !known.includes(name);
}

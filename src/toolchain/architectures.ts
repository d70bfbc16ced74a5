import { UserError } from "../user-error.ts";

/** A GPU to compile for, and whether the program carries its machine code, its PTX, or both. */
export interface Architecture {
  /** `sm_80`, or `native`. */
  readonly name: string;
  real: boolean;
  virtual: boolean;
}

// As CUDA 12.9 defines them, less what older clang releases do not know.
const MAJOR = [50, 60, 70, 80, 90];
const GROUPS: Record<string, readonly number[]> = {
  "all-major": MAJOR,
  all: [50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 89, 90],
};

export function isArchitectureGroup(name: string): boolean {
  return Object.hasOwn(GROUPS, name);
}

/** The architectures that `-arch`, `-code` and `-gencode` ask for. */
export function architecturesOf(arch: string | undefined, codes: string[], gencodes: string[]): Architecture[] {
  const targets = [...(codes.length > 0 ? codes : shorthand(arch)), ...gencodes.flatMap(codesOfGencode)];
  const found = new Map<string, Architecture>();
  for (const target of targets) {
    const match = /^(?:(sm|compute|lto)_(\d+[a-z]?)|native)$/.exec(target.replace(/["'[\]\\]/g, "").trim());
    if (!match) throw new UserError(`${target} is no GPU architecture of nvcc`);
    const name = match[2] ? `sm_${match[2]}` : "native";
    const architecture = found.get(name) ?? { name, real: false, virtual: false };
    architecture[match[1] === "compute" ? "virtual" : "real"] = true;
    found.set(name, architecture);
  }
  return [...found.values()];
}

function shorthand(arch: string | undefined): string[] {
  if (arch === undefined) return [];
  if (isArchitectureGroup(arch)) return [...(GROUPS[arch] ?? []).map((sm) => `sm_${sm}`), `compute_${MAJOR.at(-1)}`];
  return [arch, arch.replace(/^sm_/, "compute_")];
}

function codesOfGencode(specification: string): string[] {
  const codes = /code=(.*?)(?:,arch=.*)?$/.exec(specification)?.[1];
  if (!codes) throw new UserError(`-gencode ${specification} names no code`);
  return codes.split(",");
}

export function architectureFlags(architectures: readonly Architecture[]): string[] {
  return architectures.flatMap(({ name, virtual }) => [
    `--offload-arch=${name}`,
    ...(virtual ? [`--cuda-include-ptx=${name}`] : []),
  ]);
}

import { spawnSync } from "node:child_process";
import { devNull } from "node:os";
import { memo } from "../memo.ts";
import { UserError } from "../user-error.ts";

/** A GPU to compile for, and whether the program carries its machine code, its PTX, or both. */
export interface Architecture {
  /** `sm_80`, or `native`. */
  readonly name: string;
  /** The one that the source is compiled for, and that gives `__CUDA_ARCH__`. It may be older. */
  readonly source: string;
  real: boolean;
  virtual: boolean;
}

// For a command whose nvcc is not installed here: as CUDA 12.9 defines them, less what older clang releases do not know.
const MAJOR = [50, 60, 70, 80, 90];
const ALL = [50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 89, 90];
const GROUPS: Record<string, readonly number[]> = { "all-major": MAJOR, all: ALL };

/** In rising order. An installed compiler may lack some. */
export const KNOWN_GPUS: readonly string[] = [...ALL, 100, 120].map((sm) => `sm_${sm}`);

export function isArchitectureGroup(name: string): boolean {
  return Object.hasOwn(GROUPS, name);
}

/** A virtual architecture, and one code that is made from it. */
type Target = readonly [source: string, code: string];

const answers = new Map<string, Target[] | undefined>();

/** What this nvcc makes of `-arch`, or of none. Its default and its lists change with each release. */
export function askNvcc(nvcc: string | undefined, arch: string | undefined): Target[] | undefined {
  if (nvcc === undefined) return undefined;
  return memo(answers, `${nvcc} ${arch}`, () => {
    const args = ["--dryrun", "-c", "-x", "cu", devNull, ...(arch ? [`-arch=${arch}`] : [])];
    const env = { ...process.env, NVCC_PREPEND_FLAGS: "", NVCC_APPEND_FLAGS: "" };
    const steps = spawnSync(nvcc, args, { encoding: "utf8", env }).stderr ?? "";
    let source = "";
    const targets = [...steps.matchAll(/-arch (compute_\w+)|ptxas.* -arch=(sm_\w+)|kind=ptx,sm=(\w+)/g)].flatMap(
      ([, compiled, real, ptx]): Target[] => {
        source = compiled ?? source;
        if (ptx) return [[`compute_${ptx}`, `compute_${ptx}`]];
        return real ? [[source, real]] : [];
      },
    );
    return targets.length > 0 ? targets : undefined;
  });
}

function nameOf(target: string): string {
  const match = /^(?:(?:sm|compute|lto)_(\d+[a-z]?)|native)$/.exec(target);
  if (!match) throw new UserError(`${target} is no GPU architecture of nvcc`);
  return match[1] ? `sm_${match[1]}` : "native";
}

/** The architectures that `-arch`, `-code` and `-gencode` ask for. */
export function architecturesOf(
  arch: string | undefined,
  codes: readonly string[],
  gencodes: readonly string[],
  nvcc?: string,
): Architecture[] {
  const named = codes.map((code): Target => [arch ?? code, code]);
  const isImplied = codes.length === 0 && (arch !== undefined || gencodes.length === 0);
  const found = new Map<string, Architecture>();
  for (const target of [...(isImplied ? implied(arch, nvcc) : named), ...gencodes.flatMap(targetsOfGencode)]) {
    const [from = "", code = ""] = target.map((each) => each.replace(/["'[\]\\]/g, "").trim());
    const name = nameOf(code);
    const source = nameOf(from);
    // One GPU's machine code may come from an older architecture than its PTX.
    const key = `${name} ${source}`;
    const architecture = found.get(key) ?? { name, source, real: false, virtual: false };
    architecture[code.startsWith("compute") ? "virtual" : "real"] = true;
    found.set(key, architecture);
  }
  return [...found.values()];
}

function implied(arch: string | undefined, nvcc: string | undefined): Target[] {
  const asked = /^(?:sm|compute)_\d+$/.test(arch ?? "") ? undefined : askNvcc(nvcc, arch);
  if (asked || arch === undefined) return asked ?? [];
  const group = isArchitectureGroup(arch) ? GROUPS[arch] : undefined;
  const codes = group
    ? [...group.map((sm) => `sm_${sm}`), `compute_${MAJOR.at(-1)}`]
    : [arch, arch.replace(/^sm_/, "compute_")];
  return codes.map((code) => [code, code]);
}

function targetsOfGencode(specification: string): Target[] {
  const codes = /code=(.*?)(?:,arch=.*)?$/.exec(specification)?.[1];
  if (!codes) throw new UserError(`-gencode ${specification} names no code`);
  return codes.split(",").map((code) => [/arch=([^,]*)/.exec(specification)?.[1] ?? code, code]);
}

/** clang knows no families, such as `sm_100f`. */
export const knownToClang = (name: string): string => name.replace(/(?<=\d)f$/, "");

/** The value of `__CUDA_ARCH__`. */
export const archValue = (name: string): number => Number.parseInt(name.slice("sm_".length), 10) * 10;

/** `sm_80` for machine code and `compute_80` for PTX. A device link keeps no PTX. */
export const codesOf = (architectures: readonly Architecture[], isRelocatable: boolean): string[] =>
  architectures.flatMap(({ name, source, real, virtual }) => [
    ...(real ? [name] : []),
    ...(virtual && !isRelocatable ? [source.replace("sm", "compute")] : []),
  ]);

export function architectureFlags(architectures: readonly Architecture[]): string[] {
  return architectures.flatMap(({ name: asked, source, virtual }) => {
    const name = knownToClang(asked);
    const isOlder = name !== "native" && archValue(source) !== archValue(name);
    const macro = isOlder ? ["-U__CUDA_ARCH__", `-D__CUDA_ARCH__=${archValue(source)}`] : [];
    return [
      `--offload-arch=${name}`,
      ...(virtual ? [`--cuda-include-ptx=${name}`] : []),
      ...macro.flatMap((flag) => [`-Xarch_${name}`, flag]),
    ];
  });
}

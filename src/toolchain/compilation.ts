import { optionsIn } from "./options.ts";
import type { Unit } from "./unit.ts";

/** One run of clang's front end: a unit's host code, or its device code for one GPU. */
export interface Compilation {
  readonly unit: Unit;
  readonly side: "host" | "device";
  readonly architecture?: string;
}

/** How far to go: find the headers, find errors in the source, also those of code generation, or do all of `-c`. */
export type Depth = "includes" | "syntax" | "code" | "object";

export function passesOf(unit: Unit): Compilation[] {
  if (!offloads(unit)) return [{ unit, side: "host" }];
  const architectures = unit.architectures.length > 0 ? unit.architectures : [undefined];
  return [
    { unit, side: "host" },
    ...architectures.map((architecture) => ({ unit, side: "device" as const, architecture })),
  ];
}

/** Whether the unit's sides are compiled one by one. One run of a SYCL compiler covers both. */
export function offloads(unit: Unit): boolean {
  return unit.language === "cuda" || unit.language === "hip";
}

/** clang takes over all that nvcc compiles, plain C and C++ too. */
export const goesToClang = ({ language, command }: Unit): boolean => language !== "plain" || command.driver === "nvcc";

/** They lead from ptxas's errors back to the source. Their comments would hold paths, and ptxas takes only ASCII. */
export const LINE_DIRECTIVES: readonly string[] = ["-gline-directives-only", "-fno-verbose-asm"];

export function sideFlags({ unit, side, architecture }: Compilation): string[] {
  if (!offloads(unit)) return [];
  const named = side === "host" ? unit.architectures.filter((name) => name !== "native") : [architecture];
  // The `cuda` spellings serve HIP too, and older releases know no others.
  return [`--cuda-${side}-only`, ...named.flatMap((name) => (name ? [`--offload-arch=${name}`] : []))];
}

export const frontEnd = (...flags: string[]): string[] => flags.flatMap((flag) => ["-Xclang", flag]);

export function actionFlags({ unit, side }: Compilation, depth: Depth): string[] {
  if (depth === "includes") return ["-fsyntax-only", ...frontEnd("-Eonly")];
  if (depth === "syntax" || !offloads(unit)) return ["-fsyntax-only"];
  // The host's back end refuses next to nothing, so `code` stops at the IR.
  if (side === "host")
    return depth === "object" ? ["-c"] : ["-fsyntax-only", ...frontEnd("-emit-llvm-only", "-disable-llvm-passes")];
  if (unit.language === "cuda") return [...LINE_DIRECTIVES, "-c"];
  // For HIP, `-c` links at once, which needs the device libraries, and leaves relocatable code as bitcode.
  const stopsShort = unit.flags.some((flag) => /^-(?:nogpulib|-no-offloadlib|f(?:gpu|cuda)-rdc)$/.test(flag));
  // Only an object shows that the assembler takes the inline assembly.
  return stopsShort ? ["-S", ...frontEnd("-emit-obj")] : ["-c"];
}

export function withFlags(pass: Compilation, flags: readonly string[]): Compilation {
  return { ...pass, unit: { ...pass.unit, flags: [...pass.unit.flags, ...flags] } };
}

/** What fails only after optimization, such as a call that is never resolved, fails at -O1 too. */
export function lightlyOptimized(pass: Compilation): Compilation {
  const { unit } = pass;
  const level = optionsIn(unit.flags)
    .map(([name, value]) => (name === "-Xarch_device" ? value : name))
    .findLast((flag) => flag?.startsWith("-O"));
  if (pass.side === "host" || level === undefined || level === "-O0") return pass;
  const ptxas = unit.language === "cuda" ? ["-Xcuda-ptxas", "-O0"] : [];
  return withFlags(pass, ["-O1", ...ptxas]);
}

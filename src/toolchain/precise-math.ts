// What makes clang's device math as precise as nvcc's, from release 21. Older ones refuse these, or get slower.

/** Without it, `sqrtf` is an approximation. */
export const PRECISE_SQRT = "-mllvm=-nvvm-reflect-add=__CUDA_PREC_SQRT=1";

/** clang's default also fuses multiplications inside libdevice, which costs `powf` up to five bits. */
export const PRECISE_LIBRARY = "-ffp-contract=fast-honor-pragmas";

export const isPreciseMath = (flag: string | undefined): boolean => flag === PRECISE_SQRT || flag === PRECISE_LIBRARY;

/** Each stands after an `-Xarch_device`. */
export function withoutPreciseMath(flags: readonly string[]): string[] {
  return flags.filter((flag, index) => !isPreciseMath(flag) && !isPreciseMath(flags[index + 1]));
}

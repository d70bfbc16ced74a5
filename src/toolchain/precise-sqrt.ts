/** Without it, clang's device `sqrtf` is an approximation. Releases before 21 refuse it. */
export const PRECISE_SQRT = "-mllvm=-nvvm-reflect-add=__CUDA_PREC_SQRT=1";

export function withoutPreciseSqrt(flags: readonly string[]): string[] {
  return flags.filter((flag, index) => flag !== PRECISE_SQRT && flags[index + 1] !== PRECISE_SQRT);
}

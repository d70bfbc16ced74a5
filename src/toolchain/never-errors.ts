/** A loop that stays rolled and a tuning flag of g++ pass nvcc's -Werror, and no pragma reaches clang's warnings of them. */
export const NEVER_ERRORS = ["-Wno-error=pass-failed", "-Wno-error=ignored-optimization-argument"];

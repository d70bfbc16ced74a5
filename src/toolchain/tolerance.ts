// C++ leaves some things undefined that nvcc compiles as they are written, and programs rely on it.
// clang's optimiser would take them for code that never runs.

/** A function may end without returning its value, if the caller ignores that. g++ allows it too, unoptimised. */
export const MISSING_RETURN = "-fno-strict-return";

export const TOLERANCE = [
  MISSING_RETURN,
  // `int v; if (lane == 0) v = …; v = __shfl_sync(mask, v, 0);` would make every thread lane 0.
  ...["-Xclang", "-no-enable-noundef-analysis"],
  // Memory is read as another type than it was written as, a `float4` for instance. clang 16 cannot confine this to the device.
  "-fno-strict-aliasing",
  // The device's `new` returns null when the heap is full.
  ...["-Xarch_device", "-fno-delete-null-pointer-checks"],
];

/** Hashes and random numbers let an `int` overflow. clang would drop their `& 0x7fffffff`, or compute in 64 bits. */
export const WRAPPING = "-fwrapv";

/** Whether these flags say themselves what an overflow does. clang lets `WRAPPING` win over a trap or a sanitizer. */
export const handlesOverflow = (flags: string): boolean =>
  /-f(?:trapv|(?:no-)?wrapv|(?:no-)?strict-overflow|sanitize=\S*(?:undefined|integer))/.test(flags);

// Between `__int128` and floating point, clang's back end calls a library that the device lacks, and crashes.
import { releaseOf } from "./locate.ts";

/** Has the conversions written out in place. Later releases do that unasked. */
export const WIDE_CONVERSIONS = { flags: ["-Xarch_device", "-mllvm=-expand-fp-convert-bits=64"], from: 20, to: 22 };

export function wideConversionFlags(clang: string): string[] {
  const release = releaseOf(clang) ?? Infinity;
  return release >= WIDE_CONVERSIONS.from && release <= WIDE_CONVERSIONS.to ? WIDE_CONVERSIONS.flags : [];
}

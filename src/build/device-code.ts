// Which kernels a binary holds, for which GPUs.
import { demangled, launchKey, ptxEntriesOf, resourcesOf, withoutUnitSuffix } from "../toolchain/binaries.ts";

/** `code` is `sm_80` or `compute_80`, and `kernel` is demangled. */
export const codeKey = (code: string, kernel: string): string => `${code.replace(/f$/, "")} ${launchKey(kernel)}`;

function byKey(entries: readonly { symbol: string; arch: string }[], prefix: string): string[] {
  const names = demangled(entries.map(({ symbol }) => withoutUnitSuffix(symbol)));
  return entries.map(({ arch }, index) => codeKey(arch.replace("sm", prefix), names[index] ?? ""));
}

/** PTX is slow to read, so it is left out where there is machine code, unless it is wanted. */
export function deviceCodeOf(cuobjdump: string, binary: string, wantsPtx: boolean): Set<string> {
  const real = byKey(resourcesOf(cuobjdump, binary), "sm");
  return new Set([
    ...real,
    ...(wantsPtx || real.length === 0 ? byKey(ptxEntriesOf(cuobjdump, binary), "compute") : []),
  ]);
}

export const codesIn = (keys: ReadonlySet<string>): string[] => [
  ...new Set([...keys].map((key) => key.slice(0, key.indexOf(" ")))),
];

export const kernelsIn = (keys: ReadonlySet<string>): string[] => [
  ...new Set([...keys].map((key) => key.slice(key.indexOf(" ") + 1))),
];

/** The keys that a binary lacks although it has that kernel for another of `codes`. */
export function gapsIn(keys: ReadonlySet<string>, codes: readonly string[]): string[] {
  return kernelsIn(keys)
    .flatMap((kernel) => codes.map((code) => codeKey(code, kernel)))
    .filter((key) => !keys.has(key));
}

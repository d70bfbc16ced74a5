// Where the host's side of clang's object must be as nvcc's.
import type { ElfObject } from "./elf.ts";

const STUB = "__device_stub__";

/** A name's length may follow another digit, as in `2v116__device_stub__k`, so only the device code settles which is meant. */
function kernelNamesFor(stub: string): string[] {
  if (stub.startsWith(STUB)) return [stub.slice(STUB.length)];
  return [2, 3].map((digits) =>
    stub.replace(new RegExp(`(\\d{${digits}})${STUB}`), (_, length) => `${length - STUB.length}`),
  );
}

/** nvcc gives a kernel's stub the kernel's own symbol, which plain C++ takes for `cudaLaunchKernel` and its kin. */
export function addKernelSymbols(object: ElfObject, kernels: ReadonlySet<string>): void {
  const taken = new Set(object.symbols.map(({ name }) => name));
  for (const symbol of object.symbols) {
    if (symbol.binding === "local" || symbol.section === 0 || !symbol.name.includes(STUB)) continue;
    const kernel = kernelNamesFor(symbol.name).find((name) => kernels.has(name) && !taken.has(name));
    if (kernel) object.addAlias(kernel, symbol);
  }
}

/** clang registers a unit's kernels after its global objects are constructed. Those may launch them, as Thrust's vectors do. */
export function registerKernelsFirst(object: ElfObject): void {
  const registration = object.symbols.find(({ name }) => name === "__cuda_module_ctor");
  if (registration) object.runFirst(registration);
}

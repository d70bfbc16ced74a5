// Where the host's side of clang's object must be as nvcc's.
import type { ElfObject } from "./elf.ts";

const STUB = "__device_stub__";

/** The symbol without the stub's prefix, if that is in its own name. A kernel has only namespaces around it. */
function kernelNameFor(symbol: string): string | undefined {
  if (symbol.startsWith(STUB)) return symbol.slice(STUB.length);
  const digits = /\d+/y;
  digits.lastIndex = /^_ZN?(?:St)?/.exec(symbol)?.[0].length ?? symbol.length;
  for (let length = digits.exec(symbol); length; length = digits.exec(symbol)) {
    if (symbol.startsWith(STUB, digits.lastIndex))
      return `${symbol.slice(0, length.index)}${Number(length[0]) - STUB.length}${symbol.slice(digits.lastIndex + STUB.length)}`;
    digits.lastIndex += Number(length[0]);
  }
  return undefined;
}

/**
 * nvcc gives a kernel's stub the kernel's own symbol. Plain C++ takes that for `cudaLaunchKernel`, a version script
 * exports it, and a library that came compiled has no other.
 */
export function nameStubsAsKernels(object: ElfObject): void {
  const taken = new Set(object.symbols.map(({ name }) => name));
  for (const symbol of object.symbols) {
    const kernel = symbol.binding !== "local" && symbol.name.includes(STUB) && kernelNameFor(symbol.name);
    if (kernel && !taken.has(kernel)) object.rename(symbol, kernel);
  }
}

/** clang registers a unit's kernels after its global objects are constructed. Those may launch them, as Thrust's vectors do. */
export function registerKernelsFirst(object: ElfObject): void {
  const registration = object.symbols.find(({ name }) => name === "__cuda_module_ctor");
  if (registration) object.runFirst(registration);
}

/** Each unit has its own instance of a `__device__` variable template, but clang lets the link drop all except one. */
export function keepOwnVariables(object: ElfObject): void {
  const registered = new Set(object.literals);
  object.keepGroups(({ name, binding }) => binding === "local" && registered.has(name));
}

// A lambda's number in its function is part of a kernel's name. clang counts every lambda, and nvcc only those for the
// device. So one that a single pass sees makes clang's host code launch the kernel of another lambda, or none.
import { demangled } from "../../toolchain/binaries.ts";

const withoutNumbers = (symbol: string): string => symbol.replace(/E\d*_|(?<=Ut)\d*_|\d\$_\d+/g, "_");

/** The message for a kernel that the host registers and the device code has only under another number. */
export function misnumberedLambda(hostStrings: readonly string[], kernels: ReadonlySet<string>): string | undefined {
  const registered = new Set(hostStrings.filter((text) => text.startsWith("_Z")));
  const unregistered = new Set([...kernels].filter((name) => !registered.has(name)).map(withoutNumbers));
  const lost = [...registered].find(
    (name) => /Ul|\$_/.test(name) && !kernels.has(name) && unregistered.has(withoutNumbers(name)),
  );
  return (
    lost &&
    `the host would launch ${demangled([lost])[0]}, and the device code numbers that lambda otherwise. Its function has an earlier lambda that only one side sees, as under #ifdef __CUDA_ARCH__. Define that lambda for both sides, or move it to another function.`
  );
}

// The things in clang's relocatable PTX that nvlink refuses.

/** clang lists the kernels of other units that the host launches as functions. */
const withoutUsedExternals = (ptx: string): string => ptx.replace(/^.* __clang_gpu_used_external\[.*$/m, "");

/**
 * clang renames a `static` device variable once it sees host code use it. Device code above that use keeps the old
 * name, which nothing defines.
 */
function withStaticsRenamed(ptx: string): string {
  const renamed = new Map([...ptx.matchAll(/\b(\w+)__static__[0-9a-f]+\b/g)].map(([name, old]) => [old, name]));
  if (renamed.size === 0) return ptx;
  return ptx
    .replace(/^\.extern \.(?:const|global) .* (\w+)(?:\[\d*\])?;$/gm, (line, name) => (renamed.has(name) ? "" : line))
    .replace(/\b_Z\w+/g, (name) => renamed.get(name) ?? name);
}

/** A launch from the device. Its first argument is the kernel. */
const LAUNCH = /\[param0(?:\+0)?\], (%\w+);[^{}]*?\bcall\b[^;]*LaunchDevice/g;

/** clang declares another unit's kernel as a function, and only its use in a launch tells what it is. */
function withKernelsDeclared(ptx: string): string {
  if (!ptx.includes("LaunchDevice")) return ptx;
  const kernels = [...ptx.matchAll(LAUNCH)].map(({ 1: register, index }) => {
    const body = ptx.slice(ptx.lastIndexOf("\n{", index), index);
    return new RegExp(`\\bmov\\.[bu]64\\s+${register}, (\\w+);`).exec(body)?.[1];
  });
  return ptx.replace(/^\.extern \.func (\w+)/gm, (line, name) =>
    kernels.includes(name) ? `.extern .entry ${name}` : line,
  );
}

export const forNvlink = (ptx: string): string => withKernelsDeclared(withStaticsRenamed(withoutUsedExternals(ptx)));

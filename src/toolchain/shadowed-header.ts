// clang reads `cuda.h` before a unit's first line, and nvcc does not. A project's header of that name would take its place.
import { join, resolve } from "node:path";
import { packageFile } from "../package.ts";
import { isFile } from "./locate.ts";
import { optionsIn, valueIn } from "./options.ts";

export const SHIMS = packageFile("dist/src/toolchain/shadowed-header");

const isToolkit = (folder: string): boolean => isFile(join(folder, "cuda_runtime.h"));

function foldersWithHeader(flags: readonly string[], option: string, directory: string): string[] {
  return optionsIn(flags)
    .flatMap((each) => valueIn(each, option) ?? [])
    .map((folder) => resolve(directory, folder))
    .filter((folder) => isFile(join(folder, "cuda.h")));
}

/** The project's `cuda.h`, if the include path leads to it first. */
export function shadowingHeader(flags: readonly string[], directory: string): string | undefined {
  const [folder] = foldersWithHeader(flags, "-I", directory);
  return folder && !isToolkit(folder) ? join(folder, "cuda.h") : undefined;
}

/** What must stand before a CUDA unit's flags, so that each of the two headers gets to its readers. */
export function unshadowingFlags(flags: readonly string[], directory: string): string[] {
  const toolkit =
    shadowingHeader(flags, directory) &&
    [
      ...foldersWithHeader(flags, "-I", directory),
      ...foldersWithHeader(flags, "-isystem", directory),
      "/usr/include",
    ].find(isToolkit);
  if (!toolkit) return [];
  return [
    `-I${SHIMS}`,
    `-DCLANGIFY_TOOLKIT_CUDA_H="${join(toolkit, "cuda.h")}"`,
    "-include",
    join(SHIMS, "clangify-unit-start.h"),
  ];
}

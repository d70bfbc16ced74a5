import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { memo } from "../memo.ts";
import { UserError } from "../user-error.ts";

const SUFFIX = process.platform === "win32" ? ".exe" : "";
const searchPath = (path = process.env.PATH): string[] =>
  (path ?? "").split(delimiter).filter((folder) => existsSync(folder));

export const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() === true;

/** Finds a program as a shell would. Links are kept, since clang's name tells it what to be. */
export function findProgram(name: string, directory: string = process.cwd(), path?: string): string | undefined {
  return (/[\\/]/.test(name) ? [directory] : searchPath(path))
    .flatMap((folder) => [resolve(folder, name), resolve(folder, name + SUFFIX)])
    .find(isFile);
}

/** The name of the newest clang++ on the PATH: distributions install each release under a numbered name. */
export function newestClang(): string | undefined {
  const numbered = searchPath()
    .flatMap((folder) => (statSync(folder).isDirectory() ? readdirSync(folder) : []))
    .filter((name) => /^clang\+\+-\d+$/.test(name))
    .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))[0];
  const plain = findProgram("clang++");
  if (!plain || !numbered) return plain ? "clang++" : numbered;
  const release = (path: string): number => Number(/(?:llvm|clang|clang\+\+)-(\d+)/.exec(path)?.[1] ?? Infinity);
  return release(realpathSync(plain)) >= release(numbered) ? "clang++" : numbered;
}

export function findClang(requested: string | undefined): string {
  const name = requested ?? newestClang();
  const path = name === undefined ? undefined : findProgram(name);
  if (path) return path;
  throw new UserError(
    requested === undefined
      ? "there is no clang++ on the PATH: install clang, or name it with --clang"
      : `--clang: there is no program ${requested}`,
  );
}

const releases = new Map<string, number>();

/** The major version, if that clang is installed here. */
export function releaseOf(clang: string): number | undefined {
  const ask = (): number => Number.parseInt(spawnSync(clang, ["-dumpversion"], { encoding: "utf8" }).stdout ?? "", 10);
  return memo(releases, clang, ask) || undefined;
}

export interface CudaToolkit {
  readonly root: string;
  /** The programs lie under the root, and all else under targets/ alone. */
  readonly split: boolean;
  /** Header folders that nvcc searches and clang does not. */
  readonly includes: readonly string[];
  readonly libraries: readonly string[];
}

/** The toolkit that `--cuda-path` names, else the one of this nvcc, of the environment, or of the nvcc on the PATH. */
export function findCuda(
  args: readonly string[],
  nvcc: string | undefined,
  directory: string,
): CudaToolkit | undefined {
  const named = args.findLast((arg) => arg.startsWith("--cuda-path="))?.slice("--cuda-path=".length);
  if (named !== undefined) return toolkitAt(resolve(directory, named));
  const rootOf = (program: string | undefined): string | undefined => {
    const path = program && findProgram(program, directory);
    return path && dirname(dirname(realpathSync(path)));
  };
  const root = [rootOf(nvcc), process.env.CUDA_PATH, process.env.CUDA_HOME, rootOf("nvcc")].find(
    (folder) => folder && existsSync(join(folder, "nvvm", "libdevice")),
  );
  return root ? toolkitAt(root) : undefined;
}

// conda keeps the headers under targets/ alone, and CUDA 13 moved Thrust and CUB to cccl/.
function toolkitAt(root: string): CudaToolkit {
  const target = join(root, "targets", process.arch === "arm64" ? "sbsa-linux" : "x86_64-linux");
  const usual = existsSync(join(root, "include", "cuda_runtime.h"));
  const base = usual ? root : target;
  // clang would look in /usr/include first, which may hold another Thrust and CUB.
  const includes = base === "/usr" ? [] : [join(base, "include"), join(base, "include", "cccl")];
  const libraries = [join(base, "lib64"), join(base, "lib", "x64"), join(base, "lib")].filter(existsSync).slice(0, 1);
  return { root, split: !usual, includes: includes.filter(existsSync), libraries };
}

export function cudaFlags(toolkit: CudaToolkit | undefined): string[] {
  if (!toolkit) return [];
  return [`--cuda-path=${toolkit.root}`, ...toolkit.includes.flatMap((folder) => ["-isystem", folder])];
}

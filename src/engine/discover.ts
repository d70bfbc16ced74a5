import { realpathSync, statSync } from "node:fs";
import { glob } from "tinyglobby";
import { UserError } from "../user-error.ts";

const SOURCE_EXTENSIONS = "c,cc,cpp,cxx,c++,cu,hip,h,hh,hpp,hxx,h++,cuh,cuhpp,inl,inc,ipp,tpp,tcc,txx,icc,impl";

/** The real paths of the named files and of the sources in the named folders, each once. */
export async function discover(paths: readonly string[]): Promise<string[]> {
  const found = new Set<string>();
  for (const path of paths) {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new UserError(`${path}: no such file or folder`);
    const real = realpathSync(path);
    const options = { cwd: real, absolute: true, caseSensitiveMatch: false, followSymbolicLinks: false };
    const files = stats.isDirectory() ? await glob(`**/*.{${SOURCE_EXTENSIONS}}`, options) : [real];
    for (const file of files.sort()) found.add(realpathSync(file));
  }
  return [...found];
}

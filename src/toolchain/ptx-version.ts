// clang reads a toolkit's release from its include/cuda.h. Without that file it writes the newest PTX that it knows,
// which an older ptxas refuses.
import { spawnSync } from "node:child_process";
import { dirname } from "node:path";
import { memo } from "../memo.ts";
import type { CudaToolkit } from "./locate.ts";

const answers = new Map<string, string[]>();

/** For a split toolkit, the version that clang picks if it is shown the folder that has the headers. */
export function ptxVersionFlags(toolkit: CudaToolkit | undefined, clang: string): string[] {
  const headers = toolkit?.split && toolkit.includes[0];
  if (!headers) return [];
  return memo(answers, `${clang} ${headers}`, () => {
    const question = ["-###", "-fsyntax-only", `--cuda-path=${dirname(headers)}`, "-x", "cuda", "-"];
    const version = /"(\+ptx\d+)"/.exec(spawnSync(clang, question, { encoding: "utf8" }).stderr ?? "")?.[1];
    return version ? [`--cuda-feature=${version}`] : [];
  });
}

// The toolkit's own tools, and the stand-in beside nvcc.
import { delimiter, dirname, join } from "node:path";
import { CLANGXX, NVCC } from "./compilers.js";
import { ROOT } from "./sandbox.js";

export const CUOBJDUMP = join(dirname(NVCC), "cuobjdump");
export const STAND_IN = [process.execPath, join(ROOT, "bin", "clangify-nvcc.js")];

/** An environment in which a build finds the tests' nvcc. */
export const WITH_NVCC = {
  env: { ...process.env, PATH: dirname(NVCC) + delimiter + process.env.PATH, CLANGIFY_CLANG: CLANGXX },
};

export async function outputOf(project, command, options = WITH_NVCC) {
  const { code, stdout, stderr } = await project.run(command, options);
  if (code !== 0) throw new Error(`${command.join(" ")} exits with ${code}:\n${stderr}`);
  return stdout;
}

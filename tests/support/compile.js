import { expect } from "@jest/globals";
import { COMMANDS } from "./compilers.js";

const IR = ["-O2", "-S", "-emit-llvm", "-fuse-cuid=none", "-o", "-"];
/** nvcc cannot write to the socket that Node gives it for its output, and exits with 0 all the same. */
const PTX = "unit.ptx";
const RUNS = {
  cuda: [
    ["--offload-host-only", ...IR],
    ["--offload-device-only", ...IR],
  ],
  hip: [
    ["--offload-host-only", ...IR],
    ["--offload-device-only", ...IR],
  ],
  nvcc: [["-ptx", "-o", PTX]],
  "g++": [["-O2", "-S", "-o", "-"]],
  sycl: [["-fsyntax-only"]],
};

const withoutPositions = (code) => code.replace(/_INTERNAL_\w+|!srcloc !\d+|^!\d+ = .*$|\.LF[BE]\d+/gm, "");

/** One compiler's errors, or else its generated code. g++ gets the `.cc` files, the others all other units. */
export async function compile(project, compiler, files, flags = []) {
  const units = files.filter((file) => (compiler === "g++" ? /\.cc$/ : /\.(cu|hip|cpp)$/).test(file));
  expect(units).not.toEqual([]);
  let code = "";
  for (const unit of units)
    for (const mode of RUNS[compiler]) {
      const result = await project.run([...COMMANDS[compiler], "-std=c++17", "-I.", ...flags, ...mode, unit]);
      if (result.code !== 0) return { errors: `${compiler}: ${result.stderr}` };
      const generated = compiler === "nvcc" ? project.read(PTX) : result.stdout;
      if (compiler !== "sycl") expect(generated).not.toBe("");
      code += withoutPositions(generated);
    }
  return { errors: "", code };
}

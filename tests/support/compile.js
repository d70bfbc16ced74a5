import { expect } from "@jest/globals";
import { memo } from "../../src/memo.ts";
import { frontEnd } from "../../src/toolchain/compilation.ts";
import { COMMANDS } from "./compilers.js";
import { sandbox } from "./sandbox.js";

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

const preludes = new Map();

/** The flags that load clang's GPU headers precompiled, since parsing them is most of a small unit's time. */
function preludeFor(command) {
  return memo(preludes, command.join(" "), async () => {
    const folder = sandbox({ empty: "" });
    const path = folder.path("prelude.pch");
    const built = await folder.run([...command, "-fsyntax-only", ...frontEnd("-emit-pch", "-o", path), "empty"]);
    expect(built.code).toBe(0);
    return frontEnd("-include-pch", path);
  });
}

/** One compiler's errors, or else its generated code. g++ gets the `.cc` files, the others all other units. */
export async function compile(project, compiler, files, flags = []) {
  const units = files.filter((file) => (compiler === "g++" ? /\.cc$/ : /\.(cu|hip|cpp)$/).test(file));
  expect(units).not.toEqual([]);
  let code = "";
  for (const unit of units)
    for (const mode of RUNS[compiler]) {
      const command = [...COMMANDS[compiler], "-std=c++17", "-I.", ...flags, ...mode];
      const prelude = /^(cuda|hip)$/.test(compiler) && flags.length === 0 ? await preludeFor(command) : [];
      const result = await project.run([...command, ...prelude, unit]);
      if (result.code !== 0) return { errors: `${compiler}: ${result.stderr}` };
      const generated = compiler === "nvcc" ? project.read(PTX) : result.stdout;
      if (compiler !== "sycl") expect(generated).not.toBe("");
      code += withoutPositions(generated);
    }
  return { errors: "", code };
}

// A sandbox with a compilation database.
import { COMMANDS, NVCC } from "./compilers.js";
import { sandbox } from "./sandbox.js";

const COMPILERS = {
  cu: [NVCC, "-arch=sm_80"],
  hip: COMMANDS.hip,
  cpp: COMMANDS.sycl,
  cc: ["g++"],
};

/** Each source gets an entry: `.cu` for nvcc, `.hip` for clang, `.cpp` for SYCL and `.cc` for g++. */
export function build(files, flags = []) {
  const project = sandbox(files);
  const entries = Object.keys(files).flatMap((file) => {
    const compiler = COMPILERS[file.split(".").at(-1)];
    const args = [...flags, "-c", file, "-o", `${file}.o`];
    return compiler ? [{ directory: project.folder, file, arguments: [...compiler, ...args] }] : [];
  });
  project.write("compile_commands.json", JSON.stringify(entries));
  return project;
}

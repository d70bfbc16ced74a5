// Each way to hand a flag to the compiler, judged by the commands that CMake makes of the migrated files.
import { expect, test } from "@jest/globals";
import { split } from "shlex";
import { CLANGXX, CUDA_LOCATION, NVCC } from "./support/compilers.js";
import { sandbox } from "./support/sandbox.js";

const FOR_CUDA = "$<$<COMPILE_LANGUAGE:CUDA>";
const PROGRAM = "add_executable(@ a.cu)";
const FORMS = [
  `add_compile_options(FLAG)\n${PROGRAM}`,
  `add_compile_options(${FOR_CUDA}:FLAG>)\n${PROGRAM}`,
  `add_compile_options("${FOR_CUDA}:SHELL:FLAG>")\n${PROGRAM}`,
  `set(F@ FLAG)\nadd_compile_options(${FOR_CUDA}:\${F@}>)\n${PROGRAM}`,
  `set(F@ "FLAG" CACHE STRING "")\nstring(APPEND CMAKE_CUDA_FLAGS " \${F@}")\n${PROGRAM}`,
  `set(F@ FLAG -DA)\nlist(JOIN F@ " " CMAKE_CUDA_FLAGS)\n${PROGRAM}`,
  `set(F@ FLAG -DA)\nstring(REPLACE ";" " " S@ "\${F@}")\nstring(APPEND CMAKE_CUDA_FLAGS " \${S@}")\n${PROGRAM}`,
  `${PROGRAM}\ntarget_compile_options(@ PRIVATE ${FOR_CUDA}:\n  FLAG\n>)`,
  `${PROGRAM}\nset_target_properties(@ PROPERTIES COMPILE_FLAGS FLAG)`,
  `${PROGRAM}\nset_source_files_properties(a.cu PROPERTIES COMPILE_OPTIONS FLAG)`,
  `${PROGRAM}\nset_property(SOURCE a.cu PROPERTY COMPILE_OPTIONS ${FOR_CUDA}:FLAG>)`,
];
const TWINS = [
  ["-arch=sm_86", "--offload-arch=sm_86 --cuda-include-ptx=sm_86"],
  [`-arch=\${GPU}`, "--offload-arch=sm_89 --cuda-include-ptx=sm_89"],
  ["--ptxas-options=-v,-O2", "-Xcuda-ptxas -v -Xcuda-ptxas -O2"],
  ["-Xcompiler=-Wall,-Wextra", "-Wall -Wextra"],
];
// g++ takes these too, so they get twins only where CUDA sources alone get them.
const SHARED = [
  ["-DONE=1,TWO=2", "-DONE=1 -DTWO=2"],
  ["-O0", "-Xarch_host -O0"],
];
const CASES = FORMS.flatMap((form) =>
  [...TWINS, ...(/CUDA>:[^$]|CUDA_FLAGS/.test(form) ? SHARED : [])].map(([flag, twin]) => ({ form, flag, twin })),
);

test("nvcc keeps its commands, and clang gets each flag's twin as whole words", async () => {
  const project = sandbox({
    "CMakeLists.txt": `cmake_minimum_required(VERSION 3.18)
project(forms LANGUAGES CUDA)
link_libraries(cuda)
${CASES.map((_, index) => `add_subdirectory(t${index})`).join("\n")}
`,
  });
  for (const [index, { flag, form }] of CASES.entries()) {
    project.write(`t${index}/a.cu`, "__int128 wide;\n");
    project.write(`t${index}/CMakeLists.txt`, form.replace(/\bFLAG\b/, () => flag).replaceAll("@", `t${index}`));
  }
  const commandsOf = async (folder, ...settings) => {
    const common = ["-DGPU=sm_89", "-DCMAKE_CUDA_ARCHITECTURES=80", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"];
    const { code, stderr } = await project.run(["cmake", "-B", folder, ...common, ...settings]);
    expect(code === 0 ? "" : stderr).toBe("");
    return JSON.parse(project.read(`${folder}/compile_commands.json`)).map(({ command }) => command);
  };
  const before = await commandsOf("nvcc", `-DCMAKE_CUDA_COMPILER=${NVCC}`);
  expect((await project.clangify("migrate", ".", "--write")).code).toBe(0);
  expect(await commandsOf("nvcc")).toEqual(before);

  // The tests' toolkit has no stub of the driver.
  project.write("lib/stubs/libcuda.so", "");
  project.write("lib.cmake", `list(APPEND CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES "${project.path("lib")}")`);
  const withStub = `-DCMAKE_PROJECT_INCLUDE=${project.path("lib.cmake")}`;
  const location = `-DCMAKE_CUDA_FLAGS=${CUDA_LOCATION.join(" ")}`;
  const commands = await commandsOf("clang", `-DCMAKE_CUDA_COMPILER=${CLANGXX}`, location, withStub);
  for (const [index, { twin }] of CASES.entries()) {
    const words = split(commands[index]);
    expect(words.filter((word) => /[<>; ]/.test(word) && !word.endsWith("a.cu"))).toEqual([]);
    expect(words.join(" ")).toContain(` ${twin} `);
    expect(words.join(" ")).toContain(" -Xarch_device -O3 ");
    expect(words.join(" ")).toContain(" -Xarch_device -mllvm=-expand-fp-convert-bits=64 ");
  }
  expect(project.read("clang/t0/CMakeFiles/t0.dir/link.txt")).toMatch(/\/stubs\b.* -lcuda /);
});

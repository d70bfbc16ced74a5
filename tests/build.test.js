import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { CLANGXX, NVCC } from "./support/compilers.js";
import { readFolder } from "./support/fixtures.js";
import { CLANGIFY, ROOT, sandbox } from "./support/sandbox.js";
import { CUOBJDUMP, outputOf, WITH_NVCC } from "./support/toolkit.js";

const ORBITS = readFolder(join(ROOT, "examples/orbits"));
const clangify = (project, ...args) => project.run([...CLANGIFY, ...args], WITH_NVCC);
const failsWith = (code, words) => ({ code, stderr: expect.stringContaining(words) });
const LAUNCHES = "__global__ void k() {}\nint main(int n, char**) { if (n > 1) k<<<1, 1>>>(); }\n";

test.concurrent("the example goes from its Makefile to a clang program, and nvcc still builds it", async () => {
  const project = sandbox(ORBITS);
  expect(await clangify(project, "build", "--", "make")).toMatchObject(
    failsWith(1, "run clangify migrate --build first"),
  );
  await outputOf(project, ["make", "clean"]);
  expect(await clangify(project, "migrate", ".", "--build", "make -j2")).toMatchObject(
    failsWith(0, "Later runs can take -p .clangify"),
  );
  expect(project.read("force.cu")).toBe(ORBITS["force.cu"]);
  const printed = await outputOf(project, ["./orbits"]);
  expect(await clangify(project, "migrate", ".", "--build", "make")).toMatchObject(failsWith(2, "clean it first"));

  expect((await clangify(project, "migrate", ".", "-p", ".clangify", "--write")).code).toBe(0);
  expect(await clangify(project, "build", "--", "make", "-j2")).toMatchObject(
    failsWith(0, "orbits: 1 kernel for sm_80"),
  );
  expect(await outputOf(project, ["./orbits"])).toBe(printed);
  expect(project.read("force.o")).toContain("clang version");
  expect(project.read("Makefile")).toBe(ORBITS.Makefile);
  await clangify(project, "check", ".", "--report", "report.html");
  expect(project.read("report.html")).toMatch(/"linked":\[\{"path":"orbits".*?"isOutOfDate":false/);

  await outputOf(project, ["make", "clean", "orbits"]);
  expect(await outputOf(project, ["./orbits"])).toBe(printed);
  expect(await clangify(project, "build", "--", "make")).toMatchObject(failsWith(1, "nvcc compiled"));
});

test.concurrent("nvcc is replaced under a fixed path too, and a link that loses the kernels fails", async () => {
  const project = sandbox({ "a.cu": LAUNCHES });
  const script = `"$0" -arch=sm_80 -dc a.cu && "$0" -arch=sm_52 a.o -o app`;
  expect(await clangify(project, "build", "--", "sh", "-c", script, NVCC)).toMatchObject(
    failsWith(1, "app can launch k(), but has no device code"),
  );
});

test.concurrent("a build that fails with nvcc is not migrated", async () => {
  const project = sandbox({ "a.cu": "void f() { register int a; }\n" });
  expect(await clangify(project, "migrate", ".", "--write", "--build", "exit 3")).toMatchObject(
    failsWith(2, "exits with 3"),
  );
  expect(project.read("a.cu")).toContain("register");
});

test.concurrent("migrated CMake files build with clang alone, and give nvcc the commands that it had", async () => {
  const project = sandbox({
    "a.cu": `${LAUNCHES}static_assert(LEVEL == 2, "");\n`,
    "CMakeLists.txt": `cmake_minimum_required(VERSION 3.18)
project(app LANGUAGES CXX CUDA)
set(TUNING --use_fast_math -Xptxas -v) # for every kernel
string(APPEND CMAKE_CUDA_FLAGS " --expt-relaxed-constexpr -Xcompiler=-DLEVEL=2")
add_executable(app a.cu)
target_compile_options(app PRIVATE \${TUNING} $<$<COMPILE_LANGUAGE:CUDA>:-maxrregcount=64>)
`,
  });
  const configure = (folder, compiler) =>
    outputOf(project, [
      "cmake",
      "-B",
      folder,
      `-DCMAKE_CUDA_COMPILER=${compiler}`,
      "-DCMAKE_CUDA_ARCHITECTURES=80",
      "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
    ]);
  await configure("nvcc", NVCC);
  const commands = project.read("nvcc/compile_commands.json");
  expect((await clangify(project, "migrate", ".", "-p", "nvcc", "--write")).code).toBe(0);
  await configure("nvcc", NVCC);
  expect(project.read("nvcc/compile_commands.json")).toBe(commands);

  const settings = (await clangify(project, "flags", "-p", "nvcc", "--format", "cmake", "--clang", CLANGXX)).stdout;
  await outputOf(project, ["sh", "-c", `cmake -B clang ${settings.trim()} && cmake --build clang`]);
  expect(await outputOf(project, [CUOBJDUMP, "-res-usage", "clang/app"])).toContain("_Z1kv");
});

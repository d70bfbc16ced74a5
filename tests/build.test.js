import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { gapsIn } from "../src/build/device-code.ts";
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
  const script = `"$0" -arch=sm_80 -dc a.cu && "$0" -arch=sm_52 a.o -o app && "$0" -arch=sm_86 a.o -o later`;
  const result = await clangify(project, "build", "--", "sh", "-c", script, NVCC);
  expect(result).toMatchObject(failsWith(1, "app can launch k(), but has no device code"));
  expect(result.stderr).not.toContain("later can launch");
});

test.concurrent("a kernel that only the host pass sees is no fault if that holds for nvcc too", async () => {
  const script = "nvcc -arch=sm_80 a.cu -o app";
  const project = sandbox({
    "a.cu": `${LAUNCHES}#ifndef __CUDA_ARCH__\n__global__ void spare(int) {}\n#endif
#if !defined(__CUDA_ARCH__) || !defined(__clang__)\n__global__ void lost() {}\n#endif\n`,
  });
  await clangify(project, "migrate", ".", "--build", script, "--clang-only");
  const result = await clangify(project, "build", "--", "sh", "-c", script);
  expect(result).toMatchObject(failsWith(1, "app can launch lost(), but"));
  expect(result.stderr).toContain("app has no device code of spare(int). The recorded build had none either");
});

test("a kernel that nvcc builds for the newer GPUs alone is a gap for the others", () => {
  const held = new Set(["sm_70 all()", "sm_80 all()", "sm_80 newer(int, int)"]);
  expect(gapsIn(held, ["sm_70", "sm_80"])).toEqual(["sm_70 newer(int, int)"]);
});

test.concurrent("a stripped program answers for its kernels, and one that g++ makes of the same source has none", async () => {
  const project = sandbox({ "a.cc": `#ifdef __CUDACC__\n${LAUNCHES}#else\nint main() {}\n#endif\n` });
  const script = `! "$0" -std=c++2b -c a.cc && "$0" -arch=sm_80 -x cu a.cc -Xlinker -s -o on-gpu && g++ a.cc -o on-cpu`;
  const { code, stderr } = await clangify(project, "build", "--", "sh", "-c", script, NVCC);
  expect(code).toBe(0);
  expect(stderr).toContain("on-gpu: 1 kernel for sm_80");
  expect(stderr).not.toContain("on-cpu");
});

test.concurrent("clang's objects link with GCC's and get their runtimes, and other programs keep GCC's", async () => {
  const project = sandbox({
    "a.cu": `#include <omp.h>
__global__ void k() {}
int threads() {
  long double seen = 0;
#pragma omp parallel reduction(+ : seen)
  seen += 1 << omp_get_thread_num();
  return seen;
}
template <class T, decltype(T() + 0) = 0> T same(T x) { return x; }
template int same(int);\n`,
    "main.cc": `#include <cstdio>
#include <omp.h>
template <class T, decltype(T() + 0) = 0> T same(T x);
int threads();
int main() { omp_set_num_threads(3); printf("%d", same(threads())); }\n`,
    "shared.rsp": "-shared -o libthreads.so\n",
    "plain.cc": "#include <omp.h>\nint main() { return omp_get_thread_num(); }\n",
  });
  const script = `set -e; gomp=$(g++ -print-file-name=libgomp.so); cuda="-L$1 -lcudart_static -ldl -lrt"
"$0" -arch=sm_80 -Xcompiler -fopenmp,-fPIC -c a.cu
g++ -c main.cc
"$0" -arch=sm_80 main.o a.o $gomp -o by-nvcc
g++ main.o a.o $gomp $cuda -o by-gcc
g++ a.o $cuda @shared.rsp
g++ main.o $gomp ./libthreads.so -o with-library
g++ -fopenmp plain.cc -o plain
! g++ main.o -o broken`;
  const libraries = join(NVCC, "../../lib");
  expect(await clangify(project, "build", "--", "sh", "-c", script, NVCC, libraries)).toMatchObject(
    failsWith(0, "undefined reference to `threads()'"),
  );
  for (const program of ["by-nvcc", "by-gcc", "with-library"])
    expect(await outputOf(project, [`./${program}`])).toBe("7");
  expect(project.read("plain")).not.toContain("libomp.so");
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

const KERNEL = "__global__ void own() {}\nvoid start() { own<<<1, 1>>>(); }\n";
const CALLS = "void start();\nint main(int n, char**) { if (n > 1) start(); }\n";
const shell = (script) => ["sh", "-c", script, NVCC];

test.concurrent.each([
  ["named as the toolkit's are", "-lib -o app/libcuda_own.a", "-L. -lcuda_own", 1, "nvcc compiled libcuda_own.a"],
  ["in a folder beside this one", "-lib -o libown.a", "../libown.a", 1, "nvcc compiled ../libown.a"],
  ["that is shared", "-shared -Xcompiler -fPIC -o app/libown.so", "-L. -lown", 1, "nvcc compiled libown.so"],
  ["from elsewhere", "-lib -o libown.a", '"$(dirname "$PWD")/libown.a"', 0, "libown.a holds code that nvcc compiled"],
])("nvcc's code is found in a library %s", async (_, making, linking, code, words) => {
  const project = sandbox({ "own.cu": KERNEL, "app/main.cu": CALLS });
  await outputOf(project, shell(`"$0" own.cu ${making}`));
  const command = [...CLANGIFY, "build", "--", ...shell(`"$0" main.cu ${linking} -o app`)];
  const result = await project.run(["sh", "-c", 'cd app && exec "$@"', "sh", ...command], WITH_NVCC);
  expect(result).toMatchObject(failsWith(code, words));
});

test.concurrent("a command that clears its environment is found by what it wrote", async () => {
  const project = sandbox({ "own.cu": KERNEL, "main.cu": CALLS });
  const script = '"$0" -c own.cu && env -i PATH="$PATH" "$0" main.cu own.o -o app';
  expect(await clangify(project, "build", "--", ...shell(script))).toMatchObject(failsWith(1, "nvcc compiled app"));
});

test.concurrent("what the build has removed or moved is made anew, and what it leaves out gets a note", async () => {
  const project = sandbox({
    "own.cu": KERNEL,
    "main.cu": CALLS,
    "plain.c": "int plain;\n",
    "optional.c": "#ifdef __clang__\n#error\n#endif\n",
    Makefile: `app: main.cu libown.a stamp
	-nvcc -c optional.c && rm optional.o
	nvcc main.cu libown.a && mv a.out app
libown.a: own.cu
	nvcc -c own.cu && ar rcs $@ own.o && rm own.o
stamp:
	nvcc -c plain.c && ln -s . circle && touch $@
`,
  });
  await clangify(project, "migrate", ".", "--build", "make");
  const { code, stderr } = await clangify(project, "build", "--", "make");
  expect([code, stderr]).toEqual([0, expect.stringMatching(/left plain\.o as.*not compile optional\.c.*2 units/s)]);
  expect(stderr).toContain("Dated back 3 files");
});

test.concurrent("an object that make knows by libtool's name is made anew", async () => {
  const project = sandbox({
    "main.cu": "__global__ void k() {}\nint main() { k<<<1, 1>>>(); }\n",
    Makefile: `app: main.lo
	nvcc .libs/main.o -o app
main.lo: main.cu
	mkdir -p .libs && nvcc -c main.cu -o .libs/main.o && touch $@
`,
  });
  await clangify(project, "migrate", ".", "--build", "make");
  expect(await clangify(project, "build", "--", "make")).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("compiled 1 unit"),
  });
});

test.concurrent("a change to a source that the build creates gets a warning, and one to a touched source none", async () => {
  const source = "__global__ void kernel(int* p) { register int one = 1; *p = one; }\n";
  const project = sandbox({
    "made.cu.in": source,
    "real/touché.cu": `#include "beside.h"\n${source}`,
    "beside.h": "#include <lib/least.h>\n",
    "src/least.h": "inline int least(int n) { return min(n, 1); }\n",
  });
  // Nothing else is left, though the build uses links, its environment and a response file that it removes.
  const script = `cp made.cu.in made.cu && ln -s real/touché.cu . && touch touché.cu &&
    mkdir include && ln -s ../src include/lib && echo -c made.cu touché.cu > words &&
    CPATH=include nvcc --options-file words && rm words`;
  const { code, stdout } = await clangify(
    project,
    "migrate",
    ".",
    "--build",
    script,
    "--clang-only",
    "--format",
    "json",
  );
  const open = JSON.parse(stdout).findings.filter(({ fixed }) => !fixed);
  expect([code, open]).toMatchObject([1, [{ file: "made.cu", reason: "generated-file" }]]);
});

test.concurrent("a GPU source that the build removes is reported, and a probe that leaves nothing is not", async () => {
  const project = sandbox({ "main.cu": `#include <found.h>\n${KERNEL}`, "include/found.h": "" });
  const script = `export CPLUS_INCLUDE_PATH=include; touch gone.cu probe.cu && nvcc -c main.cu gone.cu &&
    nvcc -ptx probe.cu && rm gone.cu probe.*`;
  const { code, stdout } = await clangify(project, "migrate", ".", "--build", script, "--format", "json");
  expect([code, JSON.parse(stdout).findings]).toMatchObject([1, [{ file: "gone.cu", reason: "missing-source" }]]);
});

test.concurrent("a project's own cuda.h reaches its units, and not clang's headers", async () => {
  const project = sandbox({
    "my src/cuda.h": "inline dim3 grid() { return dim3(2); }\n",
    "hauptstück.cu": '#include "cuda.h"\n__global__ void kernel() {}\nvoid start() { kernel<<<grid(), 1>>>(); }\n',
  });
  const command = ["nvcc", "-Imy src", "-lineinfo", "-MD", "-c", "hauptstück.cu"];
  const { code, stdout } = await clangify(
    project,
    "check",
    ".",
    "--build",
    `'${command.join("' '")}'`,
    "--format",
    "json",
  );
  expect([code, JSON.parse(stdout).findings]).toMatchObject([0, [{ file: "my src/cuda.h", reason: "header-clash" }]]);
  expect(await clangify(project, "build", "--", ...command)).toMatchObject({ code: 0 });
  expect(project.read("hauptstück.d")).not.toContain("shadowed-header");
});

test.concurrent("a plain source that needs __NVCC__ gets one finding, whose way out works", async () => {
  const project = sandbox({ "tier.cpp": "#ifdef __NVCC__\nenum { low, high };\n#endif\nint span = high - low;\n" });
  project.write("mode.c", "#ifdef __NVCC__\n#pragma nv_diag_suppress 177\n#endif\n#ifdef __NVCC__\nint gpu;\n#endif\n");
  const { stdout } = await clangify(project, "check", ".", "--build", "nvcc -c tier.cpp mode.c", "--format", "json");
  expect(JSON.parse(stdout).findings.filter(({ fixed }) => !fixed)).toMatchObject([
    { file: "mode.c", line: 4, reason: "plain-nvcc-macro", severity: "warning" },
    { file: "tier.cpp", line: 1, reason: "plain-nvcc-macro", blocks: ["tier.cpp"] },
  ]);
  project.write("gpu.cu", "#ifdef __NVCC__\n#error CUDA's headers would take clang for nvcc\n#endif\n");
  const command = ["nvcc", "-D__NVCC__", "-c", "tier.cpp", "gpu.cu"];
  expect(await clangify(project, "build", "--", ...command)).toMatchObject({ code: 0 });
});

test.concurrent("a header that aligns a type for __NVCC__ alone is reported once for its plain sources", async () => {
  const macro = (name, ours, others) =>
    `#ifdef __NVCC__\n#define ${name} ${ours}\n#else\n#define ${name} ${others}\n#endif\n`;
  const project = sandbox({
    "pair.h": `${macro("WIDE", "alignas(16)", "")}${macro("ALIKE", "alignas(8)", "__attribute__((aligned(8)))")}${macro("FAST", "inline", "")}`,
    "a.cpp": '#include "pair.h"\nstruct WIDE Pair { int a, b; };\n',
    "b.cpp": '#include "pair.h"\n',
  });
  const openLines = async (command) => {
    const { stdout } = await clangify(project, "check", ".", "--build", command, "--format", "json");
    return JSON.parse(stdout).findings.flatMap(({ reason, line }) => (reason === "plain-nvcc-macro" ? line : []));
  };
  expect(await openLines("nvcc -c a.cpp b.cpp")).toEqual([1]);
  expect(await openLines("nvcc -D__NVCC__ -c a.cpp b.cpp")).toEqual([]);
});

test.concurrent("a shared library that the recorded build did not link gets a note", async () => {
  const project = sandbox({ "own.cu": KERNEL, "main.cu": CALLS });
  await outputOf(project, shell('"$0" own.cu -shared -Xcompiler -fPIC -o libgiven.so'));
  const script = "nvcc main.cu -L. -lgiven -o app";
  await clangify(project, "check", ".", "--build", script);
  expect(await clangify(project, "build", "--", ...shell(script))).toMatchObject(
    failsWith(0, "note: libgiven.so holds code that nvcc compiled"),
  );
});

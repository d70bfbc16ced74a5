// The generated headers, judged by clang for a Windows host.
import { describe, expect, test } from "@jest/globals";
import { DEVICE_BODIES } from "../wrappers/bodies.ts";
import { CLANGXX, COMMANDS, CUDA_LOCATION } from "./support/compilers.js";
import { sandbox } from "./support/sandbox.js";
import { CLANG, windowsProject } from "./wrappers/msvc.js";

const IR = ["-S", "-emit-llvm", "-fuse-cuid=none", "-o", "-"];
const WRAPPED = ["-isystem", "out"];

async function generate(project, ...args) {
  const { code, stderr } = await project.clangify("wrappers", ...args, "--out", "out");
  expect({ code, stderr }).toMatchObject({ code: 0 });
}

async function compile(project, command) {
  const { code, stdout, stderr } = await project.run(command);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  return stdout;
}

/** What the device code refers to and nothing defines. For HIP the driver links `__ocml` later. */
const unresolved = (ir) => ir.match(/^declare (?!.*@(llvm\.|__ocml_)).*$|^@\S+ = external .*$/gm) ?? [];

async function buildsForDevice(project, target, flags) {
  const command = [...CLANG[target], "-std=c++17", ...flags, "--offload-device-only", "kernel.cu"];
  // With -c, ptxas has the last word.
  const { code, stdout, stderr } = await project.run([...command, ...(target === "cuda" ? ["-c", "-O1"] : IR)]);
  return code === 0 && unresolved(stdout).length === 0 ? "builds" : `${stderr}${unresolved(stdout).join("\n")}`;
}

describe.each([
  ["vs2019", "cuda", ["-D_ALLOW_COMPILER_AND_STL_VERSION_MISMATCH"]],
  ["vs2019", "hip", []],
  ["vs2026", "cuda", ["-D_DLL", "-include", "xisa"]],
  ["vs2026", "hip", ["-D_DLL", "-isystem", "mended"]],
])("%s for %s", (toolset, target, baseline) => {
  // The least that lets the host side compile without wrappers, to have something to compare with.
  const mended = {
    "mended/cmath": "#include <__clang_cuda_math_forward_declares.h>\n#include_next <cmath>\n#include <xisa>\n",
  };
  const own = baseline.filter((flag) => flag === "-D_DLL");

  test("a kernel builds only with the wrappers, and the host code stays the same", async () => {
    const project = windowsProject(toolset, mended);
    await generate(project, "--msvc-include", "msvc", "--target", target);
    expect(await buildsForDevice(project, target, baseline)).toMatch(/reference to __host__|Unresolved extern/);
    expect(await buildsForDevice(project, target, [...own, ...WRAPPED])).toBe("builds");

    const host = [...CLANG[target], "-std=c++17", "--offload-host-only", ...IR, "kernel.cu"];
    const wrapped = await compile(project, [...host, ...own, ...WRAPPED]);
    expect(wrapped).toBe(await compile(project, [...host, ...baseline]));
    for (const helper of ["_FCosh", "_Sinh", "_Exp", "_LExp"])
      expect(wrapped).toMatch(new RegExp(`^declare .* @${helper}\\(`, "m"));
  });

  test("the built-in table serves as well", async () => {
    const project = windowsProject(toolset, { "first/intrin.h": "#include <xisa>\n" });
    await generate(project, "--toolset", toolset, "--target", target);
    expect(await buildsForDevice(project, target, [...own, ...WRAPPED, "-Ifirst"])).toBe("builds");
  });
});

test("any order of includes works, twice over, and even under the user's own pragma", async () => {
  const project = windowsProject("vs2026");
  const pragma = "#pragma clang force_cuda_host_device";
  const direct = "__device__ double direct(double x) { return _Cosh(x, x); }\nauto address = &_Sinh;\n";
  const includes = `${pragma} begin\n#include <ymath.h>\n${pragma} end\n#include <complex>\n#include <ymath.h>\n`;
  project.write("kernel.cu", `${includes}${project.read("kernel.cu")}${direct}`);
  await generate(project, "--msvc-include", "msvc");
  expect(await buildsForDevice(project, "cuda", ["-std=c++20", ...WRAPPED])).toBe("builds");
  const host = await compile(project, [...CLANG.cuda, ...WRAPPED, "--offload-host-only", ...IR, "kernel.cu"]);
  expect(host).toMatch(/^declare .* @_Cosh\(/m);
  expect(host).not.toContain("__clangify");
});

test("clang-cl takes the printed flags, which put the wrappers after clang's own", async () => {
  const project = windowsProject("vs2026");
  const { stdout } = await project.clangify("wrappers", "--msvc-include", "msvc", "--out", "out");
  const [, flag, folder] = /^clang-cl: +(\S+) '(.*)'$/m.exec(stdout);
  const cuda = [...CUDA_LOCATION, "--cuda-gpu-arch=sm_80", "--offload-device-only"].map((option) => `/clang:${option}`);
  const command = [
    CLANGXX,
    "--driver-mode=cl",
    ...cuda,
    "/std:c++17",
    "-Wno-unknown-cuda-version",
    "/X",
    flag,
    folder,
    "/imsvc",
    "msvc",
    "/c",
    "kernel.cu",
  ];
  await compile(project, command);
});

test("plain C++ reads the same with and without the wrappers", async () => {
  const project = windowsProject("vs2019", { "plain.cc": "#include <complex>\n#include <ymath.h>\n" });
  await generate(project, "--msvc-include", "msvc");
  const read = async (command) => (await compile(project, [...command, "-E", "-P", "plain.cc"])).replace(/\s+/g, " ");
  expect(await read([...CLANG["c++"], ...WRAPPED])).toBe(await read(CLANG["c++"]));
  const gcc = [...COMMANDS["g++"], "-Wall", "-pedantic"];
  expect(await read([...gcc, ...WRAPPED, "-isystem", "msvc"])).toBe(await read([...gcc, "-isystem", "msvc"]));
});

test("on HIP the device gets these bodies and constants, not clang's, which overflow early", async () => {
  const kernel = `#include <complex>
extern "C" {
__device__ bool large_cosh() { return _Cosh(720, 1e-10) < 1e303; }
__device__ bool large_sinh() { return _FSinh(-90, 1e-3f) > -1e36f; }
__device__ bool subnormal() { double x = 1e-310; return _Dtest(&x) == -2; }
__device__ bool in_place() { long double x = 0; return _LExp(&x, 3, 2) == -1 && x == 12; }
__device__ bool exact_helpers() { return std::signbit(-0.0L) && std::_Is_inf(__builtin_inff()) && !std::_Is_nan(1.0); }
__device__ double infinity() { return _Inf._Double; }
}`;
  const project = windowsProject("vs2019", { "values.cu": kernel });
  await generate(project, "--msvc-include", "msvc", "--target", "hip");
  const ir = await compile(project, [
    ...CLANG.hip,
    ...WRAPPED,
    "--offload-device-only",
    "-O2",
    "-fgpu-rdc",
    ...IR,
    "values.cu",
  ]);
  expect(ir.match(/ret i1 .*/g)).toEqual(Array(5).fill("ret i1 true"));
  expect(ir).toMatch(/__clangify_Inf = .*double 0x7FF0000000000000|ret double 0x7FF0000000000000/);
});

test("the device's exact square keeps the low bits, and a user's own body for an unknown helper is found", async () => {
  const project = windowsProject("vs2026", {
    "mine/ymath.h":
      "#pragma once\n#include_next <ymath.h>\nstatic inline __device__ double _Tanh(double) { return 0x1p-30; }\n",
    "values.cu": `__device__ bool exact() {
  const std::_Float_multi_prec::_Fmp_t<double, 2> square = std::_Float_multi_prec::_Sqr_x2(1 + _Tanh(0));
  return square._Val0 == 1 + 0x1p-29 && square._Val1 == 0x1p-60;
}`,
  });
  project.write("msvc/ymath.h", `${project.read("msvc/ymath.h")}extern "C" double _Tanh(double);\n`);
  await generate(project, "--msvc-include", "msvc", "--target", "hip");
  const flags = ["-isystem", "mine", ...WRAPPED, "--offload-device-only", "-O2", "-fgpu-rdc", ...IR];
  expect(await compile(project, [...CLANG.hip, ...flags, "values.cu"])).toContain("ret i1 true");
});

test.each(["cuda", "hip"])("--header gives the C runtime's math functions to %s", async (target) => {
  const kernel = `#include <math.h>
__attribute__((used)) __device__ double use(long double x, float y) {
  return sqrtl(x) + _hypot(y, y) + _dclass(y) + _ldtest(&x) + _fdsign(y);
}`;
  const project = windowsProject("vs2019", { "kernel.cu": kernel });
  const flags = ["-D_ALLOW_COMPILER_AND_STL_VERSION_MISMATCH"];
  expect(await buildsForDevice(project, target, flags)).toMatch(/no matching function for call to '_dclass'/);
  await generate(project, "--msvc-include", "msvc", "--header", "math.h", "--target", target);
  expect(await buildsForDevice(project, target, WRAPPED)).toBe("builds");
});

test.each(["cuda", "hip"])(
  "every body in the table compiles for %s, even before clang's math headers",
  async (target) => {
    const table = [...DEVICE_BODIES];
    const declarations = table.map(([name, body]) => `${body.returnType} ${name}(${body.parameterTypes});`);
    const calls = table.map(
      ([name, body]) => `*sum += ${name}(${body.parameterTypes.map((type) => `*(${type}*)sum`)});`,
    );
    const project = windowsProject("vs2019", {
      "msvc/all.h": `#pragma once\nextern "C" {\n${declarations.join("\n")}\n}`,
      "kernel.cu": `__global__ void kernel(double* sum) {\n${calls.join("\n")}\n}`,
    });
    project.write("msvc/math.h", `#include <all.h>\n${project.read("msvc/math.h")}`);
    const { stderr } = await project.clangify("wrappers", "--header", "msvc/all.h", "--out", "out");
    expect(stderr).not.toMatch(/note|warning/);
    expect(
      await buildsForDevice(project, target, ["-D_ALLOW_COMPILER_AND_STL_VERSION_MISMATCH", "-w", ...WRAPPED]),
    ).toBe("builds");
  },
);

test("CMake hands the folder to clang alone", async () => {
  const lists = `cmake_minimum_required(VERSION 3.21)
project(app CXX)
include("out dir/clangify-wrappers.cmake")
add_library(app OBJECT app.cc)
target_link_libraries(app PRIVATE clangify::wrappers)`;
  const project = sandbox({ "CMakeLists.txt": lists, "app.cc": "" });
  await project.clangify("wrappers", "--toolset", "vs2022", "--out", "out dir");
  const commandFor = async (compiler) => {
    const settings = [
      `-DCMAKE_CXX_COMPILER=${compiler}`,
      "-DCMAKE_CXX_COMPILER_WORKS=ON",
      "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
    ];
    const build = compiler === "g++" ? "gcc-build" : "clang-build";
    await compile(project, ["cmake", "-B", build, ...settings]);
    return JSON.parse(project.read(`${build}/compile_commands.json`))[0].command;
  };
  expect(await commandFor(CLANGXX)).toContain(`-isystem "${project.path("out dir")}"`);
  expect(await commandFor("g++")).not.toContain("out dir");
});

import { expect, test } from "@jest/globals";
import { Migration } from "../../src/engine/migration.ts";
import { flagOf, otherConfigurations } from "../../src/guided/other-configurations.ts";
import { affordable } from "../../src/guided/variants.ts";
import { macrosOf, withMacro } from "../../src/toolchain/macro-flags.ts";
import { sandbox } from "../support/sandbox.js";

/** `reads` has the headers of each unit. The originals lack the word WRITTEN. */
async function configurationsOf(files, reads, edited, args = []) {
  const { folder, path } = sandbox(files);
  const { project } = (await Migration.open({ paths: [folder], transforms: [] })).workspace;
  const readers = Object.entries(reads).map(([name, headers]) => [
    {
      name,
      file: path(name),
      flags: [],
      language: "cuda",
      architectures: ["sm_80"],
      command: { driver: "nvcc", args },
    },
    new Set([name, ...headers].map(path)),
  ]);
  const found = otherConfigurations(
    project,
    new Map(readers),
    new Map(edited.map((name) => [path(name), files[name].replace("WRITTEN", "")])),
  );
  return found.map((each) => `${each.unit.name} ${flagOf(each)}`);
}

test.each([
  ["#ifdef A\n#elif !B && defined(C)\n#endif", [], ["-DA=1", "-DB=1", "-DC=1"]],
  ["#ifdef A\n#if B == 2\n#else\n#endif\n#endif", [], ["-DA=1", "-DB=2", "-DA=1 -DB=2"]],
  ["#ifdef A\n#elif defined(B) && defined(__clang__)\n#endif", ["-DA"], ["-UA", "-DB=1", "-UA -DB=1"]],
  ["#if MODE & 4\n#endif", ["-DMODE=1"], ["-DMODE=5"]],
  ["#if MODE & 4\n#else\n#endif", ["-DMODE=6"], ["-DMODE=2"]],
  ["#if (MODE >> 3) % 2\n#endif", [], ["-DMODE=8"]],
  ["#define A\n#if defined(A) && B\n#endif\n#if 0\n#if C && D\n#endif\n#endif", [], ["-DB=1", "-DC=1", "-DD=1"]],
  ["#ifdef A\n#endif\n#if B\n#endif", ["-DA,B"], ["-UA", "-DB=0"]],
  ["#if MODE == 2\n#elif MODE == 3\n#endif", ["-DMODE=2"], ["-DMODE=0", "-DMODE=3"]],
  ["#if LEVEL > 1\n#endif\n#if DIM < 3\n#endif", ["-DDIM=3"], ["-DLEVEL=2", "-DDIM=2"]],
  ["#ifndef REAL\n#define REAL float\n#endif", [], ["-DREAL=double"]],
  ["#ifndef REAL\n#define REAL float\n#endif", ["-D", "REAL=double"], ["-DREAL=float"]],
  ["#ifndef SIZE\n#define SIZE 64\n#endif", [], []],
  ["#define OWN\n#ifdef OWN\n#endif", [], []],
  ["#if defined(_WIN32) || defined(__CUDA_ARCH__) || CUDART_VERSION > 9000\n#endif", [], []],
  ["#if __CUDA_ARCH__ >= 900\n#elif __CUDA_ARCH__ < 600\n#elif A\n#endif", [], ["-DA=1", "-arch=sm_90", "-arch=sm_53"]],
  ["#if __CUDA_ARCH__ >= 350\n#elif __CUDA_ARCH__ == 750\n#endif", [], ["-arch=sm_75"]],
  ["#if defined(SYCL_LANGUAGE_VERSION) || defined(WRITTEN)\n#endif", [], []],
  ["#ifdef _OPENMP\n#endif", [], ["-D_OPENMP=1"]],
  ["#if __cpp_concepts >= 201907\n#endif", [], ["-std=c++14", "-std=c++20"]],
  ["#ifndef GUARD\n#define GUARD\nint x;\n#endif", [], []],
  ["void f() { assert(1); }", ["-DNDEBUG"], ["-UNDEBUG"]],
  ["void f() { assert(1); }", [], []],
])("%j under %j has the other configurations %j", async (text, args, flags) => {
  const found = await configurationsOf({ "a.cu": `${text}\n` }, { "a.cu": [] }, ["a.cu"], args);
  expect(found).toEqual(flags.map((flag) => `a.cu ${flag}`));
});

test("each macro gets one unit before any gets two, and no unit that adds no edited file", async () => {
  const files = {
    "far.h": "#ifdef FAR\n#endif\n",
    "near.h": "#ifdef NEAR\n#endif\n",
    ...Object.fromEntries(["a.cu", "b.cu", "c.cu"].map((name) => [name, '#include "far.h"\n#include "near.h"\n'])),
  };
  const headers = ["far.h", "near.h"];
  const reads = { "c.cu": headers, "a.cu": headers, "b.cu": headers };
  expect(await configurationsOf(files, reads, ["near.h", "a.cu", "b.cu"])).toEqual([
    "a.cu -DNEAR=1",
    "a.cu -DFAR=1",
    "b.cu -DNEAR=1",
    "b.cu -DFAR=1",
  ]);
});

test.each([
  ["nvcc", ["--define-macro=A=2,B=x\\,y", "-O2", "-U", "C"], ["-DB=x\\,y", "-O2", "-U", "C"]],
  ["gnu", ["-D", "A=2", "-DB=x,y", "-DC", "-UC"], ["-DB=x,y", "-DC", "-UC"]],
])("one macro of a command for %s changes, and the others stay", (driver, args, rest) => {
  expect(Object.fromEntries(macrosOf({ driver, args }))).toEqual({ A: "2", B: "x,y" });
  expect(withMacro({ driver, args }, "A", undefined).args).toEqual(rest);
  expect(withMacro({ driver, args }, "A", "0").args).toEqual([...rest, "-DA=0"]);
});

test.each([
  ["light units get eight tries", {}, ["a", "b", "a", "b", "a", "b", "a", "b"]],
  ["a heavy unit gets one, and leaves the rest to others", { a: 8.5e6 }, ["a", "b"]],
  ["a unit that costs two gets fewer", { a: 1.5e6 }, ["a", "b", "a", "b", "a"]],
])("%s", (_, sizes, expected) => {
  const all = [..."ababababab"].map((unit) => ({ unit }));
  expect(affordable(all, ["a", "b"], new Map(Object.entries(sizes))).map(({ unit }) => unit)).toEqual(expected);
});

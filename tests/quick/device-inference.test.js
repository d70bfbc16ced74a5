import { describe, expect, test } from "@jest/globals";
import { sandbox } from "../support/sandbox.js";

describe("infer-device", () => {
  test("an overload that other template arguments would mean is marked too, lest clang convert them", async () => {
    const project = sandbox({
      "a.cu":
        "float f(float x) { return x; }\ndouble f(double x) { return x; }\nint f(const char*);\ntemplate <class T> __global__ void k(T* p) { f(*p); }\nvoid go(float* p) { k<<<1, 1>>>(p); }\n",
    });
    const { stdout } = await project.clangify("migrate", ".", "--only", "infer-device", "--format", "json");
    expect(JSON.parse(stdout).findings.map(({ line, fixed }) => `${line} ${fixed}`)).toEqual(["1 true", "2 true"]);
  });

  test("a refusal shows the chain from the kernel and the line that prevents it", async () => {
    const project = sandbox({
      "a.cu":
        "int n;\nint count() {\n  return n++;\n}\nint step() { return count(); }\n__global__ void k() { step(); }\n",
    });
    const { stdout } = await project.clangify("check", ".", "--only", "infer-device", "--format", "json");
    const [{ message, related }] = JSON.parse(stdout).findings;
    expect(message).toBe(
      "Device code calls step, which cannot run there: it needs count, which uses the host variable n",
    );
    expect(related.map(({ line, message }) => `${line} ${message}`)).toEqual([
      "6 k is a kernel",
      "6 k calls step",
      "3 count uses the host variable n",
    ]);
  });
});

describe("explain --why", () => {
  const files = {
    "m.h": "namespace m { inline int f() { return 1; } }\nnamespace io { int f(); }\nstruct S { int get(); };\n",
    "a.cu": '#include "m.h"\n__device__ int g() { return m::f(); }\n__global__ void k() { g(); unknown().get(); }\n',
  };
  const why = (...args) => sandbox(files).clangify("explain", "--why", ...args);

  test("prints a chain for each function of the name", async () => {
    expect((await why("f", ".")).stdout.split("\n")).toEqual([
      "m.h:1:26: m::f is device code",
      "  a.cu:3:17: k is a kernel",
      "  a.cu:3:23: k calls g",
      "  a.cu:2:32: g calls m::f",
      "m.h:2:20: io::f is not device code: no kernel is seen to reach it",
      "",
    ]);
  });

  test("says what is in doubt", async () => {
    expect((await why("S::get", ".")).stdout).toMatch(
      /S::get may be device code.*unknown type\n.*\n.*k may call S::get/,
    );
  });

  test("refuses an unknown function", async () => {
    expect(await why("x::f", ".")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("no function named x::f"),
    });
  });
});

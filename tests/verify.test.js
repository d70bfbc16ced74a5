import { readdirSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { build } from "./support/build.js";
import { CLANGXX } from "./support/compilers.js";

const verify = (project, ...more) => project.clangify("verify", "-p", ".", "--clang", CLANGXX, "-j", "1", ...more);
const cells = (table) =>
  table
    .split("\n")
    .slice(1, -1)
    .map((row) => row.split(/ {2,}/).join("|"));

async function commit(project) {
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
  for (const args of [
    ["init", "-q"],
    ["add", "."],
    [...identity, "commit", "-qm", "Start"],
  ])
    expect((await project.run(["git", ...args])).code).toBe(0);
}

test("against a revision, it tells broken units and changed code from moved lines", async () => {
  const project = build(
    {
      "my include/deep/relay.h": '#include "../value.h"\n',
      "my include/value.h": "#define VALUE 1\n",
      "src/changed.cu": '#include "deep/relay.h"\n__global__ void k(int* p) { *p = VALUE; }\n',
      "src/moved.cu":
        "#include <cassert>\nnamespace { __global__ void k(int* p) { assert(*p); } }\nvoid f() { k<<<1, 1>>>(0); }\n",
      "src/broken.cu": "__host__ __device__ int f() { return 1; }\n",
      "src/host.cc": '#include "value.h"\nstatic_assert(VALUE == 1);\n',
      "src/unrelated.cc": "int main() {}\n",
    },
    ["-I", "my include"],
  );
  await commit(project);
  project.write("my include/value.h", "#define VALUE 2\n");
  project.write("src/moved.cu", `\n${project.read("src/moved.cu")}`);
  project.write("src/broken.cu", "__host__ int f() { return 1; }\n__device__ int f() { return 1; }\n");

  const { code, stdout, stderr } = await verify(project, "--against", "HEAD", "--keep", "kept");
  expect(cells(stdout)).toEqual([
    "src/changed.cu|ok -> ok|same|differs|ok -> ok|differs|REGRESSION",
    "src/moved.cu|ok -> ok|same|same*|ok -> ok|same*",
    "src/broken.cu|ok -> ok|same|same|ok -> fails|-|REGRESSION",
    "src/host.cc|-|-|-|ok -> fails (g++)|-|REGRESSION",
    "* but for the values of __LINE__",
  ]);
  expect(stderr).toContain(`nvcc now refuses src/broken.cu: ${project.path("src/broken.cu")}(2): error`);
  expect(code).toBe(1);
  expect(readdirSync(project.path("kept/before"))).toEqual(["1-changed.cu.ptx", "1-changed.cu.sm_80.ll"]);
  expect(project.read("kept/after/1-changed.cu.ptx")).not.toBe(project.read("kept/before/1-changed.cu.ptx"));
  const status = await project.run(["git", "status", "--short"]);
  expect(status.stdout.match(/^\?\?.*/gm)).toEqual(["?? kept/"]);
});

test("under -Werror too, moved lines are no change", async () => {
  const project = build({ "a.cu": "__global__ void k(int* p) { *p = __LINE__; }\n" }, ["-Xcompiler", "-Werror"]);
  await commit(project);
  project.write("a.cu", `\n${project.read("a.cu")}`);
  const { code, stdout } = await verify(project, "--against", "HEAD");
  expect(cells(stdout)[0]).toBe("a.cu|ok -> ok|same|same*|ok -> ok|same*");
  expect(code).toBe(0);
});

test("HIP and SYCL units are compiled too, and JSON says the same", async () => {
  const project = build({
    "a.hip": "#include <hip/hip_runtime.h>\nint f() { return 1; }\n",
    "b.cpp": "int f() { return 1; }\n",
  });
  await commit(project);
  project.write("a.hip", project.read("a.hip").replace("1", "one"));
  project.write("b.cpp", project.read("b.cpp").replace("1", "2 - 1"));
  const { code, stdout } = await verify(project, "--against", "HEAD", "--format", "json");
  const ok = { compiles: true };
  expect(JSON.parse(stdout).units).toEqual([
    {
      file: "a.hip",
      language: "hip",
      regression: true,
      clang: { before: ok, after: { compiles: false, error: expect.stringMatching(/a\.hip:2: .*'one'/) }, code: {} },
    },
    { file: "b.cpp", language: "sycl", regression: false, clang: { before: ok, after: ok, code: {} } },
  ]);
  expect(code).toBe(1);
});

test("it names a missing nvcc and an unknown revision", async () => {
  const project = build({ "a.cu": "" });
  project.write(
    "compile_commands.json",
    JSON.stringify([{ directory: ".", file: "a.cu", command: "no-nvcc -c a.cu" }]),
  );
  await commit(project);
  expect(await verify(project, "--against", "HEAD")).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/no program no-nvcc.*--clang-only/),
  });
  expect(await verify(project, "--against", "v9")).toMatchObject({ code: 2, stderr: expect.stringContaining("v9") });
});

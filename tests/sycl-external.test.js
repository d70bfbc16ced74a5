import { expect, test } from "@jest/globals";
import { build } from "./support/build.js";
import { CLANGXX } from "./support/compilers.js";

const options = ["--target", "sycl"];

test("with -p, the compiler settles which of two members a kernel calls", async () => {
  const project = build({
    "shapes.h": "struct Ball { float volume() const; };\nstruct Cube { float volume() const; };\n",
    "shapes.cc":
      '#include "shapes.h"\nfloat Ball::volume() const { return 4; }\nfloat Cube::volume() const { return 8; }\n',
    "main.cpp": `#include <sycl/sycl.hpp>
#include "shapes.h"
void run(sycl::queue& queue, float* p, std::tuple<Ball, Cube> shapes) {
  queue.single_task([=] { *p = std::get<0>(shapes).volume(); });
}
`,
  });
  await project.clangify("migrate", ".", "-p", ".", "--clang", CLANGXX, "--write", ...options);
  expect(project.read("shapes.h")).toContain(
    "struct Ball { SYCL_EXTERNAL float volume() const; };\nstruct Cube { float",
  );
});

test("with -p, only the declaration is marked where two programs define the function, and assert gets SYCL's header", async () => {
  const project = build({
    "shift.h": "float shift(float);\n",
    "a-serial.cc": '#include "shift.h"\nfloat shift(float x) { return x; }\n',
    "shift.cpp":
      '#define N 1\n#include <cassert>\n#include "shift.h"\nfloat shift(float x) { assert(x); return x + N; }\n',
    "main.cpp": `#include <sycl/sycl.hpp>
#include "shift.h"
void run(sycl::queue& queue, float* p) { queue.single_task([=] { *p = shift(*p); }); }
`,
  });
  const { stdout } = await project.clangify(
    "migrate",
    ".",
    "-p",
    ".",
    "--clang",
    CLANGXX,
    "--format",
    "json",
    ...options,
  );
  const { files, units, findings } = JSON.parse(stdout);
  expect(files.flatMap(({ path, changed }) => (changed ? path : []))).toEqual(["shift.cpp", "shift.h"]);
  expect(units.filter(({ state }) => state !== "compiles")).toEqual([]);
  expect(findings.filter(({ fixed }) => !fixed)).toEqual([]);
});

test("with -p, a marked function gets a note for what another configuration would bring to the device", async () => {
  const project = build({
    "shift.cpp": '#include <cstdio>\nfloat shift(float x) {\n#ifdef TRACE\n  puts("shift");\n#endif\n  return x;\n}\n',
    "main.cpp": `#include <sycl/sycl.hpp>
float shift(float);
void run(sycl::queue& queue, float* p) { queue.single_task([=] { *p = shift(*p); }); }
`,
  });
  const { stdout } = await project.clangify("migrate", ".", "-p", ".", "--clang", CLANGXX, "--format=json", ...options);
  expect(JSON.parse(stdout).findings.filter(({ fixed }) => !fixed)).toMatchObject([
    { file: "shift.cpp", line: 4, reason: "configuration" },
  ]);
});

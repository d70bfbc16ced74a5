import { relative } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { migrate } from "../../src/index.ts";
import { transforms } from "../../transforms/index.ts";
import { sandbox } from "../support/sandbox.js";

const SQUARE = "inline float square(float x) { return x * x; }\n";

/** `app` includes one of two equally near headers. Only that of `host` lacks the attributes. */
const PROGRAMS = {
  ".git/HEAD": "",
  "app/main.cu": '#include "util.h"\n__global__ void kernel(float* p) { *p = square(*p); }\n',
  "host/util.h": SQUARE,
  "gpu/util.h": "#include <other/square.h>\n",
};

async function outcome(files, settings) {
  const project = sandbox(files);
  const changes = await migrate({ paths: [project.folder], transforms, ...settings?.(project) });
  return {
    changed: changes.files
      .filter(({ before, after }) => before !== after)
      .map(({ absolutePath }) => relative(project.folder, absolutePath)),
    open: changes.findings.filter(({ fixed }) => !fixed),
  };
}

test("a header that an #include only may mean is reported, and not edited", async () => {
  expect(await outcome(PROGRAMS)).toMatchObject({
    changed: [],
    open: [{ reason: "ambiguous-include", message: expect.stringMatching(/main\.cu includes util\.h, .* 2 files/) }],
  });
});

describe.each([
  ["host", ["host/util.h"]],
  ["gpu", []],
])("an include path that names %s settles it", (folder, changed) => {
  test.each([
    ["app/Makefile", `# -I../host -I../gpu\nFLAGS := -O2 -I../${folder}\r\n`],
    ["Makefile", `FLAGS = -I "$(CURDIR)/${folder}" -I$(CUDA)/include\n`],
    ["app/CMakeLists.txt", `target_include_directories(app PRIVATE\n  \${CMAKE_CURRENT_SOURCE_DIR}/../${folder})\n`],
    ["CMakeLists.txt", `add_subdirectory(host)\nadd_subdirectory(gpu)\nINCLUDE_DIRECTORIES("${folder}")\n`],
  ])("in %s", async (name, text) => {
    expect(await outcome({ ...PROGRAMS, [name]: text })).toEqual({ changed, open: [] });
  });

  test("in the database, before any Makefile", async () => {
    const files = { ...PROGRAMS, "app/Makefile": "FLAGS = -I../host -I../gpu\n" };
    const settings = ({ path }) => ({ includeFolders: new Map([[path("app"), [path(folder)]]]) });
    expect(await outcome(files, settings)).toEqual({ changed, open: [] });
  });
});

test("the files that one #include may mean do not see each other", async () => {
  const files = {
    "stale/old.cpp": '#include "util.h"\n',
    "host/util.h": SQUARE,
    "gpu/util.h": `__device__ ${SQUARE}__global__ void kernel(float* p) { *p = square(*p); }\n`,
    "gpu/main.cu": '#include "util.h"\n',
  };
  expect(await outcome(files)).toEqual({ changed: [], open: [] });
});

test("the header that the build gives one back end is no evidence about another", async () => {
  const user = (capture) => `#include "shared.h"\nvoid step(int* p) { each([${capture}](int i) { p[i] = i; }); }\n`;
  const files = {
    "driver/shared.h": '#include "context.h"\n',
    "driver/main.cpp": '#include "shared.h"\n',
    "gpu/context.h": `#define KERNEL __host__ __device__
template <class F> __global__ void run(F f) { f(0); }
template <class F> void each(F f) { run<<<1, 1>>>(f); }
`,
    "gpu/step.cu": user("="),
    "cpu/context.h": "template <class F> void each(F f) { f(0); }\n",
    "cpu/copy.cpp": user("="),
    "cpu/reference.cpp": user("&"),
  };
  const settings = ({ path }) => ({
    includeFolders: new Map(["driver", "gpu"].map((name) => [path(name), [path("driver"), path("gpu")]])),
  });
  const note = { severity: "note", reason: "other-back-end" };
  expect(await outcome(files, settings)).toMatchObject({
    changed: ["gpu/step.cu"],
    open: [note, note, { reason: "extended-lambda" }],
  });
});

test("a header that an #include may mean can still forbid a change", async () => {
  const files = {
    "app/main.cu": `#include "util.h"\n${SQUARE}__global__ void kernel(float* p) { *p = square(*p); }\n`,
    "host/util.h": "inline void check() { float square(float); }\n",
    "gpu/util.h": "",
  };
  expect(await outcome(files)).toMatchObject({ changed: [], open: [{ rule: "infer-device" }] });
  expect(await outcome({ ...files, "app/Makefile": "FLAGS = -I../gpu\n" })).toEqual({
    changed: ["app/main.cu"],
    open: [],
  });
});

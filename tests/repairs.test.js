import { readdirSync, symlinkSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "@jest/globals";
import { build } from "./support/build.js";
import { CLANGXX, COMMANDS, CUDA } from "./support/compilers.js";
import { readFixture, readFolder } from "./support/fixtures.js";
import { sandbox } from "./support/sandbox.js";

/** Builds a unit into a program and runs it. It calls nothing that needs a GPU. */
async function outputOf(files, compiler, unit) {
  const project = sandbox(files);
  const libraries = [`-L${CUDA}/targets/x86_64-linux/lib`, "-lcudart_static", "-ldl", "-lrt", "-lpthread"];
  const built = await project.run([...COMMANDS[compiler], "-std=c++17", "-w", unit, "-o", "program", ...libraries]);
  expect(built.stderr).toBe("");
  return project.run(["./program"]);
}

function migrated(name) {
  const { files, changed } = readFixture(name);
  return { ...files, ...changed() };
}

test("min and max on the host have nvcc's types and values", async () => {
  const expected = await outputOf(readFixture("host-math/overloads").files, "nvcc", "src/main.cu");
  expect(expected.stdout).toContain("min(a, b): f 2.500000");
  expect(await outputOf(migrated("host-math/overloads"), "cuda", "src/main.cu")).toEqual(expected);
});

test("arrays of variable length hold the values of their initialisers", async () => {
  const { code } = await outputOf(migrated("variable-length-array/initialisers"), "cuda", "initialisers.cu");
  expect(code).toBe(0);
});

test("a configuration for C++98 can read each supplied header", async () => {
  const folder = fileURLToPath(new URL("../transforms/headers/supplied/", import.meta.url));
  const unit = readdirSync(folder).map((name) => `#include "${name}"\n`);
  const flags = ["-std=c++03", "-w", "-fsyntax-only", `-I${folder}`];
  const { stderr } = await sandbox({ "all.cu": unit.join("") }).run([...COMMANDS.cuda, ...flags, "all.cu"]);
  expect(stderr).toBe("");
});

test("the supplied atomics have nvcc's operations, orders and scopes", async () => {
  const [nvcc, clang] = await Promise.all(
    ["nvcc", "cuda"].map((compiler) => {
      const device = compiler === "nvcc" ? ["-ptx"] : ["--offload-device-only", "-O2", "-S"];
      return sandbox(migrated("missing-atomic/orders")).run([
        ...COMMANDS[compiler],
        "-std=c++17",
        ...device,
        "orders.cu",
        "-o",
        "-",
      ]);
    }),
  );
  const accesses = ({ stdout }) =>
    stdout.match(/\b(?:atom|fence|ld|st)\.[\w.]*\b(?:cta|gpu|sys)\b[\w.]*/g).map((opcode) =>
      opcode
        .replace(/\.global|(?<=\.)[bu](?=\d)/g, "")
        .split(".")
        .sort()
        .join(" "),
    );
  expect(accesses(nvcc).length).toBeGreaterThan(7);
  expect(accesses(clang)).toEqual(accesses(nvcc));
});

test("atomicMin and atomicMax for a block or the system keep their operands' signedness", async () => {
  const flags = ["--offload-device-only", "-O2", "-S", "-o", "-", "a.cu"];
  const { stdout } = await sandbox(migrated("missing-atomic/unsigned")).run([...COMMANDS.cuda, ...flags]);
  expect(stdout.match(/(?<=\batom\.)\S+/g)).toEqual([
    "cta.min.u32",
    "cta.max.u64",
    "sys.max.u32",
    "sys.min.u64",
    "cta.min.s32",
  ]);
});

test("__ldcg and __ldcs read memory at each call", async () => {
  const flags = ["--offload-device-only", "-O2", "-S", "-o", "-", "a.cu"];
  const { stdout } = await sandbox(migrated("missing-intrinsic/repeated-loads")).run([...COMMANDS.cuda, ...flags]);
  expect(stdout.match(/(?<=\bld\.global\.)c[gs]\S+/g)).toEqual(["cg.u32", "cg.u32", "cs.v2.u64", "cs.v2.u64", "cg.u8"]);
});

test("the DPX functions and byte swaps on the host have nvcc's values", async () => {
  const each = (...choices) => choices.reduce((all, more) => all.flatMap((start) => more.map((end) => start + end)));
  const [which, all, signed] = [
    ["max", "min"],
    ["s32", "u32", "s16x2", "u16x2"],
    ["s32", "s16x2"],
  ];
  const calls = [
    ...each(["__vi"], which, ["_"], signed, ["_relu(a, b)"]),
    ...each(
      ["__vimax3_", "__vimin3_", "__viaddmax_", "__viaddmin_"],
      [...all, ...each(signed, ["_relu"])],
      ["(a, b, c)"],
    ),
    ...each(["__vib"], which, ["_s32(a, b, &p)", "_u32(a, b, &p)", "_s16x2(a, b, &p, &q)", "_u16x2(a, b, &p, &q)"]),
    ...each(["__nv_bswap"], ["16", "32", "64"], ["(a)"]),
  ];
  const project = build({
    "a.cu": `#include <cstdio>
int sum, lanes;
int main() {
  unsigned values[] = {0, 5, 0x7fff0005, 0x80007fff, 0xffff8000, 0x7fffffff, 0x0005ffff};
  bool p = false, q = false;
  for (unsigned a : values) for (unsigned b : values) for (unsigned c : values) {
${calls.map((call) => `    { long long r = ${call}; printf("%llx %d%d ", r, p, q); }\n`).join("")}  }
}
`,
  });
  const expected = await outputOf(readFolder(project.folder), "nvcc", "a.cu");
  await project.clangify("migrate", ".", "-p", ".", "--write");
  expect(expected.stdout.split(" ")).toHaveLength(2 * 39 * 7 ** 3 + 1);
  expect(await outputOf(readFolder(project.folder), "cuda", "a.cu")).toEqual(expected);
});

test.concurrent("a run on another path includes the header that an earlier run wrote", async () => {
  const store = "__global__ void fill(float* p) { __stcs(p, 1.0f); }\n";
  const project = build({ "a.cu": store, "b.cu": store });
  await project.clangify("migrate", "a.cu", "-p", ".", "--write");
  project.write("a.cu", "");
  expect(await project.clangify("migrate", "b.cu", "-p", ".", "--write")).toMatchObject({ code: 0 });
  expect(project.read("b.cu")).toContain('#include "clangify_intrinsics.h"');
});

test.concurrent.each(["link.h", "ignored/deep/link.h"])(
  "a file gets no #include that %s would not find",
  async (link) => {
    const load = "__device__ inline int load(const int* p) { return __ldcg(p); }\n";
    const project = build({ "a.cu": '#include "src/load.h"\n__global__ void run(int* p) { *p = load(p); }\n' });
    project.write("src/load.h", load);
    project.write(".gitignore", "ignored\n");
    project.write("ignored/deep/stamp", "");
    symlinkSync(project.path("src/load.h"), project.path(link));
    const { code, stdout, stderr } = await project.clangify("migrate", ".", "-p", ".", "--write");
    expect(stdout + stderr).toContain(`the link ../${link} would not find clangify_loads.h`);
    expect([code, project.read("src/load.h")]).toEqual([1, load]);
  },
);

test.concurrent("a launch that device code reaches only by a guess is a note once clang compiles the unit", async () => {
  const project = build({
    "a.cu": `struct Map {
  template <class Key> void insert(Key* first, Key* last);
  __device__ void insert(int key, int lane) {}
};
template <class Key, class Table> __global__ void fill(Key* keys, Table table) { table.insert(keys[0], threadIdx.x); }
template <class Key> void Map::insert(Key* first, Key* last) { fill<<<1, last - first>>>(first, *this); }
void run(Map map, int* keys) { map.insert(keys, keys + 4); }
`,
  });
  const { code, stdout } = await project.clangify("check", ".", "-p", ".", "--clang", CLANGXX, "--format", "json");
  expect(JSON.parse(stdout).findings).toMatchObject([{ rule: "device-launch", severity: "note" }]);
  expect(code).toBe(0);
});

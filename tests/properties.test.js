import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { CLANGXX } from "./support/compilers.js";
import { CLANGIFY, ROOT, sandbox } from "./support/sandbox.js";

const SEED = 20_260_101;

const TESTS = [
  "defined(__CUDA_ARCH__)",
  "defined __CUDA_ARCH__",
  "__CUDA_ARCH__",
  "__CUDA_ARCH__ > 0",
  "(__CUDA_ARCH__ == 0)",
  "__CUDA_ARCH__ >= 700",
  "__CUDA_ARCH__ / 100 < 6",
  "defined(__HIP_DEVICE_COMPILE__)",
  "defined(ON_DEVICE)",
  "PTX >= 600",
  "AT_LEAST(800)",
  "defined(__NVCC__)",
  "defined(A)",
  "B > 1",
];

const PRELUDE = `
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#define ON_DEVICE
#endif
#ifndef __CUDA_ARCH__
#define PTX 0
#else
#define PTX __CUDA_ARCH__
#endif
#define AT_LEAST(version) (PTX >= version)
`;

const { block } = fc.letrec((tie) => ({
  condition: fc.oneof(
    { maxDepth: 2, depthIdentifier: "condition" },
    { weight: 3, arbitrary: fc.constantFrom(...TESTS) },
    tie("condition").map((operand) => `!(${operand})`),
    fc.tuple(tie("condition"), fc.constantFrom("&&", "||"), tie("condition")).map((parts) => parts.join(" ")),
    fc.tuple(tie("condition"), fc.constantFrom("&&", "||"), tie("condition")).map((parts) => `(${parts.join(" ")})`),
  ),
  conditional: fc
    .record({
      opening: fc.oneof(
        tie("condition").map((test) => `#if ${test}`),
        fc.constantFrom("#ifdef __CUDA_ARCH__", "#ifndef __CUDA_ARCH__", "#ifdef A"),
      ),
      first: tie("block"),
      more: fc.array(fc.tuple(tie("condition"), tie("block")), { maxLength: 2 }),
      otherwise: fc.option(tie("block"), { freq: 2 }),
    })
    .map(({ opening, first, more, otherwise }) =>
      [
        opening,
        first,
        ...more.flatMap(([test, code]) => [`#elif ${test}`, code]),
        ...(otherwise === null ? [] : ["#else", otherwise]),
        "#endif",
      ].join("\n"),
    ),
  block: fc
    .array(
      fc.oneof(
        { maxDepth: 3, depthIdentifier: "block" },
        fc.nat(99_999).map((value) => `  x += ${value};`),
        tie("conditional"),
      ),
      { minLength: 1, maxLength: 2 },
    )
    .map((parts) => parts.join("\n")),
}));

const CLANG_CUDA = ["-D__clang__", "-D__CUDA__", "-D__CUDACC__"];
const CLANG_HIP = ["-D__clang__", "-D__HIP__", "-D__HIPCC__"];
const PASSES = [
  ["host", CLANG_CUDA],
  ["device", [...CLANG_CUDA, "-D__CUDA_ARCH__=500"]],
  ["device", [...CLANG_CUDA, "-D__CUDA_ARCH__=860"]],
  ["host", CLANG_HIP],
  ["device", [...CLANG_HIP, "-D__HIP_DEVICE_COMPILE__"]],
  ["host", ["-D__NVCC__", "-D__CUDACC__", "-D__clang__"]],
  ["device", ["-D__NVCC__", "-D__CUDACC__", "-D__CUDA_ARCH__=700"]],
  ["host", []],
];

/** The body of each function that code on `side` would call, as the real preprocessor leaves it. */
async function bodies(project, file, side, defines) {
  const { stdout, stderr } = await project.run([CLANGXX, "-x", "c++", "-E", "-P", "-undef", "-w", ...defines, file]);
  expect(stderr).toBe("");
  return [...stdout.matchAll(/((?:__\w+__\s+)+)void (f\d+)\(int& x\) \{([^}]*)\}/g)]
    .filter(([, attributes]) => attributes.includes(side))
    .map(([, , name, body]) => `${name}: ${body.replace(/\s+/g, " ").trim()}`);
}

test("generated #if trees give each pass the same tokens before and after a split", async () => {
  const samples = fc.sample(block, { seed: SEED, numRuns: 300 });
  const source =
    PRELUDE + samples.map((body, index) => `__host__ __device__ void f${index}(int& x) {\n${body}\n}\n`).join("");
  const project = sandbox({ "before.txt": source, "after.cu": source });
  const { stdout } = await project.clangify(
    "migrate",
    "after.cu",
    "--write",
    "--format",
    "json",
    "--only",
    "split-host-device",
  );
  const { findings } = JSON.parse(stdout);
  expect(findings.filter(({ fixed }) => !fixed)).toEqual([]);
  expect(findings.length).toBeGreaterThan(samples.length / 3);

  for (const [side, compiler] of PASSES)
    for (const others of [[], ["-DA"], ["-DB=2"], ["-DA", "-DB=2"]]) {
      const before = await bodies(project, "before.txt", side, [...compiler, ...others]);
      expect(before).toHaveLength(samples.length);
      expect(await bodies(project, "after.cu", side, [...compiler, ...others])).toEqual(before);
    }
});

const FRAGMENTS = [
  ..."{}()[]<>;,\"'\\#".split(""),
  ...["\n#if __CUDA_ARCH__\n", "\n#else\n", "\n#endif\n", "\n#define ", "/*", 'R"(', "<<<", ">>>", "::", "\xff"],
  ...[" template <", " __device__ ", " operator", " namespace ", " struct ", " [=] ", " asm(", " = "],
];

const mutation = fc.record({ at: fc.nat(), length: fc.nat(40), insert: fc.constantFrom("", "copy", ...FRAGMENTS) });

function mutate(text, { at, length, insert }) {
  const start = at % (text.length + 1);
  if (insert === "copy") return text.slice(0, start + length) + text.slice(start);
  return text.slice(0, start) + insert + text.slice(insert === "" ? start + length : start);
}

test.each(["cuda", "hip", "sycl"])("mutated fixtures neither crash nor hang a run for %s", async (target) => {
  const folder = join(ROOT, "__testfixtures__");
  const inputs = readdirSync(folder, { recursive: true })
    .filter((name) => /\.input.*\.(?:cu|hip|cpp|h)$/.test(name))
    .sort()
    .map((name) => readFileSync(join(folder, name), "latin1"));
  const mutants = fc.tuple(fc.constantFrom(...inputs), fc.array(mutation, { minLength: 1, maxLength: 6 }));
  const samples = fc.sample(mutants, {
    seed: SEED + target.charCodeAt(0),
    numRuns: Number(process.env.MUTANTS ?? 150),
  });
  const project = sandbox(
    Object.fromEntries(samples.map(([text, mutations], index) => [`${index}.cu`, mutations.reduce(mutate, text)])),
  );
  // The timeout only tells a hang from a run.
  const { code, stdout, stderr } = await project.run(
    [...CLANGIFY, "migrate", ".", "--target", target, "--format", "json"],
    { timeout: 280_000 },
  );
  expect(code === 0 || code === 1 ? "" : stderr).toBe("");
  const { files, findings } = JSON.parse(stdout);
  expect(files).toHaveLength(samples.length);
  expect(findings.filter(({ reason }) => reason === "transform-failed" || reason === "unsettled")).toEqual([]);
});

test.each([
  [
    "brackets",
    `void f() { int x = ${"(".repeat(100_000)}1; }\n#if X\n#endif\nint y = ${"(".repeat(100_000)};`,
    /brackets nest deeper than 2048/,
  ],
  ["#ifs", "#if A\n".repeat(100_000), /#if nests deeper than 2048/],
  ["bytes", " ".repeat(32 * 1024 * 1024 + 1), /larger than 32 MiB/],
])("a file past the limit on %s is named, and the rest goes on", async (_, text, cause) => {
  const project = sandbox({ "big.cu": text, "small.cu": "void f() { register int x; }" });
  const { findings } = JSON.parse((await project.clangify("migrate", ".", "--format", "json")).stdout);
  expect(findings).toMatchObject([
    { file: "big.cu", reason: "past-limit", message: expect.stringMatching(cause) },
    { file: "small.cu", fixed: true },
  ]);
});

test("macros that explode or never end are unknown, and their users are left", async () => {
  const doubling = Array.from(
    { length: 200 },
    (_, level) => `#define M${level + 1}(x) (M${level}(x + x) + M${level}(x * x))`,
  );
  const source = `#define M0(x) (__CUDA_ARCH__ + x)\n${doubling.join("\n")}\n#define PING PONG __device__\n#define PONG PING __host__
PING int f(int x) {\n#if M200(1) || M30(2)\n  x = M200(x);\n#endif\n  return x;\n}\n__global__ void k(int* p) { *p = f(M40(*p)); }\n`;
  const project = sandbox({ "a.cu": source });
  const { code, stdout } = await project.run([...CLANGIFY, "migrate", ".", "--format", "json"], { timeout: 280_000 });
  expect(code).toBeLessThan(2);
  expect(JSON.parse(stdout).files).toEqual([{ path: "a.cu", changed: false }]);
});

import { describe, expect, test } from "@jest/globals";
import { asKind, DIAGNOSTIC_KINDS } from "../src/toolchain/diagnostic-kinds.ts";
import { Overlay } from "../src/toolchain/overlay.ts";
import { DIAGNOSTIC_FLAGS, parseDiagnostics } from "../src/toolchain/parse-diagnostics.ts";
import { hasPtxasErrors, parsePtxasErrors } from "../src/toolchain/ptxas.ts";
import { CLANGXX, COMMANDS, CUDA_LOCATION, OLDEST_CLANGXX } from "./support/compilers.js";
import { sandbox } from "./support/sandbox.js";

// CUDA's own headers would take most of the time.
const PRELUDE = `${["host", "device", "global", "shared", "constant"].map((name) => `#define __${name}__ __attribute__((${name}))\n`).join("")}
struct uint3; struct dim3;
#include <__clang_cuda_builtin_vars.h>
struct dim3 { dim3(unsigned, unsigned = 1); };
extern "C" int cudaConfigureCall(dim3, dim3), __cudaPushCallConfiguration(dim3, dim3);
`;
const CUDA = [
  "-x",
  "cuda",
  ...CUDA_LOCATION,
  "-nocudainc",
  "-nocudalib",
  "--cuda-gpu-arch=sm_80",
  "--cuda-device-only",
];

async function expectKind(name, command, text) {
  const project = sandbox({ "a.cu": `${text}\n` });
  const { stderr } = await project.run([...command, "-std=c++17", ...DIAGNOSTIC_FLAGS, "a.cu"]);
  const sources = [new Overlay(new Map()), project.path];
  const errors = hasPtxasErrors(stderr)
    ? parsePtxasErrors(stderr, "", ...sources)
    : parseDiagnostics(stderr, ...sources);
  const found = errors.flatMap((error) => [error, ...error.notes]).map((message) => asKind(message, name));
  expect(found.find(Boolean) ?? stderr).toEqual(DIAGNOSTIC_KINDS[name].fields);
}

const kinds = Object.entries(DIAGNOSTIC_KINDS);

describe.each([OLDEST_CLANGXX, CLANGXX])("%s", (clang) => {
  const release = Number(/\d+$/.exec(clang)?.[0] ?? Infinity);
  for (const [name, { example }] of kinds.filter(([, { since = 0 }]) => since <= release))
    test.concurrent(`says ${name}`, () => expectKind(name, [clang, ...CUDA, "-c"], PRELUDE + example));
});

for (const [name, { example }] of kinds.filter(([, { since }]) => since === "sycl"))
  test(`DPC++ says ${name}`, () =>
    expectKind(name, [...COMMANDS.sycl, "-fsycl-device-only", "-fsyntax-only", "-x", "c++"], example));

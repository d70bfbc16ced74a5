// Small CUDA programs from a seed. A program is one or two parts, each with any of: text for its `header`, for its unit
// (`code`), for a `plain` C++ file and for a header that only `c` includes, and statements for the `device` and the `host`
// that work on `x`. `$` makes a name the part's own, so that hundreds of programs can share one compiler run.
import fc from "fast-check";
import { DIALECT } from "./dialect.js";
import { HOST_DEVICE } from "./host-device.js";
import { REPAIRS } from "./repairs.js";

function randomFrom(seed) {
  const numbers = fc.sample(fc.noBias(fc.nat(1 << 20)), { seed, numRuns: 400 });
  let next = 0;
  const pick = (choices) => choices[numbers[next++ % numbers.length] % choices.length];
  return { pick, maybe: (text) => pick([text, ""]) };
}

const REMARKS = [
  "const static auto",
  "__host__ __device__ <<<1, 1>>>",
  "works around an nvcc bug",
  "using namespace std;",
];

/** Adds blank lines, and comments that hold the file's own code and words that rules look for. */
export function withComments(text, seed) {
  const { pick } = randomFrom(seed);
  const lines = text.split("\n");
  const remark = () => pick([pick(lines), pick(REMARKS)]).replace(/\\|\*\/|\/\*|clangify/g, "");
  const commented = (line) =>
    pick([line, line, `${line} // ${remark()}`, `// ${remark()}\n${line}`, `\n/* ${remark()} */\n${line}`]);
  // Nothing may come between the lines of a macro, a comment or a raw string.
  const isInside = (index) => /\\$/.test(lines[index]) || /\\$/.test(lines[index - 1] ?? "");
  return /R"|\/\*(?!.*\*\/)/.test(text)
    ? text
    : lines.map((line, index) => (isInside(index) ? line : commented(line))).join("\n");
}

/** `guided` programs have errors that only `-p` repairs. */
export function program(seed, { guided, comments = seed % 3 === 0 }) {
  const random = randomFrom(seed);
  const kinds = [random.pick(guided ? REPAIRS : HOST_DEVICE), random.pick([...DIALECT, ...HOST_DEVICE, () => ({})])];
  const parts = kinds.map((kind) => kind(random));
  const all = (key) =>
    parts.map((part, index) => (part[key] ?? "").replaceAll("$", `_${seed}${"ab"[index]}`)).join("\n");
  const isInHeader = random.pick([true, false]);
  const files = {
    "part.cuh": isInHeader ? `#pragma once\n${all("header")}\n` : "",
    "unit.cu": `#include "part.cuh"\n${isInHeader ? "" : all("header")}\n${all("code")}
extern "C" __global__ void kernel_${seed}(float* p) {\n  float x = p[0];\n${all("device")}\n  p[0] = x;\n}
double run_${seed}() {\n  float x = 0.5f;\n${all("host")}\n  return x;\n}\n`,
    "plain.cc": `${all("plain")}\n`,
    "old.h": `${all("c")}\n`,
    "use.c": '#include "old.h"\n',
  };
  const named = Object.entries(files).map(([name, text]) => [
    `p${seed}/${name}`,
    comments ? withComments(text, seed) : text,
  ]);
  return Object.fromEntries(named);
}

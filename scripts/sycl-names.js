// Lists the names that SYCL's header brings into a unit, for the rule sycl-external.
// Usage: node scripts/sycl-names.js [ICPX]
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { ICPX } from "../tests/support/compilers.js";

const LIST = "transforms/sycl/helpers/header-names.txt";
/** Reserved names, and those of SYCL, OpenCL and Intel's runtimes, which a program takes only from their headers. */
const NO_PROGRAM_HAS = /^(?:_|(?:cl|ur|ze)[_A-Z]|(?:CL|UR|(?:DPCPP_)?SYCL)_|(?:std|sycl|cl|operator)$)/;

const folder = mkdtempSync(`${tmpdir()}/sycl-names-`);

function compile(code, ...flags) {
  writeFileSync(`${folder}/a.cpp`, code);
  const options = { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28 };
  return execFileSync(process.argv[2] ?? ICPX, ["-fsycl", "-fsycl-device-only", ...flags, "a.cpp"], options);
}

/** Each name, or for a function `name(*n)` with a `*` for each pointer that it takes and an `n` for each other value. */
function declaredIn(scope) {
  const flags = ["-fsyntax-only", "-Xclang", "-code-completion-at=a.cpp:3:1"];
  const lines = compile(`#include <sycl/sycl.hpp>\nvoid f() { ${scope}::\n}\n`, ...flags);
  return [...lines.matchAll(/^COMPLETION: (\w+) : (.*)/gm)]
    .filter(([, name]) => !NO_PROGRAM_HAS.test(name))
    .map(([, name, text]) => {
      const list = /^\[#.*?#\]\w+(?:<.*?>)?\((.*)\)/.exec(text)?.[1];
      if (list === undefined) return name;
      const parameters = [...list.matchAll(/<#(.*?)#>/g)].map(([, each]) => (/[*[]/.test(each) ? "*" : "n"));
      return `${name}(${scope ? "" : parameters.join("")})`;
    });
}

// A macro that stands for itself, as stdin does, is among the global names.
const macrosOf = (code) =>
  [...compile(code, "-E", "-dM").matchAll(/^#define (\w+)\b(?! \1$)/gm)].map(([, name]) => name);
const predefined = new Set(macrosOf(""));
const macros = macrosOf("#include <sycl/sycl.hpp>\n").filter(
  (name) => !predefined.has(name) && !NO_PROGRAM_HAS.test(name),
);

const wrapped = (names) => `${[...new Set(names)].sort().join(" ")} `.replace(/(.{1,120}) /g, "$1\n");
const sections = { macros, global: declaredIn(""), std: declaredIn("std") };
const text = Object.entries(sections).map(([title, names]) => `[${title}]\n${wrapped(names)}`);
writeFileSync(LIST, `Written by scripts/sycl-names.js.\n${text.join("")}`);
rmSync(folder, { recursive: true });

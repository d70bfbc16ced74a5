// Lists the names of `std` that SYCL's header brings into a unit, for the rule sycl-external.
// Usage: node scripts/sycl-names.js [ICPX]
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { ICPX } from "../tests/support/compilers.js";

const LIST = "transforms/sycl/helpers/std-names.txt";
const FLAGS = ["-fsycl", "-fsycl-device-only", "-fsyntax-only", "-Xclang", "-code-completion-at=a.cpp:3:1"];

const folder = mkdtempSync(`${tmpdir()}/sycl-names-`);
writeFileSync(`${folder}/a.cpp`, "#include <sycl/sycl.hpp>\nvoid f() { std::\n}\n");
const options = { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28 };
const completions = execFileSync(process.argv[2] ?? ICPX, [...FLAGS, "a.cpp"], options);
rmSync(folder, { recursive: true });

const names = [...completions.matchAll(/^COMPLETION: (?!_|operator )(\w+) : /gm)].map(([, name]) => name);
const wrapped = `${[...new Set(names)].sort().join(" ")} `.replace(/(.{1,120}) /g, "$1\n");
writeFileSync(LIST, `Written by scripts/sycl-names.js.\n${wrapped}`);

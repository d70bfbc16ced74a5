// Makes a shared library of the PTX in these fatbins, and prints its path. The simulator's runtime calls this.
// Usage: node library.js FOLDER FATBIN...
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { targetOf } from "./parse.js";
import { toC } from "./to-c.js";

const FLAGS = "-shared -fPIC -O1 -w -march=native -fwrapv -fno-strict-aliasing -ffp-contract=off -fno-math-errno";
const [folder, ...fatbins] = process.argv.slice(2);

/** The PTX for the newest GPU. */
function ptxIn(fatbin) {
  const dump = execFileSync(process.env.SIMULATE_CUOBJDUMP, ["-ptx", fatbin], {
    encoding: "latin1",
    maxBuffer: Infinity,
  });
  const modules = dump.split(/^Fatbin \w+ code:/m).flatMap((part) => /^\.version[\s\S]*/m.exec(part)?.[0] ?? []);
  return modules.sort((a, b) => targetOf(b) - targetOf(a)).slice(0, 1);
}

const code = toC(fatbins.flatMap(ptxIn));
const path = join(folder, createHash("sha256").update(code).digest("hex").slice(0, 16));
if (!existsSync(`${path}.so`)) {
  const [source, output] = [`${path}.${process.pid}.c`, `${path}.${process.pid}`];
  writeFileSync(source, code);
  const here = fileURLToPath(new URL(".", import.meta.url));
  execFileSync(process.env.SIMULATE_CLANG, ["-x", "c", ...FLAGS.split(" "), "-I", here, source, "-o", output], {
    stdio: "inherit",
  });
  renameSync(output, `${path}.so`);
}
process.stdout.write(`${path}.so`);

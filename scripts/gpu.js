// Builds the checks that need a GPU into a folder, on a machine that needs none. See docs/results.md.
// Usage: node scripts/gpu.js FOLDER [functions] [idioms] [programs] [wrappers]; then `sh FOLDER/run.sh` where there is an sm_90 GPU.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { join as shellLine } from "shlex";
import { generate, migrate } from "../tests/hunt/hunt.js";
import { refusals } from "../tests/hunt/judge.js";
import { NVCC } from "../tests/support/compilers.js";
import { functionProbes } from "./gpu/functions.js";
import { CLANGIFY, FLAGS, prober, STAND_IN } from "./probes/accepted.js";

const MODES = {
  default: [],
  "fast-math": ["--use_fast_math"],
  "no-fmad": ["--fmad=false"],
  flushed: ["--ftz=true"],
  approximate: ["--prec-div=false", "--prec-sqrt=false"],
  debug: ["-G"],
};
const PROGRAMS = { first: 70000, count: 400, batches: 4 };

const own = (path) => fileURLToPath(new URL(path, import.meta.url));
const exec = ([program, ...args]) => execFileSync(program, args, { stdio: ["ignore", "ignore", "inherit"] });
const nvcc = realpathSync(NVCC);
const out = resolve(process.argv[2]);
process.env.CLANGIFY_NVCC = nvcc;

/** A folder for `compare`. Each kernel is a name, a number of threads and a label. */
function pair(name, kernels) {
  mkdirSync(join(out, name), { recursive: true });
  writeFileSync(join(out, name, "kernels.txt"), kernels.map((kernel) => `${kernel.join(" ")}\n`).join(""));
}
const fatbin = (name, compiler) => ["-fatbin", "-o", join(out, name, `${compiler}.fatbin`)];

async function functions() {
  for (const header of ["probe.cuh", "sample.h"]) cpSync(own(`gpu/${header}`), header);
  const accepted = prober(nvcc, '#include "probe.cuh"');
  const offered = accepted.byNvcc(await functionProbes(nvcc));
  const probes = accepted.byClangAfterMigration(offered);
  for (const [label] of offered.filter((each) => !probes.includes(each))) console.log(`clang refuses ${label}`);
  for (const [mode, flags] of Object.entries(MODES)) {
    const name = `functions-${mode}`;
    pair(
      name,
      probes.map(([label], index) => [`probe_${index}_`, 256, label]),
    );
    exec([nvcc, ...FLAGS, ...flags, ...fatbin(name, "nvcc"), "probes.cu"]);
    exec([...STAND_IN, ...FLAGS, ...flags, ...fatbin(name, "clang"), "probes.cu"]);
  }
}

/** nvcc's kernels from before the migration, and clang's from after it. */
function idioms() {
  for (const name of ["idioms.cu", "probe.cuh", "sample.h"]) cpSync(own(`gpu/${name}`), name);
  const names = readFileSync("idioms.cu", "utf8").match(/(?<=^IDIOM\()\w+/gm);
  pair(
    "idioms",
    names.map((name) => [name, 256, name]),
  );
  const command = [nvcc, ...FLAGS, ...fatbin("idioms", "nvcc"), "idioms.cu"];
  exec([...CLANGIFY, "migrate", "idioms.cu", "--write", "--build", shellLine(command)]);
  exec([...STAND_IN, ...FLAGS, ...fatbin("idioms", "clang"), "idioms.cu"]);
}

/** The same for the hunt's programs. */
async function programs() {
  for (let batch = 0; batch < PROGRAMS.batches; batch++) {
    const [name, folder, guided] = [`programs-${batch}`, resolve(`${batch}`), batch % 2 === 1];
    const generated = generate(folder, {
      first: PROGRAMS.first + batch * PROGRAMS.count,
      count: PROGRAMS.count,
      guided,
    });
    const built = async (command, compiler, seeds) => {
      const flags = [...FLAGS, ...fatbin(name, compiler), "MAIN"];
      const refused = await refusals(folder, seeds, "unit.cu", [...command, ...flags]);
      return seeds.filter((seed) => !refused.has(seed));
    };
    pair(name, []);
    const valid = await built([nvcc], "nvcc", [...generated.keys()]);
    const changed = await migrate(folder, generated, { clangify: CLANGIFY, valid, guided });
    const repaired = await built([...STAND_IN, "-Xcompiler=-ferror-limit=0"], "clang", changed);
    console.log(
      `${name}: ${valid.length} valid, ${changed.length} changed, ${repaired.length} of those build with clang`,
    );
    pair(
      name,
      repaired.map((seed) => [`kernel_${seed}`, 1, `seed ${seed}`]),
    );
  }
}

function wrappers() {
  exec([...CLANGIFY, "wrappers", "--toolset", "latest", "--out", "."]);
  for (const name of ["accuracy", "special-values"]) {
    const source = own(`../tests/wrappers/${name}.cc`);
    exec([...STAND_IN, ...FLAGS, "-O2", "-Xcompiler=-idirafter,.", "-x", "cu", source, "-o", join(out, name)]);
  }
}

const parts = { functions, idioms, programs, wrappers };
const scratch = realpathSync(mkdtempSync(join(tmpdir(), "clangify-gpu-")));
process.chdir(scratch);
mkdirSync(out, { recursive: true });
for (const name of process.argv.length > 3 ? process.argv.slice(3) : Object.keys(parts)) await parts[name]();
exec([nvcc, ...FLAGS, "-O2", own("gpu/compare.cc"), "-o", join(out, "compare")]);
cpSync(own("gpu/run.sh"), join(out, "run.sh"));
rmSync(scratch, { recursive: true });

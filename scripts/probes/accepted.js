// Finds the probes that each compiler takes. A probe is a label and a line of code in which PROBE stands for its name.
// The files are written to the working folder.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const command = (name) => [process.execPath, fileURLToPath(new URL(`../../bin/${name}.js`, import.meta.url))];
export const CLANGIFY = command("clangify");
export const STAND_IN = command("clangify-nvcc");
export const FLAGS = ["-arch=sm_90", "-std=c++17", "-w"];
export const run = (program, ...args) => spawnSync(program, args, { encoding: "utf8", maxBuffer: 1 << 28 });

/** `head` is one line that stands above the probes in `probes.cu`. */
export function prober(nvcc, head) {
  process.env.CLANGIFY_NVCC = nvcc;

  function write(all) {
    const lines = all.map(([, code], index) => code.replace("PROBE", `probe_${index}_`));
    writeFileSync("probes.cu", `${head}\n${lines.join("\n")}\n`);
  }

  /** The probes that a compiler's messages, or the linker's, point at. */
  function refused(compiler, all) {
    const lines = readFileSync("probes.cu", "utf8").split("\n");
    // -G keeps every call, so that the links show what is declared and not defined.
    const compiled = run(...compiler, ...FLAGS, "-G", "-Xcompiler=-fPIC", "-dc", "probes.cu");
    const link = () => run(nvcc, ...FLAGS, "-shared", "-Xlinker=--no-undefined", "probes.o", "-o", "probes.so");
    const { stderr, status } = compiled.status === 0 ? link() : compiled;
    const atLines = [...stderr.matchAll(/^probes\.cu[(:](\d+)\W.*error/gm)].map(
      ([, line]) => /probe_(\d+)_/.exec(lines[line - 1])?.[1],
    );
    const undefinedNames = [
      ...stderr.matchAll(/[uU]ndefined reference to [`'](\w+)|Unresolved extern function '(\w+)/g),
    ].map((match) => match[1] ?? match[2]);
    const unlinked = all.filter(([name]) =>
      undefinedNames.some((symbol) =>
        symbol.replace(/^_ZL?\d+|_impl$|^__(?=cudaCDP2)|CDP2/g, "").startsWith(/(\w+)\(/.exec(name)?.[1] ?? "?"),
      ),
    );
    const found = new Set([...atLines.flatMap((index) => (index ? [all[index]] : [])), ...unlinked]);
    if (status !== 0 && found.size === 0) throw new Error(stderr.slice(0, 3000));
    return found;
  }

  /** Leaves out what the compiler refuses until it takes the rest. `prepare` may change the file first. */
  function accepted(compiler, all, prepare = () => {}) {
    write(all);
    prepare();
    const found = refused(compiler, all);
    const rest = all.filter((each) => !found.has(each));
    return found.size === 0 ? all : accepted(compiler, rest, prepare);
  }

  function migrate() {
    const unit = { directory: process.cwd(), file: "probes.cu", arguments: [nvcc, ...FLAGS, "-G", "-dc", "probes.cu"] };
    writeFileSync("compile_commands.json", JSON.stringify([unit]));
    run(...CLANGIFY, "migrate", "probes.cu", "-p", ".", "--write");
  }

  const clang = [...STAND_IN, "-Xcompiler=-ferror-limit=0"];
  return {
    write,
    byNvcc: (all) => accepted([nvcc, "-Xcudafe", "--error_limit=100000"], all),
    byClang: (all) => accepted(clang, all),
    /** Leaves the migrated file in place. */
    byClangAfterMigration: (all) => accepted(clang, all, migrate),
  };
}

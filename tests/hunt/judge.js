// Compiles a folder of programs as one, and tells for each what the compilers make of it.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { COMMANDS, CUDA, run } from "../support/compilers.js";

export const CONFIGURATIONS = { usual: [], other: ["-DOTHER"] };
export const NVCC = [...COMMANDS.nvcc.slice(0, 3), "-std=c++17", "-w"];
const CLANG = [...COMMANDS.cuda, "-std=c++17", "-w", "-ferror-limit=0", "-O1"];
const LIBRARIES = [`-L${CUDA}/targets/x86_64-linux/lib`, "-lcudart_static", "-ldl", "-lrt", "-lpthread"];

export function mainFile(seeds, file = "unit.cu") {
  const includes = seeds.map((seed) => `#include "p${seed}/${file}"\n`).join("");
  if (file !== "unit.cu") return includes;
  const headers = ["algorithm", "array", "cstdio", "string", "vector"].map((name) => `#include <${name}>\n`).join("");
  return `${headers}${includes}int main() {\n${seeds.map((seed) => `  printf("${seed} %a\\n", run_${seed}());\n`).join("")}}\n`;
}

/** Runs the command, leaving out the programs that its errors name until it succeeds. Returns those. */
export async function refusals(folder, seeds, file, command) {
  const refused = new Map();
  for (;;) {
    const main = `main${file.slice(file.indexOf("."))}`;
    writeFileSync(
      join(folder, main),
      mainFile(
        seeds.filter((seed) => !refused.has(seed)),
        file,
      ),
    );
    const { code, stderr } = await run(
      [command[0], ...command.slice(1).map((word) => (word === "MAIN" ? main : word))],
      { cwd: folder },
    );
    if (code === 0) return refused;
    const before = refused.size;
    for (const error of stderr.split(/^(?=.*\b(?:error|fatal)\b)/m).filter((text) => /error|fatal/.test(text))) {
      const seed = Number(/^(?:\.\/)?p(\d+)\/|_(\d+)[ab]/m.exec(error)?.slice(1).join(""));
      if (seeds.includes(seed) && !refused.has(seed)) refused.set(seed, error.split("\n")[0]);
    }
    if (refused.size === before) throw new Error(`no program is to blame for:\n${stderr.slice(0, 2000)}`);
  }
}

const numbered = (matches) => new Map([...matches].map(([, seed, text]) => [Number(seed), text]));

/** Labels and registers are numbered through the whole unit. */
const kernelsIn = (ptx) =>
  numbered(
    ptx
      .replace(/[ \t]*\/\/.*|BB\d+|_INTERNAL_\w+|callseq \d+|prototype_\d+|depot\d+/g, "")
      .matchAll(/\.entry kernel_(\d+)\(([\s\S]*?)\n\}\n/g),
  );

async function built(folder, seeds, command, ptxFile) {
  const refused = await refusals(folder, seeds, "unit.cu", command);
  const printed = numbered((await run(["./program"], { cwd: folder })).stdout.matchAll(/^(\d+) (.*)$/gm));
  return { refused, printed, kernels: kernelsIn(readFileSync(join(folder, ptxFile), "latin1")) };
}

/** For each compiler: the programs that it refuses, what the others print, and their kernels' PTX. */
export async function judge(folder, seeds, flags) {
  const nvcc = await built(folder, seeds, [...NVCC, ...flags, "--keep", "MAIN", "-o", "program"], "main.ptx");
  const early = await refusals(folder, seeds, "unit.cu", [...CLANG, ...flags, "-fsyntax-only", "MAIN"]);
  const clang = await built(
    folder,
    seeds.filter((seed) => !early.has(seed)),
    [...CLANG, ...flags, "-save-temps", "MAIN", "-o", "program", ...LIBRARIES],
    "main-cuda-nvptx64-nvidia-cuda-sm_80.s",
  );
  const empty = { printed: new Map(), kernels: new Map() };
  return {
    nvcc,
    clang: { ...clang, refused: new Map([...early, ...clang.refused]) },
    "g++": { ...empty, refused: await refusals(folder, seeds, "plain.cc", ["g++", ...flags, "-fsyntax-only", "MAIN"]) },
    gcc: {
      ...empty,
      refused: await refusals(folder, seeds, "use.c", ["gcc", "-w", "-std=gnu89", "-fsyntax-only", "MAIN"]),
    },
  };
}

function firstDifference(before = "", after = "") {
  const [old, fresh] = [before, after].map((text) => text.split("\n"));
  const index = old.findIndex((line, at) => line !== fresh[at]);
  return `"${old[index]?.trim()}" is now "${fresh[index]?.trim()}"`;
}

/** What the migration has done to one program that it must not do. */
export function harmTo(seed, before, after) {
  for (const [compiler, was] of Object.entries(before)) {
    const now = after[compiler];
    // clang may give up a result of its own for nvcc's.
    const isRight = (key) =>
      now[key].get(seed) === was[key].get(seed) ||
      (key === "printed" && now.printed.get(seed) === before.nvcc.printed.get(seed));
    if (now.refused.has(seed)) {
      if (!was.refused.has(seed)) return `${compiler} now refuses it: ${now.refused.get(seed)}`;
    } else if (!isRight("printed"))
      return `built by ${compiler}, it prints ${now.printed.get(seed)} for ${before.nvcc.printed.get(seed)}`;
    else if (!was.refused.has(seed) && !isRight("kernels"))
      return `${compiler}'s PTX has changed: ${firstDifference(was.kernels.get(seed), now.kernels.get(seed))}`;
  }
  return undefined;
}

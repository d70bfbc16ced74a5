// Generates programs, migrates them, and lets the compilers judge in a configuration that clangify saw and one that it did not.
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { CLANGXX, run } from "../support/compilers.js";
import { CONFIGURATIONS, harmTo, judge, mainFile, NVCC } from "./judge.js";
import { program } from "./programs.js";

async function judgeAll(folder, seeds) {
  const verdicts = {};
  for (const [name, flags] of Object.entries(CONFIGURATIONS)) verdicts[name] = await judge(folder, seeds, flags);
  return verdicts;
}

/** Writes the programs, and returns their files by seed. */
export function generate(folder, { first, count, guided }) {
  const programs = new Map(
    Array.from({ length: count }, (_, index) => [first + index, program(first + index, { guided })]),
  );
  for (const [path, text] of [...programs.values()].flatMap(Object.entries)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return programs;
}

const textsOf = (folder, files) => Object.keys(files).map((path) => readFileSync(join(folder, path), "utf8"));

/** Migrates the `valid` programs with the command `clangify`, and returns the seeds of those that changed. */
export async function migrate(folder, programs, { clangify, valid, guided }) {
  writeFileSync(join(folder, "main.cu"), mainFile(valid));
  writeFileSync(
    join(folder, "compile_commands.json"),
    JSON.stringify([{ directory: folder, file: "main.cu", arguments: [...NVCC, "-c", "main.cu"] }]),
  );
  // nvcc would take back a wrong change in the configuration that it sees, and so hide that a rule made it.
  const { stdout: help } = await run([...clangify, "migrate", "--help"]);
  const rulesAlone = [["--clang-only"], ["--configurations", "0"]].filter(([flag]) => help.includes(flag)).flat();
  const options = guided ? ["-p", ".", "--clang", CLANGXX, ...rulesAlone] : [];
  const { code, stderr } = await run(
    [...clangify, "migrate", ...valid.map((seed) => `p${seed}`), "--write", ...options],
    { cwd: folder },
  );
  if (code > 1) throw new Error(stderr);
  return valid.filter(
    (seed) => textsOf(folder, programs.get(seed)).join() !== Object.values(programs.get(seed)).join(),
  );
}

/** `clangify` is the command to try. Returns how many programs nvcc accepts, how many changed, and each fault. */
export async function hunt({ clangify, first, count, guided }) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "clangify-hunt-")));
  try {
    const programs = generate(folder, { first, count, guided });
    const before = await judgeAll(folder, [...programs.keys()]);
    const valid = [...programs.keys()].filter((seed) =>
      Object.values(before).every(({ nvcc }) => !nvcc.refused.has(seed)),
    );
    const changed = await migrate(folder, programs, { clangify, valid, guided });
    const after = await judgeAll(folder, changed);
    const faults = changed.flatMap((seed) => {
      const [fault] = Object.keys(CONFIGURATIONS).flatMap((name) => {
        const harm = harmTo(seed, before[name], after[name]);
        return harm
          ? [
              {
                seed,
                guided,
                harm: `${harm} (${name} configuration)`,
                output: textsOf(folder, programs.get(seed)).join(""),
              },
            ]
          : [];
      });
      return fault ?? [];
    });
    return { valid: valid.length, changed: changed.length, faults };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

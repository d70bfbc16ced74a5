// What a real preprocessor does with a unit, read from the line markers of its output.

import { createReadStream, rmSync } from "node:fs";
import { isAbsolute, sep } from "node:path";
import { createInterface } from "node:readline";
import { memo } from "../memo.ts";
import { archValue } from "./architectures.ts";
import type { Clang } from "./clang.ts";
import { platformOf } from "./command-line.ts";
import { type Compilation, passesOf } from "./compilation.ts";
import { nvccFlagsWithout } from "./nvcc-arguments.ts";
import { realPath } from "./overlay.ts";
import { unescapedPath } from "./parse-diagnostics.ts";
import type { Runner } from "./process.ts";
import type { Unit } from "./unit.ts";

export interface Definition {
  readonly text: string;
  readonly path: string;
  readonly line: number;
}

export interface Preprocessed {
  /** For each of the project's files that was read, the lines that gave any code, macro or include, in rising order. */
  readonly lines: ReadonlyMap<string, readonly number[]>;
  /** Every definition that each macro has had, the compiler's own included. */
  readonly macros: ReadonlyMap<string, readonly Definition[]>;
}

export interface PreprocessedPass {
  readonly side: Compilation["side"];
  readonly nvcc: Preprocessed;
  readonly clang: Preprocessed;
}

const KEEP_DIRECTIVES = ["-dD", "-dI"];

async function read(output: string, directory: string, isOwn: (path: string) => boolean): Promise<Preprocessed> {
  const seen = new Map<string, Set<number>>();
  const macros = new Map<string, Definition[]>();
  const paths = new Map<string, string>();
  let [path, line] = ["", 0];
  for await (const text of createInterface({ input: createReadStream(output, "latin1"), crlfDelay: Infinity })) {
    const marker = text.startsWith("# ") && /^# (\d+) "(.*)"/.exec(text);
    if (marker) {
      const spelled = unescapedPath(marker[2] as string);
      path = memo(paths, spelled, () => realPath(isAbsolute(spelled) ? spelled : directory + sep + spelled));
      if (!seen.has(path) && isOwn(path)) seen.set(path, new Set());
      line = Number(marker[1]);
      continue;
    }
    const name = text.startsWith("#define ") && /^#define (\w+)/.exec(text)?.[1];
    if (name)
      memo(macros, name, () => []).push({
        text: text.slice("#define ".length + name.length).replace(/\s/g, ""),
        path,
        line,
      });
    if (/\S/.test(text)) seen.get(path)?.add(line);
    line++;
  }
  rmSync(output);
  return { lines: new Map([...seen].map(([file, lines]) => [file, [...lines].sort((a, b) => a - b)])), macros };
}

/** The commands by which nvcc preprocesses in a compile, by the value of `__CUDA_ARCH__`. The host's is 0. */
export async function nvccPreprocessors(
  nvcc: string,
  args: readonly string[],
  directory: string,
  runner: Runner,
): Promise<Map<number, string[]>> {
  const { output } = await runner.run(nvcc, [...args, "--dryrun"], directory);
  const steps = output.split("\n").filter((step) => /^#\$ .* -E .*\.cpp[14]\.ii"/.test(step));
  return new Map(
    steps.map((step) => [
      Number(/ -D__CUDA_ARCH__=(\d+)/.exec(step)?.[1] ?? 0),
      platformOf(directory).split(step.slice("#$ ".length)).slice(0, -2),
    ]),
  );
}

/** An #error is among what a lost branch may bring, so the output of a failed run counts too. */
export async function preprocessByClang(
  pass: Compilation,
  clang: Clang,
  isOwn: (path: string) => boolean,
): Promise<Preprocessed> {
  const output = clang.runner.scratch("clang.ii");
  await clang.preprocess(pass, KEEP_DIRECTIVES, output);
  return read(output, pass.unit.directory, isOwn);
}

/** The host pass and each device pass of a unit that nvcc builds. A pass that nvcc cannot preprocess is left out. */
export async function preprocessBoth(
  unit: Unit,
  clang: Clang,
  isOwn: (path: string) => boolean,
): Promise<PreprocessedPass[]> {
  const { runner } = clang;
  const flags = nvccFlagsWithout(unit.command.args, /^(?:generate-.*dependenc.*|dependency-.*)$/);
  const commands = await nvccPreprocessors(unit.command.compiler, [...flags, "-c", unit.input], unit.directory, runner);
  const passes = passesOf(unit).map(async (pass): Promise<PreprocessedPass[]> => {
    const { side, architecture = "" } = pass;
    const named = unit.flags.find(
      (flag, index) => unit.flags[index - 1] === `-Xarch_${architecture}` && flag.startsWith("-D"),
    );
    const value = side === "host" ? 0 : Number(named?.split("=")[1] ?? archValue(architecture));
    const [program, ...args] = commands.get(value) ?? [];
    const byNvcc = runner.scratch("nvcc.ii");
    if (!program || !(await runner.run(program, [...args, ...KEEP_DIRECTIVES, "-o", byNvcc], unit.directory)).succeeded)
      return [];
    return [
      { side, nvcc: await read(byNvcc, unit.directory, isOwn), clang: await preprocessByClang(pass, clang, isOwn) },
    ];
  });
  return (await Promise.all(passes)).flat();
}

// Whether the build's own compiler gets the same text from two versions of the sources, and so needs no compile.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { findBuildCompiler, flagsInMirror, inputInMirror, NO_DATE, prerequisites } from "./build-compiler.ts";
import type { Mirror } from "./mirror.ts";
import type { Overlay } from "./overlay.ts";
import { nvccPreprocessors } from "./preprocessed.ts";
import type { Runner } from "./process.ts";
import type { Unit } from "./unit.ts";

const LINE = "1000000007";
/** Two names that are made from line numbers may meet when the lines move. */
const PASTED_LINE = new RegExp(`\\w${LINE}`);

async function preprocessorsOf(unit: Unit, mirror: Mirror, runner: Runner): Promise<string[][]> {
  const compiler = findBuildCompiler(unit) ?? unit.command.compiler;
  const args = [...flagsInMirror(unit, mirror), inputInMirror(unit, mirror)];
  if (unit.command.driver !== "nvcc") return [[compiler, ...args, "-E"]];
  return [...(await nvccPreprocessors(compiler, args, mirror.path(unit.directory), runner)).values()];
}

/** In every pass, but for line numbers. False where the preprocessor fails or misses the mirror. */
export async function readsAlike(
  unit: Unit,
  [first, second]: readonly [Overlay, Overlay],
  mirror: Mirror,
  runner: Runner,
): Promise<boolean> {
  const directory = mirror.path(unit.directory);
  const textOf = async ([program = "", ...args]: readonly string[], version: Overlay): Promise<string | undefined> => {
    mirror.show(version);
    const rule = runner.scratch("out.d");
    const flags = ["-P", "-w", "-U__LINE__", `-D__LINE__=${LINE}`, "-MD", "-MF", rule];
    const { succeeded, stdout } = await runner.run(program, [...args, ...flags], directory, NO_DATE);
    if (!succeeded || !existsSync(rule)) return undefined;
    const files = prerequisites(readFileSync(rule, "utf8"), directory);
    rmSync(rule);
    const text = stdout.toString("latin1").replace(/^\s+/gm, "");
    return PASTED_LINE.test(text) || [...mirror.changed].some((path) => files.has(path)) ? undefined : text;
  };
  mirror.show(first);
  const commands = await preprocessorsOf(unit, mirror, runner);
  for (const command of commands) {
    const before = await textOf(command, first);
    if (before === undefined || before !== (await textOf(command, second))) return false;
  }
  return commands.length > 0;
}

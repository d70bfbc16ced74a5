// What one command of a build reads and makes.
import { existsSync } from "node:fs";
import { basename, isAbsolute, join, resolve } from "node:path";
import type { Invocation } from "../toolchain/database.ts";
import { parseNvccArguments } from "../toolchain/nvcc-arguments.ts";
import { type Option, optionsIn, valueIn } from "../toolchain/options.ts";
import { NvccCommand, SOURCE } from "./nvcc-command.ts";

/** Paths are absolute. */
export interface Step {
  readonly command: Invocation;
  /** `other`: it preprocesses, archives, links device code, or answers a question. */
  readonly action: "compile" | "link" | "other";
  readonly sources: readonly string[];
  readonly outputs: readonly string[];
  readonly linked: readonly LinkInput[];
}

/** An object or a library. */
export interface LinkInput {
  readonly path: string;
  /** The command names it by a relative path. */
  readonly isRelative: boolean;
}

const LINKABLE = /\.(?:o|obj|a|so(?:\.\d+)*)$/;

/** CMake compiles these to learn what its compiler is, and expects nvcc's own answers. */
export const isCMakeProbe = (directory: string, args: readonly string[]): boolean =>
  /CMakeFiles[\\/](?:[\d.]+[^\\/]*[\\/]CompilerId|CMake(?:Tmp|Scratch))/.test(directory) ||
  args.some((word) => /CMake\w+Compiler(?:Id|ABI)\.\w+$/.test(word));

function linkInputs(
  words: readonly string[],
  libraries: readonly string[],
  folders: readonly string[],
  directory: string,
): LinkInput[] {
  const found = libraries.flatMap(
    (name) =>
      folders
        .flatMap((folder) => ["so", "a"].map((ending) => join(folder, `lib${name}.${ending}`)))
        .find((path) => existsSync(resolve(directory, path))) ?? [],
  );
  return [...words.filter((word) => LINKABLE.test(word)), ...found].map((path) => ({
    path: resolve(directory, path),
    isRelative: !isAbsolute(path),
  }));
}

function nvccStep(command: Invocation): Step {
  const { directory } = command;
  const nvcc = new NvccCommand(parseNvccArguments(command.args));
  const absolute = (paths: readonly string[]): string[] => paths.map((path) => resolve(directory, path));
  const isCompile = ["compile", "ptx", "cubin", "fatbin"].includes(nvcc.phase);
  const isLink = nvcc.phase === "link" || nvcc.phase === "run";
  const makesNothing =
    nvcc.isQuestion || nvcc.has("dryrun") || nvcc.phase === "preprocess" || nvcc.phase === "dependencies";
  return {
    command,
    action: makesNothing ? "other" : isCompile ? "compile" : isLink ? "link" : "other",
    sources: makesNothing ? [] : absolute(nvcc.sources),
    outputs: makesNothing
      ? []
      : absolute(isCompile ? nvcc.sources.map((source) => nvcc.outputFor(source)) : [nvcc.outputFor("a")]),
    linked: linkInputs(nvcc.inputs, nvcc.values("library"), nvcc.values("library-path"), directory),
  };
}

function hostStep(command: Invocation): Step {
  const { directory } = command;
  const options = optionsIn(command.args);
  const values = (name: string): string[] => options.flatMap((option: Option) => valueIn(option, name) ?? []);
  const words = options.flatMap(([word]) => (word.startsWith("-") ? [] : word));
  const inputs = words.map((word) => resolve(directory, word));
  const has = (pattern: RegExp): boolean => options.some(([name]) => pattern.test(name));
  const action =
    inputs.length === 0 || has(/^-(?:[ES]|MM?|fsyntax-only|cc1)$/) ? "other" : has(/^-c$/) ? "compile" : "link";
  const sources = action === "other" ? [] : inputs.filter((path) => SOURCE.test(path));
  const unnamed = action === "link" ? ["a.out"] : sources.map((path) => basename(path).replace(/\.[^.]*$/, ".o"));
  return {
    command,
    action,
    sources,
    outputs: (values("-o").length > 0 ? values("-o").slice(-1) : unnamed).map((path) => resolve(directory, path)),
    linked: linkInputs(words, values("-l"), values("-L"), directory),
  };
}

export function stepsOf(commands: readonly Invocation[]): Step[] {
  return commands
    .filter(({ directory, args }) => !isCMakeProbe(directory, args))
    .map((command) => (command.driver === "nvcc" ? nvccStep(command) : hostStep(command)));
}

// What one command of a build reads and makes.
import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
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
  /** The objects and static libraries that it links. */
  readonly objects: readonly string[];
}

const OBJECT = /\.(?:o|obj|a)$/;

/** CMake compiles these to learn what its compiler is, and expects nvcc's own answers. */
export const isCMakeProbe = (directory: string, args: readonly string[]): boolean =>
  /CMakeFiles[\\/](?:[\d.]+[^\\/]*[\\/]CompilerId|CMake(?:Tmp|Scratch))/.test(directory) ||
  args.some((word) => /CMake\w+Compiler(?:Id|ABI)\.\w+$/.test(word));

function librariesFor(names: readonly string[], folders: readonly string[], directory: string): string[] {
  return names.flatMap((name) => {
    const found = folders
      .flatMap((folder) => ["so", "a"].map((ending) => resolve(directory, join(folder, `lib${name}.${ending}`))))
      .find(existsSync);
    return found?.endsWith(".a") ? found : [];
  });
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
    objects: [
      ...absolute(nvcc.inputs.filter((path) => OBJECT.test(path))),
      ...librariesFor(nvcc.values("library"), nvcc.values("library-path"), directory),
    ],
  };
}

function hostStep(command: Invocation): Step {
  const { directory } = command;
  const options = optionsIn(command.args);
  const values = (name: string): string[] => options.flatMap((option: Option) => valueIn(option, name) ?? []);
  const inputs = options.flatMap(([word]) => (word.startsWith("-") ? [] : resolve(directory, word)));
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
    objects: [...inputs.filter((path) => OBJECT.test(path)), ...librariesFor(values("-l"), values("-L"), directory)],
  };
}

export function stepsOf(commands: readonly Invocation[]): Step[] {
  return commands
    .filter(({ directory, args }) => !isCMakeProbe(directory, args))
    .map((command) => (command.driver === "nvcc" ? nvccStep(command) : hostStep(command)));
}

import { UserError } from "../user-error.ts";
import { cmakeSettings, projectFlags } from "./cmake-settings.ts";
import { platformOf } from "./command-line.ts";
import { compileFlags } from "./compile-flags.ts";
import { type CompileCommand, toInvocation } from "./database.ts";
import { type CudaToolkit, cudaFlags, findCuda, newestClang } from "./locate.ts";
import { parseNvccArguments } from "./nvcc-arguments.ts";
import { type DroppedFlag, translateNvcc } from "./nvcc-to-clang.ts";
import { PRECISE_SQRT } from "./precise-math.ts";
import type { ToolchainOptions } from "./unit.ts";

/** An entry of compile_commands.json. */
export interface Entry {
  readonly directory: string;
  readonly file: string;
  readonly arguments: readonly string[];
  readonly output?: string;
}

export interface TranslatedBuild {
  readonly entries: readonly Entry[];
  /** Each flag once, with the number of commands that have it. Those without an equivalent come last. */
  readonly dropped: readonly (DroppedFlag & { count: number })[];
  readonly cmake: readonly string[];
  /** Whether CMake wrote the commands. */
  readonly isCMake: boolean;
  readonly projectFlags: ReadonlyMap<string, string>;
}

const NO_PRECISE_SQRT: DroppedFlag = {
  flag: "--prec-sqrt=true",
  needless: false,
  why: "nvcc's default; before clang 21, sqrtf is approximate on the device, so call __fsqrt_rn where that matters; powf is less precise too",
};

/** An nvcc command as a user gives it: as words or in one string, and perhaps without the compiler's name. */
export function commandOf(words: readonly string[], directory: string): CompileCommand {
  const platform = platformOf(directory);
  const [first = ""] = words;
  const split = words.length === 1 ? platform.split(first) : words;
  const invocation = toInvocation(first.startsWith("-") ? ["nvcc", ...split] : split, directory);
  if (invocation.driver !== "nvcc") throw new UserError(`${invocation.compiler} is not nvcc`);
  const input = parseNvccArguments(invocation.args).find(({ kind }) => kind === "input")?.words[0] ?? "";
  return { ...invocation, file: platform.path.resolve(directory, input) };
}

/** Entries of other compilers stay as they are. */
export function translateBuild(commands: readonly CompileCommand[], options: ToolchainOptions): TranslatedBuild {
  const ofNvcc = commands.filter(({ driver }) => driver === "nvcc");
  if (!ofNvcc[0]) throw new UserError("the compilation database has no nvcc command to translate");
  const clang = options.clang ?? newestClang() ?? "clang++";
  const extraArgs = options.extraArgs ?? [];
  const dropped = new Map<string, DroppedFlag & { count: number }>();

  const toolkitOf = ({ compiler, directory }: CompileCommand): CudaToolkit | undefined => {
    const { path, windows } = platformOf(directory);
    if (windows === (process.platform === "win32")) return findCuda(extraArgs, compiler, directory);
    // The command is for another machine, so only its own words say where the toolkit is.
    const root = path.dirname(path.dirname(compiler));
    return path.isAbsolute(compiler) ? { root, split: false, includes: [], libraries: [] } : undefined;
  };
  const translate = (command: CompileCommand): string[] => {
    const translation = translateNvcc(command);
    const toolkit = toolkitOf(command);
    const flags = compileFlags(translation, clang, toolkit, command.directory);
    const lost = [
      ...translation.dropped,
      ...(translation.args.includes(PRECISE_SQRT) && !flags.includes(PRECISE_SQRT) ? [NO_PRECISE_SQRT] : []),
    ];
    for (const each of new Map(lost.map((flag) => [flag.flag, flag])).values())
      dropped.set(each.flag, { ...each, count: (dropped.get(each.flag)?.count ?? 0) + 1 });
    return [
      clang,
      ...flags,
      ...(translation.compilesCuda || translation.args.includes("--offload-link")
        ? cudaFlags(toolkit)
        : // nvcc shows the CUDA headers to plain C++ too.
          cudaFlags(toolkit).slice(1)),
      ...(translation.links ? (toolkit?.libraries ?? []).map((folder) => `-L${folder}`) : []),
      ...extraArgs,
    ];
  };

  const entries = commands.map((command) => ({
    directory: command.directory,
    file: command.file,
    arguments: command.driver === "nvcc" ? translate(command) : [command.compiler, ...command.args],
    ...(command.output !== undefined && { output: command.output }),
  }));
  return {
    entries,
    dropped: [...dropped.values()].sort((a, b) => Number(b.needless) - Number(a.needless)),
    cmake: cmakeSettings(ofNvcc, clang, toolkitOf(ofNvcc[0])),
    isCMake: ofNvcc.some(({ args }) =>
      args.some((word) => /CMakeFiles|^-forward-unknown-to-host-compiler$/.test(word)),
    ),
    projectFlags: projectFlags(ofNvcc),
  };
}

// `clangify-nvcc`: takes nvcc's command line, and compiles with clang. The real nvcc still links and answers questions.
import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { realpathSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { basename, join, resolve } from "node:path";
import { codesOf } from "../../toolchain/architectures.ts";
import { hostCodeOf } from "../../toolchain/binaries.ts";
import { expandResponseFiles } from "../../toolchain/command-line.ts";
import { findClang, findCuda, findProgram, releaseOf } from "../../toolchain/locate.ts";
import { parseNvccArguments } from "../../toolchain/nvcc-arguments.ts";
import { withEnvironmentFlags } from "../../toolchain/nvcc-environment.ts";
import { UserError } from "../../user-error.ts";
import { NvccCommand } from "../nvcc-command.ts";
import { isCMakeProbe } from "../steps.ts";
import { Compilation, type CompiledUnit, type Toolchain } from "./compile.ts";
import { dependencyRule } from "./dependencies.ts";
import { link } from "./link.ts";
import { exitOnFailure, ToolFailure, Tools } from "./tools.ts";

function realNvcc(): string {
  const { CLANGIFY_NVCC, CUDA_PATH, CUDA_HOME } = process.env;
  const homes = [CUDA_PATH, CUDA_HOME, "/usr/local/cuda"].flatMap((home) => (home ? join(home, "bin", "nvcc") : []));
  const nvcc = [CLANGIFY_NVCC, "nvcc", ...homes]
    .map((name) => name && findProgram(name))
    .find((path) => path && !/clangify/.test(basename(realpathSync(path))));
  if (nvcc) return nvcc;
  throw new UserError("there is no CUDA toolkit: put its nvcc on the PATH, or name that in CLANGIFY_NVCC");
}

function toolchainOf(nvcc: string): Toolchain {
  const toolkit = findCuda([], nvcc, process.cwd());
  if (!toolkit) throw new UserError(`${nvcc} is not part of a CUDA toolkit: set CUDA_PATH`);
  const clang = findClang(process.env.CLANGIFY_CLANG);
  return { nvcc, toolkit, clang, release: releaseOf(clang) ?? 0 };
}

function logUnit(
  source: string,
  object: string,
  { architectures }: Compilation,
  command: NvccCommand,
  { toolkit }: Toolchain,
): void {
  const folder = process.env.CLANGIFY_LOG;
  if (!folder) return;
  const hasKernels = command.isCuda(source) && !["ptx", "cubin", "fatbin"].includes(command.phase);
  const kernels = hasKernels ? hostCodeOf(object).kernels : [];
  const unit: CompiledUnit = {
    source: resolve(source),
    object: resolve(object),
    ...(["link", "run"].includes(command.phase) && { program: resolve(command.outputFor(source)) }),
    toolkit: toolkit.root,
    kernels,
    codes: codesOf(architectures, command.isRelocatable),
    isRelocatable: command.isRelocatable,
  };
  writeFileSync(join(folder, `${randomUUID()}.unit`), JSON.stringify(unit));
}

/** Returns the file that it made. */
async function compile(source: string, command: NvccCommand, toolchain: Toolchain, tools: Tools): Promise<string> {
  const { phase } = command;
  const compilation = new Compilation(source, command, toolchain, tools);
  for (const { flag, why } of compilation.dropped)
    console.error(`clangify-nvcc: warning: clang has nothing for ${flag}: ${why}`);
  const [named, listing] = ["output-file", "dependency-output"].map((long) => command.values(long).at(-1));
  const device = command.isCuda(source) ? compilation.deviceFlags(compilation.sources.at(-1) as string) : [];
  const objectName = join(
    command.values("output-directory").at(-1) ?? "",
    basename(source).replace(/\.[^.]*$|$/, ".o"),
  );
  if (phase === "preprocess" || phase === "dependencies") {
    await compilation.clang([...device, "-E", "-o", phase === "preprocess" ? (named ?? "-") : devNull]);
    if (phase === "preprocess") return "";
    if (device.length > 0) await compilation.clang([...compilation.hostFlags, "-E", "-o", devNull]);
    writeFileSync(listing ?? named ?? process.stdout.fd, dependencyRule(compilation.rules, objectName, command));
    return "";
  }
  const isDeviceCode = phase === "ptx" || phase === "cubin" || phase === "fatbin";
  const output = isDeviceCode || phase === "compile" ? command.outputFor(source) : tools.scratch(basename(objectName));
  await (isDeviceCode ? compilation.deviceCode(phase, output) : compilation.object(output));
  const target = command.outputFor(source);
  if (compilation.rules.length > 0)
    writeFileSync(listing ?? target.replace(/\.[^./]*$|$/, ".d"), dependencyRule(compilation.rules, target, command));
  logUnit(source, output, compilation, command, toolchain);
  return output;
}

/** A warning or a code generation flag that only clang knows may be the user's way out. */
const REFUSAL =
  /^nvcc fatal\s*: (?:Unknown option '(?!-[Wfm])|Value '.*' is not defined|Unsupported gpu architecture).*/m;

/** A configure step tries options to learn what nvcc takes, and must get the answers that it got before. */
function refuseAsNvccDoes(nvcc: string, args: readonly string[]): void {
  const env = { ...process.env, NVCC_PREPEND_FLAGS: undefined, NVCC_APPEND_FLAGS: undefined };
  const [refusal] = REFUSAL.exec(spawnSync(nvcc, ["--dryrun", ...args], { encoding: "utf8", env }).stderr ?? "") ?? [];
  if (refusal === undefined) return;
  console.error(refusal);
  throw new ToolFailure(1);
}

async function standIn(words: readonly string[]): Promise<void> {
  const args = withEnvironmentFlags(expandResponseFiles(words, process.cwd()), process.cwd(), process.env);
  const command = new NvccCommand(parseNvccArguments(args));
  const nvcc = realNvcc();
  const { phase, sources } = command;
  const isLink = ["link", "run", "lib", "device-link"].includes(phase);
  const isNvccsOwn =
    command.isQuestion ||
    command.has("dryrun") ||
    isCMakeProbe(process.cwd(), args) ||
    (sources.length === 0 && !isLink);
  const tools = new Tools(command.has("verbose") && !isNvccsOwn && sources.length > 0);
  try {
    if (isNvccsOwn) return await tools.run(nvcc, args);
    if (phase === "nvcc-only")
      throw new UserError("clang cannot write -cuda, -optix-ir or -ltoir output: build this target without clangify");
    if (!isLink && sources.length > 1 && command.has("output-file"))
      throw new UserError("-o names one file, but there are several sources");
    // Under `clangify build`, the command was meant for nvcc.
    if (process.env.CLANGIFY_STAND_IN && sources.length > 0) refuseAsNvccDoes(nvcc, args);
    const toolchain = toolchainOf(nvcc);
    const objects = new Map<string, string>();
    for (const source of sources) objects.set(source, await compile(source, command, toolchain, tools));
    if (isLink) await link(command, objects, toolchain, tools);
  } finally {
    tools.close();
  }
}

await standIn(process.argv.slice(2)).catch(exitOnFailure);

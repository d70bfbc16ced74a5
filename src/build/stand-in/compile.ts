// One source through nvcc's own steps, with clang in place of cicc and of the host compiler. clang's driver cannot
// make one GPU's code from another's PTX, or embed PTX in relocatable code, and this way its objects link as nvcc's do.
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { memo } from "../../memo.ts";
import { packageFile } from "../../package.ts";
import { type Architecture, archValue, knownToClang } from "../../toolchain/architectures.ts";
import { compileFlags } from "../../toolchain/compile-flags.ts";
import { type CudaToolkit, cudaFlags, isFile } from "../../toolchain/locate.ts";
import { clashingMacro, deferMacros } from "../../toolchain/macro-clashes.ts";
import { type DroppedFlag, translateNvcc } from "../../toolchain/nvcc-to-clang.ts";
import { optionsIn, withoutOptions } from "../../toolchain/options.ts";
import { ownFlag, refusedIn } from "../../toolchain/refused-flags.ts";
import { unshadowingFlags } from "../../toolchain/shadowed-header.ts";
import { UserError } from "../../user-error.ts";
import type { NvccCommand } from "../nvcc-command.ts";
import { KEEP_CONSTANTS, lostConstants, variablesIn, withConstants, withPlainNames } from "./device-variables.ts";
import { ElfObject } from "./elf.ts";
import { gccAbiFlags } from "./gcc-abi.ts";
import { mayLackValues, unsetIn, valuesIn, withValues } from "./host-constants.ts";
import { keepOwnVariables, nameStubsAsKernels, registerKernelsFirst } from "./host-object.ts";
import { DIRECTIVES_HEADER, lacksDirectives, withDirectives } from "./kernel-directives.ts";
import { misnumberedLambda } from "./lambda-numbers.ts";
import { renameModule } from "./module-id.ts";
import { forNvlink } from "./relocatable-ptx.ts";
import { ToolFailure, type Tools } from "./tools.ts";

export interface Toolchain {
  readonly nvcc: string;
  readonly toolkit: CudaToolkit;
  readonly clang: string;
  readonly release: number;
}

/** What the stand-in tells `clangify build` of a source. */
export interface CompiledUnit {
  readonly source: string;
  readonly object: string;
  /** What the same command links from it. */
  readonly program?: string;
  readonly toolkit: string;
  /** The demangled kernels that its host code can launch, and the codes that each must have: `sm_80`, `compute_80`. */
  readonly kernels: readonly string[];
  readonly codes: readonly string[];
  /** Then the device link decides which codes a program gets. */
  readonly isRelocatable: boolean;
}

/** The options that the stand-in carries out itself, or leaves to the link. */
const NOT_FOR_CLANG =
  /^(?:cubin|fatbin|ptx|preprocess|generate-.*dependenc.*|dependency-.*|compile|device-(?:[cw]|link)|link|lib|run.*|output-.*|library.*|(?:linker|nvlink|archive)-options|shared|dryrun|verbose|keep.*|save-temps|time|dlink-time-opt|lto)$/;
const NO_LTO = ["-Xarch_host", "-fno-lto"];
const FOR_THE_DRIVER = /^(?:-c|-x|--offload-arch=.*|--cuda-include-ptx=.*|-Xarch_sm_.*|-Xcuda-.*|-D__CUDACC__)$/;

/**
 * clang would list only the GPU of each pass, and none for a plain source. Thrust and CUB put the list into their names,
 * so the host would launch kernels that the code for the other GPUs lacks.
 */
function architectureList(command: NvccCommand, nvcc: string): string[] {
  const all = command.architectures(nvcc);
  const list = [...new Set(all.map(({ source }) => archValue(source)).filter(Boolean))].sort((a, b) => a - b);
  return list.length > 0 ? ["-U__CUDA_ARCH_LIST__", `-D__CUDA_ARCH_LIST__=${list.join(",")}`] : [];
}

export class Compilation {
  readonly architectures: readonly Architecture[];
  readonly dropped: readonly DroppedFlag[];
  /** clang's rule for make from each pass so far, if the command asks for dependencies. */
  readonly rules: string[] = [];
  readonly #translated: readonly string[];
  readonly #unitId: string;
  readonly #wholePtx = new Map<string, Promise<string>>();
  /** Mangled, from the PTX so far. */
  readonly #kernels = new Set<string>();
  /** The same of variables, for each pass. */
  readonly #variables: Set<string>[] = [];
  #lostConstants: readonly string[] = [];
  #lastPtx = "";
  #flags: readonly string[];

  constructor(
    private readonly source: string,
    private readonly command: NvccCommand,
    private readonly toolchain: Toolchain,
    private readonly tools: Tools,
  ) {
    const { nvcc, toolkit, clang, release } = toolchain;
    const args = [...command.optionsWithout(NOT_FOR_CLANG), command.isRelocatable ? "-dc" : "-c", source];
    const translation = translateNvcc({ directory: process.cwd(), compiler: nvcc, driver: "nvcc", args }, {});
    this.architectures = translation.architectures;
    this.dropped = translation.dropped.filter(({ needless, flag }) => !needless && !/^-(?:gencode|arch)/.test(flag));
    this.#translated = compileFlags(translation, clang, toolkit, process.cwd());
    const own = withoutOptions(this.#translated, ([name]) => FOR_THE_DRIVER.test(name) || name === source);
    // Host and device code must agree on the names of static kernels and variables.
    this.#unitId = createHash("sha256")
      .update(`${resolve(source)} ${command.outputFor(source)} ${args.join(" ")}`)
      .digest("hex")
      .slice(0, 16);
    const cuda = ["-x", "cuda", `-cuid=${this.#unitId}`, ...(release >= 19 ? ["--no-offload-new-driver"] : [])];
    const language = command.values("x").at(-1) ?? (source.endsWith(".c") ? "c" : "c++");
    const forLanguage = language === "c" ? own.filter((flag) => !flag.startsWith("-std=c++")) : own;
    this.#flags = [
      ...(command.isCuda(source) ? unshadowingFlags([...own, ...cudaFlags(toolkit)], process.cwd()) : []),
      ...(command.isCuda(source) ? ["-include", DIRECTIVES_HEADER] : []),
      ...architectureList(command, nvcc),
      ...forLanguage,
      ...gccAbiFlags(command, nvcc, own, release),
      ...(command.isCuda(source) ? cuda : ["-x", language]),
      ...cudaFlags(toolkit),
      "-Qunused-arguments",
      "-Wno-unknown-warning-option",
    ];
  }

  /** The architectures that the source is compiled for, oldest first. */
  get sources(): string[] {
    const names = [...new Set(this.architectures.map(({ source }) => source))];
    if (names.length === 0 || names.includes("native"))
      throw new UserError("nvcc does not say which GPU to compile for: name one with -arch");
    return names.sort((a, b) => archValue(a) - archValue(b));
  }

  deviceFlags(arch: string): string[] {
    const family = arch.endsWith("f") ? [`-D__CUDA_ARCH_FAMILY_SPECIFIC__=${archValue(arch)}`] : [];
    const hasFastTanh = this.command.has("use_fast_math") && archValue(arch) >= 750;
    const tanh = ["-D__nv_tanhf=clangify_fast_tanhf", "-include", packageFile("dist/src/build/stand-in/fast-math.h")];
    return ["--cuda-device-only", `--offload-arch=${knownToClang(arch)}`, ...family, ...(hasFastTanh ? tanh : [])];
  }

  get hostFlags(): string[] {
    return this.command.isCuda(this.source)
      ? ["--cuda-host-only", `--offload-arch=${knownToClang(this.sources[0] as string)}`]
      : [];
  }

  /** Leaves out flags that clang does not know, and defines after clang's own headers the macros that break them. */
  async clang(action: readonly string[]): Promise<void> {
    const { command, tools } = this;
    const wantsRule = command.parsed.some(
      (each) => each.kind === "option" && /^generate-.*dependencies/.test(each.option.long),
    );
    const isWhole = command.has("generate-dependencies", "generate-dependencies-with-compile");
    const rule = tools.scratch("rule.d");
    const listing = wantsRule ? [isWhole ? "-MD" : "-MMD", "-MF", rule, "-MT", "target"] : [];
    const { exitCode, messages } = await tools.attempt(this.toolchain.clang, [
      ...this.#flags,
      ...listing,
      ...action,
      this.source,
    ]);
    const errors = exitCode === 0 ? "" : stripVTControlCharacters(messages);
    const refused = refusedIn(errors, this.#flags);
    const clash = clashingMacro(errors);
    const deferred = deferMacros(this.#flags, new Set(clash ? [clash] : []));
    if (refused.length > 0) {
      console.error(`clangify-nvcc: warning: left out, since clang refuses it: ${refused.join(" ")}`);
      this.#flags = withoutOptions(this.#flags, (option) => refused.includes(ownFlag(option)));
      return this.clang(action);
    }
    if (deferred.header) {
      const header = tools.scratch("macros.h");
      writeFileSync(header, deferred.header);
      this.#flags = ["-include", header, ...deferred.flags];
      return this.clang(action);
    }
    process.stderr.write(messages);
    if (exitCode !== 0) throw new ToolFailure(exitCode);
    if (wantsRule) this.rules.push(readFileSync(rule, "utf8"));
  }

  async ptx(arch: string): Promise<string> {
    const path = this.tools.scratch(`${basename(this.source)}.ptx`);
    const compiled = async (...flags: string[]): Promise<string> => {
      await this.clang([...this.deviceFlags(arch), ...flags, "-S", "-o", path]);
      return readFileSync(path, "latin1");
    };
    let ptx = await compiled();
    if (lacksDirectives(ptx))
      ptx = withDirectives(ptx, await compiled("-w", "-emit-llvm", "-Xclang", "-disable-llvm-passes"));
    if (this.#lostConstants.length > 0)
      ptx = withConstants(ptx, await this.#ptxWithAllConstants(arch), this.#lostConstants);
    // The comment of a line directive holds a path, and ptxas takes only ASCII.
    const isLoadedByName = ["ptx", "cubin", "fatbin"].includes(this.command.phase) && !this.command.isRelocatable;
    if (isLoadedByName) ptx = withPlainNames(ptx);
    ptx = forNvlink(ptx).replace(/^(\t\.loc\t.*?)\/\/.*/gm, "$1");
    writeFileSync(path, ptx.replace(/^\.target \w+/m, `.target ${arch}`), "latin1");
    for (const [, name = ""] of ptx.matchAll(/\.entry ([\w$]+)/g)) this.#kernels.add(name);
    this.#lastPtx = ptx;
    this.#variables.push(new Set(variablesIn(ptx)));
    this.#keep(path, ...this.#virtualPart(arch), "ptx");
    return path;
  }

  #ptxWithAllConstants(arch: string): Promise<string> {
    return memo(this.#wholePtx, arch, async () => {
      const path = this.tools.scratch("constants.ptx");
      await this.clang([...this.deviceFlags(arch), "-w", ...KEEP_CONSTANTS, "-S", "-o", path]);
      return readFileSync(path, "latin1");
    });
  }

  async cubin(ptx: string, arch: string): Promise<string> {
    const { command } = this;
    const path = this.tools.scratch(`${arch}.cubin`);
    const isDebug = command.has("device-debug") && !command.has("dopt");
    await this.tools.run(this.#tool("ptxas"), [
      `-arch=${arch}`,
      "-m64",
      ...(command.isRelocatable ? ["--compile-only"] : []),
      ...(isDebug ? ["-g", "--dont-merge-basicblocks", "--return-at-end"] : []),
      ...(!isDebug && command.has("generate-line-info", "device-debug") ? ["--generate-line-info"] : []),
      ...this.#passedTo("ptxas"),
      ...[ptx, "-o", path],
    ]);
    return path;
  }

  async fatbin(): Promise<string> {
    const images: string[] = [];
    const image = (kind: string, arch: string, file: string): void =>
      void images.push(`--image3=kind=${kind},sm=${arch.slice("sm_".length)},file=${file}`);
    for (const arch of this.sources) {
      const ptx = await this.ptx(arch);
      const codes = this.architectures.filter(({ source }) => source === arch);
      for (const { name: asked, real, virtual } of codes) {
        // The code of a family's PTX is the family's too.
        const name = arch.endsWith("f") ? asked.replace(/\d$/, "$&f") : asked;
        if (real) {
          const cubin = await this.cubin(ptx, name);
          image("elf", name, cubin);
          this.#keep(cubin, ...this.#virtualPart(arch), ...(virtual || codes.length > 1 ? [name] : []), "cubin");
        }
        if (virtual) image("ptx", arch, ptx);
      }
    }
    const path = this.tools.scratch("code.fatbin");
    const relocatable = this.command.isRelocatable ? ["--cmdline=--compile-only", "--device-c"] : [];
    await this.tools.run(this.#tool("fatbinary"), [
      "-64",
      `--create=${path}`,
      ...relocatable,
      ...images,
      ...this.#passedTo("fatbinary"),
    ]);
    this.#keep(path, "fatbin");
    return path;
  }

  async object(output: string): Promise<void> {
    if (!this.command.isCuda(this.source)) return this.clang(["-c", "-o", output]);
    const device = ["-Xclang", "-fcuda-include-gpubinary", "-Xclang", await this.fatbin()];
    // Bitcode would miss the changes below.
    const host = [...this.hostFlags, ...device, ...NO_LTO];
    await this.clang([...host, "-c", "-o", output]);
    let object = isFile(output) && ElfObject.read(output);
    if (!object) return;
    const misnumbered = misnumberedLambda(object.literals, this.#kernels);
    if (misnumbered) {
      rmSync(output);
      throw new UserError(`${this.source}: ${misnumbered}`);
    }
    if (this.#lostConstants.length === 0) {
      this.#lostConstants = lostConstants(object, this.#variables);
      if (this.#lostConstants.length > 0) return this.object(output);
    }
    if (mayLackValues(object)) object = (await this.#withHostConstants(host, output)) ?? object;
    nameStubsAsKernels(object);
    keepOwnVariables(object);
    registerKernelsFirst(object);
    if (this.command.isRelocatable) renameModule(object, resolve(this.source), this.#unitId);
    object.save();
  }

  /** Compiles the host's side again if it has copies of device constants, with the device's values in them. */
  async #withHostConstants(host: readonly string[], output: string): Promise<ElfObject | undefined> {
    // The files of `--coverage` and `-gsplit-dwarf` are named after the output.
    await this.clang([...host, "-w", "-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-o", output]);
    const ir = readFileSync(output, "latin1");
    rmSync(output);
    const names = unsetIn(ir);
    if (names.length === 0) return undefined;
    const path = this.tools.scratch("constants");
    let values = valuesIn(this.#lastPtx, names);
    if (names.some((name) => !values.has(name)))
      values = valuesIn(await this.#ptxWithAllConstants(this.sources[0] as string), names);
    writeFileSync(path, withValues(ir, values), "latin1");
    await this.tools.run(this.toolchain.clang, [...this.#flags, ...NO_LTO, "-w", "-c", "-o", output, "-x", "ir", path]);
    return ElfObject.read(output);
  }

  /** For `-ptx`, `-cubin` and `-fatbin`. */
  async deviceCode(kind: "ptx" | "cubin" | "fatbin", output: string): Promise<void> {
    const [arch, another] = this.sources as [string, ...string[]];
    if (kind !== "fatbin" && another) throw new UserError(`-${kind} is for one GPU architecture alone`);
    const real = this.architectures.find((each) => each.real)?.name ?? arch;
    const made = kind === "fatbin" ? await this.fatbin() : await this.ptx(arch);
    const contents = readFileSync(kind === "cubin" ? await this.cubin(made, real) : made);
    writeFileSync(output, contents);
  }

  /** nvcc's names for kept files tell the architectures apart only where there are several. */
  #virtualPart(arch: string): string[] {
    return this.sources.length > 1 ? [arch.replace("sm", "compute")] : [];
  }

  /** For `--keep`: a build may go on to use the device code. */
  #keep(path: string, ...endings: string[]): void {
    if (!this.command.has("keep", "save-temps")) return;
    const name = [basename(this.source).replace(/\.[^.]*$/, ""), ...endings].join(".");
    const folder = this.command.values("keep-dir").at(-1) ?? ".";
    if (!existsSync(folder)) throw new UserError(`--keep-dir: there is no folder ${folder}`);
    copyFileSync(path, join(folder, name));
  }

  #tool(name: string): string {
    return join(this.toolchain.toolkit.root, "bin", name);
  }

  #passedTo(tool: string): string[] {
    return optionsIn(this.#translated).flatMap(([name, value = ""]) => (name === `-Xcuda-${tool}` ? value : []));
  }
}

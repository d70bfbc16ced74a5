/** Every option of nvcc 12.9's `--help`, and a few older or unlisted ones, with what clang has for it. */

/** `needless`: clang builds the same program without the flag. Otherwise the way out for a flag that it lacks. */
export interface Dropped {
  readonly needless: boolean;
  readonly why: string;
}

/** `combined`: the translation depends on other options, so nvcc-to-clang.ts decides it. */
export type Equivalent = readonly string[] | Dropped | "combined";

export interface NvccOption {
  readonly long: string;
  readonly short: string;
  readonly takes: "nothing" | "value" | "list";
  readonly equivalent: (value: string) => Equivalent;
}

type Rule = Equivalent | ((value: string) => Equivalent);

const option =
  (takes: NvccOption["takes"]) =>
  (names: string, rule: Rule): NvccOption => {
    const [long = "", short = long] = names.split(" ");
    return { long, short, takes, equivalent: typeof rule === "function" ? rule : () => rule };
  };
const flag = option("nothing");
const value = option("value");
const list = option("list");

const needless = (why: string): Dropped => ({ needless: true, why });
export const lacking = (why: string): Dropped => ({ needless: false, why });
export const onHost = (...flags: string[]): string[] => flags.flatMap((each) => ["-Xarch_host", each]);
export const onDevice = (...flags: string[]): string[] => flags.flatMap((each) => ["-Xarch_device", each]);
const ifTrue =
  (rule: Equivalent) =>
  (setting: string): Equivalent =>
    setting === "true" ? rule : [];

const BUILT_IN = needless("clang always allows this");
const DRIVER = needless("it only steers nvcc's own driver");
const DIAGNOSTICS = needless("it only concerns nvcc's own messages");
const NO_WARNING = needless("clang has no such warning");
const COMPILE_TIME = needless("it only changes how long nvcc takes");
const NVCC_ONLY = lacking("keep nvcc for this step");
const DEVICE_LINK = lacking(
  "build with clangify build, or link the objects with `clang++ --offload-link -fgpu-rdc --cuda-path=DIR`",
);
const DEVICE_LTO = lacking("clang cannot write nvcc's LTO IR; its own is `-fgpu-rdc -foffload-lto`");
const HOST_LINKER_SCRIPT = lacking("clang writes no linker script");
/** The macro alone does not reach `<<<…>>>`. */
export const PER_THREAD_LAUNCHES = "-fgpu-default-stream=per-thread";
const PER_THREAD_STREAM = ["-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1", "-Xclang", PER_THREAD_LAUNCHES];
const DEVICE_CODE = ["--offload-device-only"];

const WARNINGS_AS_ERRORS: Record<string, Equivalent> = {
  "all-warnings": ["-Werror"],
  "cross-execution-space-call": needless("clang always refuses such calls"),
  "deprecated-declarations": ["-Werror=deprecated-declarations"],
  reorder: ["-Werror=reorder"],
};

export const NVCC_OPTIONS: readonly NvccOption[] = [
  // Phases
  flag("cuda", NVCC_ONLY),
  flag("cubin", [...DEVICE_CODE, "-c"]),
  flag("fatbin", NVCC_ONLY),
  flag("ptx", [...DEVICE_CODE, "-S"]),
  flag("optix-ir", NVCC_ONLY),
  flag("ltoir", DEVICE_LTO),
  flag("preprocess E", [...DEVICE_CODE, "-E"]),
  flag("generate-dependencies M", ["--offload-host-only", "-M"]),
  flag("generate-nonsystem-dependencies MM", ["--offload-host-only", "-MM"]),
  flag("generate-dependencies-with-compile MD", ["-MD"]),
  flag("generate-nonsystem-dependencies-with-compile MMD", ["-MMD"]),
  value("dependency-output MF", (file) => ["-MF", file]),
  value("dependency-target-name MT", (target) => ["-MT", target]),
  flag("generate-dependency-targets MP", ["-MP"]),
  flag("compile c", ["-c"]),
  flag("device-c dc", ["-c", "-fgpu-rdc"]),
  flag("device-w dw", ["-c"]),
  flag("device-link dlink", DEVICE_LINK),
  flag("link", []),
  flag("lib", lacking("compile with -c, then run ar")),
  flag("run", lacking("run the program yourself")),
  list("run-args", lacking("run the program yourself")),

  // Files and paths
  value("output-file o", (file) => ["-o", file]),
  list("pre-include include", (file) => ["-include", file]),
  list("library l", (name) => [`-l${name}`]),
  list("define-macro D", (definition) => [`-D${definition}`]),
  list("undefine-macro U", (name) => [`-U${name}`]),
  list("include-path I", (folder) => [`-I${folder}`]),
  list("system-include isystem", (folder) => ["-isystem", folder]),
  list("library-path L", (folder) => [`-L${folder}`]),
  value("output-directory odir", lacking("name each output with -o")),
  value("compiler-bindir ccbin", needless("clang compiles the host code; --gcc-install-dir picks its libstdc++")),
  value("cudart", "combined"),
  value("cudadevrt", "combined"),
  value("libdevice-directory ldir", needless("clang finds libdevice under --cuda-path")),
  value("target-directory target-dir", lacking("pass that target's folders with -isystem and -L")),
  value("archiver-binary arbin", DRIVER),
  flag("objdir-as-tempdir objtemp", DRIVER),
  flag("allow-unsupported-compiler", DRIVER),
  flag("use-local-env", DRIVER),
  flag("force-cl-env-setup", DRIVER),
  value("cl-version", DRIVER),

  // Compiler and linker
  flag("profile pg", onHost("-pg")),
  flag("debug g", onHost("-g")),
  flag("device-debug G", "combined"),
  value("dopt", "combined"),
  value("Ofast-compile Ofc", "combined"),
  flag("generate-line-info lineinfo", "combined"),
  list("optimization-info opt-info", onDevice("-Rpass=inline")),
  value("optimize O", (level) => [`-O${level}`]),
  flag("dlink-time-opt dlto", DEVICE_LTO),
  flag("lto", DEVICE_LTO),
  flag("gen-opt-lto", DEVICE_LTO),
  value("ftemplate-backtrace-limit", (limit) => [`-ftemplate-backtrace-limit=${limit}`]),
  value("ftemplate-depth", (limit) => [`-ftemplate-depth=${limit}`]),
  flag("no-exceptions noeh", ["-fno-exceptions"]),
  flag("shared", ["-shared"]),
  value("x", "combined"),
  value("std", (standard) => [`-std=${standard}`]),
  flag("no-host-device-initializer-list nohdinitlist", needless("it only makes nvcc refuse more")),
  flag("no-host-device-move-forward nohdmoveforward", needless("it only makes nvcc refuse more")),
  flag("expt-relaxed-constexpr", BUILT_IN),
  flag("extended-lambda", BUILT_IN),
  flag("expt-extended-lambda", BUILT_IN),
  value("machine m", (bits) => (bits === "64" ? [] : [`-m${bits}`])),
  flag("m64", []),

  // Options for one phase
  list("compiler-options Xcompiler", "combined"),
  list("linker-options Xlinker", "combined"),
  list("ptxas-options Xptxas", "combined"),
  list("archive-options Xarchive", lacking("pass it to ar")),
  list("nvlink-options Xnvlink", DEVICE_LINK),
  list("cudafe-options Xcudafe", needless("clang does not run nvcc's front end")),
  list("fatbin-options Xfatbin", (each) => ["-Xcuda-fatbinary", each]),
  list("cicc-options Xcicc", lacking("clang does not run cicc")),

  // The driver
  value("static-global-template-stub", ifTrue(lacking("put such kernels in an unnamed namespace"))),
  value("device-entity-has-hidden-visibility", ifTrue(lacking("-fvisibility=hidden hides host symbols too"))),
  flag("forward-unknown-to-host-compiler", []),
  flag("forward-unknown-to-host-linker", []),
  flag("forward-unknown-opts", []),
  flag("forward-slash-prefix-opts", []),
  flag("dont-use-profile noprof", DRIVER),
  flag("dryrun", ["-###"]),
  flag("verbose v", ["-v"]),
  value("threads t", COMPILE_TIME),
  value("split-compile", COMPILE_TIME),
  value("split-compile-extended", COMPILE_TIME),
  flag("fdevice-syntax-only", [...DEVICE_CODE, "-fsyntax-only"]),
  value("fdevice-time-trace", ["-ftime-trace"]),
  flag("keep", ["-save-temps"]),
  flag("save-temps", ["-save-temps"]),
  value("keep-dir", needless("-save-temps keeps its files in the working directory")),
  flag("clean-targets clean", lacking("delete the outputs yourself")),
  value("time", (file) => [file === "-" ? "-fproc-stat-report" : `-fproc-stat-report=${file}`]),
  value("input-drive-prefix idp", DRIVER),
  value("dependency-drive-prefix ddp", DRIVER),
  value("drive-prefix dp", DRIVER),
  flag("no-align-double", needless("it only concerns 32-bit hosts")),
  flag("no-device-link nodlink", needless("clang links device code only with --offload-link")),
  list("options-file optf", []),

  // Device code
  value("gpu-architecture arch", "combined"),
  list("gpu-code code", "combined"),
  value("generate-code gencode", "combined"),
  value("relocatable-device-code rdc", (setting) => [setting === "true" ? "-fgpu-rdc" : "-fno-gpu-rdc"]),
  list("entries e", (name) => ["-Xcuda-ptxas", `--entry=${name}`]),
  value("maxrregcount", (amount) => (amount === "0" ? [] : ["-Xcuda-ptxas", `--maxrregcount=${amount}`])),
  flag("use_fast_math", "combined"),
  value("ftz", "combined"),
  value("prec-div", "combined"),
  value("prec-sqrt", "combined"),
  value("fmad", "combined"),
  flag("extra-device-vectorization", needless("clang's -O3 runs its vectorizers on device code")),
  value("default-stream", (stream) => (stream === "per-thread" ? PER_THREAD_STREAM : [])),
  flag("keep-device-functions", needless("clang keeps device functions that have external linkage")),
  flag("source-in-ptx src-in-ptx", needless("it only adds comments to the PTX")),
  flag("restrict", lacking("write __restrict__ on the kernels' pointer parameters")),
  flag("resource-usage res-usage", ["-Xcuda-ptxas", "--verbose"]),
  flag("extensible-whole-program ewp", NVCC_ONLY),
  flag("no-compress", ["-Xcuda-fatbinary", "--compress=false"]),
  value("compress-mode", (mode) => ["-Xcuda-fatbinary", `--compress-mode=${mode}`]),
  value("qpp-config", NVCC_ONLY),
  flag("compile-as-tools-patch astoolspatch", NVCC_ONLY),
  value("jump-table-density jtd", lacking("clang chooses jump tables itself")),
  flag("relocatable-ptx reloc-ptx", DEVICE_LINK),
  value("device-stack-protector", ifTrue(lacking("clang has no stack canaries for device code"))),
  value("frandom-seed", (seed) => [`-frandom-seed=${seed}`]),
  value("host-linker-script hls", HOST_LINKER_SCRIPT),
  flag("augment-host-linker-script aug-hls", HOST_LINKER_SCRIPT),
  flag("host-relocatable-link r", HOST_LINKER_SCRIPT),

  // Messages
  flag("disable-warnings w", ["-w"]),
  flag("Wreorder", ["-Wreorder"]),
  flag("Wno-deprecated-declarations", ["-Wno-deprecated-declarations"]),
  flag("Wdefault-stream-launch", NO_WARNING),
  flag("Wmissing-launch-bounds", NO_WARNING),
  flag("Wext-lambda-captures-this", NO_WARNING),
  flag("Wno-deprecated-gpu-targets", NO_WARNING),
  list("Werror", (kind) => (Object.hasOwn(WARNINGS_AS_ERRORS, kind) && WARNINGS_AS_ERRORS[kind]) || NO_WARNING),
  flag("display-error-number err-no", DIAGNOSTICS),
  flag("no-display-error-number no-err-no", DIAGNOSTICS),
  list("diag-error", DIAGNOSTICS),
  list("diag-suppress", DIAGNOSTICS),
  list("diag-warn", DIAGNOSTICS),
  value("brief-diagnostics brief-diag", ifTrue(["-fno-caret-diagnostics"])),
  flag("list-gpu-code code-ls", NVCC_ONLY),
  flag("list-gpu-arch arch-ls", NVCC_ONLY),
  flag("help h", ["--help"]),
  flag("version V", ["--version"]),
];

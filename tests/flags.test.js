import { chmodSync } from "node:fs";
import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { split } from "shlex";
import { platformOf } from "../src/toolchain/command-line.ts";
import { compileFlags } from "../src/toolchain/compile-flags.ts";
import { toInvocation } from "../src/toolchain/database.ts";
import { NVCC_OPTIONS } from "../src/toolchain/nvcc-options.ts";
import { translateNvcc } from "../src/toolchain/nvcc-to-clang.ts";
import { CLANGXX, NVCC, run } from "./support/compilers.js";
import { sandbox } from "./support/sandbox.js";

const translate = (line) => translateNvcc(toInvocation(split(`nvcc ${line}`), "/project"));
const database = (entries) => ({ "build/compile_commands.json": JSON.stringify(entries) });

// The help shows no value for -MF and -qpp-config, and the commas of one -gencode are its own.
const MISLISTED = { "dependency-output": "value", "qpp-config": "value", "generate-code": "value" };

describe("nvcc's options", () => {
  test("the table has every option of nvcc --help, with its short name and kind of value", async () => {
    const { stdout } = await run([NVCC, "--help"]);
    const listed = [...stdout.matchAll(/^--([\w-]+)(.*?) +(?:\(-([\w-]+)\)|--\1) *$/gm)].map(
      ([, long, value, short = long]) => ({
        long,
        short,
        takes: MISLISTED[long] ?? (value.endsWith(",...") ? "list" : value.trim() ? "value" : "nothing"),
      }),
    );
    expect(listed).toHaveLength(stdout.match(/^--[\w-]+( \S+( name>)?)? +(\(-|--)/gm).length);
    expect(listed.length).toBeGreaterThan(130);
    for (const option of listed) expect(NVCC_OPTIONS.find(({ long }) => long === option.long)).toMatchObject(option);
  });

  test.each([
    ["-arch=sm_80", "--offload-arch=sm_80 --cuda-include-ptx=sm_80 -c"],
    [
      "-arch compute_70 -code sm_70,sm_75",
      "--offload-arch=sm_70 --offload-arch=sm_75 -Xarch_sm_75 -U__CUDA_ARCH__ -Xarch_sm_75 -D__CUDA_ARCH__=700 -c",
    ],
    ["--generate-code=arch=compute_90a,code=[compute_90a,sm_90a]", "--offload-arch=sm_90a --cuda-include-ptx=sm_90a"],
    [
      `-gencode 'arch=compute_60,code="sm_60,sm_61"'`,
      "--offload-arch=sm_60 --offload-arch=sm_61 -Xarch_sm_61 -U__CUDA_ARCH__ -Xarch_sm_61 -D__CUDA_ARCH__=600 -c",
    ],
    ["-rdc true", "-fgpu-rdc"],
    ["-Xptxas -v,-dlcm=ca", "-Xcuda-ptxas -v -Xcuda-ptxas -dlcm=ca"],
    [`-Xcompiler '-Wall -fPIC,"-pthread"'`, "-Wall -fPIC -pthread"],
    ["-Xcompiler=-ffast-math,-O1", "-Xarch_host -ffast-math -Xarch_host -O1"],
    [`-DA=1,B '-DS="x,y"' '-DT=a\\,b' -I a,b`, `-DA=1 -DB -DS="x,y" -DT=a,b -Ia -Ib`],
    ["-isystem=/opt/x -include pre.h", "-isystem /opt/x -include pre.h"],
    ["-G", "-Xarch_device -O0 -Xarch_device -g -Xarch_device -ffp-contract=off --cuda-noopt-device-debug"],
    [
      "-forward-unknown-to-host-compiler -march=x86-64 -Werror=format -Werror",
      "-march=x86-64 -Werror=format -Werror -c -Wno-error=pass-failed -Wno-error=ignored-optimization-argument",
    ],
    ["-Xcompiler -fopenmp", "-Xarch_device -D_OPENMP=201511"],
    ["-Xcompiler -mfpmath=sse,-fopenmp-simd", "-Xarch_host -mfpmath=sse -Xarch_host -fopenmp-simd"],
    ["-O2 -Ia -Xcompiler -Ofast,-Ib,-std=c++17 -std=c++14", "-std=c++14 -Xarch_host -O3 -Ib -std=c++17 -O2 -Ia"],
    [String.raw`-Xcompiler '-Wp\,-DA=1'`, "-DA=1 -c"],
    ["-DCUDA_API_PER_THREAD_DEFAULT_STREAM", "-Xclang -fgpu-default-stream=per-thread"],
    ["-Xcompiler -funsigned-char", "-Xarch_host -funsigned-char"],
    ["-default-stream per-thread", "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1"],
  ])("%s", (line, expected) => {
    expect(translate(`${line} -c a.cu`).args.join(" ")).toContain(expected);
  });

  test("the device's level comes after the build's, and wins", () => {
    expect(translate("-O1 -c a.cu").args.join(" ")).toContain(
      "-O1 -c -Xarch_device -mllvm=-nvvm-reflect-add=__CUDA_PREC_SQRT=1 -Xarch_device -ffp-contract=fast-honor-pragmas -Xarch_device -O3",
    );
  });

  test("only sources that nvcc takes for CUDA become CUDA, and libraries follow them", () => {
    expect(translate("a.cu b.cpp -lm c.o").args.join(" ")).toContain(
      "-x cuda a.cu -x none b.cpp -lm c.o -lcudart_static",
    );
    expect(translate("-c b.cpp -arch=sm_80").args).toEqual(["-c", "-fno-strict-return", "-fwrapv", "b.cpp"]);
  });
});

describe("clangify flags", () => {
  test("clang takes the translation of every option that has one, and links a program", async () => {
    const project = sandbox({
      "my src/a.cu": `#include "b.h"\n__global__ void k(float* p) { *p = VALUE; }\nint main() { return sizeof(NAME) - 4; }\n`,
      "my include/b.h": "#define VALUE 1\n",
      "options.rsp": '-I"my include"\n--options-file=more.rsp\n',
      "more.rsp": String.raw`-DNAME=\\\"abc\\\"`,
    });
    const options = `-optf options.rsp -gencode arch=compute_75,code=[sm_75,compute_75] -O2 -g -lineinfo -std=c++17 -m64
      --use_fast_math --fmad=false -maxrregcount=32 -Xptxas -dlcm=ca -Xcompiler -fPIC,-fstack-protector -Xlinker --as-needed
      --ftemplate-depth 300 --ftemplate-backtrace-limit 5 -noeh -no-compress -compress-mode size -frandom-seed 1 -e _Z1kPf
      -res-usage -opt-info inline -Wreorder -Werror reorder -Wno-deprecated-declarations -brief-diag true -MD -MP -MT a
      -MF a.d --extended-lambda -t 2 -lm "my src/a.cu" -o program`;
    const { code, stdout } = await project.clangify("flags", "--clang", CLANGXX, "--", NVCC, ...split(options));
    expect(code).toBe(0);
    const built = await project.run(["sh", "-c", stdout]);
    expect(built).toMatchObject({ code: 0, stderr: expect.stringContaining("with  32 of maxrregcount") });
    expect(built.stderr).not.toContain("unused");
    expect((await project.run([project.path("program")])).code).toBe(0);
  });

  test.each(["", "--use_fast_math", "--ftz=true --prec-div=false --prec-sqrt=false"])(
    "both compilers pick the same floating-point instructions for '%s'",
    async (options) => {
      const project = sandbox({ "a.cu": "__global__ void k(float* p) { p[0] = p[1] / p[2]; p[3] = sqrtf(p[4]); }\n" });
      const command = [NVCC, "-arch=sm_80", ...split(options), "-ptx", "a.cu", "-o", "a.ptx"];
      const instructions = () => project.read("a.ptx").match(/(div|sqrt)\.\S+/g);
      await project.run(command);
      const expected = instructions();
      expect(expected).toHaveLength(2);
      const { stdout } = await project.clangify("flags", "--clang", CLANGXX, "--", ...command);
      expect((await project.run(["sh", "-c", stdout])).code).toBe(0);
      expect(project.read("a.ptx")).toContain("LLVM NVPTX");
      expect(instructions()).toEqual(expected);
    },
  );

  test("names each flag that it drops, once, and leaves other compilers' entries", async () => {
    const entry = (file) => ({
      directory: "..",
      file,
      command: `ccache nvcc --restrict -Xcompiler -fno-gnu-unique --threads 4 -arch=sm_80 -c ${file} && nvcc -M ${file}`,
    });
    const host = { directory: "..", file: "c.cpp", arguments: ["g++", "-c", "c.cpp"], output: "c.o" };
    const project = sandbox(database([entry("a.cu"), entry("b.cu"), host]));
    const { code, stdout, stderr } = await project.clangify("flags", "-p", "build", "--clang", "my-clang");
    expect(code).toBe(1);
    expect(stderr.match(/^no[ t].*?\)/gm)).toEqual([
      "not needed: --threads 4 (2 of 3 commands)",
      "no equivalent: -fno-gnu-unique (2 of 3 commands)",
      "no equivalent: --restrict (2 of 3 commands)",
    ]);
    expect(stderr).not.toContain("CMake");
    const entries = JSON.parse(stdout);
    expect(entries[0].arguments.slice(0, 2)).toEqual(["my-clang", "--offload-arch=sm_80"]);
    expect(entries[0].arguments).not.toContain("-M");
    expect(entries[2]).toEqual({ ...host, directory: project.folder, file: project.path("c.cpp") });
  });

  test("reads and writes Windows commands", async () => {
    const command = String.raw`"C:\Program Files\CUDA\bin\nvcc.exe" -I"C:\my src\inc\\" -DNAME=\"x\" -Xcompiler="/EHsc -MDd /Zi /GL" -x cu -c "C:\my src\a.cu"`;
    const project = sandbox(database([{ directory: "C:/my build", file: "../my src/a.cu", command }]));
    const flags = (...more) => project.clangify("flags", "-p", "build", "--clang", "clang++", ...more);
    const { stdout, stderr } = await flags();
    const [entry] = JSON.parse(stdout);
    expect(entry.file).toBe("C:\\my src\\a.cu");
    expect(entry.arguments).toEqual(
      expect.arrayContaining([
        "-IC:\\my src\\inc\\",
        '-DNAME="x"',
        "-fms-runtime-lib=dll_dbg",
        "C:\\my src\\a.cu",
        "--cuda-path=C:\\Program Files\\CUDA",
      ]),
    );
    expect(stderr).toContain("no equivalent: /GL");
    expect((await flags("--format", "text")).stdout).toContain(String.raw` "-IC:\my src\inc\\" -DNAME=\"x\"`);
  });

  test.each([
    [{}, /there is no .*compile_commands\.json\nCMake writes/],
    [{ "build/compile_commands.json": "[{" }, /is not JSON/],
    [database({}), /must hold an array/],
    [database([null]), /entry 1: needs "directory" and "file"/],
    [database([{ directory: ".", file: "a.cu", command: 'nvcc "a.cu' }]), /entry 1: cannot split/],
    [database([{ directory: ".", file: "a.cu", command: "nvcc @gone.rsp" }]), /cannot read the response file .*gone/],
    [{ ...database([{ directory: ".", file: "a.cu", command: "nvcc @a" }]), "build/a": "@a" }, /includes itself/],
    [database([{ directory: ".", file: "a.cu", command: "nvcc -arch=volta a.cu" }]), /volta is no GPU architecture/],
    [database([{ directory: ".", file: "a.c", command: "gcc -c a.c" }]), /no nvcc command/],
  ])("explains bad input: %#", async (files, message) => {
    const result = await sandbox(files).clangify("flags", "-p", "build");
    expect(result).toMatchObject({ code: 2, stdout: "", stderr: expect.stringMatching(message) });
  });

  test("asks for the -- that an nvcc command lacks", async () => {
    const result = await sandbox({}).clangify("flags", "nvcc", "-arch=sm_80", "a.cu");
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining("put -- before an nvcc command") });
  });
});

test("words survive quoting and splitting for Windows", () => {
  const { join, split } = platformOf("C:\\build");
  const word = fc.string({ unit: fc.constantFrom(..."a \\\"'$&,") });
  fc.assert(
    fc.property(fc.array(word), (words) => JSON.stringify(split(join(words))) === JSON.stringify(words)),
    { seed: 1, numRuns: 2000 },
  );
});

test("a GCC that is not the system's gives clang its own libraries", () => {
  const project = sandbox({
    "bin/gcc":
      '#!/bin/sh\ncase $1 in *sysroot) echo "$(dirname "$0")/../root" ;; *) echo "$(dirname "$0")/../14/crtbegin.o" ;; esac\n',
    "14/crtbegin.o": "",
    "root/usr/include/stdio.h": "",
  });
  chmodSync(project.path("bin/gcc"), 0o755);
  expect(translate(`-ccbin '${project.path("bin")}' -c a.cu`).args).toEqual(
    expect.arrayContaining([`--gcc-install-dir=${project.path("14")}`, `--sysroot=${project.path("root")}`]),
  );
  expect(translate("-ccbin /usr/bin/g++ -c a.cu").args.join(" ")).not.toContain("--gcc-install-dir");
});

test("a cross compiler gives clang its target", () => {
  const project = sandbox({ "cross-g++": "#!/bin/sh\necho riscv64-linux-gnu\n" });
  chmodSync(project.path("cross-g++"), 0o755);
  expect(translate(`-ccbin '${project.path("cross-g++")}' -c a.cu`).args).toContain("--target=riscv64-linux-gnu");
  expect(translate("-ccbin /usr/bin/g++ -c a.cu").args.join(" ")).not.toContain("--target");
});

test("cooperative groups get clusters for the GPUs that have them", () => {
  const hasClusters = (gpu) =>
    compileFlags(translate(`-arch=${gpu} -c a.cu`), CLANGXX, undefined, "/").some((flag) => flag.includes("_CG_"));
  expect(["sm_80", "sm_90a"].map(hasClusters)).toEqual([false, true]);
});

test("with conda's layout, clang writes the PTX version of the toolkit and not its own newest", async () => {
  const project = sandbox({
    "cuda/bin/nvcc": "",
    "cuda/nvvm/libdevice/libdevice.10.bc": "",
    "cuda/targets/x86_64-linux/bin/nvcc": "",
    "cuda/targets/x86_64-linux/nvvm/libdevice/libdevice.10.bc": "",
    "cuda/targets/x86_64-linux/include/cuda.h": "#define CUDA_VERSION 12040\n",
  });
  const command = [project.path("cuda/bin/nvcc"), "-arch=sm_80", "-c", "a.cu"];
  expect((await project.clangify("flags", "--clang", CLANGXX, "--", ...command)).stdout).toContain(
    "--cuda-feature=+ptx84",
  );
});

test("CMake gets clang's old driver if the new one lacks its linker", async () => {
  const project = sandbox({
    "clang++": `#!/bin/sh\ncase $1 in -print-prog-name=*) echo "\${1#*=}" ;; *) exec ${CLANGXX} "$@" ;; esac\n`,
  });
  chmodSync(project.path("clang++"), 0o755);
  const settingsFor = async (clang) =>
    (await project.clangify("flags", "--format", "cmake", "--clang", clang, "--", NVCC, "-c", "a.cu")).stdout;
  expect(await settingsFor(project.path("clang++"))).toContain("--no-offload-new-driver");
  expect(await settingsFor(CLANGXX)).toMatch(/^(?!.*new-driver).*-fwrapv/s);
});

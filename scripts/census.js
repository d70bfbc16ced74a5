// Lists what nvcc offers to a unit with no #include and clang lacks, before and after a migration. See docs/results.md.
// Usage: node scripts/census.js [NVCC]
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, resolve } from "node:path";
import { parseSources, spell } from "../dist/src/unstable.js";
import { NVCC } from "../tests/support/compilers.js";

const nvcc = realpathSync(process.argv[2] ?? NVCC);
const [clangify, standIn] = ["clangify", "clangify-nvcc"].map((name) => resolve(`bin/${name}.js`));
const folder = mkdtempSync(`${tmpdir()}/census-`);
const FLAGS = ["-arch=sm_90", "-std=c++17", "-w"];
process.chdir(folder);
process.env.CLANGIFY_NVCC = nvcc;

const run = (program, ...args) => spawnSync(program, args, { encoding: "utf8", maxBuffer: 1 << 28 });

/** The toolkit's part of nvcc's own preprocessed text, and the C library's. */
function offered() {
  writeFileSync("empty.cu", "");
  const parts = run(nvcc, ...FLAGS, "-E", "-Xcompiler", "-dD", "empty.cu").stdout.split(/^# \d+ "(.*)".*\n/m);
  const texts = { toolkit: "", library: "" };
  for (let index = 1; index < parts.length; index += 2)
    texts[parts[index].startsWith(dirname(dirname(nvcc))) ? "toolkit" : "library"] +=
      parts[index].includes("/c++/") || parts[index].startsWith("<") ? "" : parts[index + 1];
  return texts;
}

/** One line of code for each thing that a program could name. */
async function probes() {
  const { toolkit, library } = offered();
  const withoutMacros = (text) => text.replace(/^#.*/gm, "");
  const project = await parseSources({ "toolkit.h": withoutMacros(toolkit), "library.h": withoutMacros(library) });
  const [own, standard] = project.files;
  const isInternal = (name) =>
    /^__(?:cuda|nv_(?!bswap|atomic_[a-z_]+$)|NV_(?!ATOMIC_[A-Z_]+$|THREAD)|[A-Z_]+__$)|^__internal|_impl$|^_[A-Z]|^__(?:u128|[iufdl]+Atomic)/.test(
      name,
    );
  const isGlobal = ({ owners, templateParameters, name }) =>
    owners.length + templateParameters.length === 0 && /^\w+$/.test(name);
  // ptxas has these for no GPU since sm_70.
  const isWithdrawn = ({ name }) => /^(?:__)?(?:any|all|ballot|shfl(?:_up|_down|_xor)?)$/.test(name);
  const functions = [
    ...own.functions.filter((each) => isGlobal(each) && !isInternal(each.name) && !isWithdrawn(each)),
    ...standard.functions.filter((each) => isGlobal(each) && !each.name.startsWith("_")),
  ];
  const calls = functions.flatMap((each) => {
    const types = each.parameters.map(({ type }) => spell(type)).filter((type) => type !== "...");
    const call = `(${types.map((type, index) => `Same<${type}> a${index}`).join(", ")}) { ${each.name}(${types.map((_, index) => `a${index}`)}); }`;
    return (each.file === own ? ["host", "device"] : ["host"]).map((side) => [
      `${side} ${each.name}(${types.join(", ")})`,
      `__${side}__ void PROBE${call}`,
    ]);
  });
  const types = [
    ...own.outline.classes.map(({ scope }) => scope),
    ...own.outline.others
      .filter(({ kind }) => kind === "alias")
      .flatMap(({ scope, names }) => names.map((name) => [...scope, { name }])),
  ]
    .filter(
      (scope) =>
        scope.length === 1 && scope[0].name && !scope[0].templateParameters?.length && !isInternal(scope[0].name),
    )
    .map(([{ name }]) => [`type ${name}`, `typedef ${name}* PROBE;`]);
  const macros = [...toolkit.matchAll(/^#define ([A-Za-z]\w*) \S/gm)].map(([, name]) => [
    `macro ${name}`,
    `__host__ void PROBE() { (void)(${name}); }`,
  ]);
  return [...new Map([...calls, ...types, ...macros])];
}

function write(all) {
  const lines = all.map(([, code], index) => code.replace("PROBE", `probe_${index}_`));
  writeFileSync("census.cu", `template <class T> using Same = T;\n${lines.join("\n")}\n`);
}

/** The probes that a compiler's messages, or the linker's, point at. */
function refused(compiler, all) {
  const lines = readFileSync("census.cu", "utf8").split("\n");
  // -G keeps every call, so that the links show what is declared and not defined.
  const compiled = run(...compiler, ...FLAGS, "-G", "-Xcompiler=-fPIC", "-dc", "census.cu");
  const link = () => run(nvcc, ...FLAGS, "-shared", "-Xlinker=--no-undefined", "census.o", "-o", "census.so");
  const { stderr, status } = compiled.status === 0 ? link() : compiled;
  const atLines = [...stderr.matchAll(/^census\.cu[(:](\d+)\W.*error/gm)].map(
    ([, line]) => /probe_(\d+)_/.exec(lines[line - 1])?.[1],
  );
  const undefinedNames = [
    ...stderr.matchAll(/[uU]ndefined reference to [`'](\w+)|Unresolved extern function '(\w+)/g),
  ].map((match) => match[1] ?? match[2]);
  const unlinked = all.filter(([name]) =>
    undefinedNames.some((symbol) =>
      symbol.replace(/^_ZL?\d+|_impl$|^__(?=cudaCDP2)|CDP2/g, "").startsWith(/ (\w+)\(/.exec(name)?.[1] ?? "?"),
    ),
  );
  const found = new Set([...atLines.flatMap((index) => (index ? [all[index]] : [])), ...unlinked]);
  if (status !== 0 && found.size === 0) throw new Error(stderr.slice(0, 3000));
  return found;
}

/** Leaves out what the compiler refuses until it takes the rest. `prepare` may change the file first. */
function accepted(compiler, all, prepare = () => {}) {
  write(all);
  prepare();
  const found = refused(compiler, all);
  return found.size === 0
    ? all
    : accepted(
        compiler,
        all.filter((each) => !found.has(each)),
        prepare,
      );
}

function migrate() {
  writeFileSync(
    "compile_commands.json",
    JSON.stringify([{ directory: folder, file: "census.cu", arguments: [nvcc, ...FLAGS, "-G", "-dc", "census.cu"] }]),
  );
  run(process.execPath, clangify, "migrate", ".", "-p", ".", "--write");
}

const clang = [process.execPath, standIn, "-Xcompiler=-ferror-limit=0"];
const byNvcc = accepted([nvcc, "-Xcudafe", "--error_limit=100000"], await probes());
const asTheyAre = new Set(accepted(clang, byNvcc));
const gap = byNvcc.filter((each) => !asTheyAre.has(each));
const supplied = new Set(accepted(clang, gap, migrate));
console.log("| Kind | nvcc offers | clang lacks | Supplied |\n|---|--:|--:|--:|");
for (const kind of ["device", "host", "type", "macro"])
  console.log(
    `| ${kind} | ${[byNvcc, gap, [...supplied]].map((list) => list.filter(([name]) => name.startsWith(kind)).length).join(" | ")} |`,
  );
for (const [name] of gap.filter((each) => !supplied.has(each))) console.log(`missing: ${name}`);
rmSync(folder, { recursive: true });

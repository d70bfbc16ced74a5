// A fixture is `__testfixtures__/RULE/NAME.input.EXT` beside `NAME.output.EXT`, or two folders, `NAME.input` and
// `NAME.output`. The output holds only the files that change. UPDATE_FIXTURES=1 writes it.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, test } from "@jest/globals";
import { CLANGXX, COMMANDS } from "./compilers.js";
import { ROOT, sandbox } from "./sandbox.js";

const FIXTURES = join(ROOT, "__testfixtures__");

export function readFolder(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), "latin1")]));
}

/** The input files of a fixture, the files that it expects to change, and the means to store those. */
export function readFixture(name) {
  const folder = join(FIXTURES, dirname(name));
  const entry = readdirSync(folder).find((each) => each.startsWith(`${basename(name)}.input`));
  const [input, output] = [entry, entry.replace(".input", ".output")].map((each) => join(folder, each));
  const isFolder = statSync(input).isDirectory();
  const read = (path) =>
    isFolder ? readFolder(path) : { [entry.replace(".input", "")]: readFileSync(path, "latin1") };
  return {
    files: read(input),
    changed: () => (existsSync(output) ? read(output) : {}),
    store(changed) {
      rmSync(output, { recursive: true, force: true });
      for (const [file, text] of Object.entries(changed)) {
        const path = isFolder ? join(output, file) : output;
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, text, "latin1");
      }
    },
  };
}

const IR = ["-O2", "-S", "-emit-llvm", "-fuse-cuid=none", "-o", "-"];
const RUNS = {
  cuda: [
    ["--offload-host-only", ...IR],
    ["--offload-device-only", ...IR],
  ],
  hip: [
    ["--offload-host-only", ...IR],
    ["--offload-device-only", ...IR],
  ],
  nvcc: [["-ptx", "-o", "/dev/stdout"]],
  "g++": [["-O2", "-S", "-o", "-"]],
  sycl: [["-fsyntax-only"]],
};

const withoutPositions = (code) => code.replace(/_INTERNAL_\w+|!srcloc !\d+|^!\d+ = .*$|\.LF[BE]\d+/gm, "");

/** One compiler's errors, or else its generated code. g++ gets the `.cc` files, the others all other units. */
export async function compile(project, compiler, files, flags = []) {
  const units = files.filter((file) => (compiler === "g++" ? /\.cc$/ : /\.(cu|hip|cpp)$/).test(file));
  expect(units).not.toEqual([]);
  let code = "";
  for (const unit of units)
    for (const mode of RUNS[compiler]) {
      const result = await project.run([...COMMANDS[compiler], "-std=c++17", "-I.", ...flags, ...mode, unit]);
      if (result.code !== 0) return { errors: `${compiler}: ${result.stderr}` };
      code += withoutPositions(result.stdout);
    }
  return { errors: "", code };
}

/** The options for a database in a folder of its own, so that it is no part of the output. */
function databaseFor(project, files, flags = []) {
  const entries = files
    .filter((file) => file.endsWith(".cu"))
    .map((file) => ({
      directory: project.folder,
      file,
      arguments: [...COMMANDS.nvcc, "-std=c++17", ...flags, "-c", file],
    }));
  return ["-p", sandbox({ "compile_commands.json": JSON.stringify(entries) }).folder, "--clang", CLANGXX];
}

/**
 * Declares the test of one fixture: the output is the expected one, and a second run changes nothing.
 * Compilers are named as in `COMMANDS`, and each must accept the output.
 *
 * - `options`: for `clangify migrate`. `rules`: for `--only`, by default the fixture's folder. `flags`: for the compilers.
 * - `guided`: clangify gets `-p`, with an nvcc entry for each `.cu` file.
 * - `fixes`: compilers that refuse the input.
 * - `keeps`: compilers that generate the same code before and after.
 * - `accepts`: compilers that need only accept the output.
 * - `open`: the findings that stay, each as "LINE REASON", or "FILE:LINE REASON" in a folder.
 */
export function fixture(
  name,
  {
    guided = false,
    options = [],
    rules = [dirname(name)],
    flags,
    fixes = [],
    keeps = [],
    accepts = [],
    open = [],
  } = {},
) {
  test(`${name}`, async () => {
    const { files, changed, store } = readFixture(name);
    const names = Object.keys(files);
    const project = sandbox(files);
    const database = guided ? databaseFor(project, names, flags) : [];
    const migrate = () =>
      project.clangify("migrate", ".", "--write", "--format", "json", ...database, ...options, "--only", ...rules);

    const before = {};
    for (const compiler of [...fixes, ...keeps]) before[compiler] = await compile(project, compiler, names, flags);
    for (const compiler of fixes) expect(before[compiler].errors).toMatch(/error/);
    for (const compiler of keeps) expect(before[compiler].errors).toBe("");

    const { stdout, stderr, code } = await migrate();
    expect(code < 2 ? "" : stderr).toBe("");
    const output = readFolder(project.folder);
    const actual = Object.fromEntries(Object.entries(output).filter(([file, text]) => text !== files[file]));
    if (process.env.UPDATE_FIXTURES) store(actual);
    expect(actual).toEqual(changed());
    const left = JSON.parse(stdout).findings.filter(({ fixed }) => !fixed);
    expect(left.map(({ file, line, reason }) => `${names.length > 1 ? `${file}:` : ""}${line} ${reason}`)).toEqual(
      open,
    );
    for (const finding of left) expect(finding.help).toBeTruthy();

    if (Object.keys(actual).length > 0) await migrate();
    expect(readFolder(project.folder)).toEqual(output);
    for (const compiler of [...fixes, ...keeps, ...accepts]) {
      const after = await compile(project, compiler, names, flags);
      expect(after.errors).toBe("");
      if (keeps.includes(compiler)) expect(after.code).toBe(before[compiler].code);
    }
  });
}

import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "@jest/globals";
import { run } from "./support/compilers.js";
import { ROOT, sandbox } from "./support/sandbox.js";

const SOURCE = "void f() { register int a; }\n";
const user = sandbox({ "package.json": '{ "type": "module" }', "my src/a.cu": SOURCE });
const installed = (...args) => user.run([user.path("node_modules/.bin/clangify"), ...args]);

async function succeed(project, ...command) {
  const { code, stdout, stderr } = await project.run(command);
  expect(code === 0 ? "" : `exit ${code}: ${stdout}${stderr}`).toBe("");
  return stdout;
}

// Packing builds, so it happens in a copy, away from the dist/ that other tests are running.
async function copyOfCheckout() {
  const copy = sandbox();
  const { stdout: tracked } = await run(["git", "ls-files", "-z", "-co", "--exclude-standard"], { cwd: ROOT });
  for (const name of tracked.split("\0").filter(Boolean)) cpSync(join(ROOT, name), copy.path(name));
  return copy;
}

async function install(project, source) {
  // The lock file picks versions that `npm ci` has put in npm's cache, so no registry is asked.
  const { packages } = JSON.parse(readFileSync(join(ROOT, "package-lock.json"), "utf8"));
  const runtime = Object.entries(packages).filter(([name, { dev }]) => name && !dev);
  project.write("package-lock.json", JSON.stringify({ lockfileVersion: 3, packages: Object.fromEntries(runtime) }));
  await succeed(project, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", source);
}

beforeAll(async () => {
  const copy = await copyOfCheckout();
  symlinkSync(join(ROOT, "node_modules"), copy.path("node_modules"));
  const archive = (await succeed(copy, "npm", "pack", "--loglevel=error")).trim().split("\n").at(-1);
  await install(user, copy.path(archive));
  cpSync(user.path("node_modules/clangify/examples/own-transform"), user.path("own"), { recursive: true });
});

test("installed from npm pack, migrate and wrappers run", async () => {
  expect((await installed("migrate", "my src", "--write", "--report", "report.html")).code).toBe(0);
  expect(user.read("my src/a.cu")).toBe(SOURCE.replace("register ", ""));
  expect(user.read("report.html")).toContain("drop-register");
  expect((await installed("wrappers", "--toolset", "vs2022", "--out", "my wrappers")).code).toBe(0);
  expect(user.read("my wrappers/ymath.h")).toContain("#include_next <ymath.h>");
});

test("installed from a git URL, migrate and wrappers run", async () => {
  const [copy, project] = [await copyOfCheckout(), sandbox({ "package.json": "{}", "a.cu": SOURCE })];
  for (const command of ["init", "add .", "-c user.name=t -c user.email=t@t commit -m all"])
    await succeed(copy, "git", ...command.split(" "));
  await install(project, `git+file://${copy.folder}`);
  const program = project.path("node_modules/.bin/clangify");
  expect(await succeed(project, program, "migrate", "a.cu")).toContain("+void f() { int a; }");
  expect(await succeed(project, program, "wrappers", "--toolset", "vs2022")).toContain("+#include_next <ymath.h>");
});

test("the pre-commit hook's command fails for a file that needs a change, whatever its name", async () => {
  const hook = readFileSync(join(ROOT, ".pre-commit-hooks.yaml"), "utf8");
  const args = [.../entry: clangify (.*)/.exec(hook)[1].split(" "), ...JSON.parse(/args: (.*)/.exec(hook)[1])];
  user.write("-a.cu", SOURCE);
  expect(await installed(...args, "-a.cu")).toMatchObject({ code: 1, stdout: expect.stringContaining("-a.cu:1:12:") });
});

test("the example transform runs, and its tests pass until its fixture is wrong", async () => {
  const { stdout } = await installed("migrate", "own", "--transform", "own/check-cuda-calls.ts");
  expect(stdout).toContain("+  CUDA_CHECK(cudaMalloc(&copy, bytes));");
  const command = [process.execPath, "--test-reporter=tap", "own/check-cuda-calls.test.js"];
  expect(await succeed(user, ...command)).toContain("# pass 2");
  user.write("own/__testfixtures__/upload.output.cu", "");
  expect((await user.run(command)).stdout).toContain("# fail 1");
});

test("a transform in plain JavaScript knows the command's collections", async () => {
  user.write(
    "plain.mjs",
    `import { Collection } from "clangify";
export default { name: "plain", summary: "", run: (file) => console.log(file.functions instanceof Collection, [] instanceof Collection) };`,
  );
  expect((await installed("check", "my src", "--transform", "plain.mjs")).stdout).toBe("true false\n");
});

test("the declarations type a user's transform, with no other types installed", async () => {
  user.write(
    "own/wrong.ts",
    `import { defineTransform } from "clangify";
import { applyTransform } from "clangify/testing";
await applyTransform(defineTransform({ name: "a", summary: "b", run: (file) => file.functions.forEach((each) => each.nmae) }), {});`,
  );
  const options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"];
  const { stdout } = await user.run([
    join(ROOT, "node_modules/.bin/tsc"),
    ...options,
    "own/check-cuda-calls.ts",
    "own/wrong.ts",
  ]);
  expect(stdout).toMatch(/^own\/wrong.ts\(3,\d+\): error .*'nmae' does not exist on type 'FunctionDeclaration'.*\n$/);
});

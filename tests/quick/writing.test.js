import { chmodSync, chownSync, linkSync, lstatSync, statSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "@jest/globals";
import { BOUND_BY_MODES, listing, MARK, RENAME } from "../support/review.js";
import { CLANGIFY, sandbox } from "../support/sandbox.js";

const sources = (mark) => ({
  "a.cu": `#include "sub/b.h"\n#include "sub/c.h"\n${mark}int f() {}\n`,
  "sub/b.h": `${mark}int f();\n`,
  "sub/c.h": `// ${"padding ".repeat(2000)}\n${mark}int f();\n`,
});
const [OLD, NEW] = [sources(""), sources("__device__ ")];
const WRITE = ["migrate", ".", "--write", "--transform", ".mark.mjs"];
const fresh = (transform = MARK) => sandbox({ ...OLD, ".mark.mjs": transform });

/** All files but the test's own, so that anything left behind shows. */
const contents = (project) =>
  Object.fromEntries(
    listing(project)
      .filter((name) => !/^sub$|\.[cm]js$/.test(name))
      .map((name) => [name, project.read(name)]),
  );

/** Runs `--write`, with `action` done just before the given call of a file system function. */
function writeWith(project, name, call, action, args = WRITE) {
  project.write(
    ".fault.cjs",
    `const fs = require("node:fs");
const owner = ${name === "open" ? "fs.promises" : "fs"}, real = owner.${name};
let calls = 0;
owner.${name} = (...args) => { if (++calls === ${call}) { ${action} } return real(...args); };
require("node:module").syncBuiltinESMExports();`,
  );
  return project.run([CLANGIFY[0], "--require", "./.fault.cjs", CLANGIFY[1], ...args]);
}
const signal = (name) => `process.kill(process.pid, "${name}");`;
const unchanged = (cause) => ({ code: 2, stderr: `clangify: ${cause}\nNo file was changed.\n` });

describe("--write", () => {
  test("keeps modes and links", async () => {
    const project = fresh();
    chmodSync(project.path("a.cu"), 0o777);
    chmodSync(project.path("sub/b.h"), 0o600);
    symlinkSync("a.cu", project.path("0-link.cu"));
    await project.clangify(...WRITE);
    expect(contents(project)).toEqual({ ...NEW, "0-link.cu": NEW["a.cu"] });
    expect(["a.cu", "sub/b.h"].map((name) => statSync(project.path(name)).mode & 0o777)).toEqual([0o777, 0o600]);
    expect(lstatSync(project.path("0-link.cu")).isSymbolicLink()).toBe(true);
  });

  test("keeps hard links among the changed files, and names those that it parts", async () => {
    const project = fresh();
    linkSync(project.path("sub/b.h"), project.path("twin.h"));
    linkSync(project.path("sub/c.h"), project.path("c.bak"));
    const { stderr } = await project.clangify(
      ...WRITE.with(-1, sandbox({ "t.mjs": RENAME.replace('"old"', '"f"') }).path("t.mjs")),
    );
    expect(project.read("twin.h")).toBe("int fresh();\n");
    expect(statSync(project.path("twin.h")).ino).toBe(statSync(project.path("sub/b.h")).ino);
    expect(project.read("c.bak")).toBe(OLD["sub/c.h"]);
    expect(stderr.match(/^note.*/gm)).toEqual([expect.stringContaining("sub/c.h is parted from 1 other hard link")]);
  });

  test("keeps the owner and group, or says that it may not", async () => {
    const project = fresh();
    const group = process.getuid() === 0 ? 4321 : process.getgroups().at(-1);
    const owner = { uid: process.getuid() || 1234, gid: group };
    chownSync(project.path("a.cu"), owner.uid, owner.gid);
    expect((await project.clangify(...WRITE)).stderr).not.toContain("belongs");
    expect(statSync(project.path("a.cu"))).toMatchObject(owner);

    const foreign = fresh();
    const pretend = `const stat = fs.statSync;
fs.statSync = (path, options) => Object.assign(stat(path, options), options?.bigint && path.endsWith(".new") && { uid: 77n });
require("node:module").syncBuiltinESMExports();`;
    expect((await writeWith(foreign, "open", 1, pretend)).stderr).toContain("note: a.cu now belongs to 77:");
  });

  test("a write that is taken back leaves the very same files", async () => {
    const project = fresh();
    const identity = () => (({ ino, nlink, mtimeMs }) => ({ ino, nlink, mtimeMs }))(statSync(project.path("a.cu")));
    linkSync(project.path("a.cu"), project.path("a.bak"));
    const before = identity();
    expect((await writeWith(project, "renameSync", 3, 'throw new Error("no");')).code).toBe(2);
    expect(identity()).toEqual(before);
  });

  test.each([
    ["sub/c.h", 0o444, /^clangify: sub\/c.h is read-only\nNo file/],
    ["sub", 0o555, /^clangify: sub\/.\.h cannot be written: it or its folder is read-only\nNo file/],
  ])("changes nothing if %s is read-only", async (name, mode, message) => {
    const project = fresh();
    chmodSync(project.path(name), mode);
    const result = await project.run([...BOUND_BY_MODES, ...WRITE]);
    chmodSync(project.path(name), 0o700);
    expect(result).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
    expect(contents(project)).toEqual(OLD);
  });

  test("needs no right to write in a folder whose files stay", async () => {
    const project = sandbox({ "sub/a.cu": "old;", "t.mjs": RENAME });
    chmodSync(project.folder, 0o555);
    await project.run([...BOUND_BY_MODES, "migrate", ".", "--write", "--transform", "t.mjs"]);
    chmodSync(project.folder, 0o700);
    expect(contents(project)).toEqual({ "sub/a.cu": "fresh;" });
  });

  test("changes nothing if room runs out within a file", async () => {
    const project = fresh();
    const result = await project.run(["bash", "-c", 'ulimit -f 8; exec "$@"', "-", ...CLANGIFY, ...WRITE]);
    expect(result).toMatchObject(unchanged("sub/c.h cannot be written: it would pass the limit on a file's size"));
    expect(contents(project)).toEqual(OLD);
  });

  test("takes back the first files, and a new one, if the last cannot be replaced", async () => {
    const project = fresh(
      MARK.replace("for (", 'edit.createFile(file.path.replace("a.cu", "new/deep/n.h"), "//"); for ('),
    );
    const result = await writeWith(project, "renameSync", 4, 'throw Object.assign(new Error(), { code: "ENOSPC" });');
    expect(result).toMatchObject(unchanged("new/deep/n.h cannot be replaced: the disk is full"));
    expect(contents(project)).toEqual(OLD);
  });

  test.each([
    [
      "while the rules run",
      (project) => project.clangify(...WRITE),
      MARK.replace("run(file) {", 'run(file) { process.getBuiltinModule("fs").writeFileSync("sub/c.h", "mine");'),
    ],
    [
      "between two replacements",
      (project) => writeWith(project, "renameSync", 2, 'fs.writeFileSync("sub/c.h", "mine");'),
      MARK,
    ],
  ])("keeps an edit made %s", async (_, write, transform) => {
    const project = fresh(transform);
    expect(await write(project)).toMatchObject(unchanged("sub/c.h was edited during the run"));
    expect(contents(project)).toEqual({ ...OLD, "sub/c.h": "mine" });
  });

  test.each([
    ["open", OLD, "No file was changed."],
    ["renameSync", NEW, "All the changes were written."],
  ])("Ctrl-C at the second %s says what happened", async (name, files, outcome) => {
    const project = fresh();
    expect(await writeWith(project, name, 2, signal("SIGINT"))).toMatchObject({
      code: "SIGINT",
      stderr: `clangify: interrupted\n${outcome}\n`,
    });
    expect(contents(project)).toEqual(files);
  });

  test("Ctrl-C stops even a rule that never ends, and says that nothing changed", async () => {
    const project = fresh(MARK.replace("run(file) {", `run(file) { ${signal("SIGINT")} for (;;);`));
    expect(await project.clangify(...WRITE)).toMatchObject({
      code: "SIGINT",
      stderr: "clangify: interrupted\nNo file was changed.\n",
    });
    expect(contents(project)).toEqual(OLD);
  });

  test.each([
    ["open", 3, 0],
    ["renameSync", 2, 1],
    ["renameSync", 3, 2],
    ["rmSync", 2, 3],
  ])("after kill -9 at %s %i each file is whole, and a rerun finishes the change", async (name, call, replaced) => {
    const project = fresh();
    expect((await writeWith(project, name, call, signal("SIGKILL"))).code).toBe("SIGKILL");
    for (const [index, file] of Object.keys(OLD).entries())
      expect(project.read(file)).toBe((index < replaced ? NEW : OLD)[file]);
    expect(await project.clangify(...WRITE)).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("was cut short"),
    });
    expect(contents(project)).toEqual(NEW);
  });

  test("after kill -9 a rerun finds the journal from above, whoever has the old process id", async () => {
    const project = fresh();
    await writeWith(project, "renameSync", 3, signal("SIGKILL"), WRITE.toSpliced(1, 1, "sub", "a.cu"));
    const journal = JSON.parse(project.read("sub/.clangify-journal"));
    project.write("sub/.clangify-journal", JSON.stringify({ ...journal, pid: process.pid }));
    expect((await project.clangify(...WRITE)).code).toBe(0);
    expect(contents(project)).toEqual(NEW);
  });

  test("a second run leaves a write alone, whether that is running or was killed", async () => {
    const project = fresh();
    const second = `const { stderr } = require("node:child_process").spawnSync(process.execPath, process.argv.slice(1));
fs.writeSync(2, stderr);`;
    expect((await writeWith(project, "renameSync", 2, second)).stderr).toContain("is writing these files");
    expect(contents(project)).toEqual(NEW);

    const killed = fresh();
    await writeWith(killed, "renameSync", 1, signal("SIGKILL"), WRITE.toSpliced(1, 1, "sub", "a.cu"));
    const left = contents(killed);
    const rename = sandbox({ "t.mjs": RENAME.replace('"old"', '"f"') }).path("t.mjs");
    const { stderr } = await killed.clangify("migrate", "a.cu", "--write", "--transform", rename);
    expect(stderr).toContain("is in the way: another --write");
    expect(contents(killed)).toEqual(left);
  });

  test("after kill -9 a dry run only warns, and a rerun keeps what was edited since", async () => {
    const project = fresh();
    await writeWith(project, "renameSync", 3, signal("SIGKILL"));
    project.write("sub/b.h", "// mine");
    const left = contents(project);
    expect((await project.clangify("check", "sub")).stderr).toContain("Run migrate --write again");
    expect(contents(project)).toEqual(left);
    await project.clangify(...WRITE);
    expect(contents(project)).toEqual({ ...NEW, "sub/b.h": "// mine" });
  });
});

describe("--patch", () => {
  const texts = (word) => ({
    "src/crlf.cu": `a;\r\n${word};\r\nb;\r\n`,
    "src/mixed.cu": `a;\r\n${word};\nb;\r\n\f\n-- c;\r`,
    "src/latin 1.cu": `// \xe9\x85\xa0\n${word}; // \xff\n`,
    "src/shift-jis.cu": `/* \x83\x5c */ ${word};\n`,
    "src/bom.cu": `\xef\xbb\xbf${word};`,
    'src/gr\u00f6\u00dfe "a\\b".cu': `${word};\n\nlast;`,
  });
  const creating = RENAME.replace(
    '"fresh")',
    '"fresh").createFile(file.path.replace(/[^/]*$/, "new/n.h"), "// new\\n").createFile("empty.h", "")',
  );
  const read = (project) => Object.fromEntries(Object.keys(texts("")).map((name) => [name, project.read(name)]));

  test.each([
    ["no work tree", ".", undefined],
    ["a work tree", ".", ""],
    ["a work tree that converts line ends", ".", "* text=auto\n"],
    ["a folder of a work tree", "src", ""],
  ])("passes git apply and git apply -R in %s", async (_, folder, attributes) => {
    const project = sandbox({ ...texts("old"), "rename.mjs": creating, ".gitattributes": attributes ?? "" });
    chmodSync(project.path("src/crlf.cu"), 0o755);
    const run = (...command) => project.run(command, { cwd: project.path(folder) });
    if (attributes !== undefined) await project.run(["git", "init", "-q"]);
    await run(...CLANGIFY, "migrate", ".", "--patch", "p.diff", "--transform", project.path("rename.mjs"));
    expect(read(project)).toEqual(texts("old"));

    expect((await run("git", "apply", "p.diff")).code).toBe(0);
    expect(read(project)).toEqual(texts("fresh"));
    expect([project.read("src/new/n.h"), project.read(`${folder}/empty.h`)]).toEqual(["// new\n", ""]);
    expect((await run("git", "apply", "-R", "p.diff")).code).toBe(0);
    expect(read(project)).toEqual(texts("old"));
    expect(listing(project)).not.toContain("src/new/n.h");
  });

  test("goes to standard output for -, and says when it is empty or cannot be saved", async () => {
    const project = sandbox({ "a.cu": "void f() { register int a; }\n", "b.cu": "" });
    expect((await project.clangify("migrate", ".", "--patch", "-")).stdout).toContain("+void f() { int a; }");
    expect(listing(project)).toEqual(["a.cu", "b.cu"]);
    expect((await project.clangify("migrate", "b.cu", "--patch", "p")).stderr).toContain("The patch is empty");
    expect((await project.clangify("migrate", ".", "--patch", "/dev/full")).stderr).toContain("/dev/full cannot be");
  });

  test("of files elsewhere starts at their folder", async () => {
    const project = sandbox({ "src/a.cu": "old;\n", "build/rename.mjs": RENAME });
    const command = [...CLANGIFY, "migrate", "../src", "--patch", "../p.diff", "--transform", "rename.mjs"];
    expect((await project.run(command, { cwd: project.path("build") })).stderr).toContain("Run git apply in ../src/,");
    await project.run(["git", "-C", "src", "apply", "../p.diff"]);
    expect(project.read("src/a.cu")).toBe("fresh;\n");
  });
});

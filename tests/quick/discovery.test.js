import { chmodSync, symlinkSync } from "node:fs";
import { relative } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { migrate } from "../../src/index.ts";
import { BOUND_BY_MODES, MARK, RENAME, transformFrom } from "../support/review.js";
import { sandbox } from "../support/sandbox.js";

const empty = (names) => Object.fromEntries(names.split(" ").map((name) => [name, ""]));

async function found(project, paths, settings) {
  const { files } = await migrate({ paths: paths.map(project.path), transforms: [], ...settings });
  return files.map(({ absolutePath }) => relative(project.folder, absolutePath)).sort();
}

test("what CMake wrote is left out, unless it is named", async () => {
  const project = sandbox(
    empty(
      "a/CMakeLists.txt a/own.cu a/out/CMakeCache.txt a/out/config.h a/out/_deps/x/x.cu b/CMakeLists.txt b/CMakeCache.txt b/own.cu b/_deps/y.cu c/_deps/own.cu",
    ),
  );
  expect(await found(project, ["."])).toEqual(["a/own.cu", "b/own.cu", "c/_deps/own.cu"]);
  expect(await found(project, ["a/out/_deps"])).toEqual(["a/out/_deps/x/x.cu"]);
});

describe(".gitignore", () => {
  const project = sandbox({
    ".gitignore": "\xef\xbb\xbfbuild/\r\n*.gen.h\r\n!keep.gen.h\r\n/top.cu\r\n",
    "src/.gitignore": "local.cu\n!build/\n",
    ...empty(
      "top.cu local.cu Top.cu build/a.cu lib/build/b.cu lib/mine.cu src/top.cu src/local.cu src/x.gen.h src/keep.gen.h src/build/c.cu",
    ),
  });

  test("leaves out what git does", async () => {
    await project.run(["git", "init", "-q"]);
    project.write(".git/info/exclude", "mine.cu\n");
    for (const folder of [".", "src", "lib"]) {
      const { stdout } = await project.run(["git", "ls-files", "--others", "--exclude-standard", folder]);
      expect(await found(project, [folder])).toEqual(stdout.match(/^.*\.(cu|h)$/gm) ?? []);
    }
    expect(await found(project, ["src"])).toEqual(["src/build/c.cu", "src/keep.gen.h", "src/top.cu"]);
  });

  test("does not hold for what is named, or when turned off", async () => {
    expect(await found(project, ["build", "top.cu"])).toEqual(["build/a.cu", "top.cu"]);
    expect(await found(project, ["lib"], { gitignore: false })).toEqual(["lib/build/b.cu", "lib/mine.cu"]);
  });
});

test("a linked work tree follows the repository's info/exclude", async () => {
  const project = sandbox(empty("main/a.cu"));
  const git = (...args) => project.run(["git", "-C", "main", "-c", "user.name=t", "-c", "user.email=t@t", ...args]);
  for (const command of ["init", "add .", "commit -m a", "worktree add ../linked"]) await git(...command.split(" "));
  project.write("main/.git/info/exclude", "mine.cu\n");
  project.write("linked/mine.cu", "");
  expect(await found(project, ["linked"])).toEqual(["linked/a.cu"]);
});

test("exclude takes ./ and Windows separators", async () => {
  const project = sandbox(empty("vendor/a.cu src/vendor/b.cu src/gen/c.cu src/[d].cu"));
  const exclude = { folder: project.folder, patterns: ["./vendor", ".\\src\\gen\\", "\\[d\\].cu"] };
  expect(await found(project, ["."], { exclude })).toEqual(["src/vendor/b.cu"]);
});

test("a file whose name is not UTF-8 is named as such", async () => {
  const project = sandbox();
  await project.run(["bash", "-c", "touch $'caf\\xe9.cu'"]);
  expect((await project.clangify("check", ".")).stdout).toContain("Skipped: its name is not UTF-8");
  await project.run(["bash", "-c", "rm *.cu"]);
});

test("ignored and excluded headers are read when included, and never edited", async () => {
  const source = "#include <lib/f.h>\n#include <g.h>\nint f() {}\nint g() {}";
  const project = sandbox({
    ".gitignore": "build/",
    "src/a.cu": source,
    "build/generated/g.h": "int g();",
    "vendor/lib-2/include/lib/f.h": "int f();",
  });
  const exclude = { folder: project.folder, patterns: ["/vendor"] };
  const { files, findings } = await migrate({ paths: [project.folder], exclude, transforms: [transformFrom(MARK)] });
  expect(files.map(({ after }) => after)).toEqual([source]);
  expect(findings.map(({ reason }) => reason)).toEqual(["outside-paths", "outside-paths"]);
});

test("links to files and folders are followed, and each file is taken once", async () => {
  const project = sandbox(empty("src/a.CU src/notes.txt src/.hidden/b.cu shared/c.h elsewhere/d"));
  const links = {
    "src/again.cu": "a.CU",
    "src/shared": "../shared",
    "src/twice": "../shared",
    "src/d.h": "../elsewhere/d",
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, project.path(name));
  expect(await found(project, ["src", "src/again.cu"])).toEqual(["elsewhere/d", "shared/c.h", "src/a.CU"]);
});

test("each bad file is named, and the rest is migrated", async () => {
  const project = sandbox({
    "rename.mjs": RENAME.replace("for (", 'if (file.text.includes("trap")) throw new Error("it sprang"); for ('),
    "src/binary.h": "old\0\x01",
    "src/closed/a.cu": "old;",
    "src/good.cu": '#include "pipe.h"\n#include "ping.h"\n#include "secret.cu"\nold;',
    "src/secret.cu": "old;",
    "src/trap.cu": "old; trap;",
    "src/wide.cu": "\xff\xfeo\0l\0d\0",
  });
  const links = { "dangling.h": "gone.h", "ping.h": "pong.h", "pong.h": "ping.h", up: "..", "tags.json": "gone.json" };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, project.path(`src/${name}`));
  await project.run(["mkfifo", "src/pipe.h"]);
  const locked = ["src/closed", "src/secret.cu"].map(project.path);
  for (const path of locked) chmodSync(path, 0);
  const { code, stdout } = await project.run([
    ...BOUND_BY_MODES,
    "migrate",
    "src",
    "--write",
    "--format",
    "json",
    "--transform",
    "rename.mjs",
  ]);
  for (const path of locked) chmodSync(path, 0o700);

  const skipped = JSON.parse(stdout).findings.filter(({ rule }) => rule === "skipped-file");
  expect(Object.fromEntries(skipped.map(({ file, reason }) => [file, reason]))).toEqual({
    "src/binary.h": "not-text",
    "src/closed": "unreadable",
    "src/dangling.h": "broken-link",
    "src/ping.h": "broken-link",
    "src/pipe.h": "special-file",
    "src/pong.h": "broken-link",
    "src/secret.cu": "unreadable",
    "src/trap.cu": "transform-failed",
    "src/up": "link-to-parent",
    "src/wide.cu": "not-text",
  });
  expect(project.read("src/good.cu")).toMatch(/fresh;$/);
  expect(project.read("src/trap.cu")).toBe("old; trap;");
  expect(code).toBe(2);
});

test("a header with no ending brings its macros to the headers that it includes", async () => {
  const members = {
    "macros.h": "#ifdef __CUDA_ARCH__\n#define ON_GPU\n#endif\n",
    "side.h": "__host__ __device__ inline int side() {\n#ifdef ON_GPU\n  return 1;\n#else\n  return 0;\n#endif\n}\n",
  };
  const includes = '#include "macros.h"\n#include "side.h"\n';
  const changed = async (files) => {
    const project = sandbox({ ...members, ...files });
    const { stdout } = await project.clangify("migrate", ".", "--format", "json");
    return JSON.parse(stdout).files.flatMap(({ path, changed }) => (changed ? path : []));
  };
  expect(
    await changed({ Core: `\xef\xbb\xbf// All of it\r\n#ifndef CORE\r\n#define CORE\r\n${includes}#endif` }),
  ).toEqual(["side.h"]);
  expect(await changed({ configure: `#!/bin/sh\ncat <<END\n${includes}END\n`, program: "\0" })).toEqual([]);
});

// A scratch project for one test, and the built command line to run in it.
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "@jest/globals";
import { run } from "./compilers.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CLANGIFY = [process.execPath, join(ROOT, "bin", "clangify.js")];

const folders = [];
afterAll(() => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

/** `files` maps relative paths to contents, one character per byte. */
export function sandbox(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "clangify test-")));
  folders.push(folder);
  const project = {
    folder,
    path: (name) => join(folder, name),
    read: (name) => readFileSync(join(folder, name), "latin1"),
    write(name, text) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text, "latin1");
    },
    run: (command, options) => run(command, { cwd: folder, ...options }),
    clangify: (...args) => run([...CLANGIFY, ...args], { cwd: folder }),
  };
  for (const [name, text] of Object.entries(files)) project.write(name, text);
  return project;
}

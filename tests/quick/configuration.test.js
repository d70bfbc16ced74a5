import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import Ajv from "ajv";
import { loadConfig } from "../../src/config/load-config.ts";
import { RENAME } from "../support/review.js";
import { CLANGIFY, ROOT, sandbox } from "../support/sandbox.js";

const fitsSchema = new Ajv().compile(JSON.parse(readFileSync(join(ROOT, "clangify.schema.json"), "utf8")));

describe("a configured project", () => {
  const config = {
    paths: ["src"],
    exclude: ["vendor/"],
    target: "hip",
    transforms: ["rename.mjs"],
    skip: ["drop-register"],
  };
  const source = "void f() { register int old; }";
  const project = sandbox({
    "project/clangify.config.json": `\xef\xbb\xbf${JSON.stringify(config)}\r\n`,
    "project/rename.mjs": RENAME.replace("lexical", 'targets: ["hip"], lexical'),
    "project/src/a.cu": source,
    "project/src/vendor/b.cu": source,
    "project/other/c.cu": source,
  });

  test("fits the schema", () => expect(fitsSchema(config)).toBe(true));

  test.each([
    ["project/other", [], ["rename-old ../src/a.cu"]],
    [".", ["project/src"], ["rename-old project/src/a.cu"]],
    [".", ["--config", "project/clangify.config.json"], ["rename-old project/src/a.cu"]],
    ["project", ["src/vendor/b.cu", "other"], ["rename-old other/c.cu"]],
    ["project", ["--target", "cuda"], []],
    ["project", ["--only", "drop-register"], ["drop-register src/a.cu"]],
    ["project", ["--no-config", "src"], ["drop-register src/a.cu", "drop-register src/vendor/b.cu"]],
  ])("in %s, check %j", async (folder, args, found) => {
    const { stdout } = await project.run([...CLANGIFY, "check", "--format", "json", ...args], {
      cwd: project.path(folder),
    });
    expect(JSON.parse(stdout).findings.map(({ rule, file }) => `${rule} ${file}`)).toEqual(found);
  });
});

describe("errors", () => {
  const load = (text) => loadConfig(undefined, [sandbox({ "clangify.config.json": text }).folder]);

  test.each([
    [{ exlude: [] }, '"exlude" is not a key. The keys: '],
    [{ target: "opencl" }, '"target" must be one of "cuda", "hip", "sycl"'],
    [{ exclude: "vendor" }, '"exclude" must be a list of strings'],
    [{ paths: [".", 3] }, '"paths"[1] must be a string'],
    [{ paths: [""] }, '"paths"[0] must not be empty'],
    [{ dropNvcc: "yes" }, '"dropNvcc" must be true or false'],
    [[], "the top level must be an object"],
  ])("%j names its key, and the schema refuses it too", async (config, message) => {
    await expect(load(JSON.stringify(config))).rejects.toThrow(`clangify.config.json: ${message}`);
    expect(fitsSchema(config)).toBe(false);
  });

  test.each([
    ['{\n"paths": [],\n}', "clangify.config.json:3 is not JSON"],
    ["\xff\xfe{\0}\0", "is saved as UTF-16"],
    ['{ "transforms": ["gone.ts"] }', '"transforms"[0]: gone.ts does not exist'],
  ])("%j", (text, message) => expect(load(text)).rejects.toThrow(message));

  test("an unknown rule exits with 2", async () => {
    const result = await sandbox({ "clangify.config.json": '{ "skip": ["nope"] }' }).clangify("check", ".");
    expect(result).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('clangify.config.json: "skip"[0]: there is no rule named nope'),
    });
  });
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { beforeAll, expect, test } from "@jest/globals";
import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { MARK, RENAME } from "../support/review.js";
import { ROOT, sandbox } from "../support/sandbox.js";

const SCHEMA = join(ROOT, "node_modules/@microsoft/sarif-multitool-ts/assets/sarif-2.1.0.schema.json");
const SOURCES = {
  "my #1/a.cu": '\xef\xbb\xbf/* \xf0\x9f\x99\x82 \xc3\xa9 */ int old;\r\n#include "../b.h"\r\nint f() { manual; }',
  "b.h": "/* \xe9\xe9 */ int f(); int old;\n",
  "binary.h": "\0",
};
const reporting = RENAME.replace(
  '"manual needs a person", {',
  '"[x](y) { [=](int i) }", { related: [{ at: word, message: "here" }],',
);
const creating = MARK.replace("for (", 'edit.createFile(file.path.replace("a.cu", "n.h"), "// new\\n"); for (');
const project = sandbox({ ...SOURCES, "rename.mjs": reporting, "mark.mjs": creating });
const RULES = ["--transform", "mark.mjs", "--transform", "rename.mjs"];
let log;
beforeAll(async () => {
  log = JSON.parse((await project.clangify("check", ".", "--format", "sarif", ...RULES)).stdout);
});

test("the log is valid against the 2.1.0 schema", () => {
  const ajv = addFormats(new Ajv({ strict: false, unicodeRegExp: false, allErrors: true }));
  const validate = ajv.compile(JSON.parse(readFileSync(SCHEMA, "utf8")));
  validate(log);
  expect(validate.errors).toBeNull();
  expect(validate({ ...log, runs: [{}] })).toBe(false);
});

test("results name their rules, and their text stays text", () => {
  const [{ tool, results }] = log.runs;
  expect(results.map(({ ruleIndex }) => tool.driver.rules[ruleIndex].id)).toEqual(results.map(({ ruleId }) => ruleId));
  expect(results.find(({ level }) => level === "error")).toMatchObject({
    message: { text: "[x] (y) {{ [=](int i) }}. Do it by hand." },
    locations: [
      { physicalLocation: { artifactLocation: { uri: "my%20%231/a.cu" }, region: { startLine: 3, startColumn: 11 } } },
    ],
    relatedLocations: [{ message: { text: "here" } }],
  });
});

/** A replacement in bytes, read as the standard says. */
function inBytes(text, { deletedRegion: region, insertedContent: content }) {
  if (content.binary !== undefined)
    return [region.byteOffset, region.byteOffset + region.byteLength, atob(content.binary)];
  const mark = text.startsWith("\xef\xbb\xbf") ? 3 : 0;
  const lines = Buffer.from(text.slice(mark), "latin1")
    .toString()
    .split(/(?<=\n)/);
  const offset = (line, column) =>
    mark + Buffer.byteLength(lines.slice(0, line - 1).join("") + lines[line - 1].slice(0, column - 1));
  return [offset(region.startLine, region.startColumn), offset(region.endLine, region.endColumn), content.text];
}

test("applying the fixes gives what --write gives", async () => {
  const [{ results, originalUriBaseIds }] = log.runs;
  const changes = results.flatMap(({ fixes = [] }) => fixes).flatMap(({ artifactChanges }) => artifactChanges);
  await project.clangify("migrate", ".", "--write", ...RULES);
  for (const name of ["my #1/a.cu", "b.h", "my #1/n.h"]) {
    const source = SOURCES[name] ?? "";
    const fixed = changes
      .filter(
        ({ artifactLocation: { uri, uriBaseId } }) =>
          fileURLToPath(new URL(uri, originalUriBaseIds[uriBaseId].uri)) === project.path(name),
      )
      .flatMap(({ replacements }) => replacements.map((each) => inBytes(source, each)))
      .sort(([a], [b]) => b - a)
      .reduce((text, [start, end, inserted]) => text.slice(0, start) + inserted + text.slice(end), source);
    expect(fixed).toBe(project.read(name));
    expect(fixed).toMatch(/fresh.*__device__|__device__.*fresh|new/s);
  }
  expect(log.runs[0].artifacts).toMatchObject([{ location: { uri: "my%20%231/n.h" }, roles: ["added"] }]);
});

test("it has what code scanning asks for, with fingerprints that outlast moved lines", async () => {
  const resultsOf = async (text) => {
    const { stdout } = await sandbox({ "a.cu": text }).clangify("check", ".", "--format", "sarif");
    return JSON.parse(stdout).runs[0];
  };
  const text = "void f() {\n  register int a;\n}\nvoid g() {\n  register int a;\n}\n";
  const [first, moved] = [await resultsOf(text), await resultsOf(`// moved\n\n${text.replaceAll("  ", "\t")}`)];
  const prints = ({ results }) => results.map(({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash);
  expect(new Set(prints(first)).size).toBe(2);
  expect(prints(moved)).toEqual(prints(first));
  expect(first.results[0].locations[0].physicalLocation.region).toEqual({
    startLine: 2,
    startColumn: 3,
    endLine: 2,
    endColumn: 11,
  });
  expect(first.results[0].properties.safety).toBe("safe");
  expect(first.tool.driver.rules[0].fullDescription.text).toContain("register");
});

test("past 25,000 results it says what to do, and leaves none out", async () => {
  const many = sandbox({ "a.cu": "manual;\n".repeat(25_001), "rename.mjs": RENAME });
  const { stdout, stderr } = await many.clangify("check", ".", "--format", "sarif", "--transform", "rename.mjs");
  expect(stderr).toContain("25001 results, and GitHub's code scanning refuses more than 25000");
  expect(JSON.parse(stdout).runs[0].results).toHaveLength(25_001);
});

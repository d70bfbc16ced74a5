import { expect, test } from "@jest/globals";
import { readFixture } from "../support/fixtures.js";
import { sandbox } from "../support/sandbox.js";

test.each([
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["a byte order mark", (text) => `\xef\xbb\xbf${text}`],
  ["tabs", (text) => text.replace(/^( {2})+/gm, (indent) => "\t".repeat(indent.length / 2))],
  ["Latin-1 comments", (text) => text.replaceAll("// host", "// h\xf4te")],
  ["Shift-JIS comments", (text) => text.replaceAll("one instruction", "\x95\x5c\x8e\xa6")],
  ["no last newline", (text) => text.trimEnd()],
])("a file saved with %s gives the same result", async (_, save) => {
  const { files, changed } = readFixture("split-host-device/conditions");
  const project = sandbox({ "a b.cu": save(files["conditions.cu"]) });
  await project.clangify("migrate", "a b.cu", "--write", "--only", "split-host-device");
  expect(project.read("a b.cu")).toBe(save(changed()["conditions.cu"]));
});

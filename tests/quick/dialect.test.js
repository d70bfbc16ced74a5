import { expect, test } from "@jest/globals";
import { readFixture, readFolder } from "../support/fixtures.js";
import { sandbox } from "../support/sandbox.js";

test.each([
  ["spaced-chevrons/spelling", "cuda"],
  ["misplaced-unroll/unroll", "cuda"],
  ["nvcc-macro/tests", "cuda"],
  ["hcc-attributes/attributes", "hip"],
  ["hcc-launch/launches", "hip"],
  ["hcc-library/library", "hip"],
  ["sycl-external/units", "sycl"],
])("%s gives the same result with CRLF and a byte order mark", async (name, target) => {
  const { files } = readFixture(name);
  const saved = (texts) =>
    Object.fromEntries(
      Object.entries(texts).map(([file, text]) => [file, `\xef\xbb\xbf${text.replaceAll("\n", "\r\n")}`]),
    );
  const [clean, windows] = [sandbox(files), sandbox(saved(files))];
  for (const project of [clean, windows]) await project.clangify("migrate", ".", "--write", "--target", target);
  expect(readFolder(clean.folder)).not.toEqual(files);
  expect(readFolder(windows.folder)).toEqual(saved(readFolder(clean.folder)));
});

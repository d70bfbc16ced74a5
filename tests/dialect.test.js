import { expect, test } from "@jest/globals";
import { fixture, readFixture, readFolder } from "./support/fixtures.js";
import { sandbox } from "./support/sandbox.js";

const fixesClang = { fixes: ["cuda"], keeps: ["nvcc"] };

fixture("dialect/spelling", {
  rules: ["spaced-chevrons", "ptx-percent", "asm-operand-commas", "drop-register"],
  ...fixesClang,
});
fixture("dialect/unroll", { rules: ["pragma-in-macro", "misplaced-unroll"], ...fixesClang });
fixture("dialect/shared", { rules: ["shared-constructor"], ...fixesClang });
fixture("dialect/shared-left", {
  rules: ["shared-constructor"],
  open: ["2 needs-variable", "5 needs-variable", "12 needs-variable"],
});
fixture("dialect/tests", {
  rules: ["nvcc-macro", "toolkit-version"],
  fixes: ["cuda"],
  keeps: ["nvcc", "g++"],
  open: ["either.cu:2 old-branch-works"],
});
fixture("dialect/shared-parameter", { rules: ["shared-constructor"], guided: true, accepts: ["cuda"] });

test.each([
  ["dialect/spelling", "cuda"],
  ["dialect/unroll", "cuda"],
  ["dialect/tests", "cuda"],
  ["hcc/attributes", "hip"],
  ["hcc/launches", "hip"],
  ["hcc/library", "hip"],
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

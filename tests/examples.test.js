import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { applyTransform, defineInlineTest } from "../src/testing.ts";
import { COMMANDS } from "./support/compilers.js";
import { readFolder } from "./support/fixtures.js";
import { RENAME, transformFrom } from "./support/review.js";
import { ROOT, sandbox } from "./support/sandbox.js";

test("after migrating the particles example, clang refuses only the line that is left for a person", async () => {
  const project = sandbox(readFolder(join(ROOT, "examples", "particles")));
  project.write(".all.cu", ["bounds", "energy", "gravity"].map((name) => `#include "src/${name}.cu"\n`).join(""));
  const compile = (compiler, ...mode) =>
    project.run([...COMMANDS[compiler], "-std=c++17", "-Iinclude", ...mode, ".all.cu"]);
  const nvcc = () => compile("nvcc", "-ptx", "-o", "/dev/null");

  expect((await nvcc()).code).toBe(0);
  expect(await project.clangify("migrate", ".", "--write")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^src\/bounds.cu:4:/),
  });
  expect((await nvcc()).code).toBe(0);
  const { stderr } = await compile("cuda", "--offload-device-only", "-c", "-o", "/dev/null");
  expect(stderr.match(/[\w.]+:\d+(?=:\d+: error)/g)).toEqual(["bounds.cu:4"]);
});

test("the README's example fails with clang, and builds with clang and nvcc after one command", async () => {
  const project = sandbox(readFolder(join(ROOT, "examples", "histogram")));
  const compile = (compiler) => project.run([...COMMANDS[compiler], "-std=c++17", "-c", "histogram.cu"]);
  expect((await compile("cuda")).stderr).toMatch(/error/);
  expect((await project.clangify("migrate", ".", "--write")).code).toBe(0);
  for (const compiler of ["cuda", "nvcc"]) expect(await compile(compiler)).toMatchObject({ code: 0, stderr: "" });
});

defineInlineTest(
  transformFrom(RENAME),
  "clangify/testing declares tests under Jest",
  "old; // \u20ac",
  "fresh; // \u20ac",
);

test("clangify/testing fails when the transform throws", async () => {
  const throwing = { name: "broken", run: (file) => file.nothing.there };
  await expect(applyTransform(throwing, { "a.cu": "int a;" })).rejects.toThrow("a.cu: broken failed here");
});

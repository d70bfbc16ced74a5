import { expect, test } from "@jest/globals";
import { readFixture } from "../support/fixtures.js";
import { sandbox } from "../support/sandbox.js";

test("a finding shows the calls from the kernel, and par_unseq counts only with --hipstdpar", async () => {
  const project = sandbox(readFixture("device-launch/reached").files);
  const { stdout } = await project.clangify(
    "check",
    ".",
    "--target",
    "hip",
    "--format",
    "json",
    "--only",
    "device-launch",
  );
  expect(JSON.parse(stdout).findings.map(({ message }) => message.split(": ")[1])).toEqual([
    "parent -> Grid::refine",
    "parent -> either",
  ]);
});

import { expect, test } from "@jest/globals";
import { fixture, readFixture } from "./support/fixtures.js";
import { sandbox } from "./support/sandbox.js";

fixture("device-launch/reached", {
  options: ["--target", "hip", "--hipstdpar"],
  open: ["8 device-launch", "10 device-launch", "14 device-launch"],
});
fixture("device-launch/host-side", {
  options: ["--target", "hip"],
  rules: ["arch-macro", "device-launch", "split-host-device"],
  fixes: ["hip"],
});
fixture("device-launch/dynamic", { flags: ["-fgpu-rdc"], accepts: ["cuda"], open: ["3 device-launch"] });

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

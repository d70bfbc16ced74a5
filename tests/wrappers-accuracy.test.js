// The device bodies, compiled for the host.
import { join } from "node:path";
import { beforeAll, expect, test } from "@jest/globals";
import { CLANGXX } from "./support/compilers.js";
import { sandbox } from "./support/sandbox.js";
import { FIXTURES } from "./wrappers/msvc.js";

const project = sandbox();
beforeAll(() => project.clangify("wrappers", "--toolset", "latest", "--out", "out"));

async function outputOf(source, ...args) {
  const build = await project.run([CLANGXX, "-O1", "-Iout", join(FIXTURES, source), "-o", "program"]);
  expect(build).toMatchObject({ code: 0 });
  return (await project.run([project.path("program"), ...args])).stdout;
}

test("they are within 4 ulp over a seeded sweep and the edge values", async () => {
  const errors = Object.values(JSON.parse(await outputOf("accuracy.cc", "200000"))).flatMap(Object.values);
  expect(errors).toHaveLength(6);
  for (const worst of errors) {
    expect(worst).toBeGreaterThan(0.5);
    expect(worst).toBeLessThanOrEqual(4);
  }
});

test("zero, infinity, NaN and subnormals behave as in Microsoft's runtime", async () => {
  expect(await outputOf("special-values.cc")).toBe("done\n");
});

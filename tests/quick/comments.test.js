import { expect, test } from "@jest/globals";
import { migrate } from "../../src/index.ts";
import { lexFragment } from "../../src/text/lexer.ts";
import { transforms } from "../../transforms/index.ts";
import { program, withComments } from "../hunt/programs.js";
import { allFixtures, readFixture } from "../support/fixtures.js";
import { sandbox } from "../support/sandbox.js";

async function resultOf(files, target) {
  const { folder } = sandbox(files);
  const changes = await migrate({ paths: [folder], transforms, target });
  return {
    code: changes.files.map(({ after }) =>
      lexFragment(after)
        .map(({ text }) => text)
        .join(" "),
    ),
    findings: changes.findings.map(({ rule, reason, fixed }) => `${rule} ${reason} ${fixed}`),
  };
}

async function expectSameResult(files, target) {
  const commented = Object.entries(files).map(([name, text], seed) => [name, withComments(text, seed)]);
  expect(await resultOf(Object.fromEntries(commented), target)).toEqual(await resultOf(files, target));
}

test("comments and blank lines change no result in generated programs", () => {
  const programs = Array.from({ length: 40 }, (_, seed) => program(seed, { guided: false, comments: false }));
  return expectSameResult(Object.assign({}, ...programs), "cuda");
});

for (const { name, options } of allFixtures().filter(({ guided, name }) => !guided && !name.startsWith("cmake")))
  test(`comments and blank lines change no result in ${name}`, () =>
    expectSameResult(readFixture(name).files, options[options.indexOf("--target") + 1]?.match(/^(hip|sycl)$/)?.[0]));

import { expect, test } from "@jest/globals";
import { compile } from "./support/compile.js";
import { allFixtures, readFixture } from "./support/fixtures.js";
import { migrateFixture } from "./support/migrate-fixture.js";
import { sandbox } from "./support/sandbox.js";

async function judge({ name, guided, flags, fixes, keeps, accepts }) {
  const { files, changed } = readFixture(name);
  const [input, output] = [sandbox(files), sandbox({ ...files, ...changed() })];
  for (const compiler of [...fixes, ...keeps, ...accepts]) {
    const after = await compile(output, compiler, Object.keys(files), flags);
    expect(after.errors).toBe("");
    // A guided migration has had clang's errors for the input already.
    const wasRefused = guided && compiler === "cuda" && fixes.includes(compiler) && !process.env.UPDATE_FIXTURES;
    if (accepts.includes(compiler) || wasRefused) continue;
    const before = await compile(input, compiler, Object.keys(files), flags);
    if (fixes.includes(compiler)) expect(before.errors).toMatch(/error/);
    else expect(after).toEqual(before);
  }
}

for (const fixture of allFixtures()) {
  const { name, guided, fixes, keeps, accepts } = fixture;
  // With no output, the compilers could judge only the input, which is needed once, when it is written.
  const hasOutput = fixes.length > 0 || Object.keys(readFixture(name).changed()).length > 0;
  const isJudged = [...fixes, ...keeps, ...accepts].length > 0 && (hasOutput || process.env.UPDATE_FIXTURES);
  if (!guided && !isJudged) continue;
  test.concurrent(`${name} satisfies the compilers`, async () => {
    // When updating, the quick suite may not have written the output yet.
    if (guided || process.env.UPDATE_FIXTURES) await migrateFixture(fixture);
    if (isJudged) await judge(fixture);
  });
}

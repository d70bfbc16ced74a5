// The fixtures hold much code that the rules must leave. It stays so however it is spelt.
import { expect, test } from "@jest/globals";
import { RESPELLINGS, UNRELATED } from "./hunt/respellings.js";
import { allFixtures, readFixture } from "./support/fixtures.js";
import { migrateInPlace } from "./support/in-process.js";
import { sandbox } from "./support/sandbox.js";

async function changesIn(files, { options, rules }) {
  const { findings } = await migrateInPlace(sandbox(files), [...options, "--only", ...rules]);
  return findings
    .filter(({ fixed, file }) => fixed && file !== UNRELATED)
    .map(({ file, line, message }) => `${file}:${line} ${message}`);
}

const leavesCode = ({ guided, name, open }) =>
  !guided && !name.startsWith("cmake") && (open.length > 0 || Object.keys(readFixture(name).changed()).length === 0);

for (const fixture of allFixtures().filter(leavesCode))
  test(`${fixture.name} gains no change in another spelling`, async () => {
    const { files } = readFixture(fixture.name);
    const usual = await changesIn(files, fixture);
    const gains = {};
    for (const [name, respell] of Object.entries(RESPELLINGS)) {
      const respelt = respell(files);
      if (JSON.stringify(respelt) === JSON.stringify(files)) continue;
      const changes = await changesIn(respelt, fixture);
      if (changes.length > usual.length) gains[name] = changes;
    }
    expect(gains).toEqual({});
  });

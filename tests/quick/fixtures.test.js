import { test } from "@jest/globals";
import { allFixtures } from "../support/fixtures.js";
import { migrateFixture } from "../support/migrate-fixture.js";

for (const fixture of allFixtures().filter(({ guided }) => !guided))
  test.concurrent(`${fixture.name} gives its output`, () => migrateFixture(fixture));

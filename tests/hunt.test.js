import { expect, test } from "@jest/globals";
import { hunt } from "./hunt/hunt.js";
import { CLANGIFY } from "./support/sandbox.js";

for (const guided of [false, true])
  test.concurrent(`generated programs come to no harm ${guided ? "with" : "without"} -p`, async () => {
    const { changed, faults } = await hunt({ clangify: CLANGIFY, first: 1, count: guided ? 28 : 40, guided });
    expect(faults).toEqual([]);
    expect(changed).toBeGreaterThan(15);
  });

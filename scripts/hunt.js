// Hunts for wrong edits with generated programs until enough of them have been changed. See docs/safety.md.
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { hunt } from "../tests/hunt/hunt.js";

const { values } = parseArgs({
  options: {
    changed: { type: "string", default: "2000" },
    seed: { type: "string", default: "1000" },
    batch: { type: "string", default: "200" },
    jobs: { type: "string", default: `${availableParallelism()}` },
    clangify: { type: "string", default: "bin/clangify.js" },
    show: { type: "boolean" },
  },
});
const clangify = [process.execPath, resolve(values.clangify)];
const count = Number(values.batch);
const totals = { valid: 0, changed: 0, faults: 0 };
let batches = 0;

async function work() {
  while (totals.changed < Number(values.changed)) {
    const batch = batches++;
    const first = Number(values.seed) + batch * count;
    const { valid, changed, faults } = await hunt({ clangify, first, count, guided: batch % 2 === 1 });
    for (const { seed, guided, harm, output } of faults)
      console.log(`seed ${seed}${guided ? " with -p" : ""}: ${harm}${values.show ? `\n${output}` : ""}`);
    Object.assign(totals, {
      valid: totals.valid + valid,
      changed: totals.changed + changed,
      faults: totals.faults + faults.length,
    });
    console.error(`${totals.valid} valid programs, ${totals.changed} changed, ${totals.faults} harmed`);
  }
}

await Promise.all(Array.from({ length: Number(values.jobs) }, work));
process.exitCode = totals.faults > 0 ? 1 : 0;

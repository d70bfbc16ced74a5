// Lists what nvcc offers to a unit with no #include and clang lacks, before and after a migration. See docs/results.md.
// Usage: node scripts/census.js [NVCC]
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { NVCC } from "../tests/support/compilers.js";
import { prober } from "./probes/accepted.js";
import { offered } from "./probes/offered.js";

const nvcc = realpathSync(process.argv[2] ?? NVCC);
const folder = mkdtempSync(`${tmpdir()}/census-`);
process.chdir(folder);

/** One line of code for each thing that a program could name. */
function probesOf({ functions, types, macros }) {
  const calls = functions.flatMap(({ name, types, isToolkits }) => {
    const call = `(${types.map((type, index) => `Same<${type}> a${index}`).join(", ")}) { ${name}(${types.map((_, index) => `a${index}`)}); }`;
    return (isToolkits ? ["host", "device"] : ["host"]).map((side) => [
      `${side} ${name}(${types.join(", ")})`,
      `__${side}__ void PROBE${call}`,
    ]);
  });
  return [
    ...new Map([
      ...calls,
      ...types.map((name) => [`type ${name}`, `typedef ${name}* PROBE;`]),
      ...macros.map((name) => [`macro ${name}`, `__host__ void PROBE() { (void)(${name}); }`]),
    ]),
  ];
}

const accepted = prober(nvcc, "template <class T> using Same = T;");
const byNvcc = accepted.byNvcc(probesOf(await offered(nvcc)));
const asTheyAre = new Set(accepted.byClang(byNvcc));
const gap = byNvcc.filter((each) => !asTheyAre.has(each));
const supplied = new Set(accepted.byClangAfterMigration(gap));
console.log("| Kind | nvcc offers | clang lacks | Supplied |\n|---|--:|--:|--:|");
for (const kind of ["device", "host", "type", "macro"])
  console.log(
    `| ${kind} | ${[byNvcc, gap, [...supplied]].map((list) => list.filter(([name]) => name.startsWith(kind)).length).join(" | ")} |`,
  );
for (const [name] of gap.filter((each) => !supplied.has(each))) console.log(`missing: ${name}`);
rmSync(folder, { recursive: true });

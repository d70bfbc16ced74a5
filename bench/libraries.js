// Counts, for Debian's copies of four libraries, what is parsed and what is split. Usage: node bench/libraries.js

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { migrate } from "../dist/src/index.js";

const CLANGIFY = fileURLToPath(new URL("../bin/clangify.js", import.meta.url));

async function parsing(folder) {
  const counts = { functions: 0, both: 0, unparsed: 0, gaps: 0 };
  const count = ({ files, project }) => {
    for (const file of files) {
      const both = file.functions.filter((each) => project.spaces.of(each).space === "host-device");
      counts.functions += file.functions.length;
      counts.both += both.length;
      counts.unparsed += both.filter(({ isParsed }) => !isParsed).length;
      counts.gaps += file.gaps.length;
    }
  };
  await migrate({ paths: [folder], transforms: [{ name: "count", summary: "", runProject: count }] });
  return counts;
}

console.log(
  "| Library | Files | Functions | Host/device | Of those, not parsed | Other regions not parsed | Split | Left |",
);
console.log("|---|---|---|---|---|---|---|---|");
for (const name of ["cub", "thrust", "eigen3", "glm"]) {
  const folder = join("/usr/include", name);
  const { stdout } = spawnSync(process.execPath, [CLANGIFY, "migrate", folder, "--format", "json"], {
    maxBuffer: 1 << 28,
  });
  const { files, findings } = JSON.parse(stdout);
  const splits = findings.filter(({ rule }) => rule === "split-host-device");
  const reasons = new Map();
  for (const { reason } of splits.filter(({ fixed }) => !fixed)) reasons.set(reason, (reasons.get(reason) ?? 0) + 1);
  const left = [...reasons].sort((a, b) => b[1] - a[1]).map(([reason, amount]) => `${amount} \`${reason}\``);
  const { functions, both, unparsed, gaps } = await parsing(folder);
  const split = splits.filter(({ fixed }) => fixed).length;
  console.log(`| ${[name, files.length, functions, both, unparsed, gaps, split, left.join(", ") || 0].join(" | ")} |`);
}

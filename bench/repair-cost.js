// Compares the CPU time of a guided migration with that of one -fsyntax-only pass over the same nvcc build.
// Usage: node bench/repair-cost.js BUILD_DIR PATHS...
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const CLANGIFY = [process.execPath, fileURLToPath(new URL("../bin/clangify.js", import.meta.url))];
const [buildFolder, ...paths] = process.argv.slice(2);

/** Runs a command. The time includes that of its children. */
function timed(command, cwd) {
  const script = 'TIMEFORMAT="%U %S"; time "$@"';
  const env = { ...process.env, LC_NUMERIC: "C" };
  const result = spawnSync("bash", ["-c", script, "-", ...command], {
    cwd,
    env,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  const [user, system] = result.stderr.trim().split("\n").at(-1).split(" ").map(Number);
  return { ...result, seconds: user + system };
}

function clangify(...args) {
  const result = timed([...CLANGIFY, ...args]);
  if (result.status > 1) throw new Error(result.stderr);
  return result;
}

const units = JSON.parse(clangify("flags", "-p", buildFolder).stdout).filter((entry) =>
  entry.arguments.includes("cuda"),
);
let pass = 0;
// One side at a time, since the driver skips the second when the first fails.
for (const { directory, arguments: command } of units)
  for (const side of ["--offload-host-only", "--offload-device-only"])
    pass += timed([...command, "-w", "-ferror-limit=0", "-fsyntax-only", side], directory).seconds;
console.log(`One -fsyntax-only pass over ${units.length} units: ${pass.toFixed(1)} s`);

const { seconds, stderr } = clangify("migrate", ...paths, "-p", buildFolder, "--format", "json", "--jobs", "1");
console.log(stderr.match(/^With the changes.*/m)?.[0] ?? stderr);
console.log(`The migration: ${seconds.toFixed(1)} s, or ${(seconds / pass).toFixed(2)} passes`);

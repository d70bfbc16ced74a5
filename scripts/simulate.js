// Runs a command with its kernels on the CPU. Its programs must hold PTX and be linked with `-cudart shared`.
// Usage: node scripts/simulate.js COMMAND...; see docs/simulator.md.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { simulating } from "./simulate/environment.js";

const [program, ...args] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "clangify-simulate-"));
const { status, signal, error } = spawnSync(program, args, {
  stdio: "inherit",
  env: { ...process.env, ...simulating(folder) },
});
rmSync(folder, { recursive: true });
if (error || signal) console.error(error?.message ?? `${program} ends with ${signal}`);
process.exitCode = status ?? 1;

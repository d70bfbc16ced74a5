// Compiles the sources into dist/, module for module, and puts beside them what they read at run time.
import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { build } from "esbuild";

const require = createRequire(import.meta.url);

rmSync("dist", { recursive: true, force: true });
execFileSync("npx", ["tsc", "--noCheck"], { stdio: "inherit", shell: process.platform === "win32" });

for (const folder of ["src", "transforms", "wrappers"])
  cpSync(folder, `dist/${folder}`, { recursive: true, filter: (path) => !path.endsWith(".ts") });

// The HTML report carries its script and style inside it, so each must be one file.
await build({
  entryPoints: ["src/output/report/page/main.ts", "src/output/report/page/style.css"],
  outdir: "dist/report",
  bundle: true,
  target: "es2022",
  logLevel: "warning",
});

// Only the grammar is shipped, so that installing never builds the package's native binding.
copyFileSync(require.resolve("tree-sitter-cpp/tree-sitter-cpp.wasm"), "dist/tree-sitter-cpp.wasm");

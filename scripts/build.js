// Bundles the sources into dist/.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { build } from "esbuild";

const require = createRequire(import.meta.url);

const FOR_NODE = {
  outdir: "dist",
  bundle: true,
  platform: "node",
  target: "node20",
  loader: { ".h": "text", ".in": "text" },
  // The first three need the paths of their own modules. The last is large, and few runs use it.
  external: ["tinypool", "jiti", "write-file-atomic", "markdown-it"],
  // Assigning a field is faster than defining it.
  tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } },
  minifyWhitespace: true,
  logLevel: "warning",
};

mkdirSync("dist", { recursive: true });
for (const name of readdirSync("dist")) if (name !== "types") rmSync(`dist/${name}`, { recursive: true });

// The command is one script, since Node 20 can cache the compiled code of a script but not of a module.
await build({
  ...FOR_NODE,
  entryPoints: { cli: "src/cli/main.ts" },
  minify: true,
  format: "cjs",
  supported: { "dynamic-import": false },
  define: { "import.meta.url": "bundleUrl" },
  // bin/start.js calls it.
  banner: {
    js: '(function (require, __filename, __dirname) { "use strict"; const bundleUrl = require("node:url").pathToFileURL(__filename).href;',
  },
  footer: { js: "})" },
  alias: { "string-width": "./scripts/ascii-width.js", "web-tree-sitter": require.resolve("web-tree-sitter") },
});

await build({
  ...FOR_NODE,
  entryPoints: { index: "src/index.ts", testing: "src/testing.ts", "outline-worker": "src/engine/outline-worker.ts" },
  format: "esm",
  splitting: true,
  // Bundled CommonJS libraries call require for Node's own modules.
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
});

// What the HTML report carries inside it.
await build({
  entryPoints: ["src/output/report/page/main.ts", "src/output/report/page/style.css"],
  outdir: "dist/report",
  bundle: true,
  minify: true,
  target: "es2022",
  logLevel: "warning",
});

// Only the grammar is shipped, so that installing never builds the package's native binding.
copyFileSync(require.resolve("tree-sitter-cpp/tree-sitter-cpp.wasm"), "dist/tree-sitter-cpp.wasm");
copyFileSync(require.resolve("web-tree-sitter/web-tree-sitter.wasm"), "dist/web-tree-sitter.wasm");

execFileSync(process.execPath, ["scripts/cache-code.cjs", "migrate", "--no-config", "examples/histogram"], {
  encoding: "utf8",
  stdio: "pipe",
});

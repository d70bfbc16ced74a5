// Bundles the sources into dist/. One bundle loads several times faster than a tree of modules.
import { copyFileSync, readdirSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { build } from "esbuild";

const require = createRequire(import.meta.url);

await build({
  entryPoints: {
    cli: "src/cli/main.ts",
    index: "src/index.ts",
    testing: "src/testing.ts",
    "outline-worker": "src/engine/outline-worker.ts",
  },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  loader: { ".h": "text", ".in": "text" },
  target: "node20",
  // These need the paths of their own modules.
  external: ["web-tree-sitter", "tinypool", "jiti", "write-file-atomic"],
  // Bundled CommonJS libraries call require for Node's own modules.
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
  alias: { "string-width": "./scripts/ascii-width.js" },
  minifyWhitespace: true,
  metafile: true,
  logLevel: "warning",
}).then(({ metafile }) => {
  for (const name of readdirSync("dist"))
    if (name.endsWith(".js") && !(`dist/${name}` in metafile.outputs)) rmSync(`dist/${name}`);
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

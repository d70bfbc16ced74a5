const { readFileSync } = require("node:fs");
const { createRequire } = require("node:module");
const { dirname, join } = require("node:path");
const { Script } = require("node:vm");

const BUNDLE = join(__dirname, "..", "dist", "cli.js");
/** Compiling takes longer than migrating a small file. Compiled code suits only the Node that made it. */
const CODE_CACHE = join(dirname(BUNDLE), `cli-${process.version}-${process.platform}-${process.arch}.cache`);

/** Runs the bundle, which is one function, and returns its script. */
function start(cachedData) {
  const script = new Script(readFileSync(BUNDLE, "utf8"), { filename: BUNDLE, cachedData });
  script.runInThisContext()(createRequire(BUNDLE), BUNDLE, dirname(BUNDLE));
  return script;
}

module.exports = { CODE_CACHE, start };

const { readFileSync } = require("node:fs");
const { createRequire } = require("node:module");
const { dirname, join } = require("node:path");
const { Script } = require("node:vm");

const BUNDLE = join(__dirname, "..", "dist", "cli.js");
/** Compiling takes longer than migrating a small file. V8 ignores a cache from another of its versions. */
const CODE_CACHE = `${BUNDLE}.cache`;

/** Runs the bundle, which is one function, and returns its script. */
function start(cachedData) {
  const script = new Script(readFileSync(BUNDLE, "utf8"), { filename: BUNDLE, cachedData });
  script.runInThisContext()(createRequire(BUNDLE), BUNDLE, dirname(BUNDLE));
  return script;
}

module.exports = { CODE_CACHE, start };

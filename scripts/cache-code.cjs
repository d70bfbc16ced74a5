// Runs the command with these arguments, and saves the code that V8 compiled for it.
const { writeFileSync } = require("node:fs");
const v8 = require("node:v8");
const { CODE_CACHE, start } = require("../bin/start.js");

// A cache holds only for the flags that it was made with, and the command starts with the default ones.
v8.setFlagsFromString = () => {};
const script = start();
process.on("exit", (code) => {
  writeFileSync(CODE_CACHE, script.createCachedData());
  // Findings are no failure here.
  if (code === 1) process.exitCode = 0;
});

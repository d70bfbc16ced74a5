#!/usr/bin/env node
const { existsSync, readFileSync } = require("node:fs");
const { CODE_CACHE, start } = require("./start.js");

start(existsSync(CODE_CACHE) ? readFileSync(CODE_CACHE) : undefined);

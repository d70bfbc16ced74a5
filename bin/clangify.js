#!/usr/bin/env node
const { readFileSync } = require("node:fs");
const { CODE_CACHE, start } = require("./start.js");

start(readFileSync(CODE_CACHE));

#!/usr/bin/env node
// Before any module loads, so that a stack trace names a line of the TypeScript source.
process.setSourceMapsEnabled(true);
await import("../dist/src/cli/main.js");

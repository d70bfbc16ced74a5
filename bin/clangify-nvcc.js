#!/usr/bin/env node
await import("../dist/src/build/stand-in/main.js");

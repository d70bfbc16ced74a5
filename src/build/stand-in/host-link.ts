// Runs in place of a link by GCC under `clangify build`. Its arguments are GCC's path, and then GCC's own.
import { linkWithRuntimes } from "./runtimes.ts";
import { exitOnFailure, Tools } from "./tools.ts";

const [linker = "", ...args] = process.argv.slice(2);
const tools = new Tools(false);
await linkWithRuntimes(linker, args, process.env.CLANGIFY_CLANG ?? "", tools)
  .catch(exitOnFailure)
  .finally(() => tools.close());

// Runs in place of a link by GCC under `clangify build`. Its arguments are GCC's path, and then GCC's own.
import { optionsIn, valueIn } from "../../toolchain/options.ts";
import { linkWithOpenMp } from "./openmp.ts";
import { exitOnFailure, Tools } from "./tools.ts";

const [linker = "", ...args] = process.argv.slice(2);
const output =
  optionsIn(args)
    .flatMap((option) => valueIn(option, "-o") ?? [])
    .at(-1) ?? "a.out";
const tools = new Tools(false);
await linkWithOpenMp(
  linker,
  args,
  args.includes("-shared") ? output : undefined,
  process.env.CLANGIFY_CLANG ?? "",
  tools,
)
  .catch(exitOnFailure)
  .finally(() => tools.close());

import { recordBuild } from "../build/record.ts";
import { count } from "../output/words.ts";
import { displayPath } from "../text/paths.ts";
import { Clang } from "../toolchain/clang.ts";
import { readDatabase } from "../toolchain/database.ts";
import { findClang } from "../toolchain/locate.ts";
import { Runner } from "../toolchain/process.ts";
import { type Unit, type Units, unitsOf } from "../toolchain/unit.ts";
import { UserError } from "../user-error.ts";

export interface BuildOptions {
  readonly p?: string;
  readonly build?: string;
  readonly clang?: string;
  readonly extraArg?: readonly string[];
  readonly jobs: number;
}

/** "3 files (a.h, b.h, c.h)", with no more than a few names. */
export function someFiles(paths: readonly string[], noun: string): string {
  return `${count(paths.length, noun)} (${paths.slice(0, 3).map(displayPath).join(", ")}${paths.length > 3 ? ", ..." : ""})`;
}

async function databaseOf({ p, build, clang }: BuildOptions): Promise<string> {
  if (p !== undefined) return p;
  if (build === undefined) throw new UserError("give -p BUILD_DIR or --build COMMAND");
  const folder = await recordBuild(build, findClang(clang));
  console.error(`The build's commands are saved in ${folder}/compile_commands.json. Later runs can take -p ${folder}.`);
  return folder;
}

/** Reads a build's units and lends a clang for them, whose scratch files are gone afterwards. */
export async function withBuild<Result>(
  options: BuildOptions,
  use: (units: readonly Unit[], clang: Clang, missing: Units["missing"]) => Promise<Result>,
): Promise<Result> {
  const location = await databaseOf(options);
  const { units, missing } = unitsOf(readDatabase(location), { clang: options.clang, extraArgs: options.extraArg });
  const absent =
    missing.size > 0 ? `The source or folder is missing for ${someFiles([...missing.keys()], "unit")}` : "";
  const isRecorded = options.p === undefined;
  const remedy = isRecorded
    ? "The build removes them: have it keep them, and record it again."
    : "Build once if they are generated.";
  if (units.length === 0 && absent)
    throw new UserError(isRecorded ? `${absent}. ${remedy}` : `${absent}: configure the build on this machine`);
  if (units.length === 0) throw new UserError(`${location} lists no C or C++ unit`);
  if (absent) console.error(`${absent}. ${remedy}`);
  const clang = new Clang(new Runner(options.jobs));
  try {
    const compilers = new Set(units.filter(({ language }) => language !== "sycl").map(({ compiler }) => compiler));
    await Promise.all([...compilers].map((compiler) => clang.requireClang(compiler)));
    return await use(units, clang, missing);
  } finally {
    clang.runner.close();
    if (clang.refusedFlags.size > 0)
      console.error(`Left out, since clang refuses them: ${[...clang.refusedFlags].join(" ")}`);
  }
}

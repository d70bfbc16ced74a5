import type { Clang } from "../toolchain/clang.ts";
import { CONSTANT_LINE, comparableIr } from "../toolchain/comparable-ir.ts";
import { type Compilation, offloads, passesOf } from "../toolchain/compilation.ts";
import type { Overlay } from "../toolchain/overlay.ts";
import type { Unit } from "../toolchain/unit.ts";
import { type Attempt, type Keep, type Sameness, type Verdict, worst } from "./verdict.ts";
import type { Versions } from "./versions.ts";

export interface ClangVerdict {
  readonly verdict: Verdict;
  /** What either version reads. */
  readonly files: ReadonlySet<string>;
}

export async function verifyWithClang(unit: Unit, versions: Versions, clang: Clang, keep: Keep): Promise<ClangVerdict> {
  const passes = passesOf(unit);
  const files = new Set<string>();
  const attempt = async (version: Overlay): Promise<Attempt> => {
    const results = await Promise.all(passes.map((pass) => clang.check(pass, version, "object")));
    for (const result of results) for (const file of result.files) files.add(file);
    const [error] = results.flatMap(({ errors }) => errors);
    const place = error?.at ? `${error.at.path}:${version.line(error.at.path, error.at.start)}: ` : "";
    return error ? { compiles: false, error: place + error.message } : { compiles: true };
  };

  const after = await attempt(versions.after);
  if (versions.added.has(unit.file)) return { verdict: { after, code: {} }, files };
  const affected = [...versions.changed].some((path) => files.has(path));
  const before = affected ? await attempt(versions.before) : after;
  // Intel's SYCL compiler writes no IR.
  if (!before.compiles || !after.compiles || !offloads(unit)) return { verdict: { before, after, code: {} }, files };

  const compare = async (pass: Compilation): Promise<Sameness | undefined> => {
    const both = (flags: readonly string[]): Promise<(string | undefined)[]> =>
      Promise.all([versions.before, versions.after].map((version) => comparableIr(clang, pass, version, flags)));
    const [old, current] = await both([]);
    if (old === undefined || current === undefined) return undefined;
    if (old === current) return "same";
    const [oldBody, currentBody] = await both(CONSTANT_LINE);
    if (oldBody !== undefined && oldBody === currentBody) return "lines";
    keep(`${pass.architecture ?? pass.side}.ll`, old, current);
    return "differs";
  };
  const side = async (name: Compilation["side"]): Promise<Sameness | undefined> =>
    affected ? worst(await Promise.all(passes.filter((pass) => pass.side === name).map(compare))) : "same";
  const [host, device] = await Promise.all([side("host"), side("device")]);
  return { verdict: { before, after, code: { host, device } }, files };
}

import { type BuildMode, buildInMirror, findBuildCompiler } from "../toolchain/build-compiler.ts";
import { withStableNames } from "../toolchain/generated-code.ts";
import type { Mirror } from "../toolchain/mirror.ts";
import type { Overlay } from "../toolchain/overlay.ts";
import type { Runner } from "../toolchain/process.ts";
import type { Progress } from "../toolchain/progress.ts";
import type { Unit } from "../toolchain/unit.ts";
import { UserError } from "../user-error.ts";
import type { Attempt, Keep, Verdict } from "./verdict.ts";
import type { Versions } from "./versions.ts";

interface Build extends Attempt {
  /** For every GPU of the command. Empty for plain C++. */
  readonly ptx: string;
  /** Whether it read a changed file, or may have. */
  readonly affected: boolean;
}

export interface BuildContext {
  readonly versions: Versions;
  readonly mirror: Mirror;
  readonly runner: Runner;
  readonly progress: Progress;
  keep(unit: Unit): Keep;
}

export function requireBuildCompiler(unit: Unit): void {
  const { command } = unit;
  if (findBuildCompiler(unit)) return;
  throw new UserError(
    `there is no program ${command.compiler}, which builds ${command.file}: install it, or pass --clang-only`,
  );
}

/** Judges the units with the compiler that the database names: nvcc, or the host's for plain C++. */
export async function verifyWithBuildCompiler(
  units: readonly Unit[],
  context: BuildContext,
): Promise<Map<Unit, Verdict>> {
  const { versions, mirror, progress } = context;
  const buildAll = async (
    label: string,
    some: readonly Unit[],
    version: Overlay,
    mode: BuildMode = "as-is",
  ): Promise<Map<Unit, Build>> => {
    mirror.show(version);
    return new Map(
      await progress(
        label,
        some.map(async (unit) => [unit, await build(unit, mode, context)] as const),
      ),
    );
  };
  const after = await buildAll("The build's compiler, after", units, versions.after);
  const affected = units.filter((unit) => after.get(unit)?.affected && !versions.added.has(unit.file));
  const before = await buildAll("The build's compiler, before", affected, versions.before);
  const differing = affected.filter((unit) => {
    const [old, current] = [before.get(unit), after.get(unit)];
    return old?.compiles && current?.compiles && old.ptx !== current.ptx;
  });
  const oldBodies = await buildAll("Line numbers aside, before", differing, versions.before, "constant-line");
  const bodies = await buildAll("Line numbers aside, after", differing, versions.after, "constant-line");

  const attempt = ({ compiles, error }: Build): Attempt => ({ compiles, ...(error && { error }) });
  const verdictOn = (unit: Unit, current: Build): Verdict => {
    if (versions.added.has(unit.file)) return { after: attempt(current), code: {} };
    const old = before.get(unit) ?? current;
    const attempts = { before: attempt(old), after: attempt(current) };
    if (!old.compiles || !current.compiles || current.ptx === "") return { ...attempts, code: {} };
    if (old.ptx === current.ptx) return { ...attempts, code: { ptx: "same" } };
    if (bodies.get(unit)?.compiles && bodies.get(unit)?.ptx === oldBodies.get(unit)?.ptx)
      return { ...attempts, code: { ptx: "lines" } };
    context.keep(unit)("ptx", old.ptx, current.ptx);
    return { ...attempts, code: { ptx: "differs" } };
  };
  return new Map([...after].map(([unit, current]) => [unit, verdictOn(unit, current)]));
}

async function build(unit: Unit, mode: BuildMode, { mirror, runner }: BuildContext): Promise<Build> {
  requireBuildCompiler(unit);
  const { compiles, error, ptx, read, missed } = await buildInMirror(unit, mode, mirror, runner);
  if (missed)
    throw new UserError(
      `${unit.file} reaches ${missed} by an absolute path, so ${unit.command.compiler} cannot be shown another text for it: pass --clang-only`,
    );
  return { compiles, error, ptx: ptx.map(withStableNames).join("\n"), affected: read.length > 0 };
}

import type { Compilation } from "../toolchain/compilation.ts";
import type { Diagnostic, DiagnosticMessage, DiagnosticRange } from "../toolchain/diagnostic.ts";
import type { CompilerError } from "../toolchain/parse-diagnostics.ts";

/** The errors of the passes that have any. */
export type Failures = ReadonlyMap<Compilation, readonly CompilerError[]>;

export const placeKey = (range: DiagnosticRange | undefined): string => (range ? `${range.path}\0${range.start}` : "");

/** The same for one error in all the passes over one version. */
export function errorKey({ at, spelledAt, message }: DiagnosticMessage): string {
  return [placeKey(at), placeKey(spelledAt), message].join("\0");
}

/** The same for one error in all versions: edits move it, and the lambdas and unnamed types that it names. */
export function errorKind({ at, message }: CompilerError): string {
  return `${at?.path}\0${message.replace(/ at [^)]*:\d+:\d+\)/g, ")")}`;
}

/** Notes lead into one unit. Those of the first come first, then what the others add. */
export function mergeErrors(failures: Failures): Diagnostic[] {
  const merged = new Map<string, Merged>();
  for (const [{ side, unit }, errors] of failures)
    for (const error of errors) {
      const entry = merged.get(errorKey(error)) ?? {
        error,
        notes: [],
        noted: new Set(),
        sides: new Set(),
        units: new Set(),
      };
      const added = error.notes.filter((note) => !entry.noted.has(errorKey(note)));
      entry.notes.push(...added);
      for (const note of added) entry.noted.add(errorKey(note));
      entry.sides.add(side);
      entry.units.add(unit.file);
      merged.set(errorKey(error), entry);
    }
  return [...merged.values()].map(({ error, notes, sides, units }) => ({
    ...error,
    notes,
    sides: [...sides],
    units: [...units],
  }));
}

interface Merged {
  readonly error: CompilerError;
  readonly notes: DiagnosticMessage[];
  readonly noted: Set<string>;
  readonly sides: Set<Compilation["side"]>;
  readonly units: Set<string>;
}

/** Few passes that together show every error. Device passes come first, since they also get to ptxas. */
export function covering(
  failures: Failures,
  keyOf: (error: CompilerError, pass: Compilation) => string,
): Compilation[] {
  const rank = ([pass, errors]: [Compilation, readonly CompilerError[]]): number =>
    errors.length * 2 + Number(pass.side === "device");
  const seen = new Set<string>();
  return [...failures]
    .sort((a, b) => rank(b) - rank(a))
    .filter(([pass, errors]) => {
      const before = seen.size;
      for (const error of errors) seen.add(keyOf(error, pass));
      return seen.size > before;
    })
    .map(([pass]) => pass);
}

/** The errors of each kind that is more frequent now than it was. */
export function newErrors(now: readonly CompilerError[], before: readonly CompilerError[]): CompilerError[] {
  const [current, old] = [now, before].map(countByKind) as [Map<string, number>, Map<string, number>];
  return now.filter((error) => (current.get(errorKind(error)) ?? 0) > (old.get(errorKind(error)) ?? 0));
}

function countByKind(errors: readonly CompilerError[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const error of new Map(errors.map((each) => [errorKey(each), each])).values())
    counts.set(errorKind(error), (counts.get(errorKind(error)) ?? 0) + 1);
  return counts;
}

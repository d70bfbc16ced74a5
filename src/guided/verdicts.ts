// Which changes did no good, by what clang says with them.

import type { AppliedChange } from "../engine/applied-change.ts";
import type { Refusal } from "../engine/refusals.ts";
import type { Workspace } from "../engine/workspace.ts";
import type { Diagnostic } from "../toolchain/diagnostic.ts";
import type { Culprit } from "./blame.ts";
import { errorKind } from "./errors.ts";

export type Verdict = readonly [AppliedChange, Refusal];

/** A rule that makes one change this often, round after round, is not getting anywhere. */
const MOST_REPEATS = 3;

export const NO_USE: Refusal = {
  reason: "no-effect",
  because: "clang's error stayed with the change",
  help: "Make the change by hand.",
};

/** Remembers where in the original text each error was, so that it is known again after edits. */
export class Origins {
  readonly #origins = new WeakMap<Diagnostic, string>();

  constructor(private readonly workspace: Workspace) {}

  /** The errors' offsets must be those of the current texts. */
  note(diagnostics: readonly Diagnostic[]): void {
    for (const diagnostic of diagnostics) {
      const offsets = [diagnostic.at, diagnostic.spelledAt].map(
        (at) => at && (this.workspace.documents.get(at.path)?.originalOffset(at.start) ?? at.start),
      );
      // The same complaint about other types has the same cause.
      const kind = errorKind(diagnostic);
      const shape = diagnostic.at ? kind.replace(/(from|to|type|aka) '[^']*'/g, "$1") : kind;
      this.#origins.set(diagnostic, `${offsets} ${shape}`);
    }
  }

  /** Repairs whose error is still there, in every unit that had it. */
  uselessAmong(applied: readonly AppliedChange[], diagnostics: readonly Diagnostic[]): Verdict[] {
    const remaining = new Map(diagnostics.map((diagnostic) => [this.#origins.get(diagnostic), diagnostic.units]));
    return applied
      .filter(({ cause }) => cause?.units.every((unit) => remaining.get(this.#origins.get(cause))?.includes(unit)))
      .map((change) => [change, NO_USE]);
  }
}

export function repeatedAmong(applied: readonly AppliedChange[]): Verdict[] {
  const batches = new Map<string, Set<number>>();
  for (const { key, batch, cause } of applied) if (cause) batches.set(key, (batches.get(key) ?? new Set()).add(batch));
  return applied.filter(({ key }) => (batches.get(key)?.size ?? 0) >= MOST_REPEATS).map((change) => [change, NO_USE]);
}

/** Hiding code is worth its price only if some unit `gains`: it then compiles, and did not before any change. */
export function hidingInVain(applied: readonly AppliedChange[], gains: (unit: string) => boolean): Verdict[] {
  return applied
    .filter(({ finding, cause }) => finding.hidesCode && cause && !cause.units.some(gains))
    .map((change) => [change, NO_USE]);
}

export const misleadsClang = ({ change, error }: Culprit, unit: string): Verdict => [
  change,
  {
    reason: "changes-code",
    because: `clang may then compute other values than nvcc in ${unit}: ${error.message.replace(" unavailable:", "")}`,
    help: "Add that configuration to the build and migrate again, which also repairs the call.",
  },
];

/** `unit` is how the message names what clang refuses. */
export const breaksClang = ({ change, error }: Culprit, unit: string): Verdict => [
  change,
  {
    reason: "breaks-build",
    because: `clang then refuses ${unit}: ${error.message}`,
    help: "Make the change by hand, along with what that error asks for.",
  },
];

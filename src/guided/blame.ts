import type { AppliedChange } from "../engine/applied-change.ts";
import type { Workspace } from "../engine/workspace.ts";
import type { Compilation } from "../toolchain/compilation.ts";
import type { DiagnosticRange } from "../toolchain/diagnostic.ts";
import { isKind } from "../toolchain/diagnostic-kinds.ts";
import type { Overlay } from "../toolchain/overlay.ts";
import type { CompilerError } from "../toolchain/parse-diagnostics.ts";
import { firstBad } from "./bisect.ts";
import type { Checks } from "./checks.ts";
import { errorKind, newErrors } from "./errors.ts";
import type { History } from "./history.ts";

export interface Culprit {
  readonly change: AppliedChange;
  readonly pass: Compilation;
  readonly error: CompilerError;
  /** clang compiles the call, to other values than nvcc. */
  readonly isSilent?: boolean;
}

/**
 * Finds the changes that brought errors. An error that the original did not show need not be one of those: clang
 * hides errors behind others, so a repair can uncover one that was always there.
 */
export class Blame {
  constructor(
    private readonly history: History,
    private readonly current: Overlay,
    private readonly checks: Checks,
    private readonly workspace: Workspace,
  ) {}

  /** `errors` are what the pass shows now, `original` what it showed before any change. */
  async culprits(
    pass: Compilation,
    errors: readonly CompilerError[],
    original: readonly CompilerError[],
  ): Promise<Culprit[]> {
    const suspicious = newErrors(errors, original);
    const [first] = suspicious;
    if (!first) return [];
    const nearby = suspicious.flatMap((error) => this.#changesAt(error).map((change) => ({ change, pass, error })));
    if (original.length > 0 && nearby.length > 0) return nearby;
    if (original.length === 0) {
      // Code that compiled is worth the few runs that give a sure answer, unless the places already tell.
      const inOwnText = nearby.filter(({ change, error }) => this.#wrote(change, error.spelledAt ?? error.at));
      if (inOwnText.length > 0) return inOwnText;
      return [{ change: await this.#bringerOf(pass, first, original), pass, error: first }];
    }

    // Far from every edit, an error is blamed only on a change that removed none, and so uncovered none.
    const changes = this.#changesIn(pass);
    const firstRepair = changes.findIndex(({ cause }) => cause);
    const byText = firstRepair < 0 ? changes : changes.slice(0, firstRepair);
    const last = byText.at(-1);
    if (!last) return [];
    const kinds = new Set(suspicious.map(errorKind));
    const error = newErrors(await this.#errorsAfter(pass, last), original).find((each) => kinds.has(errorKind(each)));
    if (!error) return [];
    const change = await this.#bringerOf(pass, error, original, byText);
    const previous = byText[byText.indexOf(change) - 1];
    const before = previous ? await this.#errorsAfter(pass, previous) : original;
    return newErrors(before, await this.#errorsAfter(pass, change)).length === 0 ? [{ change, pass, error }] : [];
  }

  /** The first of the changes after which the pass has the fault, as it does after the last. */
  async firstWith(
    pass: Compilation,
    hasFault: (version: Overlay) => Promise<boolean>,
    changes: readonly AppliedChange[] = this.#changesIn(pass),
  ): Promise<AppliedChange> {
    const changeAt = (index: number): AppliedChange => changes[index] as AppliedChange;
    return changeAt(await firstBad(changes.length, (index) => hasFault(this.#versionAfter(changeAt(index)))));
  }

  #versionAfter(change: AppliedChange): Overlay {
    return this.history.version(this.history.changes.indexOf(change) + 1);
  }

  #changesIn(pass: Compilation): AppliedChange[] {
    const files = this.checks.known(pass, this.current, "includes")?.files;
    return this.history.changes.filter(({ paths }) => paths.some((path) => files?.has(path)));
  }

  async #errorsAfter(pass: Compilation, change: AppliedChange): Promise<readonly CompilerError[]> {
    return (await this.checks.result(pass, this.#versionAfter(change), "code")).errors;
  }

  #bringerOf(
    pass: Compilation,
    error: CompilerError,
    original: readonly CompilerError[],
    changes?: readonly AppliedChange[],
  ): Promise<AppliedChange> {
    const showsError = async (version: Overlay): Promise<boolean> => {
      const { errors } = await this.checks.result(pass, version, "code");
      return newErrors(errors, original).some((each) => errorKind(each) === errorKind(error));
    };
    return this.firstWith(pass, showsError, changes);
  }

  #wrote(change: AppliedChange, at: DiagnosticRange | undefined): boolean {
    return (
      !!at &&
      this.history
        .written(at.path)
        .some((each) => each.change === change && each.start <= at.start && at.start < each.end)
    );
  }

  /** The latest changes on a line that the error points at, or in the head of a function that now calls the wrong side. */
  #changesAt(error: CompilerError): AppliedChange[] {
    const notes = error.notes.filter((note) => !isKind(note, "backtrace"));
    const places = [error.at, error.spelledAt, ...notes.map(({ at }) => at)].flatMap((at) =>
      at ? [this.#lineOf(at)] : [],
    );
    if (error.at && isKind(error, "wrong-side-reference", "no-overload", "unresolved-function"))
      places.push(...this.#headAround(error.at));
    const changes = places.flatMap((place) =>
      this.history
        .written(place.path)
        .filter(({ start, end }) => start <= place.end && (end > place.start || start === place.start))
        .map(({ change }) => change),
    );
    const latest = Math.max(...changes.map(({ batch }) => batch));
    return [...new Set(changes.filter(({ batch }) => batch === latest))];
  }

  #lineOf({ path, start }: DiagnosticRange): DiagnosticRange {
    const text = this.current.text(path) ?? "";
    const end = text.indexOf("\n", start);
    return { path, start: text.lastIndexOf("\n", start - 1) + 1, end: end < 0 ? text.length : end };
  }

  #headAround({ path, start }: DiagnosticRange): DiagnosticRange[] {
    const around = this.workspace.documents.get(path)?.source.functionAt(start);
    return around?.body ? [{ path, start: around.start, end: around.body.start }] : [];
  }
}

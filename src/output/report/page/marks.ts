import type { Mark, ReportFinding } from "../data.ts";

export type Verdict = Mark["verdict"];

const PREFIX = "clangify-mark:";

/** A reviewer's marks. They are stored by the change's id, so a new report keeps those whose code has stayed the same. */
export class Marks {
  readonly changes: readonly ReportFinding[];
  readonly #verdicts = new Map<string | undefined, Verdict>();
  /** False if the browser refuses the page its storage. */
  areKept = true;

  constructor(findings: readonly ReportFinding[]) {
    this.changes = findings.filter(({ fixed, changeId }) => fixed && changeId);
    this.load();
  }

  load(): void {
    this.#withStorage((storage) => {
      this.#verdicts.clear();
      for (const { changeId } of this.changes) {
        const stored = storage.getItem(PREFIX + changeId);
        if (stored === "accepted" || stored === "rejected") this.#verdicts.set(changeId, stored);
      }
    });
  }

  of({ changeId }: ReportFinding): Verdict | undefined {
    return this.#verdicts.get(changeId);
  }

  set({ changeId, fixed }: ReportFinding, verdict: Verdict | undefined): void {
    if (!fixed) return;
    if (verdict) this.#verdicts.set(changeId, verdict);
    else this.#verdicts.delete(changeId);
    this.#withStorage((storage) =>
      verdict ? storage.setItem(PREFIX + changeId, verdict) : storage.removeItem(PREFIX + changeId),
    );
  }

  /** The text of the file for `migrate --review`. */
  exported(): string {
    const marks = this.changes.flatMap((change): Mark[] => {
      const { changeId = "", rule, file, line, message } = change;
      const verdict = this.of(change);
      return verdict ? [{ changeId, verdict, rule, file, line, message }] : [];
    });
    return `${JSON.stringify({ version: 1, marks }, undefined, 2)}\n`;
  }

  #withStorage(use: (storage: Storage) => void): void {
    try {
      use(localStorage);
    } catch {
      this.areKept = false;
    }
  }
}

import type { AppliedChange } from "./applied-change.ts";
import { preview } from "./preview.ts";
import type { Proposal } from "./recorder.ts";
import type { Refusal } from "./refusals.ts";
import type { MigrationSettings } from "./settings.ts";

const DECLINED: Refusal = {
  reason: "declined",
  because: "it was skipped",
  help: "Run clangify again to be asked again.",
};

const NOT_ACCEPTED: Refusal = {
  reason: "not-accepted",
  because: "the review has not accepted it",
  help: "Accept it in the report and export the marks again, or leave out --review.",
};

const REJECTED: Refusal = {
  reason: "rejected",
  because: "the review has rejected it",
  help: "Make another change by hand, or keep the rule away with a `// clangify ignore` comment.",
};

export const UNSAFE: Refusal = {
  reason: "unsafe",
  because: "the change is not safe for every use of the code",
  help: "Run again with --unsafe-fixes to make it, and review it.",
};

const NOT_TRIED: Refusal = {
  severity: "note",
  reason: "not-tried",
  because: "only a compiler can tell that it is harmless",
  help: "Run again with -p and --whole-program.",
};

const ONLY_STYLE: Refusal = {
  severity: "note",
  reason: "style",
  because: "clang builds the same program without it",
  help: "Run again without --minimal to make it.",
};

/** Which of the proposed changes may be made: by the settings, by the user's answers, and by what compilers have shown. */
export class Permissions {
  /** Trials wait until the repairs are made, so that no rule repairs an error of theirs. */
  allowsTrials = false;
  readonly #vetoes = new Map<string, Refusal>();
  readonly #vetoedEdits = new Map<string, Refusal>();
  readonly #approved = new Set<string>();

  constructor(
    private readonly settings: Pick<MigrationSettings, "accepted" | "rejected" | "approve" | "unsafeFixes" | "minimal">,
  ) {}

  /** From now on the change is left open instead of made. */
  veto({ key }: Pick<AppliedChange, "key">, refusal: Refusal): void {
    this.#vetoes.set(key, refusal);
  }

  /** Vetoes the change, and any other that would make the same edits for another finding. */
  vetoEdits(change: AppliedChange, refusal: Refusal): void {
    this.veto(change, refusal);
    if (change.finding.edits) this.#vetoedEdits.set(JSON.stringify(change.finding.edits), refusal);
  }

  /** What speaks against the change without asking anyone. */
  objectionTo({ key, finding, isTrial }: Proposal): Refusal | undefined {
    const { unsafeFixes = false, minimal, accepted, rejected } = this.settings;
    const mayBeUnsafe = typeof unsafeFixes === "boolean" ? unsafeFixes : unsafeFixes.includes(finding.rule);
    if (finding.safety === "unsafe" && !mayBeUnsafe) return UNSAFE;
    if (finding.isStyle && minimal) return ONLY_STYLE;
    if (isTrial && !this.allowsTrials) return NOT_TRIED;
    if (accepted && !this.#approved.has(key)) {
      if (rejected?.has(finding.changeId ?? "")) return REJECTED;
      if (!accepted.has(finding.changeId ?? "")) return NOT_ACCEPTED;
      this.#approved.add(key);
    }
    const veto = this.#vetoes.get(key) ?? this.#vetoedEdits.get(JSON.stringify(finding.edits));
    // Without a change of style, nothing is left to do.
    return veto && finding.isStyle ? { ...veto, severity: "note" } : veto;
  }

  async ask(proposal: Proposal): Promise<Refusal | undefined> {
    // A change comes up again when an earlier one is taken back.
    if (!this.settings.approve || this.#approved.has(proposal.key)) return undefined;
    if (await this.settings.approve(proposal.finding, () => preview(proposal))) {
      this.#approved.add(proposal.key);
      return undefined;
    }
    this.veto(proposal, DECLINED);
    return DECLINED;
  }
}

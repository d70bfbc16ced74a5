import type { Proposal } from "./recorder.ts";
import type { Refusal } from "./refusals.ts";
import type { Workspace } from "./workspace.ts";

const MOST_ROUNDS = 25;
/** A rule that doubles a file in each round would never get to the last one. */
const MOST_SPURTS = 3;
/** A spurt makes a file longer by half, and by some more. */
const SPURT = { times: 1.5, bytes: 256 };

export const UNSETTLED: Refusal = {
  reason: "unsettled",
  because: "the rules keep changing this file and do not settle",
  help: "Make the change by hand. A transform must leave alone what it has written.",
};

const pathsOf = ({ edits, newFiles }: Proposal): string[] => [
  ...edits.map(({ file }) => file.path),
  ...newFiles.keys(),
];

/** The rules that would change a file without end. They must leave it alone from the start. */
export class Runaways {
  readonly #found = new Set<string>();
  /** A rule that creates ever new files is stopped everywhere. */
  readonly #everywhere = new Set<string>();

  constructor(private readonly workspace: Workspace) {}

  /** Grows with each rule that is caught on a file. */
  get count(): number {
    return this.#found.size;
  }

  has(proposal: Proposal): boolean {
    const { rule } = proposal.finding;
    return this.#everywhere.has(rule) || pathsOf(proposal).some((path) => this.#found.has(`${rule}\0${path}`));
  }

  /** Notes the rule of a change that is about to be made in this round, if it comes too late. */
  watch(proposal: Proposal, round: number): void {
    const explodes = round > MOST_SPURTS && pathsOf(proposal).some((path) => this.spurtsOf(path) > MOST_SPURTS);
    if (round <= MOST_ROUNDS && !explodes) return;
    const { rule } = proposal.finding;
    if (proposal.newFiles.size > 0) this.#everywhere.add(rule);
    for (const path of pathsOf(proposal)) this.#found.add(`${rule}\0${path}`);
  }

  private spurtsOf(path: string): number {
    const lengths = this.workspace.documents.get(path)?.lengths ?? [];
    const isSpurt = (length: number, index: number): boolean =>
      length > (lengths[index - 1] ?? Infinity) * SPURT.times + SPURT.bytes;
    return lengths.filter(isSpurt).length;
  }
}

import { createInterface } from "node:readline";
import type { FileResult, Finding } from "../engine/change-set.ts";
import { findingKey } from "../engine/recorder.ts";
import { colorsFor } from "../output/colors.ts";
import { diffFor } from "../output/print-diff.ts";
import { findingText } from "../output/text.ts";

const HELP = `y - make this change
n - skip this change
a - make this change and the later ones in this file
d - skip this change and the later ones in this file
r - make this change and the later ones of this rule
q - skip this change and all later ones, and keep those accepted
Ctrl-C - leave without writing anything
`;

/** Asks about each change, as `git add -p` does. Answers are lines, so they may come from a pipe. */
export class Reviewer {
  readonly #input = createInterface({ input: process.stdin, terminal: false });
  readonly #lines = this.#input[Symbol.asyncIterator]();
  /** With `-p` a change may be taken back and proposed again. */
  readonly #byChange = new Map<string, boolean>();
  readonly #byFile = new Map<string, boolean>();
  readonly #acceptedRules = new Set<string>();
  #hasQuit = false;

  readonly approve = async (finding: Finding, preview: () => FileResult[]): Promise<boolean> => {
    const key = findingKey(finding);
    const answer = this.#byChange.get(key) ?? this.standingAnswer(finding) ?? (await this.ask(finding, preview()));
    this.#byChange.set(key, answer);
    return answer;
  };

  close(): void {
    this.#input.close();
  }

  private standingAnswer({ file, rule }: Finding): boolean | undefined {
    const standing = this.#byFile.get(file) ?? (this.#acceptedRules.has(rule) || undefined);
    return standing ?? (this.#hasQuit ? false : undefined);
  }

  private async ask(finding: Finding, files: readonly FileResult[]): Promise<boolean> {
    const { stderr, stdin } = process;
    const colors = colorsFor(stderr);
    stderr.write(`\n${findingText({ ...finding, fixed: false }, colors)}`);
    stderr.write(diffFor(stderr, files));
    for (;;) {
      stderr.write(colors.bold(colors.blue(`(${this.#byChange.size + 1}) Make this change [y,n,a,d,r,q,?]? `)));
      const { value, done } = await this.#lines.next();
      if (done || !stdin.isTTY) stderr.write("\n");
      const answer = done ? "q" : /^\s*(?:([adrq])|(y)(?:es)?|(n)o?)\s*$/.exec(value.toLowerCase())?.slice(1).join("");
      if (answer === "a" || answer === "d") this.#byFile.set(finding.file, answer === "a");
      if (answer === "r") this.#acceptedRules.add(finding.rule);
      if (answer === "q") this.#hasQuit = true;
      if (answer) return "yar".includes(answer);
      stderr.write(HELP);
    }
  }
}

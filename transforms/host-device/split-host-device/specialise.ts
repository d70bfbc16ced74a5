import {
  type Branch,
  type Condition,
  type Conditional,
  contains,
  type Directive,
  indentationAt,
  itemsIn,
  lineStart,
  mapTests,
  namesIn,
  nextLineStart,
  type PassView,
  type Place,
  type Project,
  type Span,
  type Truth,
} from "../../../src/unstable.ts";
import { dependsOnPass, mentionsPass } from "../../helpers/pass-conditions.ts";

export interface Replacement extends Span {
  readonly text: string;
}

/** A branch that one pass may take. Its condition is `true` if it takes it whenever it gets that far. */
export interface KeptBranch {
  readonly branch: Branch;
  readonly condition: Condition | true;
}

/** What is left of the `#if`s in some code once the pass is known. */
export class Specialisation {
  /** For each conditional that depends on the pass, and that the pass reaches. */
  readonly kept = new Map<Conditional, readonly KeptBranch[]>();
  #undecided: Conditional[] | undefined;

  constructor(
    readonly extent: Place,
    readonly view: PassView,
    private readonly project: Project,
  ) {
    for (const conditional of itemsIn(extent.file.conditionals.items, extent))
      if (dependsOnPass(conditional, project) && this.keeps(conditional.parent))
        this.kept.set(conditional, this.choose(conditional));
  }

  /** Whether the code of the branch stays. */
  keeps(innermost: Branch | undefined): boolean {
    return this.inside(innermost).every(
      (branch) => this.kept.get(branch.conditional)?.some((each) => each.branch === branch) ?? true,
    );
  }

  /** Whether another pass gets to the code of a branch through the `#if`s that are left. */
  reachedBy(other: PassView, innermost: Branch | undefined): boolean {
    const truth = ({ condition }: KeptBranch): Truth => condition === true || other.truth(condition);
    return this.inside(innermost).every((branch) => {
      const kept = this.kept.get(branch.conditional);
      if (!kept) return true;
      const index = kept.findIndex((each) => each.branch === branch);
      return index >= 0 && truth(kept[index] as KeptBranch) !== false && !kept.slice(0, index).some(truth);
    });
  }

  /** The conditionals that still ask about the pass or the architecture. */
  get undecided(): Conditional[] {
    const asks = ({ condition }: KeptBranch): boolean => condition !== true && mentionsPass(condition, this.project);
    this.#undecided ??= [...this.kept].filter(([, kept]) => kept.some(asks)).map(([conditional]) => conditional);
    return this.#undecided;
  }

  /** The code as this pass needs it. `extra` are further changes, which are skipped in code that is dropped. */
  text(extra: readonly Replacement[]): string {
    const { file, start, end } = this.extent;
    const changes = [...[...this.kept].flatMap(([conditional, kept]) => this.rewrite(conditional, kept)), ...extra];
    let text = "";
    let position = lineStart(file.text, start);
    const isWholeLine = indentationAt(file.text, start).length === start - position;
    if (!isWholeLine) [text, position] = [indentationAt(file.text, start), start];
    for (const change of changes.sort((a, b) => a.start - b.start || a.end - b.end)) {
      if (change.start < position) continue;
      text += file.text.slice(position, change.start) + change.text;
      position = change.end;
    }
    return (text + file.text.slice(position, end)).trimEnd();
  }

  private inside(innermost: Branch | undefined): Branch[] {
    const branches: Branch[] = [];
    for (let branch = innermost; branch && contains(this.extent, branch.conditional); branch = branch.parent)
      branches.push(branch);
    return branches;
  }

  private choose({ branches }: Conditional): KeptBranch[] {
    const kept: KeptBranch[] = [];
    for (const branch of branches) {
      const condition = branch.condition ? this.simplify(branch.condition) : true;
      if (condition !== false) kept.push({ branch, condition });
      if (condition === true) break;
    }
    return kept;
  }

  private simplify(condition: Condition): Condition | boolean {
    const rest = this.view.simplify(condition);
    if (typeof rest === "boolean") return rest;
    // The other pass reads this line too, so `defined(X)` stays in front of `X >= 350` for -Wundef.
    const stillUsed = namesIn(rest).filter((name) => this.project.macros.passDependent.has(name));
    return mapTests(condition, (test) =>
      test.kind === "defined" && stillUsed.includes(test.name) ? test : (this.view.truth(test) ?? test),
    );
  }

  private rewrite(conditional: Conditional, kept: readonly KeptBranch[]): Replacement[] {
    const { text } = conditional.file;
    const lines = (first: Directive, last = first): Span => ({
      start: lineStart(text, first.start),
      end: nextLineStart(text, last.end),
    });
    const isDecided = kept.every(({ condition }) => condition === true);
    const changes = conditional.branches.flatMap((branch): Replacement[] => {
      const { directive } = branch;
      const index = kept.findIndex((each) => each.branch === branch);
      const condition = kept[index]?.condition;
      if (condition === undefined)
        return [{ start: lineStart(text, directive.start), end: lineStart(text, branch.end), text: "" }];
      if (isDecided) return [{ ...lines(directive), text: ownComment(branch) }, ...outdent(branch)];
      if (
        condition === true
          ? directive.name === "else"
          : condition === branch.condition && (index === 0) === (branch.index === 0)
      )
        return [];
      const line = condition === true ? "else" : `${index === 0 ? "if" : "elif"} ${condition.text}`;
      return [
        { start: directive.start, end: endOfCode(directive), text: `${/^#[ \t]*/.exec(directive.text)?.[0]}${line}` },
      ];
    });
    return isDecided && conditional.endif ? [...changes, { ...lines(conditional.endif), text: "" }] : changes;
  }
}

function endOfCode(directive: Directive): number {
  return (
    directive.tokens.at(-1)?.end ?? directive.start + directive.text.indexOf(directive.name) + directive.name.length
  );
}

/** A comment on a directive that goes away stays as a line of its own, unless it only repeats the condition. */
function ownComment({ directive, conditional, file, start }: Branch): string {
  const comment = file.text.slice(endOfCode(directive), directive.end).trim();
  const names = conditional.branches.flatMap(({ condition }) => (condition ? namesIn(condition) : []));
  if (comment === "" || names.some((name) => comment.includes(name))) return "";
  const indentation = indentationAt(file.text, nextLineStart(file.text, start));
  return `${indentation.slice(extraIndentation(directive.branch as Branch).length)}${comment}\n`;
}

/** How much deeper than its indented directive the code of a branch stands. */
function extraIndentation(branch: Branch): string {
  const { file, directive } = branch;
  const outer = indentationAt(file.text, directive.start);
  const code = file.text.slice(branch.start, branch.end);
  const [first] = file.tokensIn(branch);
  const inner = first ? indentationAt(file.text, first.start) : "";
  const owner = file.functionAt(branch.start);
  const isInBody = owner !== undefined && outer.length > indentationAt(file.text, owner.start).length;
  // Blanks inside a string that spans lines are data.
  return isInBody && inner.startsWith(outer) && !/R"|\\\r?\n/.test(code) ? inner.slice(outer.length) : "";
}

function outdent(branch: Branch): Replacement[] {
  const { text } = branch.file;
  const { length } = extraIndentation(branch);
  const outer = indentationAt(text, branch.directive.start).length;
  const changes: Replacement[] = [];
  for (
    let start = nextLineStart(text, branch.start);
    length > 0 && start < lineStart(text, branch.end);
    start = nextLineStart(text, start)
  )
    if (indentationAt(text, start).length >= outer + length)
      changes.push({ start: start + outer, end: start + outer + length, text: "" });
  return changes;
}

import { lex } from "../text/lexer.ts";
import { findDirectives } from "../text/scan.ts";
import { contains } from "../text/span.ts";
import { parseCondition } from "./condition.ts";
import { LIMITS, LimitError } from "./limits.ts";
import type { Branch, Condition, Conditional, Directive, Place, Preprocessing, SourceFile, Token } from "./model.ts";

const DIRECTIVE_HEAD = /#(?:[ \t]|\\\r?\n|\/\*.*?\*\/)*(\w*)(?:[ \t]|\\\r?\n|\/\*.*?\*\/)*(\w*)/y;
const OPENS = new Set(["if", "ifdef", "ifndef"]);
const CONTINUES = new Set(["elif", "elifdef", "elifndef", "else"]);

/** One string for all lines of a kind. */
const USUAL_NAMES = new Map(
  [...OPENS, ...CONTINUES, "endif", "define", "include", "pragma"].map((name) => [name, name]),
);

export class ParsedDirective implements Directive {
  readonly name: string;
  readonly subject: string;
  branch: Branch | undefined = undefined;
  conditional: Conditional | undefined = undefined;

  constructor(
    readonly file: SourceFile,
    readonly start: number,
    readonly end: number,
  ) {
    DIRECTIVE_HEAD.lastIndex = start;
    const head = DIRECTIVE_HEAD.exec(file.text);
    const name = head?.[1] ?? "";
    this.name = USUAL_NAMES.get(name) ?? name;
    this.subject = head?.[2] ?? "";
  }

  get text(): string {
    return this.file.text.slice(this.start, this.end);
  }

  get tokens(): Token[] {
    const { file, start, end } = this;
    return lex(file.text, start + 1, end, file, true).slice(1);
  }
}

export class ParsedBranch implements Branch {
  end: number;
  #condition: Condition | undefined;

  constructor(
    readonly directive: Directive,
    readonly conditional: Conditional,
    readonly index: number,
  ) {
    this.end = directive.file.text.length;
  }

  get file(): SourceFile {
    return this.directive.file;
  }

  get start(): number {
    return this.directive.end;
  }

  get parent(): Branch | undefined {
    return this.conditional.parent;
  }

  get condition(): Condition | undefined {
    const { name, subject } = this.directive;
    if (name === "else") return undefined;
    this.#condition ??= parseCondition(
      name.endsWith("def") ? `${name.endsWith("ndef") ? "!" : ""}defined(${subject})` : this.directive.tokens,
    );
    return this.#condition;
  }

  get isDisabled(): boolean {
    return this.directive.subject === "0" && this.condition?.kind === "number";
  }
}

export class ParsedConditional implements Conditional {
  branches: Branch[] = [];
  endif: Directive | undefined = undefined;
  isIncludeGuard = false;

  constructor(
    readonly file: SourceFile,
    readonly start: number,
    readonly parent: Branch | undefined,
  ) {}

  get end(): number {
    return this.endif?.end ?? this.file.text.length;
  }
}

/** `#ifndef X`, `#define X`, and then more. `#ifndef X`, `#define X 1`, `#endif` only gives a default. */
function guardsAgainstRepeats(
  { branches, endif, file, parent }: Conditional,
  definition: Directive | undefined,
): boolean {
  const [branch] = branches;
  if (!branch || !endif || parent || branches.length > 1) return false;
  const test = definition?.name === "define" ? branch.condition : undefined;
  if (
    !definition ||
    test?.kind !== "unary" ||
    test.operand.kind !== "defined" ||
    test.operand.name !== definition.subject
  )
    return false;
  const rest = file.text.slice(definition.end, endif.start);
  return /^1?$/.test(definition.tokens[1]?.text ?? "") && /^\s*[#\w]/m.test(rest);
}

export function readDirectives(file: SourceFile): Preprocessing {
  const directives = findDirectives(file.text).map(({ start, end }) => new ParsedDirective(file, start, end));
  const conditionals: Conditional[] = [];
  const unmatched: Directive[] = [];
  let branch: Branch | undefined;
  let depth = 0;

  for (const directive of directives) {
    let conditional: Conditional | undefined;
    if (OPENS.has(directive.name)) {
      if (++depth > LIMITS.nesting) throw new LimitError(`#if nests deeper than ${LIMITS.nesting} levels`);
      conditional = new ParsedConditional(file, directive.start, branch);
      conditionals.push(conditional);
    } else if (CONTINUES.has(directive.name) || directive.name === "endif") {
      conditional = branch?.conditional;
      if (branch) branch.end = directive.start;
      else unmatched.push(directive);
    }
    if (conditional && directive.name === "endif") {
      depth--;
      conditional.endif = directive;
      // A copy has no spare room.
      conditional.branches = conditional.branches.slice();
      branch = conditional.parent;
    } else if (conditional) {
      branch = new ParsedBranch(directive, conditional, conditional.branches.length);
      conditional.branches.push(branch);
    }
    directive.conditional = conditional;
    directive.branch = branch;
  }
  for (; branch; branch = branch.parent) unmatched.push(branch.directive);

  directives.forEach(({ conditional, start }, index) => {
    if (conditional?.start === start)
      conditional.isIncludeGuard = guardsAgainstRepeats(conditional, directives[index + 1]);
  });
  return { directives, conditionals, unmatched };
}

/** The branch and those around it, innermost first. Include guards are left out. */
export function enclosingBranches(innermost: Branch | undefined): Branch[] {
  const branches: Branch[] = [];
  for (let branch = innermost; branch; branch = branch.parent)
    if (!branch.conditional.isIncludeGuard) branches.push(branch);
  return branches;
}

/** Whether each configuration that reads `other` reads the place too, if it reads that file. */
export const isReadWith = ({ file, start }: Place, other: Place): boolean =>
  enclosingBranches(file.branchAt(start)).every((branch) => file === other.file && contains(branch, other));

/** Whether the two places lie in different branches of one conditional, so that no compiler sees both. */
export function areAlternatives(first: Place, second: Place): boolean {
  if (first.file !== second.file) return false;
  const others = enclosingBranches(second.file.branchAt(second.start));
  return enclosingBranches(first.file.branchAt(first.start)).some((branch) =>
    others.some((other) => other.conditional === branch.conditional && other !== branch),
  );
}

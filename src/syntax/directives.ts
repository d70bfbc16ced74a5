import { type Condition, parseCondition } from "./condition.ts";
import { lex } from "./lexer.ts";
import { LIMITS, LimitError } from "./limits.ts";
import type { Place } from "./place.ts";
import type { SourceFile } from "./source-file.ts";
import type { Token } from "./tokens.ts";

const DIRECTIVE_HEAD = /#(?:[ \t]|\\\r?\n|\/\*.*?\*\/)*(\w*)(?:[ \t]|\\\r?\n|\/\*.*?\*\/)*(\w*)/y;
const OPENS = new Set(["if", "ifdef", "ifndef"]);
const CONTINUES = new Set(["elif", "elifdef", "elifndef", "else"]);

/** One preprocessor line, from its `#` to just before its line break. */
export class Directive implements Place {
  /** `define`, `include`, `if`, `pragma`, … */
  readonly name: string;
  /** The word after the name, such as the macro of a `#define`. Empty if there is none. */
  readonly subject: string;
  /** The branch that holds the text after this line. */
  branch: Branch | undefined;
  /** The conditional that this line opens, continues or closes. */
  conditional: Conditional | undefined;

  constructor(
    readonly file: SourceFile,
    readonly start: number,
    readonly end: number,
  ) {
    DIRECTIVE_HEAD.lastIndex = start;
    const head = DIRECTIVE_HEAD.exec(file.text);
    this.name = head?.[1] ?? "";
    this.subject = head?.[2] ?? "";
  }

  get text(): string {
    return this.file.text.slice(this.start, this.end);
  }

  /** The tokens after the directive's name. */
  get tokens(): Token[] {
    const { file, start, end } = this;
    return lex(file.text, { start: start + 1, end, directives: "inside", file }).slice(1);
  }
}

/** The text between one line of a conditional and the next. */
export class Branch implements Place {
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

  /** The branch's own test, with `#ifdef` spelled out. An `#else` has none. */
  get condition(): Condition | undefined {
    const { name, subject } = this.directive;
    if (name === "else") return undefined;
    this.#condition ??= parseCondition(
      name.endsWith("def") ? `${name.endsWith("ndef") ? "!" : ""}defined(${subject})` : this.directive.tokens,
    );
    return this.#condition;
  }

  /** `#if 0`, which may hold anything. */
  get isDisabled(): boolean {
    return this.directive.subject === "0" && this.condition?.kind === "number";
  }
}

/** An `#if` with its `#elif`s, `#else` and `#endif`. */
export class Conditional implements Place {
  readonly branches: Branch[] = [];
  endif: Directive | undefined;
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

export interface Preprocessing {
  readonly directives: readonly Directive[];
  readonly conditionals: readonly Conditional[];
  /** An `#endif` or `#else` without its `#if`, or an `#if` without its `#endif`. */
  readonly unmatched: readonly Directive[];
}

function guardsWholeFile({ branches, endif, file, start }: Conditional, directives: readonly Directive[]): boolean {
  const [branch] = branches;
  const test = branch?.condition;
  if (!branch || !endif || branches.length > 1 || test?.kind !== "unary" || test.operand.kind !== "defined")
    return false;
  const definition = directives[directives.indexOf(branch.directive) + 1];
  if (definition?.name !== "define" || definition.subject !== test.operand.name) return false;
  const outside = [
    ...file.tokensIn({ start: 0, end: start }),
    ...file.tokensIn({ start: endif.end, end: file.text.length }),
  ];
  return outside.every((token) => token.kind === "directive") && /^1?$/.test(definition.tokens[1]?.text ?? "");
}

export function readDirectives(file: SourceFile): Preprocessing {
  const directives = lex(file.text, { directives: "only" }).map(({ start, end }) => new Directive(file, start, end));
  const conditionals: Conditional[] = [];
  const unmatched: Directive[] = [];
  let branch: Branch | undefined;
  let depth = 0;

  for (const directive of directives) {
    let conditional: Conditional | undefined;
    if (OPENS.has(directive.name)) {
      if (++depth > LIMITS.nesting) throw new LimitError(`#if nests deeper than ${LIMITS.nesting} levels`);
      conditional = new Conditional(file, directive.start, branch);
      conditionals.push(conditional);
    } else if (CONTINUES.has(directive.name) || directive.name === "endif") {
      conditional = branch?.conditional;
      if (branch) branch.end = directive.start;
      else unmatched.push(directive);
    }
    if (conditional && directive.name === "endif") {
      depth--;
      conditional.endif = directive;
      branch = conditional.parent;
    } else if (conditional) {
      branch = new Branch(directive, conditional, conditional.branches.length);
      conditional.branches.push(branch);
    }
    directive.conditional = conditional;
    directive.branch = branch;
  }
  for (; branch; branch = branch.parent) unmatched.push(branch.directive);

  const [first] = conditionals;
  if (first && (directives.at(-1)?.end ?? 0) === first.end) first.isIncludeGuard = guardsWholeFile(first, directives);
  return { directives, conditionals, unmatched };
}

/** The branch and those around it, innermost first. Include guards are left out. */
export function enclosingBranches(innermost: Branch | undefined): Branch[] {
  const branches: Branch[] = [];
  for (let branch = innermost; branch; branch = branch.parent)
    if (!branch.conditional.isIncludeGuard) branches.push(branch);
  return branches;
}

/** Whether the two places lie in different branches of one conditional, so that no compiler sees both. */
export function areAlternatives(first: Place, second: Place): boolean {
  if (first.file !== second.file) return false;
  const others = enclosingBranches(second.file.branchAt(second.start));
  return enclosingBranches(first.file.branchAt(first.start)).some((branch) =>
    others.some((other) => other.conditional === branch.conditional && other !== branch),
  );
}

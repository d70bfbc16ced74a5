// What the rules for `__NVCC__` and for nvcc's version share: both let clang take the branch that nvcc takes.
import {
  type Branch,
  type Condition,
  type Conditional,
  closingBracket,
  codeOf,
  contains,
  type EditBuilder,
  lexFragment,
  type MacroDefinition,
  mentionsIn,
  namesIn,
  namesOfClass,
  type Place,
  type Project,
  type Token,
} from "../../src/unstable.ts";
import { declarationsOf } from "./names.ts";
import { clangMaySee } from "./visibility.ts";

const NVCC_PRAGMA = /\b(?:nv_\w+|diag_\w+|hd_warning_disable)\b/;
const NAMES_A_BUG = /(?:^|_)(?:bugs?|workaround|war|ice|broken)(?:_|$)/i;
const HOST_COMPILER = /(?:^|_)(?:MSC|MSVC|ICC|ICL|INTEL_COMPILER)(?:_|$)/;
const OF_A_PROCESSOR =
  /\b(?:_*asm_*|__builtin_\w+|_mm\w+|__\w*(?:int|float)128\w*|__(?:host|device|global|shared|constant)__|cuda\w*)\b|#\s*include/;

/** Both rules say it in these words, so that a change which is taken back from both is reported once. */
export const NEEDS_NVCC_BRANCH = "clang does not define __NVCC__, and needs the same code as nvcc here";

export const namesTested = ({ branches }: Conditional): string[] =>
  branches.flatMap(({ condition }) => (condition ? namesIn(condition) : []));

/** The tokens of the code, with those inside its directives. */
export function wordsIn(code: Place): Token[] {
  const { file } = code;
  return file
    .tokensIn(code)
    .flatMap((token) => (token.kind === "directive" ? (file.directiveAt(token.start)?.tokens ?? []) : [token]));
}

export const hasError = (branch: Branch): boolean =>
  branch.file.directivesIn(branch).some(({ name }) => name === "error") ||
  /^\s*static_assert\s*\(\s*(?:false|0)\b/.test(branch.file.codeIn(branch));

/** A test for one release or build of nvcc, or a macro that says that it is for a bug. */
function isForABug({ file, branches, start, end }: Conditional): boolean {
  const tests = branches.map(({ condition }) => condition?.text ?? "").join(" ");
  const defined = file.directivesIn({ start, end }).flatMap(({ name, subject }) => (name === "define" ? subject : []));
  const isForOneRelease = /__CUDACC_VER_BUILD__|__CUDACC_VER(?:_MINOR)?__ *[=!]=/.test(tests) && !/>/.test(tests);
  return isForOneRelease || [...defined, ...tests.split(/\W+/)].some((name) => NAMES_A_BUG.test(name));
}

/** Whether one `||` has nvcc and a host compiler as alternatives, or one `&&` rules out both. */
function groupsWithHostCompiler(condition: Condition): boolean {
  if (!isLogical(condition)) return false;
  if (condition.kind === "unary") return groupsWithHostCompiler(condition.operand);
  const { operator } = condition;
  const operands = partsOf(condition, (part) => !isLogical(part) || part.operator !== operator).map(({ part }) => part);
  const names = operands
    .flatMap((part) => (operator === "||" ? part : part.kind === "unary" && part.operator === "!" ? part.operand : []))
    .flatMap((part) => (part.kind === "defined" || part.kind === "name" ? part.name : []));
  return (
    (names.includes("__NVCC__") && names.some((name) => HOST_COMPILER.test(name))) ||
    operands.some(groupsWithHostCompiler)
  );
}

/** Code that nvcc shares with MSVC is for their front ends, unless some branch depends on the processor. */
const isForFrontEnds = ({ branches }: Conditional): boolean =>
  branches.some(({ condition }) => condition && groupsWithHostCompiler(condition)) &&
  !branches.some((branch) => OF_A_PROCESSOR.test(codeOf(branch)));

/** Whether it has one of these pragmas, which shape the code below them until another takes that back. */
export const hasLastingPragmaIn = (conditional: Conditional, kinds = /^(?:pack|(?:push|pop)_macro)$/): boolean =>
  conditional.file
    .directivesIn(conditional)
    .some(({ name, tokens }) => name === "pragma" && kinds.test(tokens[0]?.text ?? ""));

/** Whether it guards nothing but pragmas that leave the code as it is, or a way round one of nvcc's bugs. */
export function isAboutNvccItself(conditional: Conditional): boolean {
  const { file, branches } = conditional;
  if (branches.some(hasError)) return false;
  const lines = branches.flatMap((branch) => file.tokensIn(branch));
  const isPragma = (token: Token): boolean =>
    /^#\s*(?:pragma|warning)/.test(token.text) || NVCC_PRAGMA.test(file.codeIn(token));
  const isFiller = (token: Token): boolean =>
    token.kind === "directive" && /^#\s*(?:if|el|endif|define\s+\w+(?:\([^)]*\))?\s*$)/.test(file.codeIn(token));
  const onlyPragmas =
    !hasLastingPragmaIn(conditional) && lines.some(isPragma) && lines.every((line) => isPragma(line) || isFiller(line));
  return lines.length === 0 || onlyPragmas || isForABug(conditional) || isForFrontEnds(conditional);
}

function clangMacros({ macros, target }: Project): ReadonlySet<string> {
  return new Set([
    "__clang__",
    ...(target === "hip" ? ["__HIP__", "__HIPCC__"] : ["__CUDA__"]),
    ...[...macros.compilerDependent].filter((name) => /clang/i.test(name)),
  ]);
}

/** Whether its author has already decided what clang takes. */
export function knowsClang(project: Project, conditional: Conditional): boolean {
  return namesTested(conditional).some((name) => project.derive(clangMacros).has(name));
}

function conditionalsByName({ files }: Project): Map<string, Conditional[]> {
  const index = new Map<string, Conditional[]>();
  for (const file of files)
    for (const conditional of file.conditionals)
      for (const name of conditional.isIncludeGuard ? [] : new Set(namesTested(conditional))) {
        const known = index.get(name);
        if (known) known.push(conditional);
        else index.set(name, [conditional]);
      }
  return index;
}

export function conditionalsTesting(project: Project, names: Iterable<string>): Conditional[] {
  const index = project.derive(conditionalsByName);
  return [...new Set([...names].flatMap((name) => index.get(name) ?? []))];
}

/** The conditional, and those that test a macro that it defines, directly or not. */
export function withDependents(project: Project, conditional: Conditional): Conditional[] {
  const found = new Set([conditional]);
  for (const each of found) {
    const defined = each.file.directivesIn(each).filter(({ name }) => name === "define");
    for (const user of conditionalsTesting(
      project,
      defined.map(({ subject }) => subject),
    ))
      if (found.size < 200 && project.includes.shareAUnit(each.file, user.file)) found.add(user);
  }
  return [...found];
}

/**
 * Whether only this conditional declares some function, class or macro that code outside the `guarded` ones uses, at a
 * place that `counts`.
 */
export function isNeededOutside(
  project: Project,
  conditional: Conditional,
  guarded: readonly Conditional[],
  counts: (use: Place) => boolean = () => true,
): boolean {
  const { file, branches } = conditional;
  const declaredIn = (branch: Branch): string[] => [
    ...file.functions.filter(({ start, end }) => start >= branch.start && end <= branch.end).map(({ name }) => name),
    ...file.outline.classes
      .filter(({ start, end }) => start >= branch.start && end <= branch.end)
      .flatMap(namesOfClass),
    ...file.outline.others
      .filter(({ start, end }) => start >= branch.start && end <= branch.end)
      .flatMap(({ names }) => names),
    ...file
      .directivesIn(branch)
      .filter(({ name }) => name === "define")
      .map(({ subject }) => subject),
  ];
  const { includes } = project;
  const isGuarded = (place: Place): boolean =>
    guarded.some((each) => each.file === place.file && each.start <= place.start && place.start < each.end);
  const view = project.view({ compiler: project.target, side: "device" }, conditional);
  const isOnlyIn = (branch: Branch, name: string): boolean =>
    declarationsOf(name, file, project).every((each) => each.file === file && contains(branch, each));
  const isUsed = (name: string): boolean =>
    project.filesNear(file, [name]).some((user) => {
      if (!includes.includes(user, file)) return false;
      const use = mentionsIn(user, name).find(
        (each) => !user.directiveAt(each.start) && !isGuarded(each) && view.sees(each) === true,
      );
      return use !== undefined && counts(use);
    });
  return branches
    .filter((branch) => isHiddenFromClang(project, branch))
    .some((branch) =>
      [...new Set(declaredIn(branch))].some((name) => /^\w{3,}$/.test(name) && isOnlyIn(branch, name) && isUsed(name)),
    );
}

export function isHiddenFromClang(project: Project, branch: Branch): boolean {
  return !clangMaySee(project, branch);
}

/** Whether clang may get to the conditional. */
export function mayReach(project: Project, { parent }: Conditional): boolean {
  return !parent || !isHiddenFromClang(project, parent);
}

type Logical = Extract<Condition, { operator: string }> & { readonly operator: "!" | "&&" | "||" };

export const isLogical = (part: Condition): part is Logical =>
  (part.kind === "unary" || part.kind === "binary") && /^(?:!|&&|\|\|)$/.test(part.operator);

/** The largest parts of a condition for which `isWhole` holds, each with the operator that it is an operand of. */
export function partsOf(
  condition: Condition,
  isWhole: (part: Condition) => boolean,
  operator = "",
): { part: Condition; operator: string }[] {
  if (isWhole(condition)) return [{ part: condition, operator }];
  if (!isLogical(condition)) return [];
  if (condition.kind === "unary") return partsOf(condition.operand, isWhole, "!");
  return [condition.left, condition.right].flatMap((side) => partsOf(side, isWhole, condition.operator));
}

/** Adds `joint` and `test` to a part of a directive's condition, keeping its layout and comments. */
export interface Widening {
  readonly part: Condition;
  /** The operator that the part is an operand of. */
  readonly operator: string;
  readonly joint: "&&" | "||";
  readonly test: string;
}

export function widen(edit: EditBuilder, branch: Branch, widenings: readonly Widening[]): void {
  const { directive } = branch;
  const { file, name, tokens } = directive;
  if (name.endsWith("def")) {
    const { part, joint, test, operator } = widenings[0] as Widening;
    const start = directive.start + directive.text.indexOf(name);
    const widened = `${part.text} ${joint} ${test}`;
    const condition = operator === "!" ? `!(${widened})` : widened;
    edit.replace(file.place({ start, end: (tokens[0] as Token).end }), `${name.replace(/n?def$/, "")} ${condition}`);
    return;
  }
  const wideningOf = (part: Condition): Widening | undefined => widenings.find((each) => each.part === part);
  let from = 0;
  // The other operands are passed one by one, since a part's text may stand inside one of them too.
  for (const { part } of partsOf(branch.condition as Condition, (each) => !isLogical(each) || !!wideningOf(each))) {
    const wanted = lexFragment(part.text);
    const first = tokens.findIndex(
      (_, at) => at >= from && wanted.every(({ text }, ahead) => tokens[at + ahead]?.text === text),
    );
    from = first + wanted.length;
    const widening = wideningOf(part);
    if (!widening) continue;
    const { operator, joint, test } = widening;
    const isBare =
      (part.kind === "choice" || (part.kind === "binary" && isLogical(part) && part.operator !== joint)) &&
      !(wanted[0]?.text === "(" && closingBracket(wanted, 0) === wanted.length - 1);
    const isOperand = operator !== "" && operator !== joint;
    const opening = "(".repeat(Number(isBare) + Number(isOperand));
    if (opening) edit.insertBefore(tokens[first] as Token, opening);
    edit.insertAfter(tokens[from - 1] as Token, `${isBare ? ")" : ""} ${joint} ${test}${isOperand ? ")" : ""}`);
  }
}

/** The definitions of the macro that stand inside the conditional. */
export const definitionsIn = (conditional: Conditional, name: string, { macros }: Project): MacroDefinition[] =>
  macros.definitionsOf(name).filter((each) => each.file === conditional.file && contains(conditional, each));

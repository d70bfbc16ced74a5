import { join, mapTests, negate, parseCondition } from "../syntax/condition.ts";
import { enclosingBranches } from "../syntax/directives.ts";
import {
  ANY,
  and,
  evaluate,
  exactly,
  hull,
  type MacroUse,
  not,
  or,
  type Range,
  rangeOf,
  type Truth,
  truthOf,
} from "../syntax/evaluate.ts";
import { LIMITS } from "../syntax/limits.ts";
import type { Branch, Condition, Conditional, Place } from "../syntax/model.ts";
import { contains } from "../text/span.ts";
import type { MacroDefinition } from "./macro-definition.ts";
import type { MacroValues, Values } from "./macro-values.ts";
import { COMPILER_MACROS, isForTools, type Pass, predefined } from "./passes.ts";
import type { PreprocessorFacts } from "./preprocessor-facts.ts";

/** What must hold for a branch to be taken, not counting the branches around it. */
function branchTests({ conditional, index }: Branch): Condition[] {
  return conditional.branches
    .slice(0, index + 1)
    .flatMap(({ condition }, at) => (condition ? [at < index ? negate(condition) : condition] : []));
}

const factKey = (test: Condition): string =>
  test.kind === "defined" ? `defined ${test.name}` : test.text.replace(/^\(+|\)+$|\s/g, "");

/**
 * The preprocessor of one pass at one place, in three values. It knows the compiler's macros and those that the
 * project derives from them. Any other macro is unknown, since a build may set it, unless it has been assumed.
 */
export class PassView {
  #known: Values | undefined;
  readonly #expanding = new Set<string>();
  #expansions = 0;

  constructor(
    private readonly project: PreprocessorFacts,
    readonly pass: Pass,
    private readonly at: Place,
    private readonly shared: MacroValues,
    private readonly facts = new Map<string, boolean>(),
  ) {}

  /** The same assumptions in another pass. */
  inPass({ compiler = this.pass.compiler, side = this.pass.side }: Partial<Pass>): PassView {
    return new PassView(this.project, { compiler, side }, this.at, this.shared, new Map(this.facts));
  }

  /** A view in which the branch and all around it are taken, with what follows from that. */
  assuming(branch: Branch | undefined, ownMacro = ""): PassView {
    const view = this.inPass({});
    view.whileExpanding(ownMacro, undefined, () => view.assumeTaken(branch, 0));
    return view;
  }

  /** As `assuming`, but keeps only what holds in the other pass of the same build too. */
  assumingOutsidePass(branch: Branch | undefined): PassView {
    const { facts } = this.assuming(branch);
    const { passDependent } = this.project.macros;
    const lasting = [...facts].filter(([test]) => !test.match(/\w+/g)?.some((name) => passDependent.has(name)));
    return new PassView(this.project, this.pass, this.at, this.shared, new Map(lasting));
  }

  /** What is left of a condition once the known tests are taken out. */
  simplify(condition: Condition): Condition | boolean {
    return mapTests(condition, (test) => this.truthOfTest(test) ?? test);
  }

  truth(condition: Condition): Truth {
    if (condition.kind === "unary" && condition.operator === "!") return not(this.truth(condition.operand));
    if (condition.kind !== "binary" || (condition.operator !== "&&" && condition.operator !== "||"))
      return this.truthOfTest(condition);
    const deciding = condition.operator === "||";
    const left = this.truth(condition.left);
    return left === deciding ? left : (deciding ? or : and)(left, this.truth(condition.right));
  }

  range(condition: Condition): Range {
    return evaluate(condition, (use) => this.lookUp(use));
  }

  /** Whether the branch is taken once its conditional is reached. */
  takes(branch: Branch): Truth {
    if (branch.conditional.isIncludeGuard || this.givesDefault(branch)) return true;
    let truth = branch.condition ? this.truth(branch.condition) : true;
    for (let index = 0; index < branch.index && truth !== false; index++) {
      const earlier = branch.conditional.branches[index]?.condition;
      if (earlier) truth = and(truth, not(this.truth(earlier)));
    }
    return truth;
  }

  /** Whether the branch and all around it are taken. No branch is the top of a file. */
  reaches(innermost: Branch | undefined): Truth {
    return enclosingBranches(innermost).reduceRight<Truth>(
      (all, branch) => (all === false ? all : and(all, this.takes(branch))),
      true,
    );
  }

  sees(place: Place): Truth {
    return this.reaches(place.file.branchAt(place.start));
  }

  /** What is still unknown of the conditions for reaching the branch. */
  requirement(innermost: Branch | undefined, ownMacro = ""): Condition | boolean {
    const tests = this.testsFor(innermost);
    const [first, ...rest] = tests;
    if (!first) return true;
    return mapTests(
      rest.reduce((all, test) => join("&&", all, test), first),
      (test) => (test.kind === "defined" && test.name === ownMacro ? false : (this.truthOfTest(test) ?? test)),
    );
  }

  /** The definitions that may be in force. A macro's own `#ifndef` counts as taken. */
  definitionsOf(name: string): MacroDefinition[] {
    return this.whileExpanding(name, [], () =>
      this.candidates(name).filter(({ directive }) => this.reaches(directive.branch) !== false),
    );
  }

  isDefined(name: string): Truth {
    return truthOf(this.lookUp({ kind: "defined", name, text: "" }));
  }

  /** `#ifndef X` around the project's only definitions of X, where X follows from the compiler. */
  private givesDefault(branch: Branch): boolean {
    const { condition, index, file } = branch;
    if (index > 0 || condition?.kind !== "unary" || condition.operand.kind !== "defined") return false;
    const { name } = condition.operand;
    const definitions = this.project.macros.compilerDependent.has(name) ? this.candidates(name) : [];
    return definitions.length > 0 && definitions.every((each) => each.file === file && contains(branch, each));
  }

  private truthOfTest(test: Condition): Truth {
    return truthOf(this.range(test)) ?? (this.facts.size > 0 ? this.facts.get(factKey(test)) : undefined);
  }

  private candidates(name: string): MacroDefinition[] {
    const { file, start } = this.at;
    const { macros, includes } = this.project;
    return includes
      .inSight(macros.definitionsAt(name, this.at), file)
      .filter((definition) => definition.file !== file || definition.start < start);
  }

  private whileExpanding<T>(name: string, otherwise: T, compute: () => T): T {
    if (this.#expanding.has(name) || this.#expanding.size >= LIMITS.macroDepth) return otherwise;
    this.#expanding.add(name);
    try {
      return compute();
    } finally {
      this.#expanding.delete(name);
    }
  }

  private lookUp(use: MacroUse): Range {
    const { kind, name } = use;
    const builtIn = COMPILER_MACROS.has(name) ? predefined(this.pass, name) : undefined;
    if (builtIn !== undefined) return kind === "defined" ? rangeOf(builtIn !== false) : builtIn || exactly(0);
    if (this.#expanding.has(name) || isForTools(name)) return exactly(0);
    const assumed = this.facts.size > 0 ? this.facts.get(`defined ${name}`) : undefined;
    if (assumed === false || (assumed && kind === "defined")) return rangeOf(assumed);
    if (!this.project.macros.compilerDependent.has(name)) return kind === "defined" ? rangeOf(undefined) : ANY;
    this.#known ??= this.facts.size > 0 ? new Map() : this.shared.at(this.at, this.pass);
    const key = kind === "defined" ? `defined ${name}` : use.text;
    const range = this.#known.get(key) ?? this.derive(use, assumed);
    this.#known.set(key, range);
    return range;
  }

  private derive(use: MacroUse, assumed: Truth): Range {
    const { name } = use;
    const { macros } = this.project;
    const unknown = use.kind === "defined" ? rangeOf(undefined) : ANY;
    if (macros.isEverUndefined(name) || this.candidates(name).length === 0) return unknown;
    // Each level of function-like macros can double the work.
    if (this.#expanding.size === 0) this.#expansions = 0;
    if (use.kind === "call" && (++this.#expansions > LIMITS.macroTokens || use.args.length > LIMITS.macroTokens))
      return unknown;
    const live = this.definitionsOf(name);
    return this.whileExpanding(name, unknown, () => {
      const isDefined = assumed ?? (live.length > 0 && (this.oneIsCertain(live) || undefined));
      if (use.kind === "defined") return rangeOf(isDefined);
      const values = live.map((definition) => {
        const expansion = definition.substitute(use.kind === "call" ? use.args : []);
        return expansion === undefined ? ANY : this.range(parseCondition(expansion));
      });
      return [...values, ...(isDefined ? [] : [exactly(0)])].reduce(hull, values[0] ?? exactly(0));
    });
  }

  /** Whether every way through the `#if`s passes one of the definitions. */
  private oneIsCertain(definitions: readonly MacroDefinition[]): boolean {
    const covered = new Set(definitions.map(({ directive }) => directive.branch));
    const isCovered = ({ branches }: Conditional): boolean =>
      branches.every((branch) => covered.has(branch) || this.takes(branch) === false) &&
      branches.some(
        (branch) => !branch.condition || this.takes(branch) === true || this.truth(branch.condition) === true,
      );
    for (const branch of covered) if (branch && isCovered(branch.conditional)) covered.add(branch.parent);
    return covered.has(undefined);
  }

  private assumeTaken(innermost: Branch | undefined, depth: number): void {
    for (const test of this.testsFor(innermost)) this.assume(test, true, depth);
  }

  private testsFor(innermost: Branch | undefined): Condition[] {
    return enclosingBranches(innermost)
      .filter((branch) => !this.givesDefault(branch))
      .reverse()
      .flatMap(branchTests);
  }

  private assume(condition: Condition, value: boolean, depth: number): void {
    if (depth > LIMITS.macroDepth || this.truth(condition) !== undefined) return;
    if (condition.kind === "unary" && condition.operator === "!") this.assume(condition.operand, !value, depth);
    else if (condition.kind === "binary" && (condition.operator === "&&" || condition.operator === "||")) {
      const { left, right } = condition;
      const holdsForBoth = (condition.operator === "&&") === value;
      if (holdsForBoth || this.truth(right) === not(value)) this.assume(left, value, depth);
      if (holdsForBoth || this.truth(left) === not(value)) this.assume(right, value, depth);
    } else {
      const isDerived =
        value && condition.kind === "defined" && this.project.macros.compilerDependent.has(condition.name);
      const [only, another] = isDerived ? this.definitionsOf(condition.name) : [];
      if (only && !another)
        this.whileExpanding(only.name, undefined, () => this.assumeTaken(only.directive.branch, depth + 1));
      this.facts.set(factKey(condition), value);
      this.#known = new Map();
    }
  }
}

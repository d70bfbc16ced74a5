import { namesIn } from "../syntax/condition.ts";
import { type Branch, enclosingBranches } from "../syntax/directives.ts";
import { FUNCTION_SUFFIXES, isKeyword } from "../syntax/keywords.ts";
import { LIMITS } from "../syntax/limits.ts";
import type { MacroShape, MacroShapes } from "../syntax/macro-shape.ts";
import { contains, type Place } from "../syntax/place.ts";
import type { SourceFile } from "../syntax/source-file.ts";
import { classifyMacro } from "./classify-macro.ts";
import { MacroDefinition } from "./macro-definition.ts";
import { COMPILER_MACROS, PASS_MACROS } from "./passes.ts";

/** The names in the conditions that decide whether a branch is taken, not counting those around it. */
export function decidingNames(branch: Branch): string[] {
  return branch.conditional.branches
    .slice(0, branch.index + 1)
    .flatMap(({ condition }) => (condition ? namesIn(condition) : []));
}

const GPU_SPECIFIERS = ["__host__", "__device__", "__global__"];

/** Every `#define` of the project, and what follows from them without choosing a compiler. */
export class MacroTable {
  readonly #definitions = new Map<string, MacroDefinition[]>();
  readonly #undefined = new Set<string>();
  readonly #shapes = new Map<string, MacroShape | undefined>();
  readonly #expandingTo = new Map<string, ReadonlySet<string>>();
  #usedInBodies: Map<string, Set<string>> | undefined;
  #usedInGuards: Map<string, Set<string>> | undefined;
  #passDependent: ReadonlySet<string> | undefined;
  #compilerDependent: ReadonlySet<string> | undefined;
  #shapeDepth = 0;

  constructor(files: Iterable<SourceFile>) {
    for (const file of files) this.read(file);
  }

  private read(file: SourceFile): void {
    const pushed = new Map<string, { start: number; end: number }>();
    for (const directive of file.directives) {
      const { name, subject } = directive;
      if (subject === "push_macro" || subject === "pop_macro") {
        const macro = /"(\w+)"/.exec(directive.text)?.[1] ?? "";
        const span = pushed.get(macro);
        if (span) span.end = directive.start;
        if (subject === "push_macro") pushed.set(macro, { start: directive.start, end: file.text.length });
        else pushed.delete(macro);
      }
      if (name === "undef" && !pushed.has(subject)) this.#undefined.add(subject);
      // Projects define keywords and GPU attributes away for compilers that lack them.
      if (name !== "define" || isKeyword(subject) || FUNCTION_SUFFIXES.has(subject) || directive.branch?.isDisabled)
        continue;
      const definition = new MacroDefinition(directive, pushed.get(subject));
      const definitions = this.#definitions.get(subject);
      if (definitions) definitions.push(definition);
      else this.#definitions.set(subject, [definition]);
    }
  }

  get names(): Iterable<string> {
    return this.#definitions.keys();
  }

  definitionsOf(name: string): readonly MacroDefinition[] {
    return this.#definitions.get(name) ?? [];
  }

  /** Leaves out what `push_macro` and `pop_macro` confine to other places, or hide at this one. */
  definitionsAt(name: string, at: Place): readonly MacroDefinition[] {
    const all = this.definitionsOf(name);
    const local = all.filter(({ onlyIn, file }) => onlyIn && file === at.file && contains(onlyIn, at));
    return local.length > 0 ? local : all.filter(({ onlyIn }) => !onlyIn);
  }

  isEverUndefined(name: string): boolean {
    return this.#undefined.has(name);
  }

  readonly shapes: MacroShapes = (name) => {
    const definitions = this.#definitions.get(name);
    if (!definitions) return undefined;
    if (this.#shapes.has(name) || this.#shapeDepth >= LIMITS.macroDepth) return this.#shapes.get(name);
    // Inside its own expansion, a macro's name is an ordinary word.
    this.#shapes.set(name, undefined);
    this.#shapeDepth++;
    const shape = classifyMacro(definitions, this.shapes);
    this.#shapeDepth--;
    this.#shapes.set(name, shape);
    return shape;
  };

  /** The words, and the macros whose expansion may hold one of them. */
  expandingTo(words: readonly string[]): ReadonlySet<string> {
    const key = words.join(" ");
    const names = this.#expandingTo.get(key) ?? this.usersOf(words, [this.usedInBodies]);
    this.#expandingTo.set(key, names);
    return names;
  }

  /** The macros whose own bodies hold the word. */
  usersOfWord(word: string): Iterable<string> {
    return this.usedInBodies.get(word) ?? [];
  }

  /** `__host__`, `__device__`, `__global__` and the macros that may expand to them. */
  get gpuSpecifiers(): ReadonlySet<string> {
    return this.expandingTo(GPU_SPECIFIERS);
  }

  /** The macros that may differ between the host pass and the device pass, `__CUDA_ARCH__` among them. */
  get passDependent(): ReadonlySet<string> {
    this.#passDependent ??= this.usersOf(PASS_MACROS, [this.usedInBodies, this.usedInGuards]);
    return this.#passDependent;
  }

  /** The macros that may differ between compilers or passes. */
  get compilerDependent(): ReadonlySet<string> {
    this.#compilerDependent ??= this.usersOf(COMPILER_MACROS, [this.usedInBodies, this.usedInGuards]);
    return this.#compilerDependent;
  }

  private usersOf(words: Iterable<string>, uses: readonly ReadonlyMap<string, Set<string>>[]): Set<string> {
    const found = new Set(words);
    for (const word of found) for (const users of uses) for (const user of users.get(word) ?? []) found.add(user);
    return found;
  }

  private get usedInBodies(): Map<string, Set<string>> {
    this.#usedInBodies ??= this.invert(({ body }) =>
      body.filter(({ kind }) => kind === "word").map(({ text }) => text),
    );
    return this.#usedInBodies;
  }

  private get usedInGuards(): Map<string, Set<string>> {
    this.#usedInGuards ??= this.invert(({ directive }) => enclosingBranches(directive.branch).flatMap(decidingNames));
    return this.#usedInGuards;
  }

  private invert(wordsOf: (definition: MacroDefinition) => readonly string[]): Map<string, Set<string>> {
    const users = new Map<string, Set<string>>();
    for (const [name, definitions] of this.#definitions)
      for (const word of definitions.flatMap(wordsOf))
        users.set(word, (users.get(word) ?? new Set<string>()).add(name));
    return users;
  }
}

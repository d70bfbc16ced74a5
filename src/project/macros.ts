import { memo } from "../memo.ts";
import { namesIn } from "../syntax/condition.ts";
import { LIMITS } from "../syntax/limits.ts";
import type { MacroShape, MacroShapes } from "../syntax/macro-shape.ts";
import type { Branch, Place, SourceFile } from "../syntax/model.ts";
import { contains } from "../text/span.ts";
import { classifyMacro } from "./classify-macro.ts";
import { type MacroDefinition, macrosOf } from "./macro-definition.ts";
import { addTo } from "./name-index.ts";
import { COMPILER_MACROS, PASS_MACROS } from "./passes.ts";

const namesByBranch = new WeakMap<Branch, readonly string[]>();

/** The names in all the conditions that decide whether a branch is taken. */
function decidingNames(branch: Branch | undefined): readonly string[] {
  if (!branch) return [];
  let names = namesByBranch.get(branch);
  if (!names) {
    const { conditional, index, condition, parent } = branch;
    const own = condition && !conditional.isIncludeGuard ? namesIn(condition) : [];
    names = [...new Set([...decidingNames(conditional.branches[index - 1] ?? parent), ...own])];
    namesByBranch.set(branch, names);
  }
  return names;
}

const slotOf = (name: string): number => name.length && name.charCodeAt(0) * 32 + (name.length & 31);

const GPU_SPECIFIERS = ["__host__", "__device__", "__global__"];

/** Every `#define` of the project, and what follows from them without choosing a compiler. */
export class MacroTable {
  readonly #definitions = new Map<string, MacroDefinition[]>();
  readonly #undefined = new Set<string>();
  readonly #pushed = new Set<string>();
  readonly #shapes = new Map<string, MacroShape | undefined>();
  readonly #expandingTo = new Map<string, ReadonlySet<string>>();
  #usedInBodies: Map<string, string[]> | undefined;
  #usedInGuards: Map<string, string[]> | undefined;
  #gpuSpecifiers: ReadonlySet<string> | undefined;
  #passDependent: ReadonlySet<string> | undefined;
  #compilerDependent: ReadonlySet<string> | undefined;

  /** By first character and length. Most words are no macros, and this spares hashing them. */
  readonly #isUsedSlot = new Uint8Array(256 * 32);
  #shapeDepth = 0;

  constructor(files: Iterable<SourceFile>) {
    for (const file of files) {
      const { definitions, undefines } = macrosOf(file);
      for (const definition of definitions) addTo(this.#definitions, definition.name, definition);
      for (const { name, onlyIn } of definitions) if (onlyIn) this.#pushed.add(name);
      for (const name of undefines) this.#undefined.add(name);
    }
    for (const name of this.#definitions.keys()) this.#isUsedSlot[slotOf(name)] = 1;
  }

  /** Points the definitions at new versions of files that define the same macros. Returns this table. */
  withFiles(replaced: ReadonlyMap<SourceFile, SourceFile>): this {
    for (const [before, after] of replaced)
      macrosOf(before).definitions.forEach((definition, index) => {
        const namesakes = this.#definitions.get(definition.name) ?? [];
        namesakes[namesakes.indexOf(definition)] = macrosOf(after).definitions[index] as MacroDefinition;
      });
    return this;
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
    if (!this.#pushed.has(name)) return all;
    const local = all.filter(({ onlyIn, file }) => onlyIn && file === at.file && contains(onlyIn, at));
    return local.length > 0 ? local : all.filter(({ onlyIn }) => !onlyIn);
  }

  /** Whether `push_macro` confines one of its definitions. */
  isEverPushed(name: string): boolean {
    return this.#pushed.has(name);
  }

  isEverUndefined(name: string): boolean {
    return this.#undefined.has(name);
  }

  readonly shapes: MacroShapes = (name) => {
    if (!this.#isUsedSlot[slotOf(name)]) return undefined;
    return this.#shapes.get(name) ?? this.classify(name);
  };

  private classify(name: string): MacroShape | undefined {
    const definitions = this.#definitions.get(name);
    if (!definitions || this.#shapes.has(name) || this.#shapeDepth >= LIMITS.macroDepth) return undefined;
    // Inside its own expansion, a macro's name is an ordinary word.
    this.#shapes.set(name, undefined);
    this.#shapeDepth++;
    const shape = classifyMacro(definitions, this.shapes);
    this.#shapeDepth--;
    this.#shapes.set(name, shape);
    return shape;
  }

  /** The words, and the macros whose expansion may hold one of them. */
  expandingTo(words: readonly string[]): ReadonlySet<string> {
    return memo(this.#expandingTo, words.join(" "), () => this.usersOf(words, [this.usedInBodies]));
  }

  /** The macros whose own bodies hold the word. */
  usersOfWord(word: string): Iterable<string> {
    return this.usedInBodies.get(word) ?? [];
  }

  /** `__host__`, `__device__`, `__global__` and the macros that may expand to them. */
  get gpuSpecifiers(): ReadonlySet<string> {
    this.#gpuSpecifiers ??= this.expandingTo(GPU_SPECIFIERS);
    return this.#gpuSpecifiers;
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

  private usersOf(words: Iterable<string>, uses: readonly ReadonlyMap<string, string[]>[]): Set<string> {
    const found = new Set(words);
    for (const word of found) for (const users of uses) for (const user of users.get(word) ?? []) found.add(user);
    return found;
  }

  private get usedInBodies(): Map<string, string[]> {
    this.#usedInBodies ??= this.invert(({ words }) => words);
    return this.#usedInBodies;
  }

  private get usedInGuards(): Map<string, string[]> {
    this.#usedInGuards ??= this.invert(({ directive }) => decidingNames(directive.branch));
    return this.#usedInGuards;
  }

  private invert(wordsOf: (definition: MacroDefinition) => readonly string[]): Map<string, string[]> {
    const users = new Map<string, string[]>();
    for (const [name, definitions] of this.#definitions)
      for (const definition of definitions)
        for (const word of wordsOf(definition)) if (users.get(word)?.at(-1) !== name) addTo(users, word, name);
    return users;
  }
}

import { memo } from "../memo.ts";
import type { Place, SourceFile } from "../syntax/model.ts";
import { CallGraph } from "./call-graph/call-graph.ts";
import type { Offloading } from "./call-graph/libraries.ts";
import { spelledBy } from "./computed-includes.ts";
import { DeclarationIndex } from "./declarations.ts";
import { ExecutionSpaces } from "./execution-space.ts";
import { IncludeGraph } from "./include-graph.ts";
import { type Include, type IncludeResolver, includesOf } from "./includes.ts";
import { type Language, languageOf } from "./language.ts";
import { MacroValues } from "./macro-values.ts";
import { MacroTable } from "./macros.ts";
import { NameIndex } from "./name-index.ts";
import { PassView } from "./pass-view.ts";
import type { Pass, Target } from "./passes.ts";
import { WordIndex } from "./word-index.ts";

export interface FileChange {
  readonly before: SourceFile;
  readonly after: SourceFile;
  /** Its `#define`s and `#include`s, and the conditions around them, are the same. */
  readonly keepsMacros: boolean;
}

/** The facts that span files, for one version of each file. Each part is built on first use. */
export class Project {
  readonly spaces = new ExecutionSpaces(this);
  readonly #byPath: ReadonlyMap<string, SourceFile>;
  readonly #derived = new Map<unknown, unknown>();
  readonly #callGraphs = new Map<string, CallGraph>();
  readonly #holders = new Map<string, { file: SourceFile }[]>();
  #macroValues = new MacroValues();
  #macros: MacroTable | undefined;
  #includes: IncludeGraph | undefined;
  #names: NameIndex | undefined;
  #words: WordIndex | undefined;
  #declarations: DeclarationIndex | undefined;

  constructor(
    /** The files to migrate, and those that they include. */
    readonly files: readonly SourceFile[],
    readonly target: Target,
    private readonly resolver: IncludeResolver,
  ) {
    this.#byPath = new Map(files.map((file) => [file.path, file]));
  }

  /** The project with these files changed. It takes over what still holds, so this one must not be used again. */
  afterChanges(changes: readonly FileChange[]): Project {
    const replaced = new Map(changes.map(({ before, after }) => [before, after]));
    const next = new Project(
      this.files.map((file) => replaced.get(file) ?? file),
      this.target,
      this.resolver,
    );
    const includeNames = (file: SourceFile): string =>
      includesOf(file)
        .map(({ name }) => name)
        .join();
    if (changes.every(({ before, after }) => includeNames(before) === includeNames(after)))
      next.#includes = this.#includes;
    if (changes.every(({ keepsMacros }) => keepsMacros)) {
      next.#macros = this.#macros?.withFiles(replaced);
      next.spaces.takeOver(this.spaces, replaced.keys());
      next.#macroValues = this.#macroValues;
    }
    next.#names = this.#names?.withFiles(replaced);
    return next;
  }

  /** By absolute path. */
  file(path: string): SourceFile | undefined {
    return this.#byPath.get(path);
  }

  /** The files whose text may have one of the whole words, be it in a comment. It costs no scan of the others. */
  filesWith(words: Iterable<string>): SourceFile[] {
    this.#words ??= new WordIndex(this.files);
    return this.#words.filesWith(words);
  }

  /** Those of `filesWith` that share a unit with `near`. A word that is common elsewhere costs no more than a rare one. */
  filesNear(near: SourceFile, words: Iterable<string>): SourceFile[] {
    const holders = (word: string): { file: SourceFile }[] =>
      memo(this.#holders, word, () => this.filesWith([word]).map((file) => ({ file })));
    const files = [...words].flatMap((word) => this.includes.inSight(holders(word), near).map(({ file }) => file));
    return this.includes.inOrder(new Set(files));
  }

  /** The project's files that an `#include` may mean. */
  resolve(include: Include): SourceFile[] {
    return this.resolver
      .resolveAny(include.directive.file.path, this.spellingsOf(include))
      .flatMap((path) => this.file(path) ?? []);
  }

  /** The `#include` itself, or those that its macro may stand for. */
  spellingsOf(include: Include): Include[] {
    return include.isComputed ? spelledBy(include, this.macros) : [include];
  }

  /** Whether C compilers, C++ compilers or both read the file, by the sources that include it. */
  languageOf(file: SourceFile): Language {
    return languageOf(file, this.includes);
  }

  get macros(): MacroTable {
    this.#macros ??= new MacroTable(this.files);
    return this.#macros;
  }

  get includes(): IncludeGraph {
    this.#includes ??= new IncludeGraph(this.files, this.resolver, (include) => this.spellingsOf(include));
    return this.#includes;
  }

  get declarations(): DeclarationIndex {
    this.#names ??= new NameIndex(this.files);
    this.#declarations ??= new DeclarationIndex(this, this.#names);
    return this.#declarations;
  }

  /** Which functions and lambdas run on the device, and why. Pass a transform's `options`. */
  callGraph({
    hipstdpar = false,
    isThorough = false,
  }: Partial<Pick<Offloading, "hipstdpar" | "isThorough">> = {}): CallGraph {
    return memo(this.#callGraphs, `${hipstdpar} ${isThorough}`, () => new CallGraph(this, hipstdpar, isThorough));
  }

  /** The preprocessor as it stands at `place` in one pass. */
  view(pass: Pass, place: Place): PassView {
    return new PassView(this, pass, place, this.#macroValues);
  }

  /** Computes something from the whole project once, until a file changes. */
  derive<T>(compute: (project: Project) => T): T {
    return memo(this.#derived, compute, () => compute(this)) as T;
  }
}

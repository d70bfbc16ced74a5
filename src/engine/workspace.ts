import { dirname, resolve } from "node:path";
import { memo } from "../memo.ts";
import { type Include, IncludeResolver, includesOf } from "../project/includes.ts";
import { changesMacros } from "../project/macro-definition.ts";
import type { Target } from "../project/passes.ts";
import { type FileChange, Project } from "../project/project.ts";
import { shapeIn } from "../project/stray-macros.ts";
import { enclosingBranches } from "../syntax/directives.ts";
import type { MacroShapes } from "../syntax/macro-shape.ts";
import type { Conditional, Place, SourceFile } from "../syntax/model.ts";
import { ParsedFile } from "../syntax/source-file.ts";
import { Original } from "../text/original.ts";
import type { Finding, Location } from "./change-set.ts";
import { isBuildFile } from "./discover.ts";
import { Document } from "./document.ts";
import type { EditPlan } from "./edit-plan.ts";
import { IncludePath } from "./include-path.ts";
import { IncludeSearch } from "./include-search.ts";
import { readSource, skippedFile } from "./read-source.ts";
import type { Suppressions } from "./suppression.ts";

const macroLines = (file: SourceFile): string =>
  file.directives.items
    .filter((directive) => changesMacros(directive) || directive.name === "include")
    .map(
      ({ text, branch }) =>
        `${enclosingBranches(branch).map(({ conditional, index }) => conditional.branches.slice(0, index + 1).map(({ directive }) => directive.text))}${text}`,
    )
    .join();

/** The current version of every file. Nothing here writes to the disk. */
export class Workspace {
  readonly skipped: Finding[] = [];
  /** The paths of the files whose macros or includes changed, in the order of the changes. */
  readonly #macroChanges: string[] = [];
  readonly #resolver: IncludeResolver;
  readonly #leftOut = new IncludeResolver();
  readonly #lostBranches = new Map<string, Set<number>>();
  #documents = new Map<string, Document>();
  #project: Project | undefined;

  constructor(
    private readonly target: Target,
    readonly suppressions: Suppressions,
    includeFolders: ReadonlyMap<string, readonly string[]> = new Map(),
  ) {
    const includePath = new IncludePath();
    const ofAllUnits = [...new Set([...includeFolders.values()].flat())];
    // Lazy, since only a tie needs the build files.
    this.#resolver = new IncludeResolver(function* (folder) {
      yield includeFolders.get(folder) ?? [];
      yield* includePath.around(folder);
      yield ofAllUnits;
    });
  }

  private shapesFor(path: string): MacroShapes {
    return (name) => shapeIn(path, name, this.project);
  }

  private readonly findEditable = ({ files }: Project): SourceFile[] => files.filter((file) => this.canEdit(file));

  get project(): Project {
    this.#project ??= new Project(
      [...this.#documents.values()].map(({ source }) => source).filter(({ path }) => !isBuildFile(path)),
      this.target,
      this.#resolver,
    );
    return this.#project;
  }

  /** Grows whenever a macro's definition or an include changes. */
  get macroVersion(): number {
    return this.#macroChanges.length;
  }

  /** Whether a change since that version may give the file's macros another meaning. */
  macrosChangedFor(path: string, since: number): boolean {
    const { project } = this;
    const file = project.file(path);
    return this.#macroChanges.slice(since).some((changed) => {
      const source = project.file(changed);
      return !file || !source || project.includes.shareAUnit(file, source);
    });
  }

  get documents(): ReadonlyMap<string, Document> {
    return this.#documents;
  }

  /** Goes back to an earlier copy of `documents`. */
  set documents(documents: ReadonlyMap<string, Document>) {
    this.#documents = new Map(documents);
    this.#project = undefined;
  }

  get editable(): readonly SourceFile[] {
    return this.project.derive(this.findEditable);
  }

  /** `offset` is where the conditional starts in the original text. */
  noteLostBranch(path: string, offset: number): void {
    memo(this.#lostBranches, path, () => new Set()).add(offset);
  }

  get lostBranches(): Conditional[] {
    return [...this.#lostBranches].flatMap(([path, offsets]) => {
      const document = this.#documents.get(path);
      const isLost = ({ start }: Conditional): boolean =>
        offsets.has(document?.originalSpan({ start, end: start + 1 })?.start ?? -1);
      return document?.source.conditionals.items.filter(isLost) ?? [];
    });
  }

  get buildFiles(): SourceFile[] {
    return [...this.#documents.values()].map(({ source }) => source).filter(({ path }) => isBuildFile(path));
  }

  canEdit({ path }: SourceFile): boolean {
    return this.#documents.get(path)?.original.role !== "context";
  }

  /** Whether the path is that of a file which this run may change. */
  owns(path: string): boolean {
    return (this.#documents.get(path)?.original.role ?? "context") !== "context";
  }

  documentOf({ path }: SourceFile): Document {
    const document = this.#documents.get(path);
    if (!document) throw new Error(`${path} is not part of this run`);
    return document;
  }

  locate({ file, start }: Place): Location {
    return this.documentOf(file).locate(start);
  }

  /** Files that are read only if another includes them. */
  keepInReserve(paths: Iterable<string>): void {
    for (const path of paths) this.#leftOut.add(path);
  }

  /** Reads the files, and as context what they include from elsewhere in the project. `paths` are real paths. */
  load(paths: Iterable<string>, role: "given" | "context", onFile?: (done: number) => void): void {
    const pending = [...paths].flatMap((path, index) => {
      onFile?.(index);
      return this.read(path, role) ?? [];
    });
    const search = new IncludeSearch();
    const tried = new Set<string>();
    const follow = (include: Include): void => {
      const from = include.directive.file.path;
      const isUnknown = this.#resolver.resolve(from, include).length === 0;
      const [reserved] = this.#leftOut.resolve(from, include);
      // A left-out file right beside the includer wins over a namesake elsewhere.
      const isBeside = reserved && include.isQuoted && reserved === resolve(dirname(from), include.name);
      const path = isBeside ? reserved : isUnknown && (search.find(from, include) ?? reserved);
      const included = path && !tried.has(path) && this.read(path, "context");
      if (path) tried.add(path);
      if (included) pending.push(included);
    };
    const computed: Include[] = [];
    while (pending.length > 0) {
      for (const file of pending)
        for (const include of includesOf(file)) {
          if (include.isComputed) computed.push(include);
          else follow(include);
        }
      pending.length = 0;
      // The macro may be defined in any of the files, so these come last.
      for (const include of computed.flatMap((each) => this.project.spellingsOf(each))) follow(include);
    }
  }

  /** Takes a file out of the run and says why. */
  drop(path: string, error: unknown): void {
    if (this.#documents.get(path)?.original.role !== "context") this.skipped.push(skippedFile(path, error));
    this.#documents.delete(path);
    this.#project = undefined;
  }

  create(path: string, text: string): void {
    this.put(
      new Document(new Original(path, "", "new"), new ParsedFile(path, "", this.shapesFor(path))).edited(
        [{ start: 0, end: 0, text }],
        text,
      ),
    );
    this.#macroChanges.push(path);
  }

  apply(plan: EditPlan): void {
    const { project } = this;
    const changes: FileChange[] = [];
    for (const { file, edits, text } of plan.results()) {
      const edited = this.documentOf(file).edited(edits, text);
      this.put(edited);
      if (isBuildFile(file.path)) continue;
      const keepsMacros = macroLines(edited.source) === macroLines(file);
      if (!keepsMacros) this.#macroChanges.push(file.path);
      changes.push({ before: file, after: edited.source, keepsMacros });
    }
    if (this.#project === undefined) this.#project = project.afterChanges(changes);
  }

  private put(document: Document): void {
    const { path } = document.source;
    if (!this.#documents.has(path)) this.#resolver.add(path);
    this.#documents.set(path, document);
    this.#project = undefined;
  }

  private read(path: string, role: "given" | "context"): SourceFile | undefined {
    if (this.#documents.has(path)) return undefined;
    try {
      const source = new ParsedFile(path, readSource(path), this.shapesFor(path));
      if (!isBuildFile(path)) includesOf(source);
      this.put(new Document(new Original(path, source.text, role), source));
      return isBuildFile(path) ? undefined : source;
    } catch (error) {
      if (role === "given") this.skipped.push(skippedFile(path, error));
      return undefined;
    }
  }
}

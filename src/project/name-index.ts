import type { FunctionDeclaration, Place, SourceFile } from "../syntax/model.ts";
import type { ClassOutline, OtherOutline } from "../syntax/outline-types.ts";

export type ClassDeclaration = ClassOutline & Place;
export type OtherDeclaration = OtherOutline & Place;

export const namesOfClass = ({ scope, aliases }: ClassOutline): string[] => [scope.at(-1)?.name ?? "", ...aliases];

export function addTo<T>(index: Map<string, T[]>, key: string, item: T): void {
  const items = index.get(key);
  // `push` reserves room for 17, and most lists stay short.
  if (items && items.length > 4) items.push(item);
  else index.set(key, items ? items.toSpliced(items.length, 0, item) : [item]);
}

/** Replaces lists and changes none, since callers cache by list. */
function extend<T>(index: Map<string, T[]>, added: ReadonlyMap<string, T[]>): void {
  for (const [name, items] of added) index.set(name, index.get(name)?.concat(items) ?? items);
}

/** Declarations by name. It outlives changes to files, so that an edit costs no more than its file. */
export class NameIndex {
  readonly functions = new Map<string, FunctionDeclaration[]>();
  readonly classes = new Map<string, ClassDeclaration[]>();
  readonly others = new Map<string, OtherDeclaration[]>();
  #pending: readonly SourceFile[];

  constructor(files: readonly SourceFile[]) {
    this.#pending = files;
  }

  /** Changes this index, and returns it. */
  withFiles(replaced: ReadonlyMap<SourceFile, SourceFile>): this {
    const pending = new Set(this.#pending);
    const outlines = [...replaced.keys()].filter((file) => !pending.delete(file)).map(({ outline }) => outline);
    const drop = <T extends Place>(index: Map<string, T[]>, names: readonly string[]): void => {
      for (const name of new Set(names))
        index.set(name, index.get(name)?.filter(({ file }) => !replaced.has(file)) ?? []);
    };
    drop(
      this.functions,
      outlines.flatMap(({ functions }) => functions.map(({ name }) => name)),
    );
    drop(
      this.classes,
      outlines.flatMap(({ classes }) => classes.flatMap(namesOfClass)),
    );
    drop(
      this.others,
      outlines.flatMap(({ others }) => others.flatMap(({ names }) => names)),
    );
    this.#pending = [...pending, ...replaced.values()];
    return this;
  }

  /** Takes in the files that are new since the last call. Their macros must be known by then. */
  update(): this {
    const added = {
      functions: new Map<string, FunctionDeclaration[]>(),
      classes: new Map<string, ClassDeclaration[]>(),
      others: new Map<string, OtherDeclaration[]>(),
    };
    for (const file of this.#pending) {
      for (const declaration of file.functions) addTo(added.functions, declaration.name, declaration);
      for (const { scope, aliases, bases, body, start, end } of file.outline.classes) {
        const definition = { scope, aliases, bases, body, start, end, file };
        for (const name of namesOfClass(definition)) addTo(added.classes, name, definition);
      }
      for (const { kind, names, scope, classStart, start, end } of file.outline.others) {
        const other = { kind, names, scope, classStart, start, end, file };
        for (const name of names) addTo(added.others, name, other);
      }
    }
    extend(this.functions, added.functions);
    extend(this.classes, added.classes);
    extend(this.others, added.others);
    this.#pending = [];
    return this;
  }
}

import type { FunctionDeclaration } from "../syntax/function-declaration.ts";
import type { ClassOutline, OtherOutline } from "../syntax/outline-types.ts";
import type { Place } from "../syntax/place.ts";
import type { SourceFile } from "../syntax/source-file.ts";
import type { Project } from "./project.ts";
import { type Redeclarations, Rivals } from "./redeclarations.ts";
import { signatureOf } from "./signature.ts";

export type ClassDeclaration = ClassOutline & Place;
export type OtherDeclaration = OtherOutline & Place;

function addTo<T>(index: Map<string, T[]>, key: string, item: T): void {
  const items = index.get(key);
  if (items) items.push(item);
  else index.set(key, [item]);
}

const ownerKey = ({ owners, name }: FunctionDeclaration): string => `${owners.at(-1)?.name ?? ""}::${name}`;

/** All declarations of the project by name. */
export class DeclarationIndex {
  readonly #byName = new Map<string, FunctionDeclaration[]>();
  readonly #byOwner = new Map<string, FunctionDeclaration[]>();
  readonly #rivals = new Map<string, Map<string, Rivals>>();
  readonly #classes = new Map<string, ClassDeclaration[]>();
  readonly #others = new Map<string, OtherDeclaration[]>();

  constructor(
    private readonly project: Project,
    files: readonly SourceFile[],
  ) {
    for (const file of files) {
      for (const declaration of file.functions) {
        addTo(this.#byName, declaration.name, declaration);
        addTo(this.#byOwner, ownerKey(declaration), declaration);
      }
      for (const outline of file.outline.classes)
        addTo(this.#classes, outline.scope.at(-1)?.name ?? "", { ...outline, file });
      for (const outline of file.outline.others)
        for (const name of outline.names) addTo(this.#others, name, { ...outline, file });
    }
  }

  functionsNamed(name: string): readonly FunctionDeclaration[] {
    return this.#byName.get(name) ?? [];
  }

  classesNamed(name: string): readonly ClassDeclaration[] {
    return this.#classes.get(name) ?? [];
  }

  /** Variables, data members, aliases, enumerators and using-declarations. */
  othersNamed(name: string): readonly OtherDeclaration[] {
    return this.#others.get(name) ?? [];
  }

  /** Each list holds the functions of one name whose innermost class or namespace has the same name. */
  get overloadSets(): Iterable<readonly FunctionDeclaration[]> {
    return this.#byOwner.values();
  }

  /** Explicit instantiations are no declarations here, and a specialisation is a function of its own. */
  redeclarationsOf(declaration: FunctionDeclaration): Redeclarations {
    const owner = ownerKey(declaration);
    let rivals = this.#rivals.get(owner);
    if (!rivals) {
      const byShape = new Map<string, FunctionDeclaration[]>();
      for (const other of this.#byOwner.get(owner) ?? [])
        if (other.outline.form !== "instantiation") addTo(byShape, signatureOf(other).shape, other);
      rivals = new Map([...byShape].map(([shape, all]) => [shape, new Rivals(all, this.project)]));
      this.#rivals.set(owner, rivals);
    }
    const found = declaration.outline.form === "instantiation" ? undefined : rivals.get(signatureOf(declaration).shape);
    return found?.of(declaration) ?? { same: [declaration], doubtful: [] };
  }
}

import type { FunctionDeclaration } from "../syntax/function-declaration.ts";
import { isKeyword } from "../syntax/keywords.ts";
import type { ClassOutline, OtherOutline } from "../syntax/outline-types.ts";
import type { Place } from "../syntax/place.ts";
import type { SourceFile } from "../syntax/source-file.ts";
import type { Project } from "./project.ts";
import { signatureOf } from "./signature.ts";

export type ClassDeclaration = ClassOutline & Place;
export type OtherDeclaration = OtherOutline & Place;

/** The declarations that some translation unit may hold together with a given one. */
export interface Redeclarations {
  /** Those of the same function, the given one included. */
  readonly same: readonly FunctionDeclaration[];
  /** Those that differ only in type names that may be aliases of each other. */
  readonly doubtful: readonly FunctionDeclaration[];
}

function addTo<T>(index: Map<string, T[]>, key: string, item: T): void {
  const items = index.get(key);
  if (items) items.push(item);
  else index.set(key, [item]);
}

const ownerKey = ({ owners, name }: FunctionDeclaration): string => `${owners.at(-1)?.name ?? ""}::${name}`;

/** A qualifier may rely on a using-directive, so it need only be the end of the other's path. */
function mayBelongTo(qualified: FunctionDeclaration, other: FunctionDeclaration): boolean {
  const path = other.owners.map(({ name }) => name);
  const own = qualified.owners.map(({ name }) => name);
  const outer = own.length - qualified.outline.qualifier.length;
  if (outer === own.length && own.length !== path.length) return false;
  if (own.length - outer > path.length) return false;
  return own.every((name, index) => name === (index < outer ? path[index] : path.at(index - own.length)));
}

const withoutQualifiers = (type: readonly string[]): string[] =>
  type.filter((word, index) => word !== "::" && (type[index + 1] !== "::" || !/^[A-Za-z_]/.test(word)));

/** All declarations of the project by name. */
export class DeclarationIndex {
  readonly #byName = new Map<string, FunctionDeclaration[]>();
  readonly #byOwner = new Map<string, FunctionDeclaration[]>();
  readonly #byShape = new Map<string, Map<string, FunctionDeclaration[]>>();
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
    const { key } = signatureOf(declaration);
    const rivals = this.ofSameShape(declaration).filter(
      (other) => mayBelongTo(declaration, other) || mayBelongTo(other, declaration),
    );
    const loose = this.looseKey(declaration);
    const alike = rivals.filter((other) => signatureOf(other).key === key || this.looseKey(other) === loose);
    // `a::T` and `b::T` are two types wherever one class or one definition each shows that there are two functions.
    const isAmbiguous = alike.some(
      (other) =>
        signatureOf(other).key !== key &&
        this.areDistinct(
          other,
          alike.filter((each) => signatureOf(each).key === key),
        ),
    );
    const same = this.connected(
      declaration,
      isAmbiguous ? alike.filter((other) => signatureOf(other).key === key) : alike,
    );
    const doubtful = rivals.filter(
      (other) =>
        !same.includes(other) &&
        this.mayBeAliases(declaration, other) &&
        !this.areDistinct(other, same) &&
        same.some(({ file }) => this.project.includes.shareAUnit(file, other.file)),
    );
    return this.withOnlyMatch({ same, doubtful }, rivals);
  }

  /** A member that is defined outside its class has a declaration inside it, so a single candidate must be the one. */
  private withOnlyMatch(found: Redeclarations, rivals: readonly FunctionDeclaration[]): Redeclarations {
    const [only, another] = found.doubtful;
    const [own, second] = found.same;
    if (!only || another || !own || second || own.isInClass === only.isInClass) return found;
    const [inside, outside] = own.isInClass ? [own, only] : [only, own];
    const candidates = rivals.filter(
      (other) => other.isInClass && !other.isDefinition && this.mayBeAliases(outside, other),
    );
    return outside.isDefinition && candidates.length === 1 && candidates[0] === inside
      ? { same: [own, only], doubtful: [] }
      : found;
  }

  /** Two members of one class, or two definitions in one branch of one file, cannot be the same function. */
  private areDistinct(other: FunctionDeclaration, group: readonly FunctionDeclaration[]): boolean {
    return group.some(
      (each) =>
        each.file === other.file &&
        ((each.isInClass && other.isInClass) || (each.isDefinition && other.isDefinition)) &&
        each.file.branchAt(each.start) === other.file.branchAt(other.start),
    );
  }

  private ofSameShape(declaration: FunctionDeclaration): readonly FunctionDeclaration[] {
    const owner = ownerKey(declaration);
    let shapes = this.#byShape.get(owner);
    if (!shapes) {
      shapes = new Map();
      for (const other of this.#byOwner.get(owner) ?? [])
        if (other.outline.form !== "instantiation") addTo(shapes, signatureOf(other).shape, other);
      this.#byShape.set(owner, shapes);
    }
    return shapes.get(signatureOf(declaration).shape) ?? [declaration];
  }

  /** The signature without `std::` and, where the project has one type of that name, without other qualifiers. */
  private looseKey(declaration: FunctionDeclaration): string {
    const isUnique = (name: string): boolean => this.classesNamed(name).length + this.othersNamed(name).length <= 1;
    return signatureOf(declaration)
      .types.map((type) =>
        (type.every((word, index) => type[index - 1] !== "::" || isUnique(word)) ? withoutQualifiers(type) : type).join(
          " ",
        ),
      )
      .join(",");
  }

  private mayBeAliases(first: FunctionDeclaration, second: FunctionDeclaration): boolean {
    const others = signatureOf(second).types;
    const isOpaque = (word: string): boolean =>
      /^[A-Za-z_]/.test(word) &&
      !isKeyword(word) &&
      (this.classesNamed(word).length === 0 || this.othersNamed(word).some(({ kind }) => kind === "alias")) &&
      !this.othersNamed(word).some(({ kind }) => kind === "enum");
    return signatureOf(first).types.every((type, index) => {
      const [a, b] = [withoutQualifiers(type), withoutQualifiers(others[index] ?? [])];
      const differing = [...a.filter((word) => !b.includes(word)), ...b.filter((word) => !a.includes(word))];
      return (
        a.join() === b.join() ||
        differing.some(isOpaque) ||
        (differing.includes("<") && a[Number(a[0] === "const")] === b[Number(b[0] === "const")])
      );
    });
  }

  /** Those that are linked to `start` by a chain of shared translation units. */
  private connected(start: FunctionDeclaration, candidates: readonly FunctionDeclaration[]): FunctionDeclaration[] {
    const reached = new Set([start]);
    for (const { file } of reached)
      for (const other of candidates)
        if (!reached.has(other) && this.project.includes.shareAUnit(other.file, file)) reached.add(other);
    return candidates.includes(start) ? candidates.filter((each) => reached.has(each)) : [...reached];
  }
}

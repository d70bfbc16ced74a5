import { memo } from "../../memo.ts";
import type { FunctionDeclaration, Place, SourceFile } from "../../syntax/model.ts";
import type { Scope } from "../../syntax/outline-types.ts";
import { codeOf } from "../../syntax/place.ts";
import { contains, itemsIn } from "../../text/span.ts";
import type { ClassDeclaration, OtherDeclaration } from "../declarations.ts";
import type { Program } from "./program.ts";

/** A class, with its specialisations and its versions in other `#if` branches. */
export interface Class {
  readonly id: number;
  readonly name: string;
  /** As `pathOf` spells it. */
  readonly path: string;
  readonly declarations: readonly ClassDeclaration[];
}

/** What a name means in one scope. */
export interface Found {
  readonly functions: readonly FunctionDeclaration[];
  readonly class: Class | undefined;
  readonly others: readonly OtherDeclaration[];
  /** The class that they are members of. */
  readonly owner?: Class;
}

/** `::a::b`, and the empty string for the global namespace. Unnamed namespaces and classes add nothing. */
export function pathOf(scopes: readonly Scope[]): string {
  let path = "";
  for (const { name } of scopes) if (name) path += `::${name}`;
  return path;
}

/** A member of `struct { … } name;`, which the namespace around it does not declare. */
const isInUnnamedGlobal = ({ scope }: OtherDeclaration): boolean =>
  scope.at(-1)?.kind === "class" && scope.every(({ kind, name }) => kind !== "class" || name === "");

export const parentOf = (path: string): string => path.slice(0, path.lastIndexOf("::"));

interface Entries {
  readonly functions: FunctionDeclaration[];
  readonly classes: ClassDeclaration[];
  readonly others: OtherDeclaration[];
}

const namespaceIn = (place: Place): string =>
  /([\w:\s]+);?$/.exec(codeOf(place).replace(/^[^=]*=|^using\s+namespace/, ""))?.[1]?.replace(/\s|^\s*::/g, "") ?? "";

/** C++'s name lookup, as far as the outlines allow. A declaration is in sight if some unit holds it with the file. */
export class Lookup {
  readonly #byName = new Map<string, Map<string, Entries>>();
  readonly #byFile = new Map<SourceFile, Map<string, Found | undefined>>();
  readonly #byScope = new Map<SourceFile, Map<string, Map<string, Found | undefined>>>();
  readonly #conversions = new Map<Class, FunctionDeclaration[]>();
  readonly #classes = new Map<ClassDeclaration, Map<number, Class>>();
  readonly #members = new Map<Class, Map<string, Found | undefined>>();
  readonly #ownMembers = new Map<Class, Map<string, Found | undefined>>();
  readonly #bases = new Map<Class, readonly Class[]>();
  readonly #visible = new Map<object, boolean>();
  readonly #nominated = new Map<SourceFile, Map<string, string[]>>();
  #directives: Map<string, Place[]> | undefined;
  #heirs: Map<string, ClassDeclaration[]> | undefined;
  #classCount = 0;

  constructor(private readonly project: Program) {}

  /** Whether the device pass may see the declaration. */
  isCompiled({ file, start }: Place): boolean {
    const branch = file.branchAt(start);
    if (!branch || branch.conditional.isIncludeGuard) return true;
    const pass = { compiler: this.project.target, side: "device" } as const;
    return memo(this.#visible, branch, () => this.project.view(pass, branch).reaches(branch) !== false);
  }

  /** Looks from the scope outward. `namespaces` are those of the using-directives in the function. */
  unqualified(name: string, scope: string, file: SourceFile, namespaces: readonly string[] = []): Found | undefined {
    if (this.entries(name).size === 0) return undefined;
    if (namespaces.length > 0) return this.outward(name, scope, file, namespaces);
    const known = memo(
      memo(this.#byScope, file, () => new Map()),
      scope,
      () => new Map(),
    );
    return memo(known, name, () => this.outward(name, scope, file, namespaces));
  }

  private outward(name: string, scope: string, file: SourceFile, namespaces: readonly string[]): Found | undefined {
    for (let path = scope; ; path = parentOf(path)) {
      const owner = this.classAt(path, file);
      const extra = path === "" ? namespaces.flatMap((each) => this.namespacesNamed(each, scope, file)) : [];
      const found = owner ? this.member(owner, name) : this.inNamespaces([path, ...extra], name, file);
      if (found || path === "") return found;
    }
  }

  /** `qualifier` is a namespace as written, such as `a::b`. */
  qualified(qualifier: string, name: string, scope: string, file: SourceFile): Found | undefined {
    if (this.entries(name).size === 0) return undefined;
    const known = memo(
      memo(this.#byScope, file, () => new Map()),
      scope,
      () => new Map(),
    );
    return memo(known, `${qualifier}::${name}`, () => {
      for (const path of this.namespacesNamed(qualifier, scope, file)) {
        const found = this.inNamespaces([path], name, file);
        if (found) return found;
      }
      return undefined;
    });
  }

  /** The paths that a namespace's name may stand for, innermost first. */
  private namespacesNamed(written: string, scope: string, file: SourceFile): string[] {
    const [first = "", ...rest] = written.split("::");
    const [alias] = this.unqualified(first, scope, file)?.others ?? [];
    const name = alias && codeOf(alias).startsWith("namespace") ? [namespaceIn(alias), ...rest].join("::") : written;
    const paths: string[] = [];
    for (let path = scope; ; path = parentOf(path)) {
      paths.push(...[path, ...this.nominatedIn(path, file)].map((each) => `${each}::${name}`));
      if (path === "") return paths;
    }
  }

  /** In these namespaces and those that their using-directives name. */
  inNamespaces(paths: readonly string[], name: string, file: SourceFile): Found | undefined {
    if (paths.length === 0 || this.entries(name).size === 0) return undefined;
    return memo(
      memo(this.#byFile, file, () => new Map()),
      `${name} in ${paths.join()}`,
      () => this.gather(paths, name, file),
    );
  }

  private gather(paths: readonly string[], name: string, file: SourceFile): Found | undefined {
    const all = new Set(paths.flatMap((path) => [path, ...this.nominatedIn(path, file)]));
    const each = [...all].flatMap((path) => this.exactly(path, name, file) ?? []);
    if (each.length < 2) return each[0];
    return {
      functions: each.flatMap(({ functions }) => functions),
      class: each.find((found) => found.class)?.class,
      others: each.flatMap(({ others }) => others),
    };
  }

  private nominatedIn(path: string, file: SourceFile): string[] {
    this.#directives ??= this.readDirectives();
    const directives = this.#directives.get(path);
    if (!directives) return [];
    return memo(
      memo(this.#nominated, file, () => new Map()),
      path,
      () => {
        const names = new Set(this.inSight(directives, file).map(namespaceIn));
        const outer = path.split("::").map((_, index, parts) => parts.slice(0, index + 1).join("::"));
        return [...names].flatMap((name) => outer.map((each) => `${each}::${name}`));
      },
    );
  }

  private readDirectives(): Map<string, Place[]> {
    const directives = new Map<string, Place[]>();
    for (const file of this.project.files)
      for (const other of file.outline.others)
        if (other.kind === "using-namespace") memo(directives, pathOf(other.scope), () => []).push(file.place(other));
    return directives;
  }

  /** In the class, or else in its bases. */
  member(owner: Class, name: string): Found | undefined {
    const members = memo(this.#members, owner, () => new Map());
    if (members.has(name)) return members.get(name);
    members.set(name, undefined);
    const found = this.ownMember(owner, name);
    const inherits = !found || found.others.some(({ kind }) => kind === "using");
    const inherited = inherits
      ? this.basesOf(owner)
          .map((base) => this.member(base, name))
          .find(Boolean)
      : undefined;
    const both = found && inherited && { ...inherited, functions: [...found.functions, ...inherited.functions] };
    members.set(name, both ?? found ?? inherited);
    return members.get(name);
  }

  ownMember(owner: Class, name: string): Found | undefined {
    const entries = this.entries(name).get(owner.path);
    if (!entries) return undefined;
    return memo(
      memo(this.#ownMembers, owner, () => new Map()),
      name,
      () => this.selectMembers(owner, entries),
    );
  }

  private selectMembers(owner: Class, entries: Entries): Found | undefined {
    const isInside = (place: Place): boolean =>
      owner.declarations.some(({ file, body }) => file === place.file && contains(body, place));
    const files = [...new Set(owner.declarations.map(({ file }) => file))];
    const found = this.select(entries, owner.path, (places) =>
      files.flatMap((file) => this.inSight(places, file).filter((place) => place.file === file && isInside(place))),
    );
    return found && { functions: found.functions, class: found.class, others: found.others, owner };
  }

  /** Those that the project defines. */
  basesOf(owner: Class): readonly Class[] {
    if (!this.#bases.has(owner)) {
      this.#bases.set(owner, []);
      const bases = owner.declarations.flatMap(({ bases, file, scope }) =>
        bases
          .filter((base) => !scope.some(({ templateParameters }) => templateParameters?.includes(base)))
          .flatMap(
            (base) => this.unqualified(base, parentOf(owner.path), file)?.class ?? this.onlyClass(base, file) ?? [],
          ),
      );
      this.#bases.set(
        owner,
        [...new Set(bases)].filter((base) => base !== owner),
      );
    }
    return this.#bases.get(owner) ?? [];
  }

  /** The classes that derive from this one, directly or not. */
  heirsOf(base: Class): Class[] {
    if (!this.#heirs) {
      this.#heirs = new Map();
      for (const file of this.project.files)
        for (const outline of file.outline.classes)
          for (const name of outline.bases) memo(this.#heirs, name, () => []).push({ ...outline, file });
    }
    const heirs = this.#heirs;
    const family = new Set([base]);
    for (const each of family)
      for (const { scope, file } of this.project.declarations
        .synonymsOf(each.name)
        .flatMap((name) => heirs.get(name) ?? [])) {
        const heir = this.classAt(pathOf(scope), file);
        if (heir && this.basesOf(heir).includes(each)) family.add(heir);
      }
    return [...family].slice(1);
  }

  conversionsOf(type: Class): FunctionDeclaration[] {
    return memo(this.#conversions, type, () =>
      type.declarations.flatMap(({ file, body, scope }) =>
        itemsIn(file.functions.items, body).filter(
          ({ name, outline }) => /^operator (?!new|delete)/.test(name) && outline.scope.length === scope.length,
        ),
      ),
    );
  }

  /** A class with no member but a conversion to any type, so that an object of it serves only to be converted. */
  isPlaceholder(type: Class): boolean {
    const [conversion] = this.conversionsOf(type);
    return (
      conversion?.outline.templates.length === 1 &&
      type.declarations.every(
        ({ file, body }) =>
          itemsIn(file.functions.items, body).length === 1 && itemsIn(file.outline.others, body).length === 0,
      )
    );
  }

  classAt(path: string, file: SourceFile): Class | undefined {
    return path ? this.exactly(parentOf(path), path.slice(path.lastIndexOf("::") + 2), file)?.class : undefined;
  }

  /** The outline keeps no qualifier of a base. */
  private onlyClass(name: string, file: SourceFile): Class | undefined {
    const paths = [...this.entries(name)].filter(([, { classes }]) => classes.length > 0).map(([path]) => path);
    const all = paths.flatMap((path) => this.exactly(path, name, file)?.class ?? []);
    return all.length === 1 ? all[0] : undefined;
  }

  /** Those that the file may see. */
  inSight<T extends Place>(places: readonly T[], file: SourceFile): T[] {
    return this.project.includes.inSight(places, file).filter((place) => this.isCompiled(place));
  }

  private exactly(path: string, name: string, file: SourceFile): Found | undefined {
    const entries = this.entries(name).get(path);
    if (!entries) return undefined;
    const known = memo(this.#byFile, file, () => new Map());
    return memo(known, `${path}::${name}`, () => this.select(entries, path, (places) => this.inSight(places, file)));
  }

  private select(
    entries: Entries,
    path: string,
    wanted: <T extends Place>(places: readonly T[]) => T[],
  ): Found | undefined {
    const [functions, others] = [wanted(entries.functions), wanted(entries.others)];
    const declarations = wanted(entries.classes);
    const [first] = declarations;
    if (!first) return functions.length + others.length > 0 ? { functions, class: undefined, others } : undefined;
    const name = first.scope.at(-1)?.name ?? "";
    const made = memo(
      memo(this.#classes, first, () => new Map()),
      declarations.length,
      () => ({ id: this.#classCount++, name, path: `${path}::${name}`, declarations }),
    );
    return { functions, class: made, others };
  }

  private entries(name: string): Map<string, Entries> {
    return memo(this.#byName, name, () => {
      const { declarations } = this.project;
      const byPath = new Map<string, Entries>();
      const at = (scopes: readonly Scope[]): Entries =>
        memo(byPath, pathOf(scopes), () => ({ functions: [], classes: [], others: [] }));
      for (const each of declarations.functionsNamed(name))
        if (each.outline.form !== "instantiation" && each.outline.qualifier.length === 0)
          at(each.owners).functions.push(each);
      for (const each of name ? declarations.classesNamed(name) : []) at(each.scope.slice(0, -1)).classes.push(each);
      for (const each of declarations.othersNamed(name))
        if (each.kind !== "using-namespace" && each.kind !== "class-instantiation" && !isInUnnamedGlobal(each))
          at(each.scope).others.push(each);
      return byPath;
    });
  }
}

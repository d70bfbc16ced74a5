import { classesAround } from "../syntax/classes-around.ts";
import type { FunctionDeclaration } from "../syntax/model.ts";
import { isKeyword } from "../text/keywords.ts";
import type { Lexeme } from "../text/lexer.ts";
import { contains } from "../text/span.ts";
import { differBehindNames } from "./disguised-types.ts";
import { addTo } from "./name-index.ts";
import type { PreprocessorFacts } from "./preprocessor-facts.ts";
import { signatureOf, signatureWith } from "./signature.ts";
import { qualifiersAgree, type TypeNames } from "./type-qualifiers.ts";

/** The declarations that some translation unit may hold together with a given one. */
export interface Redeclarations {
  /** Those of the same function, the given one included. */
  readonly same: readonly FunctionDeclaration[];
  /** Those that differ only in type names that may be aliases of each other. */
  readonly doubtful: readonly FunctionDeclaration[];
}

/** A qualifier may rely on a using-directive, so it need only be the end of the other's path. */
function mayBelongTo(qualified: FunctionDeclaration, other: FunctionDeclaration): boolean {
  const [own, path] = [qualified.owners, other.owners];
  const outer = own.length - qualified.outline.qualifier.length;
  if ((outer === own.length && own.length !== path.length) || own.length - outer > path.length) return false;
  return own.every(({ name }, index) => name === (index < outer ? path[index] : path.at(index - own.length))?.name);
}

const pathOf = ({ owners }: FunctionDeclaration): string => owners.map(({ name }) => name).join("::");

/** `a::b<c>::type` becomes `type`. */
function withoutQualifiers(type: readonly string[]): string[] {
  const kept: string[] = [];
  for (const word of type) {
    if (word !== "::") kept.push(word);
    else {
      for (let depth = 0; kept.length > 0 && (depth > 0 || kept.at(-1) === ">"); )
        depth += { ">": 1, "<": -1 }[kept.pop() as string] ?? 0;
      if (/^[\w$]/.test(kept.at(-1) ?? "") && kept.at(-1) !== "const") kept.pop();
    }
  }
  return kept;
}

/** Two members of one class, or two definitions in one branch of one file, cannot be the same function. */
const areDistinct = (a: FunctionDeclaration, b: FunctionDeclaration): boolean =>
  a.file === b.file &&
  ((a.isInClass && b.isInClass) || (a.isDefinition && b.isDefinition)) &&
  a.file.branchAt(a.start) === b.file.branchAt(b.start);

/** Sorts functions of one name and one shape into those that redeclare each other. */
export class Rivals {
  readonly #byLooseKey = new Map<string, FunctionDeclaration[]>();
  readonly #looseKeys = new Map<FunctionDeclaration, string>();
  readonly #positions = new Map<FunctionDeclaration, number>();

  constructor(
    private readonly all: readonly FunctionDeclaration[],
    private readonly project: PreprocessorFacts,
    private readonly declarations: TypeNames,
  ) {}

  of(declaration: FunctionDeclaration): Redeclarations {
    if (this.all.length === 1 && this.all[0] === declaration) return { same: this.all, doubtful: [] };
    if (this.#looseKeys.size === 0)
      for (const each of this.all) {
        const key = this.looseKey(each);
        this.#looseKeys.set(each, key);
        this.#positions.set(each, this.#positions.size);
        addTo(this.#byLooseKey, key, each);
      }
    const matched = this.matched(declaration);
    const same = matched.length > 1 ? matched : this.withBestMember(declaration);
    const doubtful = (): FunctionDeclaration[] => this.doubtful(declaration, same);
    return {
      same,
      get doubtful() {
        return doubtful();
      },
    };
  }

  private matched(declaration: FunctionDeclaration): FunctionDeclaration[] {
    const { key } = signatureOf(declaration);
    const candidates = this.#byLooseKey.get(this.#looseKeys.get(declaration) ?? "") ?? [declaration];
    const alike = this.connected(
      declaration,
      candidates,
      (other) =>
        (signatureOf(other).key === key || this.nameSameTypes(declaration, other)) &&
        !differBehindNames(declaration, other, this.declarations, this.project.macros),
    );
    const exact = alike.filter((other) => signatureOf(other).key === key);
    // `a::T` and `b::T` are two types where the code shows that there are two functions.
    const isAmbiguous = alike.some((other) => !exact.includes(other) && exact.some((each) => areDistinct(each, other)));
    return isAmbiguous ? this.connected(declaration, exact) : alike;
  }

  private nameSameTypes(first: FunctionDeclaration, second: FunctionDeclaration): boolean {
    const others = signatureWith(second, this.aliased).types;
    return signatureWith(first, this.aliased).types.every((type, index) =>
      qualifiersAgree(type, others[index] ?? [], this.declarations, this.project),
    );
  }

  private haveOneOwner(a: FunctionDeclaration, b: FunctionDeclaration): boolean {
    // `lib::f` means `app::lib::f` only if there is no `::lib::f`.
    const belongsTo = (qualified: FunctionDeclaration, other: FunctionDeclaration): boolean =>
      mayBelongTo(qualified, other) &&
      (qualified.owners.length === other.owners.length ||
        !this.project.includes
          .inSight(this.all, qualified.file)
          .some((each) => each.outline.qualifier.length === 0 && pathOf(each) === pathOf(qualified)));
    return belongsTo(a, b) || belongsTo(b, a);
  }

  private doubtful(declaration: FunctionDeclaration, same: readonly FunctionDeclaration[]): FunctionDeclaration[] {
    const near = new Set(same.flatMap(({ file }) => this.project.includes.inSight(this.all, file)));
    return this.inOrder(near).filter(
      (other) =>
        !same.includes(other) &&
        this.haveOneOwner(declaration, other) &&
        !same.some((each) => areDistinct(each, other)) &&
        this.mayBeAliases(declaration, other),
    );
  }

  /** A member that is defined outside its class has a declaration inside it, so the one closest candidate is it. */
  private withBestMember(declaration: FunctionDeclaration): FunctionDeclaration[] {
    const isInside = (each: FunctionDeclaration): boolean => each.isInClass && !each.isDefinition;
    const isOutside = (each: FunctionDeclaration): boolean => each.outline.qualifier.length > 0 && each.isDefinition;
    const best = (own: FunctionDeclaration): FunctionDeclaration | undefined => {
      if (!isInside(own) && !isOutside(own)) return undefined;
      const scored = this.doubtful(own, [own])
        .filter((other) => (isInside(own) ? isOutside(other) : isInside(other)) && this.matched(other).length === 1)
        .map((other) => ({ other, score: this.agreement(own, other) }))
        .sort((a, b) => b.score - a.score);
      return scored[0]?.score === scored[1]?.score ? undefined : scored[0]?.other;
    };
    const other = best(declaration);
    return other && best(other) === declaration ? [declaration, other] : [declaration];
  }

  private agreement(first: FunctionDeclaration, second: FunctionDeclaration): number {
    const others = signatureOf(second).types;
    return signatureOf(first).types.filter(
      (type, index) => withoutQualifiers(type).join() === withoutQualifiers(others[index] ?? []).join(),
    ).length;
  }

  /** What a name stands for, if the project has one alias or macro of that name and it holds in every build. */
  private readonly aliased = (name: string): readonly Lexeme[] | undefined => {
    const { declarations } = this;
    const { macros } = this.project;
    const [only, another] = [
      ...declarations.othersNamed(name),
      ...macros.definitionsOf(name),
      ...declarations.classesNamed(name),
    ];
    if (!only || another || "bases" in only || only.file.branchAt(only.start)?.conditional.isIncludeGuard === false)
      return undefined;
    if ("scope" in only && (only.kind !== "alias" || only.scope.at(-1)?.kind === "class")) return undefined;
    const tokens =
      "scope" in only
        ? only.file.tokensIn(only).filter(({ text }) => ![name, "typedef", "using", "=", ";"].includes(text))
        : only.body;
    return tokens.length > 0 &&
      tokens.every(({ kind, text }) => (kind === "word" && text !== "template") || text === "::")
      ? tokens
      : undefined;
  };

  /** The signature with plain aliases resolved, and without the qualifiers of types that the project has one of. */
  private looseKey(declaration: FunctionDeclaration): string {
    const { declarations } = this;
    const isUnique = (name: string): boolean =>
      declarations.classesNamed(name).length + declarations.othersNamed(name).length <= 1;
    const needsNoQualifier = (type: readonly string[]): boolean =>
      type.every((word, index) => type[index - 1] !== "::" || (isUnique(word) && !/^[>$]/.test(type[index - 2] ?? "")));
    // A friend belongs to the namespace, but the names in its signature are looked up in its class.
    const classes = declaration.isFriend ? classesAround(declaration) : [];
    const withHome = (word: string, index: number, type: readonly string[]): string => {
      if (classes.length === 0 || type[index - 1] === "::" || isUnique(word)) return word;
      const member = [...declarations.classesNamed(word), ...declarations.othersNamed(word)].find(
        (each) => each.file === declaration.file && classes.some(({ body }) => contains(body, each)),
      );
      return member ? `${member.scope.at("bases" in member ? -2 : -1)?.name} :: ${word}` : word;
    };
    return signatureWith(declaration, this.aliased)
      .types.map((type) => (needsNoQualifier(type) ? withoutQualifiers(type) : type).map(withHome).join(" "))
      .join(",");
  }

  private mayBeAliases(first: FunctionDeclaration, second: FunctionDeclaration): boolean {
    const { declarations } = this;
    const others = signatureOf(second).types;
    const isOpaque = (word: string): boolean => {
      const kinds = declarations.othersNamed(word).map(({ kind }) => kind);
      const isType = declarations.classesNamed(word).length > 0 || kinds.includes("enum");
      return /^[A-Za-z_]/.test(word) && !isKeyword(word) && (!isType || kinds.includes("alias"));
    };
    const head = (type: readonly string[]): string | undefined => type.find((word) => word !== "const");
    return signatureOf(first).types.every((type, index) => {
      const [a, b] = [withoutQualifiers(type), withoutQualifiers(others[index] ?? [])];
      const differing = [...a.filter((word) => !b.includes(word)), ...b.filter((word) => !a.includes(word))];
      // Inside its class, `Grid` means `Grid<T>`.
      return a.join() === b.join() || differing.some(isOpaque) || (differing.includes("<") && head(a) === head(b));
    });
  }

  /** Those that a chain of shared translation units links to `start`. Two files that each define it never meet. */
  private connected(
    start: FunctionDeclaration,
    candidates: readonly FunctionDeclaration[],
    counts: (other: FunctionDeclaration) => boolean = () => true,
  ): FunctionDeclaration[] {
    const { includes } = this.project;
    const reached = new Set([start.file]);
    const found = new Set<FunctionDeclaration>();
    for (const from of reached) {
      // A list that was filtered first would be a new one, which inSight must index again.
      const near = includes
        .inSight(candidates, from)
        .filter((other) => counts(other) && this.haveOneOwner(start, other));
      const defining = new Set(near.filter(({ isDefinition }) => isDefinition).map(({ file }) => file));
      for (const other of near)
        if (other.file === from) found.add(other);
        else if (!(defining.has(other.file) && defining.has(from))) reached.add(other.file);
    }
    return this.inOrder(found);
  }

  private inOrder(some: ReadonlySet<FunctionDeclaration>): FunctionDeclaration[] {
    return [...some].sort((a, b) => (this.#positions.get(a) ?? 0) - (this.#positions.get(b) ?? 0));
  }
}

import { memo } from "../../memo.ts";
import type { FunctionDeclaration, SourceFile } from "../../syntax/model.ts";
import { type Marking, mergeSpaces } from "../execution-space.ts";
import { signatureOf } from "../signature.ts";
import type { LambdaCode } from "./code.ts";
import { type Class, type Lookup, pathOf } from "./lookup.ts";
import type { Program } from "./program.ts";
import type { Callable } from "./types.ts";

const VIRTUAL_WORDS = ["virtual", "override", "final"];

const hasExternalLinkage = ({ outline, owners }: FunctionDeclaration): boolean =>
  !outline.words.includes("static") && owners.every(({ name }) => name !== "");

/** Makes one `Callable` of each function and of each lambda. */
export class Callables {
  readonly #functions = new Map<FunctionDeclaration, Callable>();
  readonly #definitions = new Map<Callable, readonly FunctionDeclaration[]>();
  readonly #lambdas = new Map<SourceFile, Map<number, Callable>>();
  readonly #overriders = new Map<Callable, readonly Callable[] | undefined>();

  constructor(
    private readonly project: Program,
    private readonly lookup: Lookup,
  ) {}

  of(declaration: FunctionDeclaration): Callable {
    const known = this.#functions.get(declaration);
    if (known) return known;
    const same = this.sameAs(declaration);
    const definitions = same.filter(({ isDefinition }) => isDefinition);
    const elsewhere = definitions.length === 0 ? this.definitionElsewhere(declaration) : undefined;
    const definition = elsewhere ?? definitions.find((each) => this.lookup.isCompiled(each));
    const declarations = [...new Set([...same, ...(elsewhere ? this.sameAs(elsewhere) : [])])];
    const compiled = declarations.filter((each) => this.lookup.isCompiled(each));
    const markings = (compiled.length > 0 ? compiled : declarations).map((each) => this.project.spaces.of(each));
    const marking: Marking = {
      space: mergeSpaces(markings.map(({ space }) => space)),
      words: [...new Set(markings.flatMap(({ words }) => words))],
      isCertain: markings.every(({ isCertain }) => isCertain),
      isActive: markings.every(({ isActive }) => isActive),
    };
    const callable: Callable = {
      name: (same.find(({ isInClass }) => isInClass) ?? declaration).qualifiedName,
      place: (definition ?? declaration).namePlace,
      declarations,
      definition,
      lambda: undefined,
      parent: undefined,
      marking,
    };
    for (const each of same) this.#functions.set(each, callable);
    return callable;
  }

  /** Programs that share a header may each define its function. A file's own definition is the one that it calls. */
  calledFrom(file: SourceFile, callable: Callable): Callable {
    const { definition } = callable;
    if (!definition || this.project.includes.shareAUnit(definition.file, file)) return callable;
    const [own, another] = this.project.includes.inSight(this.definitionsOf(callable), file);
    return own && !another ? this.of(own) : callable;
  }

  /** Its own definition, and those that other programs have for the same declaration. */
  definitionsOf(callable: Callable): readonly FunctionDeclaration[] {
    return memo(this.#definitions, callable, () => {
      const prototype = callable.declarations.find(({ isDefinition }) => !isDefinition);
      const same = prototype ? this.project.declarations.redeclarationsOf(prototype).same : [];
      const all = same.filter((each) => each.isDefinition && this.lookup.isCompiled(each));
      return callable.definition ? [...new Set([callable.definition, ...all])] : all;
    });
  }

  /** Definitions that one compiler sees together are overloads by side, or belong to different programs. */
  private sameAs(declaration: FunctionDeclaration): readonly FunctionDeclaration[] {
    const { declarations, spaces } = this.project;
    const isAlone =
      (declaration.isInClass && declaration.isDefinition) || declarations.functionsNamed(declaration.name).length === 1;
    if (isAlone) return [declaration];
    const { same } = declarations.redeclarationsOf(declaration);
    const definitions = same.filter((each) => each.isDefinition && this.lookup.isCompiled(each));
    if (definitions.length < 2) return same;
    const { space } = spaces.of(declaration);
    const own = declaration.isDefinition ? declaration : definitions.find((each) => spaces.of(each).space === space);
    const isRival = (each: FunctionDeclaration): boolean =>
      each.isDefinition ? each !== own : spaces.of(each).space !== space;
    return same.filter((each) => each === declaration || !isRival(each));
  }

  /** Units may declare a function for themselves, with no header in common. */
  private definitionElsewhere(declaration: FunctionDeclaration): FunctionDeclaration | undefined {
    if (!hasExternalLinkage(declaration) || declaration.isInClass) return undefined;
    const matches = this.project.declarations
      .functionsNamed(declaration.name)
      .filter(
        (other) =>
          other.isDefinition &&
          other.qualifiedName === declaration.qualifiedName &&
          hasExternalLinkage(other) &&
          signatureOf(other).key === signatureOf(declaration).key,
      );
    return matches.length === 1 ? matches[0] : undefined;
  }

  ofLambda({ lambda }: LambdaCode, parent: Callable): Callable {
    const { file, start, introducer, introducerMacro, attributes, suffix } = lambda;
    return memo(
      memo(this.#lambdas, file, () => new Map()),
      start,
      () => ({
        name: parent.lambda ? parent.name : `the lambda in ${parent.name}`,
        place: introducer,
        declarations: [],
        definition: undefined,
        lambda,
        parent,
        marking: this.project.spaces.ofWords(
          [introducerMacro ?? "", ...[...attributes, ...suffix].map(({ text }) => text)],
          lambda,
        ),
      }),
    );
  }

  /** The class of a member function. */
  classOf({ declarations }: Callable): Class | undefined {
    const member = declarations.find(({ isInClass }) => isInClass);
    return member && this.lookup.classAt(pathOf(member.owners), member.file);
  }

  /** For a virtual function, all that it overrides or is overridden by, itself included. */
  virtualFamily(callable: Callable): readonly Callable[] | undefined {
    return memo(this.#overriders, callable, () => {
      const member = callable.declarations.find(({ isInClass }) => isInClass);
      const owner = member && !member.isConstructor ? this.classOf(callable) : undefined;
      if (!member || !owner) return undefined;
      const matching = (each: Class): FunctionDeclaration[] =>
        this.lookup
          .ownMember(each, member.isDestructor ? `~${each.name}` : member.name)
          ?.functions.filter((other) => signatureOf(other).key === signatureOf(member).key) ?? [];
      const ancestors = new Set([owner]);
      for (const each of ancestors) for (const base of this.lookup.basesOf(each)) ancestors.add(base);
      const roots = [...ancestors].filter((each) =>
        matching(each).some(({ outline }) => VIRTUAL_WORDS.some((word) => outline.words.includes(word))),
      );
      if (roots.length === 0) return undefined;
      const family = roots.flatMap((root) => [root, ...this.lookup.heirsOf(root)]).flatMap(matching);
      return [...new Set([callable, ...family.map((each) => this.of(each))])];
    });
  }
}

// clang tells the types of one configuration and one instantiation. This tells whether they hold for all.
import {
  type ClassDeclaration,
  classesAround,
  closingBracket,
  contains,
  type FunctionDeclaration,
  isKeyword,
  isReadWith,
  itemsIn,
  looksLikeMacro,
  type OtherDeclaration,
  type Place,
  type Project,
  type Scope,
  sideOfBuiltin,
  skipGroup,
  spell,
  type Token,
} from "../../src/unstable.ts";
import { haveAlternatives, typePartsOf } from "./declared-types.ts";
import { type DeclaringUse, declaringUsesIn, unusualDeclarationsOf } from "./hidden-declarations.ts";
import { isLocal, type Local, localsFor } from "./locals.ts";
import { isReadInSeveralScopes } from "./nested-includes.ts";
import { inSightOrRival } from "./rival-headers.ts";
import {
  differByNamespace,
  isAnyCut,
  isFixedByLibrary,
  type Meanings,
  mayBeMissingAt,
  membersMayShift,
  operatorsFor,
  templateDefaultsOf,
  underlyingTypeOf,
} from "./type-doubts.ts";
import { isConditional, numberMayVary, PLAIN_CONSTANT, valueMayVary } from "./varying-values.ts";

const MOST_NAMES = 400;
const MOST_NAMESAKES = 40;

const isMember = ({ scope }: { scope: readonly Scope[] }): boolean => scope.at(-1)?.kind === "class";

function templateParametersAt(place: Place): readonly string[] {
  const { file, start } = place;
  const owner = file.functionAt(start);
  if (owner) return owner.templateParameters;
  return classesAround(place).flatMap(({ scope }) =>
    scope.flatMap(({ templateParameters = [] }) => templateParameters),
  );
}

function isInBody(token: Token): boolean {
  const body = token.file.functionAt(token.start)?.body;
  return body !== undefined && contains(body, token);
}

const isDeduced = ({ type }: Local): boolean => type.some(({ text }) => text === "auto" || text === "using");

/** What says which type a local name has or is. For a class, `auto` and `using`, that follows the name. */
function typeTokensOf(local: Local): readonly Token[] {
  const { type, rest } = local;
  return isDeduced(local) || /^(?:struct|class|union)$/.test(type.at(-1)?.text ?? "") ? [...type, ...rest] : type;
}

/** A word that was looked up. */
interface Lookup {
  isFound: boolean;
  readonly isAccessed: boolean;
  readonly before: string;
  readonly after: string;
  readonly meanings: Meanings;
}

/** All the names on which the types of some code depend. Scopes are not resolved: every namesake counts. */
export class TypeClosure {
  readonly names = new Set<string>();
  readonly classes = new Set<ClassDeclaration>();
  /** Names that the project does not declare. */
  readonly foreign = new Set<string>();
  readonly #varying = new Set<string>();
  /** The costly tests of whether a name varies. Many callers want only the names, so they wait until asked. */
  readonly #doubts: [name: string, varies: () => boolean][] = [];
  readonly #seen = new Set<string>();
  readonly #words = new Map<Token, Lookup>();
  readonly #symbols = new Set<string>();
  readonly #declaredByMacros = new Set<string>();
  readonly #isInTemplate: boolean;
  readonly #isInSeveralScopes: boolean;
  #hasManyNamesakes = false;

  constructor(
    private readonly project: Project,
    private readonly at: Place,
    /** Also follow the members of classes and the parameters of functions, which a braced list may initialise. */
    private readonly isDeep = false,
  ) {
    const owner = at.file.functionAt(at.start);
    const isGeneric = owner?.lambdas.some(
      (lambda) =>
        contains(lambda, at) && /\bauto\b/.test(lambda.parameterList ? at.file.codeIn(lambda.parameterList) : ""),
    );
    this.#isInTemplate = Boolean(isGeneric) || templateParametersAt(at).length > 0;
    this.#isInSeveralScopes = isReadInSeveralScopes(at.file, project);
    // Statements that several functions include use the locals of each.
    if (this.#isInSeveralScopes && !owner) this.#varying.add("");
  }

  /** Template parameters, and names that a configuration may define otherwise. */
  get varying(): ReadonlySet<string> {
    for (const [name, varies] of this.#doubts.splice(0))
      if (!this.#varying.has(name) && varies()) this.#varying.add(name);
    return this.#varying;
  }

  get isCutShort(): boolean {
    return this.#hasManyNamesakes || this.#seen.size > MOST_NAMES;
  }

  add(tokens: readonly Token[]): this {
    const hasTemplateArguments = tokens.some(({ text }) => text === "<");
    for (let index = 0, argumentsEnd = 0; index < tokens.length; index++) {
      const token = tokens[index] as Token;
      if (token.text === "<" && index >= argumentsEnd) argumentsEnd = skipGroup(tokens, index);
      if (index < argumentsEnd && token.kind === "word")
        this.#doubts.push([token.text, () => valueMayVary(token, this.project)]);
      if (token.kind !== "word") this.#symbols.add(token.text);
      // A bound or a subscript is a number, whichever.
      if (token.text === "[" && !this.isDeep) index = Math.max(closingBracket(tokens, index), index);
      else if (token.text === "this" && this.#isInTemplate) this.#varying.add("this");
      else if (token.kind === "word" && !isKeyword(token.text))
        this.#addWord(token, tokens[index - 1]?.text ?? "", tokens[index + 1]?.text ?? "", hasTemplateArguments);
    }
    return this;
  }

  addClass(definition: ClassDeclaration): this {
    if (this.classes.has(definition)) return this;
    this.classes.add(definition);
    const { file, start, body, scope } = definition;
    const head = file.tokensIn({ start, end: body.start });
    const colon = head.findIndex(({ text }) => text === ":");
    if (colon >= 0) this.add(head.slice(colon + 1));
    if (!this.isDeep) return this;
    const members = itemsIn(file.outline.others, body).filter(
      (each) => each.kind === "variable" && each.scope.length === scope.length,
    );
    const constructors = itemsIn(file.functions.items, body).filter(({ isConstructor }) => isConstructor);
    if ([...members, ...constructors].some((each) => file.branchAt(each.start) !== file.branchAt(start)))
      this.#varying.add(scope.at(-1)?.name ?? "");
    for (const member of members) this.#addOther({ ...member, file });
    for (const each of constructors) {
      this.#addFunction(each);
      // A constant in the template's head or in a `requires` may switch the constructor on.
      const isTemplate = each.outline.templates.length > 0;
      if (isTemplate) this.add(file.tokensIn({ start: each.start, end: each.outline.nameStart }));
      const constraint = each.suffixTokens.findIndex(({ text }) => text === "requires");
      for (const word of constraint < 0 ? [] : each.suffixTokens.slice(constraint + 1))
        if (word.kind === "word") this.#doubts.push([word.text, () => numberMayVary(word, this.project)]);
    }
    return this;
  }

  /** Follows what no word of the code names, and takes each name to vary that is not shown to be fixed. Call it last. */
  complete(): this {
    const completed = new Set<ClassDeclaration>();
    for (let size = -1; size !== this.#seen.size + this.classes.size && !this.isCutShort; ) {
      size = this.#seen.size + this.classes.size;
      this.#addHidden();
      for (const each of this.classes) if (!completed.has(each) && completed.add(each)) this.#completeClass(each);
      for (const symbol of this.#symbols)
        for (const each of operatorsFor(symbol, this.classes, this.at, this.project)) this.#addFunction(each);
      for (const [word, { isAccessed, before, after, meanings }] of [...this.#words]) {
        for (const each of meanings.functions) this.add(templateDefaultsOf(each));
        for (const each of meanings.others) this.add(underlyingTypeOf(each));
        // The member may belong to a class that was reached since.
        if (isAccessed) this.#addWord(word, before, after, false);
      }
    }
    for (const name of this.#doubtfulNames()) this.#varying.add(name);
    return this;
  }

  #completeClass(definition: ClassDeclaration): void {
    const { file, start, body, scope } = definition;
    this.add(templateDefaultsOf(file.place({ start, end: body.start })));
    // The members of an anonymous union or struct are the class's own.
    for (const inner of file.outline.classes)
      if (contains(body, inner) && inner.scope.length === scope.length + 1 && inner.scope.at(-1)?.name === "")
        this.addClass({ ...inner, file });
    if (this.isDeep && membersMayShift(definition, this.project)) this.#varying.add(scope.at(-1)?.name ?? "");
  }

  #doubtfulNames(): string[] {
    const words = [...this.#words];
    const found = new Set(words.flatMap(([{ text }, { isFound }]) => (isFound ? text : [])));
    const isFromLibrary = words.some(
      ([{ text }, { isAccessed, after }]) => !found.has(text) && (isAccessed || after === "("),
    );
    return words.flatMap(([word, { isFound, isAccessed, before, after, meanings }]) => {
      if (isFound) {
        const isUnsettled =
          isAnyCut(meanings) || differByNamespace(meanings) || (this.isDeep && mayBeMissingAt(this.at, meanings));
        return isUnsettled && (before === "::" || isAccessed || !isLocal(word)) ? word.text : [];
      }
      if (isAccessed || before === "::" || isFixedByLibrary(word.text) || this.#declaredByMacros.has(word.text))
        return [];
      // A library's build picks the width of its numbers, but not whether a member or a result is a pointer.
      return this.isDeep || !(isFromLibrary || after === "::" || after === "<") ? word.text : [];
    });
  }

  /** The declarations that macros write, and unusual declarators. */
  #addHidden(): void {
    const { project } = this;
    const followed = new Set<ClassDeclaration>();
    const addUse = ({ macro, tokens, names }: DeclaringUse): void => {
      for (const name of names) this.#declaredByMacros.add(name);
      // The template's parameters are unknown inside the macro's definition.
      if (this.#isInTemplate) this.#varying.add(macro.text);
      this.add(tokens);
    };
    const membersOf = ({ file, body }: ClassDeclaration): DeclaringUse[] =>
      declaringUsesIn(file, project).filter(({ macro }) => contains(body, macro) && !isInBody(macro));
    for (const [word, lookup] of this.#words) {
      const { isFound, isAccessed } = lookup;
      for (const each of this.isDeep ? this.classes : [])
        if (!followed.has(each) && followed.add(each)) membersOf(each).forEach(addUse);
      for (const tokens of isAccessed ? [] : unusualDeclarationsOf(word)) {
        lookup.isFound = true;
        this.add(tokens);
      }
      if (isFound) continue;
      const owner = word.file.functionAt(word.start);
      const around = (owner?.owners ?? []).flatMap(({ name }) =>
        this.#inSight(project.declarations.classesNamed(name), name),
      );
      const near = declaringUsesIn(word.file, project).filter(
        ({ macro }) => !isAccessed && (word.file.functionAt(macro.start) ?? owner) === owner,
      );
      for (const use of [...near, ...[...this.classes, ...around].flatMap(membersOf)])
        if (use.names.has(word.text)) addUse(use);
    }
  }

  #addWord(token: Token, before: string, after: string, isTemplateArgument: boolean): void {
    const { text: name, file, start } = token;
    const isAccessed = before === "." || before === "->";
    const owner = file.functionAt(start);
    const key = `${name} ${before === "::" || isAccessed ? before : ""} ${file.path} ${owner?.start} ${isAccessed && this.classes.size}`;
    if (this.#seen.has(key)) return;
    this.#seen.add(key);
    if (this.isCutShort) return void this.#varying.add("");
    this.names.add(name);
    if (this.#addMacro(name, isTemplateArgument)) return;
    if (!isAccessed && templateParametersAt(token).includes(name)) {
      // Elsewhere, the arguments are written where the template is used, and so are in the closure.
      if (this.#isInTemplate) this.#varying.add(name);
      return;
    }
    const hasLocals = !isAccessed && before !== "::" && this.#addLocals(token);
    const isInClass = owner ? owner.owners.some(({ kind }) => kind !== "namespace") : true;
    const isMeant = (scope: readonly Scope[]): boolean =>
      isAccessed
        ? [...this.classes].some((each) => each.scope.at(-1)?.name === scope.at(-1)?.name)
        : !isMember({ scope }) ||
          before === "::" ||
          (isInClass && !(hasLocals && isLocal(token)) && this.#mayInherit(token, scope));
    const meanings = this.#addDeclarations(name, isMeant);
    const isDeclared = Object.values(meanings).some(({ length }) => length > 0);
    this.#words.set(token, { isFound: isDeclared || hasLocals, isAccessed, before, after, meanings });
    if (isDeclared || hasLocals || isAccessed) return;
    this.foreign.add(name);
    if (looksLikeMacro(name) && !PLAIN_CONSTANT.test(name)) this.#varying.add(name);
  }

  /** Whether the word stands in the class of that scope, or in one that has bases. */
  #mayInherit(token: Token, scope: readonly Scope[]): boolean {
    const { file, start } = token;
    const around = classesAround(token).map((each) => each.scope.at(-1));
    const names = [...around, ...(file.functionAt(start)?.owners ?? [])].map((each) => each?.name ?? "");
    return names.some(
      (name) =>
        name === scope.at(-1)?.name ||
        this.project.declarations.classesNamed(name).some(({ bases }) => bases.length > 0),
    );
  }

  #addMacro(name: string, isTemplateArgument: boolean): boolean {
    const definitions = this.#inSight(this.project.macros.definitionsOf(name), name);
    if (definitions.length === 0) return false;
    if (this.at.file.shapes(name)?.role === "specifier") return true;
    const isNumber = definitions.every(({ body }) => /^\(?\d+\)?$/.test(spell(body)));
    if ((definitions.length > 1 || definitions.some(isConditional)) && (isTemplateArgument || !isNumber))
      this.#varying.add(name);
    for (const definition of definitions) {
      const { parameters = [], body } = definition.read();
      if (body.some(({ text }) => text === "##")) this.#varying.add(name);
      this.add(body.filter(({ text }) => !parameters.includes(text)));
    }
    return true;
  }

  #addLocals(token: Token): boolean {
    const locals = localsFor(token);
    const isAside = ({ name }: (typeof locals)[number]): boolean => !isReadWith(name, token);
    if (locals.some(isAside) && new Set(locals.map((each) => spell(typeTokensOf(each)))).size > 1)
      this.#varying.add(token.text);
    for (const local of locals) {
      const tokens = typeTokensOf(local);
      if ((isDeduced(local) && local.rest.length === 0) || tokens.some(({ kind }) => kind === "directive"))
        this.#varying.add(token.text);
      this.add(tokens);
    }
    return locals.length > 0;
  }

  #addDeclarations(name: string, isMeant: (scope: readonly Scope[]) => boolean): Meanings {
    const { declarations } = this.project;
    const others = this.#inSight(declarations.othersNamed(name), name).filter(({ scope }) => isMeant(scope));
    const classes = this.#inSight(declarations.classesNamed(name), name).filter(({ scope }) =>
      isMeant(scope.slice(0, -1)),
    );
    const functions = this.#inSight(declarations.functionsNamed(name), name).filter(
      (each) => !each.isConstructor && isMeant(each.isFriend ? [] : each.outline.scope),
    );
    if (others.length + classes.length + functions.length > MOST_NAMESAKES) {
      this.#hasManyNamesakes = true;
      this.#varying.add(name);
      return { others, classes, functions };
    }
    const reading = { isDeep: this.isDeep, isInSeveralScopes: this.#isInSeveralScopes };
    this.#doubts.push([name, () => haveAlternatives(name, { others, classes, functions }, reading)]);
    for (const other of others) this.#addOther(other);
    for (const definition of classes) this.addClass(definition);
    for (const each of functions) this.#addFunction(each);
    return { others, classes, functions };
  }

  #addOther(other: OtherDeclaration): void {
    const { defined, tokens } = typePartsOf(other);
    if (defined) this.addClass(defined);
    this.add(tokens);
  }

  #addFunction({ name, returnType, parameters }: FunctionDeclaration): void {
    if (returnType.some(({ text }) => text === "auto")) this.#varying.add(name);
    this.add(returnType);
    if (this.isDeep) for (const { type } of parameters) this.add(type);
  }

  #inSight<T extends Place>(all: readonly T[], name: string): T[] {
    return inSightOrRival(all, name, this.at.file, this.project);
  }
}

/** Of the names that the project does not declare, those that may be a class or function of one side. */
export const isUnknownLibraryName = (name: string): boolean =>
  !sideOfBuiltin(name) &&
  !looksLikeMacro(name) &&
  !/^(?:std|cuda|(?:cuda|hip)[A-Z]\w*|__\w+__|cu(?:Float|Double)?Complex|uint|ushort|ulong)$/.test(name);

/** Whether the expression may have another type in another configuration, instantiation or use of its macro. */
export function typeMayVary(project: Project, expression: Place): boolean {
  const { file, start } = expression;
  if (file.directiveAt(start)) return true;
  return new TypeClosure(project, expression).add(file.tokensIn(expression)).complete().varying.size > 0;
}

/** Whether the expression is a pointer wherever it is compiled, given that it is one for clang. */
export function isAlwaysPointer(project: Project, expression: Place): boolean {
  const [first, second] = expression.file.tokensIn(expression);
  if (!first || expression.file.directiveAt(first.start)) return false;
  const locals = second || first.file.shapes(first.text) ? [] : localsFor(first);
  const isDeclaredSo =
    locals.length > 0 &&
    isLocal(first) &&
    unusualDeclarationsOf(first).length === 0 &&
    locals.every(({ type }) => type.findLast(({ text }) => !isKeyword(text))?.text === "*");
  return isDeclaredSo || !typeMayVary(project, expression);
}

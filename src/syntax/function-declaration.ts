import { STANDARD_SPECIFIERS } from "../text/keywords.ts";
import { Collection } from "./collection.ts";
import { findLambdas } from "./lambdas.ts";
import type {
  FunctionDeclaration,
  Items,
  Lambda,
  NodeFilter,
  NodeTypes,
  Parameter,
  Place,
  SourceFile,
  SyntaxNode,
  Token,
} from "./model.ts";
import type { FunctionOutline, Scope } from "./outline-types.ts";
import { readParameters, withoutAttributes } from "./parameters.ts";

/** Parameters hold tokens, which are too large to keep for every function. */
const recentParameters = new Map<FunctionDeclaration, readonly Parameter[]>();
const MOST_RECENT = 16_384;

export class ParsedFunction implements FunctionDeclaration {
  #qualifiedName: string | undefined;
  #templateParameters: readonly string[] | undefined;
  #lambdas: Items<Lambda> | undefined;

  constructor(
    readonly file: SourceFile,
    readonly outline: FunctionOutline,
  ) {}

  get start(): number {
    return this.outline.start;
  }

  get end(): number {
    return this.outline.end;
  }

  get name(): string {
    return this.outline.name;
  }

  get namePlace(): Place {
    return this.file.place({ start: this.outline.nameStart, end: this.outline.parameterList.start });
  }

  get specifierPlace(): Place {
    return this.file.place({ start: this.outline.specifiersStart, end: this.outline.specifiersStart });
  }

  get body(): Place | undefined {
    return this.outline.body && this.file.place(this.outline.body);
  }

  get isDefinition(): boolean {
    return this.outline.form === "definition" || this.outline.form === "special";
  }

  get isFriend(): boolean {
    return this.outline.words.includes("friend");
  }

  get isInClass(): boolean {
    return this.outline.scope.at(-1)?.kind === "class" && !this.isFriend;
  }

  get owners(): readonly Scope[] {
    const { scope, qualifier } = this.outline;
    if (qualifier.length === 0 && !this.isFriend) return scope;
    return [...(this.isFriend ? scope.filter(({ kind }) => kind === "namespace") : scope), ...qualifier];
  }

  get qualifiedName(): string {
    this.#qualifiedName ??= [...this.owners.map(({ name }) => name).filter(Boolean), this.name].join("::");
    return this.#qualifiedName;
  }

  get isConstructor(): boolean {
    return this.name === this.owners.at(-1)?.name && this.owners.at(-1)?.kind !== "namespace";
  }

  get isDestructor(): boolean {
    return this.name.startsWith("~");
  }

  get templateParameters(): readonly string[] {
    const { scope, templates } = this.outline;
    if (!this.#templateParameters) {
      let all: readonly string[] = [];
      for (const names of scope.map(({ templateParameters }) => templateParameters ?? []).concat(templates))
        all = all.length === 0 ? names : names.length === 0 ? all : all.concat(names);
      this.#templateParameters = all;
    }
    return this.#templateParameters;
  }

  get hasOwnTemplate(): boolean {
    const { templates, qualifier } = this.outline;
    return templates.length > qualifier.filter(({ templateArguments }) => templateArguments !== undefined).length;
  }

  get isSpecialization(): boolean {
    return this.outline.templates.some((parameters) => parameters.length === 0);
  }

  get parameters(): readonly Parameter[] {
    let parameters = recentParameters.get(this);
    if (!parameters) {
      if (recentParameters.size >= MOST_RECENT) recentParameters.clear();
      parameters = readParameters(this.file.place(this.outline.parameterList));
      recentParameters.set(this, parameters);
    }
    return parameters;
  }

  get headTokens(): Token[] {
    return this.file.tokensIn({ start: this.start, end: this.outline.declaratorStart });
  }

  get suffixTokens(): Token[] {
    return this.file.tokensIn({ start: this.outline.parameterList.end, end: this.outline.signatureEnd });
  }

  get returnType(): Token[] {
    const suffix = this.suffixTokens;
    const arrow = suffix.findIndex(({ text }) => text === "->");
    const { specifiersStart: start, declaratorStart: end } = this.outline;
    const written = arrow < 0 ? this.file.tokensIn({ start, end }) : suffix.slice(arrow + 1);
    return withoutAttributes(written).filter(({ text }) => !STANDARD_SPECIFIERS.has(text) && text !== "(");
  }

  get lambdas(): Items<Lambda> {
    this.#lambdas ??= new Collection(findLambdas(this.file.tokensIn(this)));
    return this.#lambdas;
  }

  get bodyNode(): SyntaxNode | undefined {
    return this.outline.body && this.file.tree.body(this.outline.body);
  }

  get isParsed(): boolean {
    const { body } = this.outline;
    return !this.file.gapAt(this) && (!body || this.file.tree.bodyIsSound(body));
  }

  find(types: NodeTypes, filter?: NodeFilter): Items<SyntaxNode> {
    return new Collection(this.body ? [this.body] : []).find(types, filter);
  }
}

// The functions that macros declare. The index does not list them.
import {
  closingAngle,
  closingBracket,
  contains,
  type Directive,
  type FunctionDeclaration,
  isKeyword,
  type Lexeme,
  memo,
  type Place,
  type Project,
  type SourceFile,
  sideOfBuiltin,
  splitAtCommas,
  type Token,
} from "../../src/unstable.ts";
import { pastedNames } from "./pasted-names.ts";

/** One that has a body is another function, unless it specialises or overrides. */
type Form = "declaration" | "friend" | "specialisation" | "instantiation" | "definition";

interface Written {
  readonly name: string;
  readonly form: Form;
  readonly parameterCount: number;
  readonly at: Place;
  readonly directive: Directive;
}

const NO_TYPE = /^(?:return|else|case|new|delete|throw|do|co_return|operator)$/;

/** The words before the declarator that starts at `index`, if they can be its specifiers and its type. */
function headBefore(tokens: readonly Token[], index: number): string[] | undefined {
  const head: string[] = [];
  for (let at = index - 1, depth = 0; at >= 0 && !/^[;{}:]$/.test(tokens[at]?.text ?? ""); at--) {
    const { kind, text } = tokens[at] as Token;
    depth += Number(text === ">") - Number(text === "<");
    const isPartOfType = kind === "word" ? !NO_TYPE.test(text) : /^(?:[*&<]|&&|::)$/.test(text);
    if (depth < 0 || (depth === 0 && !isPartOfType)) return undefined;
    head.unshift(text);
  }
  return head;
}

function formOf(head: readonly string[], hasBody: boolean): Form {
  if (head.join(" ").startsWith("template < >")) return "specialisation";
  if (head.includes("template") && head[head.indexOf("template") + 1] !== "<") return "instantiation";
  if (hasBody) return "definition";
  return head.includes("friend") ? "friend" : "declaration";
}

/** The name of the declarator at `index`, and the index after it. Every destructor is `~`. */
function nameAt(tokens: readonly Token[], index: number): [name: string, next: number] | undefined {
  const { kind, text } = tokens[index] as Token;
  if (text === "~") return [text, index + 2];
  if (text === "operator") {
    const open = tokens.findIndex((token, at) => at > index + 1 && token.text === "(");
    return [tokens.slice(index, Math.max(open, index + 1)).reduce((name, token) => name + token.text, ""), open];
  }
  if (kind !== "word" || isKeyword(text)) return undefined;
  return [text, tokens[index + 1]?.text === "<" ? closingAngle(tokens, index + 1) + 1 : index + 1];
}

function writtenIn(body: readonly Token[], directive: Directive): Written[] {
  return body.flatMap((_, index) => {
    const [name, open = 0] = nameAt(body, index) ?? [];
    if (!name || open <= 0 || body[open]?.text !== "(") return [];
    const head = headBefore(body, index);
    const close = closingBracket(body, open);
    const isCall =
      name !== "~" &&
      (!head?.length ||
        (head.at(-1) === "::" && !head.includes("template") && !head.includes("friend")) ||
        (head.length === 2 && /^[*&]/.test(head[1] ?? "") && close === body.length - 1));
    if (!head || isCall || close < 0) return [];
    const hasBody = body.slice(close).find(({ text }) => text === ";" || text === "{")?.text === "{";
    const parameterCount = splitAtCommas(body.slice(open + 1, close).filter(isNoVoid)).length;
    return { name, form: formOf(head, hasBody), parameterCount, at: directive, directive };
  });
}

const isNoVoid = ({ text }: Lexeme, _: number, { length }: readonly Lexeme[]): boolean => text !== "void" || length > 1;

/** The words that the file passes to the macro, outside function bodies. */
function argumentsIn(file: SourceFile, macroName: string): Token[] {
  const lists = [file.tokens, ...file.directives.items.map(({ tokens }) => tokens)];
  return lists.flatMap((tokens) =>
    tokens.flatMap((macro, index) => {
      if (macro.text !== macroName || tokens[index + 1]?.text !== "(") return [];
      const body = file.functionAt(macro.start)?.body;
      const isDefined = index === 0 && file.directiveAt(macro.start) !== undefined;
      if (isDefined || (body && contains(body, macro))) return [];
      return splitAtCommas(tokens.slice(index + 2, closingBracket(tokens, index + 1))).flatMap((argument) =>
        argument.length === 1 ? argument : [],
      );
    }),
  );
}

const byDirective = new WeakMap<Directive, readonly Written[]>();

function writtenByMacros(project: Project): Map<string, Written[]> {
  const { macros } = project;
  const found = new Map<string, Written[]>();
  /** By macro, the functions whose name is one of its parameters. */
  const unnamed = new Map<string, Written[]>();
  for (const name of macros.names)
    for (const definition of macros.definitionsOf(name)) {
      const { directive } = definition;
      const { parameters = [], body } = definition.read();
      for (const each of memo(byDirective, directive, () => writtenIn(body, directive)))
        if (parameters.includes(each.name)) memo(unnamed, name, () => []).push(each);
        else memo(found, each.name, () => []).push(each);
    }
  for (const [name, functions] of unnamed)
    for (const at of project.filesWith([name]).flatMap((file) => argumentsIn(file, name)))
      memo(found, at.text, () => []).push(...functions.map((each) => ({ ...each, at })));
  return found;
}

function namesakesOf(declaration: FunctionDeclaration, project: Project): Written[] {
  const { name, isDestructor, parameters, file } = declaration;
  const all = project.derive(writtenByMacros).get(isDestructor ? "~" : name.replace(/\s/g, "")) ?? [];
  const isVariadic = parameters.some((each) => each.isVariadic);
  return all.filter(
    ({ parameterCount, at }) =>
      (isVariadic || parameterCount === parameters.length) && project.includes.shareAUnit(at.file, file),
  );
}

/** A macro that may declare the function again, or specialise it. */
export function macroDeclarationOf(declaration: FunctionDeclaration, project: Project): Place | undefined {
  const { isConstructor, isDestructor, templateParameters, owners, isFriend } = declaration;
  if (isConstructor || isDestructor) return undefined;
  const isFree = isFriend || owners.every(({ kind }) => kind === "namespace");
  // `match-declarations` gives an instantiation its template's attributes.
  const mayBeIt = ({ form }: Written): boolean =>
    form === "specialisation" ? templateParameters.length > 0 : form === "friend" || (form === "declaration" && isFree);
  return namesakesOf(declaration, project).find(mayBeIt)?.at;
}

/** A macro that may write an overrider of the virtual function, or a function that it overrides. */
export function macroOverriderOf(member: FunctionDeclaration, project: Project): Place | undefined {
  return namesakesOf(member, project)[0]?.at;
}

/** The `#define`s that may write a function of that name, for a unit that holds the file. */
export function macrosWriting(name: string, file: SourceFile, project: Project): Directive[] {
  const { declarations, includes } = project;
  const written = includes.inSight(project.derive(writersByName).get(name) ?? [], file);
  const isUnlisted = includes.inSight(declarations.functionsNamed(name), file).length === 0 && !sideOfBuiltin(name);
  const pasting = isUnlisted ? project.derive(pastedNames).filter(({ pattern }) => pattern.test(name)) : [];
  return [...written, ...includes.inSight(pasting, file)].map(({ directive }) => directive);
}

function writersByName(project: Project): Map<string, { file: SourceFile; directive: Directive }[]> {
  return new Map(
    [...project.derive(writtenByMacros)].map(([name, all]) => [
      name,
      all.map(({ at, directive }) => ({ file: at.file, directive })),
    ]),
  );
}

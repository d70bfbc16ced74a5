// Reads a function's signature through the macros that Microsoft's headers spell it with.
import { type FunctionDeclaration, skipGroup, spell, type Token } from "../src/unstable.ts";
import type { HeaderSet, Macros } from "./header-set.ts";
import type { HostFunction } from "./model.ts";
import { conditionAt } from "./places.ts";

const CONVENTIONS = ["__cdecl", "__stdcall", "__fastcall", "__vectorcall"];
const TYPE_WORDS = ["void", "bool", "char", "short", "int", "long", "unsigned", "float", "double", "_Complex"];

function typeOf(tokens: readonly Token[], macros: Macros): string {
  const isDecoration = (word: string): boolean =>
    /^_*[A-Z][A-Z\d_]+$/.test(word) && !macros.expandingTo(TYPE_WORDS).has(word);
  const words = tokens.map(({ text }) => text).filter((word) => !isDecoration(word));
  // Only a const before a star belongs to the function's type.
  const kept = words.filter((word, at) => word !== "const" || words.includes("*", at));
  return kept
    .join(" ")
    .replaceAll(" *", "*")
    .replace(/\b(short|long) int\b/, "$1");
}

/** Whether a wrapper can repeat the word, and it means one of `meanings` and no import or linkage. */
function means(word: string, meanings: readonly string[], macros: Macros): boolean {
  if (macros.isEverUndefined(word) || macros.expandingTo(["__declspec", "extern"]).has(word)) return false;
  return macros.expandingTo(meanings).has(word);
}

function exceptionsOf({ suffixTokens }: FunctionDeclaration, macros: Macros): string {
  const at = suffixTokens.findIndex(({ text }) => means(text, ["noexcept", "throw"], macros));
  if (at < 0) return "";
  const end = suffixTokens[at + 1]?.text === "(" ? skipGroup(suffixTokens, at + 1) : at + 1;
  return spell(suffixTokens.slice(at, end));
}

function namesCLinkage(word: string, macros: Macros, seen = new Set<string>()): boolean {
  if (word === '"C"') return true;
  if (seen.has(word)) return false;
  seen.add(word);
  return macros.definitionsOf(word).some(({ body }) => body.some(({ text }) => namesCLinkage(text, macros, seen)));
}

/** The starts of the tokens that lie in an `extern "C"` block. */
function offsetsInCBlocks({ root, macros }: HeaderSet): Set<number> {
  const offsets = new Set<number>();
  const open: boolean[] = [];
  const { tokens } = root;
  for (const [at, { text, start }] of tokens.entries()) {
    const role = root.shapes(text)?.role;
    const before = tokens[at - 1];
    if (text === "}" || role === "close-namespace") open.pop();
    else if (text === "{") open.push(before?.kind === "string" ? before.text === '"C"' : open.at(-1) === true);
    else if (role === "open-namespace") open.push(namesCLinkage(text, macros));
    else if (open.at(-1)) offsets.add(start);
  }
  return offsets;
}

/** Returns the function that reads the signatures of one header. */
export function signatureReader(headers: HeaderSet): (declaration: FunctionDeclaration) => HostFunction {
  const { macros } = headers;
  const inCBlocks = offsetsInCBlocks(headers);
  return (declaration) => {
    const head = declaration.headTokens.map(({ text }) => text);
    const inCBlock = inCBlocks.has(declaration.start);
    return {
      name: declaration.name,
      condition: conditionAt(declaration.namePlace),
      returnType: typeOf(declaration.returnType, macros),
      parameterTypes: declaration.parameters.map(({ type }) => typeOf(type, macros)),
      namespaces: declaration.owners.map(({ name }) => name),
      hasCLinkage: head.some((word) => namesCLinkage(word, macros)) || (inCBlock && !head.includes('"C++"')),
      convention: head.find((word) => means(word, CONVENTIONS, macros)) ?? "",
      exceptions: exceptionsOf(declaration, macros),
    };
  };
}

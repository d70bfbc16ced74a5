// Which side may read a variable that lives outside functions.
import { type OtherDeclaration, type Project, skipGroup, type Token } from "../../src/unstable.ts";

export type Storage = "managed" | "device" | "constant" | "constant-array" | "host";

export const DEVICE_STORAGE = ["__device__", "__constant__", "__shared__"];

const DEEPEST = 8;

/** Whether the tokens have one of the words in every configuration. That of `Span<const int>` is another type's. */
function alwaysHas(tokens: readonly Token[], words: readonly string[], project: Project, depth = 0): boolean {
  for (let index = 0; index < tokens.length && depth < DEEPEST; index = skipGroup(tokens, index)) {
    const { text, file } = tokens[index] as Token;
    if (words.includes(text)) return true;
    if (!project.macros.expandingTo(words).has(text)) continue;
    const all = project.macros.definitionsOf(text);
    const near = project.includes.inSight(all, file);
    if ((near.length > 0 ? near : all).every(({ body }) => alwaysHas(body, words, project, depth + 1))) return true;
  }
  return false;
}

export function storageOf(variable: OtherDeclaration, name: string, project: Project): Storage {
  const { macros } = project;
  const tokens = variable.file.tokensIn(variable);
  const words = tokens.map(({ text }) => text);
  const head = words.slice(0, words.indexOf(name) + 2);
  const has = (wanted: string[]): boolean => head.some((word) => macros.expandingTo(wanted).has(word));
  if (has(["__managed__"])) return "managed";
  if (has(DEVICE_STORAGE) || head.includes("texture")) return "device";
  const isInitialized = words.includes("=") || words.includes("{") || words.includes("(");
  const makeConstant = isInitialized && !head.includes("*") ? ["constexpr", "const"] : ["constexpr"];
  if (has(["volatile"]) || !alwaysHas(tokens.slice(0, head.length), makeConstant, project)) return "host";
  return head.includes("[") ? "constant-array" : "constant";
}

export function isStaticMember(other: OtherDeclaration, { macros }: Project): boolean {
  if (other.kind !== "variable" || other.scope.at(-1)?.kind !== "class") return false;
  const spellings = macros.expandingTo(["static"]);
  return other.file.tokensIn(other).some(({ text }) => spellings.has(text));
}

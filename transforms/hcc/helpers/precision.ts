// Which of HC's overloads a call of its math means.
import { closingBracket, skipGroup, type Token } from "../../../src/unstable.ts";
import { localsFor } from "../../helpers/locals.ts";
import type { LibraryUse } from "./library-uses.ts";

/** Nothing for an operator or an integer, and `unknown` for all but a literal or a local of a built-in type. */
function precisionOf(token: Token): string[] {
  const { kind, text } = token;
  if (kind === "number") return /^(?:0x|[\d']+[ul]*$)/i.test(text) ? [] : [/f$/i.test(text) ? "float" : "double"];
  if (kind !== "word") return /^[-+*/()]$/.test(text) ? [] : ["unknown"];
  const locals = localsFor(token);
  if (locals.length === 0) return ["unknown"];
  const types = locals.flatMap(({ type }) => type.map((each) => each.text));
  const words = new Set(types.filter((word) => !/^(?:const|unsigned|int|[*&]|__restrict\w*)$/.test(word)));
  return words.size > 1 ? ["unknown"] : [...words];
}

/** The type of the call's argument, if plain arithmetic on locals and literals shows it. */
export function argumentPrecision({ tokens, next }: LibraryUse): "float" | "double" | undefined {
  const found = new Set<string>();
  const end = tokens[next]?.text === "(" ? closingBracket(tokens, next) : next;
  for (let at = next + 1; at < end; at = tokens[at]?.text === "[" ? skipGroup(tokens, at) : at + 1)
    if (tokens[at]?.text !== "[") for (const each of precisionOf(tokens[at] as Token)) found.add(each);
  if ([...found].some((each) => each !== "float" && each !== "double")) return undefined;
  return (["double", "float"] as const).find((each) => found.has(each));
}

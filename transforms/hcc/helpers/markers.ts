// HCC's ways to say where a function runs.
import {
  between,
  closingBracket,
  openingBracket,
  type Place,
  spell,
  splitAtCommas,
  type Token,
  wordSet,
} from "../../../src/unstable.ts";

export interface Marker extends Place {
  /** The index of the token after it. */
  readonly next: number;
  /** `__host__` and `__device__`, as far as it says so. */
  readonly attributes: readonly string[];
  /** What is left of it: other attributes in the same brackets. */
  readonly rest: string;
}

const SIDES: Readonly<Record<string, string>> = { hc: "__device__", amp: "__device__", cpu: "__host__" };
const sideOf = (tokens: readonly Token[]): string | undefined => {
  const name = spell(tokens).replace(/^__(\w+)__$/, "$1");
  return Object.hasOwn(SIDES, name) ? SIDES[name] : undefined;
};

export const MAY_HOLD_MARKER = /[[(,]\s*(?:__)?(?:hc|amp|cpu)(?:__)?\s*[\]),]|\b__(?:HC|CPU)__\b/;

/** Anywhere else, `restrict(amp)` is a call. A macro's body may start with it. */
function followsParameters(tokens: readonly Token[], index: number): boolean {
  const before = tokens[index - 1];
  if (!before || before.kind === "directive") return true;
  if (before.text === ")")
    return !/^(?:if|while|for|void)$/.test(tokens[openingBracket(tokens, index - 1) - 1]?.text ?? "");
  const isSuffix = QUALIFIERS.has(before.text) || before.text === "]" || /^(?:__|[A-Z])/.test(before.text);
  return isSuffix && (before.text === "]" || followsParameters(tokens, index - 1));
}

/** Whether `__HC__` or `__CPU__` is a marker here. The project may have a constant of that name. */
function isMarkerWord(tokens: readonly Token[], index: number): boolean {
  const beside = tokens[index + 1] ?? tokens[index - 1];
  return followsParameters(tokens, index) || beside?.kind === "word" || /^(?:~|::|\[)$/.test(beside?.text ?? "");
}

/** `[[hc]]`, `__attribute__((hc))`, `restrict(amp)` or `__HC__`, if one starts at `index`. */
export function markerAt(tokens: readonly Token[], index: number): Marker | undefined {
  const [first, second] = [tokens[index], tokens[index + 1]];
  if (!first) return undefined;
  if ((first.text === "__HC__" || first.text === "__CPU__") && isMarkerWord(tokens, index))
    return {
      ...between(first, first),
      next: index + 1,
      attributes: [first.text === "__HC__" ? "__device__" : "__host__"],
      rest: "",
    };
  const isStandard = first.text === "[" && second?.text === "[";
  const isRestrict = first.text === "restrict";
  if (!isStandard && !((isRestrict || /^__attribute(?:__)?$/.test(first.text)) && second?.text === "("))
    return undefined;
  const close = closingBracket(tokens, isStandard ? index : index + 1);
  if (close < 0) return undefined;
  const inside = tokens.slice(index + (isStandard || isRestrict ? 2 : 3), isRestrict ? close : close - 1);
  const entries = splitAtCommas(inside);
  const attributes = entries.flatMap((entry) => sideOf(entry) ?? []);
  const others = entries
    .filter((entry) => !sideOf(entry))
    .map(spell)
    .join(", ");
  if (attributes.length === 0 || (isRestrict && (others || !followsParameters(tokens, index)))) return undefined;
  const rest = others && (isStandard ? `[[${others}]]` : `${first.text}((${others}))`);
  return { ...between(first, tokens[close] as Token), next: close + 1, attributes, rest };
}

const QUALIFIERS = wordSet("const volatile & && mutable constexpr override final noexcept throw");
const TAKE_PARENTHESES = wordSet(
  "noexcept throw decltype restrict __attribute__ __attribute __launch_bounds__ alignas",
);
const ENDS_SIGNATURE = wordSet("{ ; : = , ) -> try asm __asm __asm__");

/** Whether the signature ends after the qualifiers and attributes that start at `from`. So does a macro's body. */
export function endsSignature(tokens: readonly Token[], from: number, isAttribute: (word: string) => boolean): boolean {
  let index = from;
  for (let text = tokens[index]?.text ?? ""; ; text = tokens[index]?.text ?? "") {
    const open = text === "[" ? index : TAKE_PARENTHESES.has(text) && tokens[index + 1]?.text === "(" ? index + 1 : -1;
    if (open >= 0 && text !== "decltype") index = closingBracket(tokens, open) + 1 || tokens.length;
    else if (QUALIFIERS.has(text) || isAttribute(text) || tokens[index]?.kind === "directive") index++;
    else return index >= tokens.length || ENDS_SIGNATURE.has(text);
  }
}

/** What a trailing attribute belongs to. */
export type Owner =
  | { readonly kind: "lambda"; readonly introducerEnd: number }
  | { readonly kind: "function"; readonly parameters: number }
  | { readonly kind: "type" };

const isIntroducerEnd = (tokens: readonly Token[], index: number): boolean =>
  tokens[index]?.text === "]" &&
  !/^(?:operator|new|delete|\[)$/.test(tokens[openingBracket(tokens, index) - 1]?.text ?? "") &&
  tokens[openingBracket(tokens, index) + 1]?.text !== "[";

/** Whether `(*name)` or its like ends at `close`, and not `operator()`, `(max)` or a macro that writes a name. */
export function isPointerDeclarator(tokens: readonly Token[], close: number): boolean {
  if (tokens[close]?.text !== ")") return false;
  return tokens.slice(openingBracket(tokens, close), close).some(({ text }) => /^[*&]$/.test(text));
}

export function ownerOf(
  tokens: readonly Token[],
  marker: number,
  isAttribute: (word: string) => boolean,
): Owner | undefined {
  for (let index = marker - 1; index >= 0 && !/^[;{}]$/.test(tokens[index]?.text ?? ""); index--) {
    if (isIntroducerEnd(tokens, index)) return { kind: "lambda", introducerEnd: index };
    const { text } = tokens[index] as Token;
    if (text === "]") index = openingBracket(tokens, index);
    if (text !== ")") continue;
    index = openingBracket(tokens, index);
    let name = index - 1;
    if (index < 0) return undefined;
    if (TAKE_PARENTHESES.has(tokens[name]?.text ?? "")) continue;
    while (isAttribute(tokens[name]?.text ?? "")) name--;
    if (isIntroducerEnd(tokens, name)) return { kind: "lambda", introducerEnd: name };
    return isPointerDeclarator(tokens, name) ? { kind: "type" } : { kind: "function", parameters: index };
  }
  return undefined;
}

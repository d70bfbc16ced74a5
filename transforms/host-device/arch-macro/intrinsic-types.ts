// The intrinsics that HIP has too, but with other types than CUDA's.
import { type Branch, closingBracket, spell, type Token } from "../../../src/unstable.ts";
import { localsFor } from "../../helpers/locals.ts";
import type { SeesAfterwards } from "./library-headers.ts";

const UNSIGNED_IN_HIP = /^__(?:popc|ffs)(?:ll)?$/;
const LONG_LONG = /\blong long\b/;

/** The statement around a token, or the part of a loop's head. */
function statementAt(tokens: readonly Token[], index: number): readonly Token[] {
  const isEnd = ({ kind, text }: Token): boolean => kind === "directive" || /^[;{}]$/.test(text);
  const end = tokens.findIndex((token, at) => at > index && isEnd(token));
  return tokens.slice(tokens.slice(0, index).findLastIndex(isEnd) + 1, end < 0 ? undefined : end);
}

/** Whether a template deduces the result's type, or a difference may be negative where the sign counts. */
function needsSign(tokens: readonly Token[], index: number): boolean {
  const texts = statementAt(tokens, index).map(({ text }) => text);
  return (
    /\bstd :: (?:min|max|clamp) \(/.test(texts.join(" ")) ||
    (texts.includes("-") && texts.some((text) => /^(?:[<>]=?|[/%]|abs|min|max|auto|float|double)$/.test(text)))
  );
}

/** HIP overloads `__ffsll` on the two `long long` types, so that `uint64_t` and `size_t` fit neither better. */
function isAmbiguous(tokens: readonly Token[], index: number): boolean {
  if (tokens[index]?.text !== "__ffsll") return false;
  const argument = tokens.slice(index + 2, closingBracket(tokens, index + 1));
  const types = [argument, ...argument.flatMap(localsFor).map(({ type }) => type)];
  return !types.some((type) => LONG_LONG.test(spell(type)));
}

/** A call that HIP's declaration would make fail, or give another value. */
export function retypedCallIn({ file, start, end }: Branch, sees: SeesAfterwards): Token | undefined {
  const inMacros = file.directivesIn({ start, end }).flatMap(({ name, tokens }) => (name === "define" ? [tokens] : []));
  return [file.tokensIn({ start, end }), ...inMacros]
    .flatMap((tokens) =>
      tokens.filter(
        (token, index) =>
          UNSIGNED_IN_HIP.test(token.text) && sees(token) && (needsSign(tokens, index) || isAmbiguous(tokens, index)),
      ),
    )
    .at(0);
}

import { chevronsAt } from "../syntax/launches.ts";
import type { SourceFile, Token } from "../syntax/model.ts";
import { closingAngle, closingBracket, spell, splitAtCommas } from "../syntax/tokens.ts";
import type { Preprocessed } from "../toolchain/preprocessed.ts";

type Definition = (name: string) => string | undefined;

/** The threads of `256`, `WIDTH * 2` or `dim3(16, 16)`, with numbers and names for such products alone. */
function threadsOf(text: string, definitionOf: Definition, depth = 0): number {
  return text
    .replace(/\bdim3\b|[\s(){}]/g, "")
    .split(/[,*]/)
    .map((factor) => {
      if (/^\d+[uU]?$/.test(factor)) return Number.parseInt(factor, 10);
      const value = depth < 8 && /^\w+$/.test(factor) ? definitionOf(factor) : undefined;
      return value ? threadsOf(value, definitionOf, depth + 1) : Number.NaN;
    })
    .reduce((a, b) => a * b);
}

/** What the one declaration of a name, which nothing else assigns, gives it. */
function constantValue(name: string, tokens: readonly Token[]): string | undefined {
  const writes = tokens.flatMap(({ text }, index) =>
    text === name &&
    (/^(?:[-+*/]?=|[({]|\+\+|--|<<=)$/.test(tokens[index + 1]?.text ?? "") ||
      (tokens[index + 1]?.text === "." && /^[-+*/]?=$/.test(tokens[index + 3]?.text ?? "")) ||
      tokens[index - 1]?.text === "&")
      ? index
      : [],
  );
  const [at, another] = writes;
  if (at === undefined || another !== undefined || tokens[at - 1]?.kind !== "word") return undefined;
  const end =
    tokens[at + 1]?.text === "="
      ? tokens.findIndex(({ text }, index) => index > at && text === ";")
      : closingBracket(tokens, at + 1) + 1;
  return spell(tokens.slice(at + 1, end)).replace(/^=/, "");
}

function globalConstant(name: string, files: readonly SourceFile[]): string | undefined {
  const [only, another] = files.flatMap((file) =>
    file.text.includes(name)
      ? file.outline.others.filter(({ names }) => names.includes(name)).map((each) => file.tokensIn(each))
      : [],
  );
  return only?.some(({ text }) => /^const(?:expr)?$/.test(text)) && !another ? constantValue(name, only) : undefined;
}

/** The largest block that the files launch the kernel with. `undefined` unless each use of its name is such a launch. */
export function largestLaunch(
  kernel: string,
  files: readonly SourceFile[],
  macros: Preprocessed["macros"],
): number | undefined {
  const name = /(\w+)(?:<|\(|$)/.exec(kernel.replace(/^void |\(anonymous namespace\)::/g, ""))?.[1] ?? "";
  const sizes = files
    .filter(({ text }) => text.includes(name))
    .flatMap((file) => {
      const { tokens } = file;
      return tokens.flatMap((token, index) => {
        if (token.kind === "directive")
          return new RegExp(`^#\\s*define.*\\b${name}\\b`, "s").test(token.text) ? Number.NaN : [];
        if (token.text !== name) return [];
        const next =
          tokens[index + 1]?.text === "<" && !chevronsAt(tokens, index + 1)
            ? closingAngle(tokens, index + 1) + 1
            : index + 1;
        const chevrons = chevronsAt(tokens, next);
        if (!chevrons) return tokens[next]?.text === "(" ? [] : Number.NaN;
        const block = spell(splitAtCommas(tokens.slice(chevrons.configuration, chevrons.last - 2))[1] ?? []);
        const owner = file.functionAt(token.start);
        const local = owner ? file.tokensIn(owner) : [];
        return threadsOf(block, (word) => {
          const [macro, another] = macros.get(word) ?? [];
          if (macro) return another ? undefined : macro.text;
          const isLocal = local.some(({ text }, at) => text === word && local[at - 1]?.kind === "word");
          return isLocal ? constantValue(word, local) : globalConstant(word, files);
        });
      });
    });
  return sizes.length > 0 ? Math.max(...sizes) || undefined : undefined;
}

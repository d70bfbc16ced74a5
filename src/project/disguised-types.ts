// Signatures that read alike, although a name in them makes them two.
import { memo } from "../memo.ts";
import type { Directive, FunctionDeclaration, SourceFile, Token } from "../syntax/model.ts";
import { lastStartingBy } from "../text/span.ts";
import type { MacroTable } from "./macros.ts";
import { addTo } from "./name-index.ts";
import type { TypeNames } from "./type-qualifiers.ts";

const DEEPEST = 8;

/** Whether a `const` before the name qualifies what a parameter points to: an alias of an array, or a macro for a pointer. */
function passesConstOn(name: string, declarations: TypeNames, macros: MacroTable, depth = 0): boolean {
  const isSuch = (meaning: readonly Token[], declarator: RegExp): boolean =>
    !meaning.some(({ text }) => /^[<({]$/.test(text)) &&
    meaning.some(
      ({ kind, text }) =>
        declarator.test(text) ||
        (kind === "word" && text !== name && depth < DEEPEST && passesConstOn(text, declarations, macros, depth + 1)),
    );
  return (
    declarations.othersNamed(name).some((each) => each.kind === "alias" && isSuch(each.file.tokensIn(each), /^\[$/)) ||
    macros.definitionsOf(name).some(({ body }) => isSuch(body, /^[*&]$/))
  );
}

const macroTurns = new WeakMap<SourceFile, Map<string, Directive[]>>();

/** The last `#define` or `#undef` of the word above it in its file. */
function turnBefore({ file, start, text }: Token): Directive | undefined {
  const byName = memo(macroTurns, file, () => {
    const found = new Map<string, Directive[]>();
    for (const each of file.directives) if (/^(?:define|undef)$/.test(each.name)) addTo(found, each.subject, each);
    return found;
  });
  const turns = byName.get(text) ?? [];
  return turns[lastStartingBy(turns, start)];
}

const meaningOf = (turn: Directive | undefined): string | undefined => turn?.tokens.map(({ text }) => text).join(" ");

export function differBehindNames(
  first: FunctionDeclaration,
  second: FunctionDeclaration,
  declarations: TypeNames,
  macros: MacroTable,
): boolean {
  const isConst = (type: readonly Token[]): boolean => type.some(({ text }) => text === "const");
  return (
    first !== second &&
    first.parameters.some(({ type }, index) => {
      const other = second.parameters[index]?.type ?? [];
      const isRedefined = (word: Token): boolean =>
        macros.isEverUndefined(word.text) &&
        other.some(
          (each) =>
            each.text === word.text &&
            each.file === word.file &&
            meaningOf(turnBefore(each)) !== meaningOf(turnBefore(word)),
        );
      return (
        type.some(isRedefined) ||
        (isConst(type) !== isConst(other) && type.some(({ text }) => passesConstOn(text, declarations, macros)))
      );
    })
  );
}

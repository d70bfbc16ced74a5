// Types that the device refuses once it meets a value of them, though no variable is declared so.
import { classesAround, namesOfClass, type OtherDeclaration, type Project, type Token } from "../../../src/unstable.ts";
import { outermost } from "../../helpers/constructors.ts";
import { typePartsOf } from "../../helpers/declared-types.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { typeSpellingsOf } from "../../helpers/type-spellings.ts";
import type { Restriction } from "./restrictions.ts";
import { surelyUnevaluated } from "./unevaluated-operands.ts";

const EMPTY_ARRAY = /\w\s+\w+\s*\[\s*0\s*\]\s*;/g;

/** For each name of a class that has or inherits an array of length 0, the files that define one. */
function withEmptyArrays(project: Project): Map<string, { file: Token["file"] }[]> {
  const found = new Map<string, { file: Token["file"] }[]>();
  for (const file of project.files.filter(({ text }) => text.search(EMPTY_ARRAY) >= 0))
    for (const { index } of file.code.matchAll(EMPTY_ARRAY)) {
      const around = file.functionAt(index) ? [] : classesAround(file.place({ start: index, end: index + 1 }));
      for (const name of around.flatMap(namesOfClass).flatMap((each) => [each, ...typeSpellingsOf(each, project)]))
        found.set(name, [...(found.get(name) ?? []), { file }]);
    }
  const heirs = found.size > 0 ? project.files.flatMap(({ outline }) => outline.classes) : [];
  for (const [name, homes] of found)
    for (const heir of heirs.filter(({ bases }) => bases.includes(name)).flatMap(namesOfClass))
      if (!found.has(heir)) found.set(heir, homes);
  return found;
}

const DEEPEST_ALIAS = 4;
const WIDE_INTEGER = /\b__(?:int128|u?int128_t|float128)\b/;
const WIDE_CONSTANT = /^(?:M_[A-Z\d_]+l|HUGE_VALL|LDBL_(?:MIN|MAX|EPSILON|TRUE_MIN))$/;

/** Whether the word is an alias of a 128-bit number wherever it is declared, and a device may see that. */
function isWideAlias({ text, file }: Token, project: Project, depth = 0): boolean {
  const meanings = project.includes.inSight(project.declarations.othersNamed(text), file);
  const isOne = (each: OtherDeclaration): boolean =>
    each.kind === "alias" &&
    project.view({ compiler: "sycl", side: "device" }, each).sees(each) !== false &&
    withMacroBodies(outermost(typePartsOf(each).tokens), project).some(
      (word) => WIDE_INTEGER.test(word.text) || (depth < DEEPEST_ALIAS && isWideAlias(word, project, depth + 1)),
    );
  return meanings.length > 0 && meanings.every(isOne);
}

const hasWideIntegers = ({ files }: Project): boolean => files.some(({ text }) => WIDE_INTEGER.test(text));

function wideTypeAt(tokens: readonly Token[], index: number, project: Project): string | undefined {
  const { text, file } = tokens[index] as Token;
  const [before, next] = [-1, 1].map((step) => tokens[index + step]?.text);
  if (WIDE_CONSTANT.test(text) && !file.shapes(text)) return text;
  if (project.derive(hasWideIntegers) && isWideAlias(tokens[index] as Token, project)) return text;
  // A constant is folded, and `is_same<T, long double>` makes no value.
  const isIdle = before === "constexpr" || (before === "," && /^is_same/.test(tokens[index - 4]?.text ?? ""));
  return text === "long" && next === "double" && !isIdle ? "long double" : undefined;
}

export function unfitTypesAmong(tokens: readonly Token[], project: Project): Restriction[] {
  const unevaluated = surelyUnevaluated(tokens);
  return tokens.flatMap((at, index) => {
    const refuse = (message: string, instead: string): Restriction => ({
      at,
      reason: "keyword",
      message: `${message}, which the device may lack`,
      help: `${instead}, or run with -p, so that the compiler settles it.`,
    });
    const wide = unevaluated.has(at) ? undefined : wideTypeAt(tokens, index, project);
    if (wide) return refuse(`it uses ${wide}, a number of more than 64 bits`, "Use a narrower type");
    const homes = project.derive(withEmptyArrays).get(at.text);
    return homes && project.includes.inSight(homes, at.file).length > 0
      ? refuse(`${at.text} has an array of length 0`, "Give the array a length")
      : [];
  });
}

// nvcc only warns about most values that a braced list narrows, and clang refuses them.
import {
  BUILTIN_TYPES,
  closingBracket,
  contains,
  itemsIn,
  openingBracket,
  type Place,
  type Project,
  skipGroup,
  spell,
  splitAtCommas,
  type Token,
} from "../../../src/unstable.ts";
import { typePartsOf } from "../../helpers/declared-types.ts";
import { localsFor } from "../../helpers/locals.ts";

/** In the order of the usual arithmetic conversions. */
const RANKS = ["int", "unsigned", "long", "unsigned long", "float", "double"] as const;
type Rank = (typeof RANKS)[number];

const SPELLINGS: Readonly<Record<Rank, RegExp>> = {
  int: /^(?:int[1-4]?|int32_t)$/,
  unsigned: /^(?:unsigned(?: int)?|uint[1-4]?|uint32_t)$/,
  long: /^(?:long(?: long)?(?: int)?|int64_t|ptrdiff_t)$/,
  "unsigned long": /^(?:unsigned long(?: long)?(?: int)?|uint64_t|size_t)$/,
  float: /^float[1-4]?$/,
  double: /^double[1-4]?$/,
};
const WIDENINGS = ["int > long", "unsigned > long", "unsigned > unsigned long", "float > double"];
const DOUBLE_LITERAL = /^(?:\d*\.\d*(?:e[-+]?\d+)?|\d+e[-+]?\d+)$/i;

const DEEPEST_ALIAS = 4;
const QUALIFIER = /^(?:const|static|inline|constexpr|volatile|typedef|using|std|::|[*&=,;]|__\w+__)$/;
/** The intrinsics whose name ends in the type of their result, such as `__float_as_int`. */
const CONVERSION = /^__\w+(?:2(?:lo|hi)?|_as_)(u?int|float|double)(?:_r[nzud])?$/;

const rankNamed = (name: string): Rank | undefined => RANKS.find((rank) => SPELLINGS[rank].test(name));

function rankOf(type: readonly Token[], project: Project, depth = 0): Rank | undefined {
  const words = type.filter(({ text }) => !QUALIFIER.test(text));
  const [only, more] = words;
  const rank = rankNamed(spell(words));
  if (rank || !only || more || depth > DEEPEST_ALIAS) return rank;
  const [alias, another] = project.includes.inSight(project.declarations.othersNamed(only.text), only.file);
  return alias?.kind === "alias" && !another ? rankOf(typePartsOf(alias).tokens, project, depth + 1) : undefined;
}

/** The type of plain arithmetic on local variables and conversions. Anything else, and a constant, gives `undefined`. */
function rankOfValue(value: readonly Token[], project: Project): Rank | undefined {
  const ranks: (Rank | undefined)[] = [];
  let isVariable = false;
  for (let at = 0; at < value.length; at++) {
    const token = value[at] as Token;
    const { kind, text } = token;
    if (text === "[") at = skipGroup(value, at) - 1;
    else if (CONVERSION.test(text)) {
      ranks.push(rankNamed(text.replace(CONVERSION, "$1")));
      isVariable = true;
      at = skipGroup(value, at + 1) - 1;
    } else if (kind === "word") {
      const [local, another] = localsFor(token);
      ranks.push(local && !another ? rankOf(local.type, project) : undefined);
      isVariable ||= local?.rest.length === 0 || !local?.type.some((word) => /^const(?:expr)?$/.test(word.text));
    } else if (DOUBLE_LITERAL.test(text)) ranks.push("double");
    else if (/^[\d.]+f$/i.test(text)) ranks.push("float");
    else if (!/^(?:\d+|[-+*/()])$/.test(text)) return undefined;
  }
  return isVariable && !ranks.includes(undefined) ? RANKS.findLast((rank) => ranks.includes(rank)) : undefined;
}

/** The type that is written for the list, as in `float a[2] = {`, `uint2{` or a function's `return {`. */
function typeOfList(tokens: readonly Token[], open: number): readonly Token[] {
  let last = open - (tokens[open - 1]?.text === "=" ? 2 : 1);
  while (tokens[last]?.text === "]") last = openingBracket(tokens, last) - 1;
  const word = tokens[last];
  if (word?.kind !== "word") return [];
  const owner = word.file.functionAt(word.start);
  if (word.text === "return")
    return owner && ![...owner.lambdas].some((each) => contains(each, word)) ? owner.returnType : [];
  const local = localsFor(word).find(({ name }) => name.start === word.start);
  return local?.type ?? (BUILTIN_TYPES.has(word.text) ? [] : [word]);
}

/** The one type of all elements: of an array, a vector, or a class with neither constructors nor bases. */
function rankOfElements(type: readonly Token[], project: Project): Rank | undefined {
  const { declarations, includes } = project;
  const last = type.at(-1);
  if (!last || type.some(({ text }) => text === "*")) return undefined;
  const [own, another] = includes.inSight(declarations.classesNamed(last.text), last.file);
  if (!own) return rankOf(type, project);
  const { file, body, bases } = own;
  if (another || bases.length > 0 || itemsIn(file.functions.items, body).some((each) => each.isConstructor))
    return undefined;
  const ranks = itemsIn(file.outline.others, body)
    .filter(({ kind }) => kind === "variable")
    .map((each) => rankOf(typePartsOf({ ...each, file }).tokens, project));
  return ranks.every((rank) => rank === ranks[0]) ? ranks[0] : undefined;
}

/** The brace of a list that is seen to narrow a local variable. */
export function narrowedListsIn(code: Place, project: Project): Token[] {
  return code.file.tokensIn(code).filter((token, index, tokens) => {
    const wanted = token.text === "{" ? rankOfElements(typeOfList(tokens, index), project) : undefined;
    const values = wanted ? splitAtCommas(tokens.slice(index + 1, closingBracket(tokens, index))) : [];
    return values
      .map((value) => rankOfValue(value, project))
      .some((given) => given !== undefined && given !== wanted && !WIDENINGS.includes(`${given} > ${wanted}`));
  });
}

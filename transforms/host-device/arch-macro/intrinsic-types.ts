// The intrinsics and vectors that HIP has too, but with other types than CUDA's.
import {
  type Branch,
  closingBracket,
  type Project,
  skipGroup,
  spell,
  splitAtCommas,
  type Token,
} from "../../../src/unstable.ts";
import { typePartsOf } from "../../helpers/declared-types.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { localsFor } from "../../helpers/locals.ts";
import { TypeClosure } from "../../helpers/type-closure.ts";
import { useWithType } from "../helpers/instance-types.ts";
import type { SeesAfterwards } from "./library-headers.ts";

const UNSIGNED_IN_HIP = /^__(?:popc|ffs)(?:ll)?$/;
const LONG_LONG = /\blong long\b/;
const VECTOR = /^(?:make_)?(?:u?(?:char|short|int|long|longlong)|float|double)[1-4]$/;

/** The functions of an address, and the types for which HIP has no overload. */
const MISSING_OVERLOADS: readonly [name: RegExp, type: RegExp][] = [
  [/^atomicM(?:in|ax)(?:_system)?$/, /(?<!unsigned )\blong long\b(?! unsigned)/],
  [/^atomicCAS(?:_system)?$/, /\b(?:u?short|uint16_t)\b/],
  [/^__ldg$/, /\bushort4\b/],
];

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

/** What says to which type an address points: its cast, or else its words but for offsets and subscripts. */
function pointeeWords(address: readonly Token[]): Token[] {
  const isCast = /^\w+_cast$/.test(address[0]?.text ?? "");
  const group = address.slice(0, skipGroup(address, Number(isCast)));
  if (isCast || group.at(-2)?.text === "*") return group;
  const words: Token[] = [];
  for (let at = 0; at < address.length && !/^[-+]$/.test(address[at]?.text ?? ""); at++)
    if (address[at]?.text === "[") at = skipGroup(address, at) - 1;
    else words.push(address[at] as Token);
  return words;
}

function lacksOverload(tokens: readonly Token[], index: number, project: Project): boolean {
  const call = tokens[index] as Token;
  const missing = MISSING_OVERLOADS.find(([name]) => name.test(call.text))?.[1];
  if (!missing || tokens[index + 1]?.text !== "(") return false;
  const { declarations, includes } = project;
  const words = pointeeWords(splitAtCommas(tokens.slice(index + 2, closingBracket(tokens, index + 1)))[0] ?? []);
  const closure = new TypeClosure(project, call).add(words);
  const declared = [...closure.names]
    .filter((name) => !words.some((word) => word.text === name && localsFor(word).length > 0))
    .flatMap((name) => includes.inSight(declarations.othersNamed(name), call.file))
    .map((each) => typePartsOf(each).tokens);
  const types = [words, ...words.flatMap(localsFor).map(({ type }) => type), ...declared];
  if (types.some((type) => missing.test(spell(withMacroBodies(type, project))))) return true;
  const { file, start } = call;
  const owner = file.functionAt(start);
  const isDependent = owner?.templateParameters.some((each) => closure.names.has(each));
  const name = file.directiveAt(start)?.subject ?? (isDependent ? owner?.name : undefined);
  return name !== undefined && useWithType({ name, file }, missing, project) !== undefined;
}

/** HIP's vectors are classes, which take no designated initialiser and no structured binding. */
function needsAggregate(tokens: readonly Token[], index: number, project: Project): boolean {
  const token = tokens[index] as Token;
  if (token.text !== "{" && token.text !== "auto") return false;
  const ahead = tokens.slice(index, index + 4).map(({ text }) => text);
  if (!/^(?:\{ \. [xyzw] =|auto (?:const )?(?:&&? )?\[)/.test(ahead.join(" "))) return false;
  const statement = statementAt(tokens, index);
  const result = statement[0]?.text === "return" ? (token.file.functionAt(token.start)?.returnType ?? []) : [];
  return [...new TypeClosure(project, token).add([...statement, ...result]).foreign].some((name) => VECTOR.test(name));
}

/** A vector that the branch uses as an aggregate. */
export function aggregateVectorIn(branch: Branch, project: Project, sees: SeesAfterwards): Token | undefined {
  const tokens = branch.file.tokensIn(branch);
  return tokens.find((token, index) => needsAggregate(tokens, index, project) && sees(token));
}

/** A call that HIP's declaration would make fail, or give another value. */
export function retypedCallIn({ file, start, end }: Branch, project: Project, sees: SeesAfterwards): Token | undefined {
  const inMacros = file.directivesIn({ start, end }).flatMap(({ name, tokens }) => (name === "define" ? [tokens] : []));
  return [file.tokensIn({ start, end }), ...inMacros]
    .flatMap((tokens) =>
      tokens.filter(
        (token, index) =>
          (UNSIGNED_IN_HIP.test(token.text)
            ? needsSign(tokens, index) || isAmbiguous(tokens, index)
            : lacksOverload(tokens, index, project)) && sees(token),
      ),
    )
    .at(0);
}

// CUDA has `min` and `max` for integers of two types. HIP takes both for `double`s, which changes the result and its type.
import {
  type Branch,
  closingBracket,
  isKeyword,
  type Project,
  skipGroup,
  spell,
  splitAtCommas,
  type Token,
} from "../../../src/unstable.ts";
import { typePartsOf } from "../../helpers/declared-types.ts";
import { localsFor } from "../../helpers/locals.ts";
import { cursorAt } from "../../helpers/places.ts";
import { wordsNamed } from "./blockers.ts";
import type { SeesAfterwards } from "./library-headers.ts";

/** In arithmetic, each gives way to those before it. `undefined` is unknown, and `narrow` is narrower than an `int`. */
const RANKS = ["real", "unsigned", undefined, "signed", "narrow"] as const;
type Kind = (typeof RANKS)[number];

const BY_TYPE: readonly [type: RegExp, kind: Kind][] = [
  [/\b(?:float|double)\b/, "real"],
  [/\b(?:u?char|u?short|bool|u?int(?:8|16)_t)\b/, "narrow"],
  [/\b(?:unsigned|size_t|uint(?:\w+_t)?|ulong|sizeof|(?:thread|block)Idx|(?:block|grid)Dim)\b/, "unsigned"],
  [/\b(?:int|long|signed|int\w+_t|ptrdiff_t)\b/, "signed"],
];
const KEEPS_TYPE = /^(?:min|max|abs)$/;
const DEEPEST = 6;

const kindOfType = (type: readonly Token[]): Kind => BY_TYPE.find(([pattern]) => pattern.test(spell(type)))?.[1];

function kindOfLiteral(text: string): Kind {
  if (!/^0x/i.test(text) && /[.e]/i.test(text)) return "real";
  return /u/i.test(text) || /^0x[89a-f][\da-f]{7}$/i.test(text) ? "unsigned" : "signed";
}

/** What all declarations of a variable, an alias, a function or a macro agree on. */
function kindOfName(word: Token, project: Project, depth: number): Kind {
  const { declarations, includes, macros } = project;
  const locals = localsFor(word);
  const types =
    locals.length > 0
      ? locals.map(({ type, rest }) => (type.some(({ text }) => text === "auto") ? rest : type))
      : [
          ...includes.inSight(declarations.othersNamed(word.text), word.file).map((each) => typePartsOf(each).tokens),
          ...includes.inSight(declarations.functionsNamed(word.text), word.file).map((each) => each.returnType),
          ...includes.inSight(macros.definitionsOf(word.text), word.file).map(({ body }) => body),
        ];
  const kinds = new Set(types.map((type) => kindOfType(type) ?? kindOf(type, project, depth + 1)));
  return kinds.size === 1 ? [...kinds][0] : undefined;
}

function kindOf(tokens: readonly Token[], project: Project, depth = 0): Kind {
  if (depth > DEEPEST) return undefined;
  const kinds: Kind[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    const end = skipGroup(tokens, /_cast$/.test(token.text) ? at + 1 : at);
    const isOperand = /[\w)\]>]$/.test(tokens[at - 1]?.text ?? "");
    if (/_cast$/.test(token.text) || (token.text === "(" && !isOperand)) {
      const isCast = token.text !== "(" || /^[\w(]/.test(tokens[end]?.text ?? "");
      const inside = tokens.slice(at + 1, end - 1);
      kinds.push((isCast ? kindOfType(inside) : undefined) ?? kindOf(inside, project, depth + 1));
      at = end - 1;
      if (isCast) while (/^[\w.([]|^->$/.test(tokens[at + 1]?.text ?? "")) at = skipGroup(tokens, at + 1) - 1;
    } else if (KEEPS_TYPE.test(token.text) && tokens[at + 1]?.text === "(") {
      const close = closingBracket(tokens, at + 1);
      if (close < 0) return undefined;
      kinds.push(kindOf(tokens.slice(at + 2, close), project, depth + 1));
      at = close;
    } else if (/^[([]$/.test(token.text)) at = end - 1;
    else if (/^\.?\d/.test(token.text)) kinds.push(kindOfLiteral(token.text));
    else if (kindOfType([token])) {
      kinds.push(kindOfType([token]));
      if (tokens[at + 1]?.text === ".") at += 2;
    } else if (token.kind === "word" && !isKeyword(token.text) && !/^(?:\.|->|::)$/.test(tokens[at + 1]?.text ?? ""))
      kinds.push(kindOfName(token, project, depth));
  }
  const widest = RANKS.find((kind) => kinds.includes(kind));
  return widest === "narrow" && kinds.length > 1 ? "signed" : widest;
}

/** The types of the operand's variables as they are written, which for two operands may be alike though unknown. */
const spelledTypes = (operand: readonly Token[]): string =>
  [
    ...new Set(
      operand.flatMap((word) => localsFor(word).map(({ type }) => spell(type).replace(/\bconst\b|[&*\s]/g, ""))),
    ),
  ]
    .sort()
    .join();

function mayMixIntegers(name: Token, project: Project): boolean {
  const { tokens = [], index = 0 } = cursorAt(name) ?? {};
  if (tokens[index + 1]?.text !== "(") return false;
  const operands = splitAtCommas(tokens.slice(index + 2, closingBracket(tokens, index + 1)));
  const kinds = new Set(operands.map((operand) => kindOf(operand, project)));
  if (operands.length < 2 || kinds.has("real")) return false;
  if (!kinds.has(undefined)) return kinds.size > 1;
  // A macro's parameters have their types where it is used.
  if (name.file.directiveAt(name.start)) return false;
  const types = new Set(operands.map(spelledTypes));
  return types.size > 1 || types.has("") || types.has("auto");
}

/** A `min` or `max` that may get two kinds of integer, in the branch or in a use of a macro that the branch defines as one. */
export function mixedIntegersIn(branch: Branch, project: Project, sees: SeesAfterwards): Token | undefined {
  const { file } = branch;
  const isCall = ({ text }: Token, index: number, tokens: readonly Token[]): boolean =>
    /^m(?:in|ax)$/.test(text) &&
    !/(?:\.|->|\w ?::)$/.test(spell(tokens.slice(Math.max(index - 2, 0), index)).replace(/^return/, ""));
  const macros = file.directivesIn(branch).filter(({ name, tokens }) => name === "define" && tokens.some(isCall));
  const uses = wordsNamed(
    macros.map(({ subject }) => subject),
    file,
    project,
  );
  return [
    ...file.tokensIn(branch).filter(isCall),
    ...macros.flatMap(({ tokens }) => tokens.filter(isCall)),
    ...uses,
  ].find((name) => sees(name) && mayMixIntegers(name, project));
}

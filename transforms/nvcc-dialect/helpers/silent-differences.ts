// Code that clang compiles to other results than nvcc, and that no rule mends.
import {
  type Branch,
  closingBracket,
  codeOf,
  contains,
  itemsIn,
  type Place,
  type Project,
  splitAtCommas,
  type Token,
} from "../../../src/unstable.ts";
import { isInDeviceLambda } from "../../helpers/lambdas.ts";
import { localsFor } from "../../helpers/locals.ts";
import { wordsIn } from "../../helpers/nvcc-tests.ts";
import { mergedAsmIn } from "./merged-asm.ts";
import { lacksReturn, returnsItself } from "./missing-returns.ts";
import { truthOperandIn } from "./truth-operands.ts";

interface Difference {
  readonly at: Place;
  readonly reason: string;
  readonly because: string;
  readonly help: string;
}

type Search = (branch: Branch, project: Project) => Place | undefined;

const truthOperand: Search = (branch, project) =>
  codeOf(branch).includes("asm") ? truthOperandIn(branch, project) : undefined;

const mergedAsm: Search = (branch, project) =>
  codeOf(branch).includes("asm")
    ? mergedAsmIn(branch.file, project).find(({ keyword, objection }) => objection && contains(branch, keyword))
        ?.keyword
    : undefined;

const missingReturn: Search = (branch, project) =>
  itemsIn(branch.file.functions.items, branch).find(
    (each) => lacksReturn(each, project) && !returnsItself(each, project),
  )?.namePlace;

/** Arithmetic on a floating-point literal or local gives a floating-point value. */
function isFloating(value: readonly Token[]): boolean {
  const isReal = (token: Token, index: number): boolean => {
    if (token.kind === "number") return token.text.includes(".");
    const locals = token.kind === "word" && value[index - 1]?.text !== "." ? localsFor(token) : [];
    return locals.length > 0 && locals.every(({ type }) => /^(?:float|double)$/.test(type.at(-1)?.text ?? ""));
  };
  return value.every(({ text }) => /^(?:[\w.]+|[-+*/])$/.test(text)) && value.some(isReal);
}

const integerPower: Search = (branch, project) => {
  if (!codeOf(branch).includes("pow")) return undefined;
  return wordsIn(branch).find((token) => {
    const { text, file, start } = token;
    if (text !== "pow") return false;
    const caller = file.functionAt(start);
    const isInHostFunction = caller && /^(?:unmarked|host)$/.test(project.spaces.of(caller).space);
    if (isInHostFunction && !isInDeviceLambda(token, project)) return false;
    const tokens = file.directiveAt(start)?.tokens ?? file.tokensIn(branch);
    const open = tokens.findIndex((each) => each.start > start);
    if (tokens[open]?.text !== "(") return false;
    return !isFloating(splitAtCommas(tokens.slice(open + 1, closingBracket(tokens, open))).at(-1) ?? []);
  });
};

const KINDS: readonly (Omit<Difference, "at"> & { readonly search: Search })[] = [
  {
    search: truthOperand,
    reason: "truth-operand",
    because: "an asm operand of nvcc's branch may be a bool, which is 1 with nvcc and -1 with clang",
    help: "Cast the operand to int, and migrate again.",
  },
  {
    search: mergedAsm,
    reason: "merged-asm",
    because: "clang may merge an asm of nvcc's branch with an equal one",
    help: "Write asm volatile there, and migrate again.",
  },
  {
    search: missingReturn,
    reason: "missing-return",
    because: "a function of nvcc's branch returns no reference, so clang would delete its callers",
    help: "Return what the function promises, and migrate again.",
  },
  {
    search: integerPower,
    reason: "integer-power",
    because: "a pow of nvcc's branch may have an int exponent, for which clang has less precision",
    help: "Make the exponent a double, as in pow(x, 1.0 * n), and migrate again.",
  },
];

export function silentDifferenceIn(branch: Branch, project: Project): Difference | undefined {
  for (const { search, ...kind } of KINDS) {
    const at = search(branch, project);
    if (at) return { at, ...kind };
  }
  return undefined;
}

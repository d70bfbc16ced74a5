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
import { allMentionsOf } from "../../helpers/all-mentions.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { isInDeviceLambda } from "../../helpers/lambdas.ts";
import { localsFor } from "../../helpers/locals.ts";
import { isHiddenFromClang, wordsIn } from "../../helpers/nvcc-tests.ts";
import { isFreeFunction } from "../../helpers/specifiers.ts";
import { clangMaySee } from "../../helpers/visibility.ts";
import type { PlaceTest } from "./fallbacks.ts";
import { filesBehind } from "./gained-tests.ts";
import { mergedAsmIn } from "./merged-asm.ts";
import { lacksReturn, returnsItself } from "./missing-returns.ts";
import { truthOperandIn } from "./truth-operands.ts";

interface Difference {
  readonly at: Place;
  readonly reason: string;
  readonly because: string;
  readonly help: string;
}

type Search = (code: Place, project: Project) => Place | undefined;

const truthOperand: Search = (code, project) =>
  codeOf(code).includes("asm") ? truthOperandIn(code, project) : undefined;

const mergedAsm: Search = (code, project) =>
  codeOf(code).includes("asm")
    ? mergedAsmIn(code.file, project).find(({ keyword, objection }) => objection && contains(code, keyword))?.keyword
    : undefined;

const missingReturn: Search = (code, project) =>
  itemsIn(code.file.functions.items, code).find((each) => lacksReturn(each, project) && !returnsItself(each, project))
    ?.namePlace;

/** Arithmetic on a floating-point literal or local gives a floating-point value. */
function isFloating(value: readonly Token[]): boolean {
  const isReal = (token: Token, index: number): boolean => {
    if (token.kind === "number") return token.text.includes(".");
    const locals = token.kind === "word" && value[index - 1]?.text !== "." ? localsFor(token) : [];
    return locals.length > 0 && locals.every(({ type }) => /^(?:float|double)$/.test(type.at(-1)?.text ?? ""));
  };
  return value.every(({ text }) => /^(?:[\w.]+|[-+*/])$/.test(text)) && value.some(isReal);
}

const integerPower: Search = (code, project) => {
  if (!codeOf(code).includes("pow")) return undefined;
  return wordsIn(code).find((token) => {
    const { text, file, start } = token;
    if (text !== "pow") return false;
    const caller = file.functionAt(start);
    const isInHostFunction = caller && /^(?:unmarked|host)$/.test(project.spaces.of(caller).space);
    if (isInHostFunction && !isInDeviceLambda(token, project)) return false;
    const tokens = file.directiveAt(start)?.tokens ?? file.tokensIn(code);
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

/** The words of the code and of its macros, other than members. */
function namesUsedIn(code: Place, project: Project): string[] {
  return withMacroBodies(wordsIn(code), project).flatMap(({ kind, text }, index, all) =>
    kind === "word" && !/^(?:\.|->)$/.test(all[index - 1]?.text ?? "") ? text : [],
  );
}

/** The branch, the headers that it brings, and the helpers from elsewhere that clang's own branch does not use. */
function codeGainedWith(branch: Branch, project: Project): Place[] {
  const { declarations, includes, macros } = project;
  const headers = filesBehind(branch, project).map((file) => file.place({ start: 0, end: file.text.length }));
  const own = branch.conditional.branches.filter((each) => !isHiddenFromClang(project, each));
  const names = new Set([branch, ...headers].flatMap((code) => namesUsedIn(code, project)));
  for (const name of own.flatMap((code) => namesUsedIn(code, project))) names.delete(name);
  const helpers = [...names].flatMap((name): Place[] => [
    ...macros.definitionsOf(name).map(({ directive }) => directive),
    ...declarations.functionsNamed(name).filter(isFreeFunction),
  ]);
  return [branch, ...headers, ...includes.inSight(helpers, branch.file)];
}

/** Whether code that clang sees names a function or a class that only the branch's headers declare. */
function hasNeededHeader(branch: Branch, project: Project): boolean {
  const { declarations, includes } = project;
  const headers = filesBehind(branch, project);
  const isOutside = (place: Place): boolean => !headers.includes(place.file) && clangMaySee(project, place);
  const hasOutside = (places: readonly Place[]): boolean => includes.inSight(places, branch.file).some(isOutside);
  return headers
    .flatMap(({ functions, outline }) => [
      ...functions.items.filter(isFreeFunction).map(({ name }) => name),
      ...outline.classes.map(({ scope }) => scope.at(-1)?.name ?? ""),
    ])
    .some(
      (name) =>
        /^\w+$/.test(name) &&
        !hasOutside([...declarations.functionsNamed(name), ...declarations.classesNamed(name)]) &&
        hasOutside(allMentionsOf(project, name)),
    );
}

export function silentDifferenceIn(branch: Branch, mayCompile: PlaceTest, project: Project): Difference | undefined {
  for (const code of codeGainedWith(branch, project))
    for (const { search, ...kind } of KINDS) {
      const at = search(code, project);
      if (!at) continue;
      if (code === branch) return { at, ...kind };
      if (!mayCompile(at)) continue;
      // A whole library may lie behind the branch, and a unit that clang refuses without it has nothing to lose.
      return hasNeededHeader(branch, project) ? undefined : { at, ...kind };
    }
  return undefined;
}

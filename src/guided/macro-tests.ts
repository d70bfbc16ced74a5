// The macros that a file tests, and the value that gives a test another outcome.
import type { MacroDefinition } from "../project/macro-definition.ts";
import { COMPILER_MACROS } from "../project/passes.ts";
import { enclosingBranches } from "../syntax/directives.ts";
import { mentionsIn } from "../syntax/mentions.ts";
import type { Branch, Condition, SourceFile } from "../syntax/model.ts";
import { spell } from "../syntax/tokens.ts";

export interface Setting {
  readonly macro: string;
  /** `undefined` takes away the build's definition. */
  readonly value: string | undefined;
}

/** The value of a setting of this macro is the name of a GPU. */
export const GPU_MACRO = "__CUDA_ARCH__";

/** The value of a setting of this macro is the name of a standard. */
export const STANDARD_MACRO = "__cplusplus";

/** Libraries test for many GPUs and standards, so only an edited file's tests of these count. */
export const isSetByOption = (macro: string): boolean => macro === GPU_MACRO || macro === STANDARD_MACRO;

/** One test of a macro: whether it is defined, true, that number or at least that. An `assert` has code only if it is absent. */
export interface Test {
  readonly macro: string;
  readonly asks: "defined" | "absent" | "true" | number | { readonly atLeast: number };
  /** The word in the file, if that is not the macro. */
  readonly written?: string;
}

/** Compilers, platforms and standard headers set these, and no build. */
const PREDEFINED = /^(?:_(?!(?:DEBUG|OPENMP)$)|(?:WIN(?:32|64)|ANDROID|APPLE|linux|unix|NULL|TRUE|FALSE|true|false)$)/;
/** A library sets these in headers that the project does not have. */
export const RELEASE = /VER(?:SION|_|$)|MAJOR|MINOR/;
const OPPOSITES = new Map(
  Object.entries({ 0: "1", 1: "0", false: "true", true: "false", float: "double", double: "float" }),
);

export const mayBeSetByBuild = (macro: string): boolean => !PREDEFINED.test(macro) && !COMPILER_MACROS.has(macro);

export function testsOf(condition: Condition): Test[] {
  if (condition.kind === "defined") return [{ macro: condition.name, asks: "defined" }];
  if (condition.kind === "name") return [{ macro: condition.name, asks: "true" }];
  if (condition.kind === "unary") return testsOf(condition.operand);
  if (condition.kind !== "binary") return [];
  const { left, operator, right } = condition;
  if (operator === "&&" || operator === "||") return [left, right].flatMap(testsOf);
  if (left.kind !== "name" || right.kind !== "number") return [];
  if (/^[=!]=$/.test(operator)) return [{ macro: left.name, asks: right.value }];
  const atLeast = right.value + Number(operator === ">" || operator === "<=");
  return /^[<>]=?$/.test(operator) && !RELEASE.test(left.name) ? [{ macro: left.name, asks: { atLeast } }] : [];
}

/** Without its include guard. */
export const branchesIn = (file: SourceFile): Branch[] =>
  file.conditionals.items.flatMap(({ branches, isIncludeGuard }) => (isIncludeGuard ? [] : branches));

/** The standard decides whether a feature is there, and most that code asks for came with one of these. */
const byStandard = (test: Test): Test[] =>
  test.macro.startsWith("__cpp_")
    ? [201703, 202002].map((atLeast) => ({ macro: STANDARD_MACRO, asks: { atLeast }, written: test.macro }))
    : [test];

export const testsIn = (file: SourceFile): Test[] => [
  ...branchesIn(file)
    .flatMap(({ condition }) => (condition ? testsOf(condition).flatMap(byStandard) : []))
    .filter(({ macro }) => isSetByOption(macro) || mayBeSetByBuild(macro)),
  ...(mentionsIn(file, "assert").length > 0 ? [{ macro: "NDEBUG", asks: "absent", written: "assert" } as const] : []),
];

/** As in `#ifndef REAL` and `#define REAL float`, which leaves the choice to the build. */
export const isDefault = ({ name, directive }: MacroDefinition): boolean =>
  [directive.branch, ...enclosingBranches(directive.branch)].some(
    (branch) => branch?.condition?.text.replace(/[\s()]/g, "") === `!defined${name}`,
  );

/** What gives the test another outcome than in the build. Nothing if the sources set the macro themselves. */
export function otherValue(
  { asks }: Test,
  ofBuild: string | undefined,
  definitions: readonly MacroDefinition[],
): { value: string | undefined } | undefined {
  if (!definitions.every(isDefault)) return undefined;
  if (asks === "absent") return ofBuild === undefined ? undefined : { value: undefined };
  const [fallback] = definitions;
  const current = ofBuild ?? (fallback && spell(fallback.body));
  if (typeof asks === "number") return { value: String(current === String(asks) ? Number(asks === 0) : asks) };
  if (typeof asks === "object") return { value: String(asks.atLeast - Number(Number(current ?? 0) >= asks.atLeast)) };
  if (current === undefined) return { value: "1" };
  if (asks === "defined" && !fallback) return { value: undefined };
  const value = OPPOSITES.get(current);
  return value === undefined ? undefined : { value };
}

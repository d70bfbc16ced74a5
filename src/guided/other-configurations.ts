// The configurations that differ from the build's in one macro which the code tests, in the GPU or in the C++ standard.
import { memo } from "../memo.ts";
import type { MacroDefinition } from "../project/macro-definition.ts";
import { COMPILER_MACROS } from "../project/passes.ts";
import type { Project } from "../project/project.ts";
import { enclosingBranches } from "../syntax/directives.ts";
import { mentionsIn } from "../syntax/mentions.ts";
import type { Condition, SourceFile } from "../syntax/model.ts";
import { spell } from "../syntax/tokens.ts";
import { archValue, KNOWN_GPUS } from "../toolchain/architectures.ts";
import { macrosOf } from "../toolchain/macro-flags.ts";
import type { Unit } from "../toolchain/unit.ts";

export interface Configuration {
  readonly unit: Unit;
  readonly macro: string;
  /** `undefined` takes away the build's definition. */
  readonly value: string | undefined;
}

/** The value of a configuration with this macro is the name of a GPU. */
export const GPU_MACRO = "__CUDA_ARCH__";

/** The value of a configuration with this macro is the name of a standard. */
export const STANDARD_MACRO = "__cplusplus";
export const STANDARD_FLAG = /^--?std=(c|gnu)\+\+(\w+)$/;
const STANDARDS = new Map([
  ["11", 201103],
  ["14", 201402],
  ["17", 201703],
  ["20", 202002],
]);

/** Libraries test for many GPUs and standards, so only an edited file's tests of these count. */
const isSetByOption = (macro: string): boolean => macro === GPU_MACRO || macro === STANDARD_MACRO;

export function flagOf({ macro, value }: Configuration): string {
  if (isSetByOption(macro)) return `${macro === GPU_MACRO ? "-arch" : "-std"}=${value}`;
  return value === undefined ? `-U${macro}` : `-D${macro}=${value}`;
}

/** One test of a macro: whether it is defined, true, that number or at least that. An `assert` has code only if it is absent. */
interface Test {
  readonly macro: string;
  readonly asks: "defined" | "absent" | "true" | number | { readonly atLeast: number };
}

/** Compilers, platforms and standard headers set these, and no build. */
const PREDEFINED = /^(?:_(?!DEBUG$)|(?:WIN(?:32|64)|ANDROID|APPLE|linux|unix|NULL|TRUE|FALSE|true|false)$)/;
/** A library sets these in headers that the project does not have. */
const RELEASE = /VER(?:SION|_|$)|MAJOR|MINOR/;
const OPPOSITES = new Map(
  Object.entries({ 0: "1", 1: "0", false: "true", true: "false", float: "double", double: "float" }),
);

function testsOf(condition: Condition): Test[] {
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

const testsIn = (file: SourceFile): Test[] => [
  ...file.conditionals.items
    .flatMap(({ branches, isIncludeGuard }) => (isIncludeGuard ? [] : branches))
    .flatMap(({ condition }) => (condition ? testsOf(condition) : []))
    .filter(({ macro }) => isSetByOption(macro) || (!PREDEFINED.test(macro) && !COMPILER_MACROS.has(macro))),
  ...(mentionsIn(file, "assert").length > 0 ? [{ macro: "NDEBUG", asks: "absent" } as const] : []),
];

/** As in `#ifndef REAL` and `#define REAL float`, which leaves the choice to the build. */
const isDefault = ({ name, directive }: MacroDefinition): boolean =>
  [directive.branch, ...enclosingBranches(directive.branch)].some(
    (branch) => branch?.condition?.text.replace(/[\s()]/g, "") === `!defined${name}`,
  );

/** What gives the test another outcome than in the build. Nothing if the sources set the macro themselves. */
function otherValue(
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

/** The nearest GPU that gives the test an outcome which none of the unit's does. */
function otherGpu({ asks }: Test, { language, command, architectures }: Unit): { value: string } | undefined {
  if (typeof asks === "string" || language !== "cuda" || command.driver !== "nvcc") return undefined;
  const holds = (gpu: string): boolean =>
    typeof asks === "number" ? archValue(gpu) === asks : archValue(gpu) >= asks.atLeast;
  const outcomes = new Set(architectures.filter((name) => name !== "native").map(holds));
  if (outcomes.size !== 1) return undefined;
  const others = KNOWN_GPUS.filter((gpu) => !outcomes.has(holds(gpu)));
  const value = outcomes.has(true) ? others.at(-1) : others[0];
  return value === undefined ? undefined : { value };
}

/** The nearest standard that gives the test the other outcome. */
function otherStandard({ asks }: Test, { flags }: Unit): { value: string } | undefined {
  if (typeof asks !== "object" || flags.at(-1) === "c") return undefined;
  const [, dialect = "c", year = "17"] =
    STANDARD_FLAG.exec(flags.findLast((flag) => STANDARD_FLAG.test(flag)) ?? "") ?? [];
  const holds = (each: string): boolean => (STANDARDS.get(each) ?? (/^2/.test(each) ? 202002 : 0)) >= asks.atLeast;
  const others = [...STANDARDS.keys()].filter((each) => holds(each) !== holds(year));
  const other = holds(year) ? others.at(-1) : others[0];
  return other === undefined ? undefined : { value: `${dialect}++${other}` };
}

/**
 * For each such macro, enough units to read all the edited files that it can affect. Every macro gets one unit before
 * any gets a second, and those that an edited file tests come first.
 */
export function otherConfigurations(
  project: Project,
  readers: ReadonlyMap<Unit, ReadonlySet<string>>,
  /** The edited files, with their original texts. */
  edited: ReadonlyMap<string, string>,
): Configuration[] {
  const includers = [...edited.keys()].flatMap((path) => {
    const file = project.file(path);
    return file ? { path, paths: project.includes.includersOf(file) } : [];
  });
  // The graph also has the headers that only another configuration includes.
  const units = [...readers]
    .map(([unit, files]) => ({
      unit,
      files,
      changed: includers.filter(({ path, paths }) => files.has(path) || paths.has(unit.file)).map(({ path }) => path),
    }))
    .filter(({ changed }) => changed.length > 0)
    .sort((a, b) => b.changed.length - a.changed.length || a.files.size - b.files.size);

  // A test that a change wrote is no choice of the build's.
  const originalTestsIn = (file: SourceFile): Test[] =>
    testsIn(file).filter(
      ({ macro, asks }) => edited.get(file.path)?.includes(asks === "absent" ? "assert" : macro) ?? true,
    );
  const tests = new Map<SourceFile, Test[]>();
  const coverage = new Map<string, { units: number; readonly files: Set<string> }>();
  const ranked: [rank: number, Configuration][] = [];
  for (const { unit, files, changed } of units) {
    const macros = macrosOf(unit.command);
    const read = new Set([...changed, ...files]);
    for (const file of [...read].flatMap((path) => project.file(path) ?? []))
      for (const test of memo(tests, file, () => originalTestsIn(file))) {
        const { macro } = test;
        const definitions = project.macros.definitionsOf(macro).filter((each) => read.has(each.file.path));
        if (isSetByOption(macro) && !edited.has(file.path)) continue;
        const byOption = macro === GPU_MACRO ? otherGpu : otherStandard;
        const other = isSetByOption(macro) ? byOption(test, unit) : otherValue(test, macros.get(macro), definitions);
        if (!other) continue;
        const configuration = { unit, macro, ...other };
        const covered = memo(coverage, flagOf(configuration), () => ({ units: 0, files: new Set<string>() }));
        if (changed.every((path) => covered.files.has(path))) continue;
        for (const path of changed) covered.files.add(path);
        ranked.push([2 * covered.units++ + Number(!edited.has(file.path) || isSetByOption(macro)), configuration]);
      }
  }
  return ranked.sort(([a], [b]) => a - b).map(([, configuration]) => configuration);
}

// The settings that lead into a branch which no single switch opens: it needs several, or a value such as a bit's.
import type { MacroDefinition } from "../project/macro-definition.ts";
import { namesIn, negate } from "../syntax/condition.ts";
import { enclosingBranches } from "../syntax/directives.ts";
import { ANY, evaluate, exactly, type MacroUse, type Range, rangeOf, truthOf } from "../syntax/evaluate.ts";
import type { Branch, Condition, SourceFile } from "../syntax/model.ts";
import { spell } from "../syntax/tokens.ts";
import { branchesIn, isDefault, mayBeSetByBuild, otherValue, RELEASE, type Setting, testsOf } from "./macro-tests.ts";

/** They bound the search, whose cost is the product of the values. */
const MOST_MACROS = 3;
const MOST_VALUES = 5;
const MOST_CONDITIONS = 16;

/** A macro that the sources leave to the build. */
interface Switch {
  readonly macro: string;
  /** The build's value, or else the sources' default. */
  readonly current: string | undefined;
  /** The values that are tried for this macro alone. */
  readonly single: readonly (string | undefined)[];
  /** Those, and the ones that the numbers of its other tests suggest. */
  readonly values: readonly (string | undefined)[];
}

/** All that must hold for a compiler to read the branch. */
const conditionsOf = (innermost: Branch): Condition[] =>
  enclosingBranches(innermost).flatMap(({ conditional, index, condition }) => [
    ...conditional.branches.slice(0, index).flatMap((earlier) => (earlier.condition ? negate(earlier.condition) : [])),
    ...(condition ? [condition] : []),
  ]);

function switchOf(
  macro: string,
  conditions: readonly Condition[],
  ofBuild: string | undefined,
  definitions: readonly MacroDefinition[],
): Switch {
  const own = conditions.filter((each) => namesIn(each).includes(macro));
  const single = own
    .flatMap(testsOf)
    .filter((test) => test.macro === macro)
    .flatMap((test) => otherValue(test, ofBuild, definitions) ?? [])
    .map(({ value }) => value);
  const current = ofBuild ?? (definitions[0] && spell(definitions[0].body));
  const numbers = own.flatMap(({ text }) => text.match(/\b(?:0x[\da-f]+|\d+)/gi) ?? []).map(Number);
  const computed = numbers.flatMap((number) => [number ^ (Number(current) || 0), number, number + 1, 2 ** number]);
  const values = [...new Set([...single, ...computed.filter(Number.isSafeInteger).map(String)])];
  return { macro, current, single, values: values.filter((value) => value !== current).slice(0, MOST_VALUES) };
}

function mayHold(conditions: readonly Condition[], switches: readonly Switch[], settings: readonly Setting[]): boolean {
  const lookUp = ({ kind, name }: MacroUse): Range => {
    const own = switches.find(({ macro }) => macro === name);
    if (!own || kind === "call") return kind === "defined" ? rangeOf(undefined) : ANY;
    const { value } = settings.find(({ macro }) => macro === name) ?? { value: own.current };
    if (kind === "defined") return rangeOf(value !== undefined);
    return Number.isSafeInteger(Number(value ?? 0)) ? exactly(Number(value ?? 0)) : ANY;
  };
  return conditions.every((each) => truthOf(evaluate(each, lookUp)) !== false);
}

/** Every way to set some of them, those that set the fewest first. */
function combinationsOf(switches: readonly Switch[]): Setting[][] {
  const all: Setting[][] = [[]];
  for (const { macro, values } of switches)
    all.push(...values.flatMap((value) => all.map((each) => [...each, { macro, value }])));
  return all.sort((a, b) => a.length - b.length);
}

/** `macros` are the build's, and `definitionsOf` gives those of the sources. */
export function jointSettings(
  file: SourceFile,
  macros: ReadonlyMap<string, string>,
  definitionsOf: (macro: string) => readonly MacroDefinition[],
): Setting[][] {
  return branchesIn(file).flatMap((branch) => {
    if (branch.index > MOST_CONDITIONS) return [];
    const conditions = conditionsOf(branch);
    const names = [...new Set(conditions.flatMap(namesIn))].filter(
      (name) => mayBeSetByBuild(name) && !RELEASE.test(name) && definitionsOf(name).every(isDefault),
    );
    if (names.length > MOST_MACROS || conditions.length > MOST_CONDITIONS) return [];
    const switches = names.sort().map((name) => switchOf(name, conditions, macros.get(name), definitionsOf(name)));
    const found = combinationsOf(switches).find((settings) => mayHold(conditions, switches, settings)) ?? [];
    const [first, second] = found;
    const isTriedAlone =
      !second && switches.some(({ macro, single }) => macro === first?.macro && single.includes(first.value));
    return first && !isTriedAlone ? [found] : [];
  });
}

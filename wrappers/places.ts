// What the readers need to know about a place in a header.
import {
  type Branch,
  type Condition,
  enclosingBranches,
  joinConditions,
  namesIn,
  negate,
  type Place,
  type SourceFile,
} from "../src/unstable.ts";
import type { Gap } from "./model.ts";

/** Microsoft's headers test this to hide from the resource compiler. */
const ALWAYS_TRUE = "_STL_COMPILER_PREPROCESSOR";

function testsOf({ conditional, index, condition }: Branch): Condition[] {
  const passedOver = conditional.branches.slice(0, index).flatMap((branch) => branch.condition ?? []);
  return [...passedOver.map(negate), ...(condition ? [condition] : [])];
}

const lastChanges = new WeakMap<SourceFile, ReadonlyMap<string, number>>();

/** Where the file last defines or undefines each macro. */
export function macroChangesIn(file: SourceFile): ReadonlyMap<string, number> {
  let changes = lastChanges.get(file);
  changes ??= new Map(
    file.directives.items
      .filter(({ name }) => name === "define" || name === "undef")
      .map(({ subject, start }) => [subject, start]),
  );
  lastChanges.set(file, changes);
  return changes;
}

/** Whether the header changes a macro of the test afterwards, as an include guard does. */
function isSpent(test: Condition, { file, conditional }: Branch): boolean {
  return namesIn(test).some((name) => (macroChangesIn(file).get(name) ?? -1) > conditional.start);
}

/** The `#if` expression under which the place is compiled, without the tests that cannot be repeated in a wrapper. */
export function conditionAt({ file, start }: Place): string | undefined {
  const [first, ...rest] = enclosingBranches(file.branchAt(start))
    .reverse()
    .flatMap((branch) => testsOf(branch).filter((test) => test.text !== ALWAYS_TRUE && !isSpent(test, branch)));
  return first && rest.reduce((all, test) => joinConditions("&&", all, test), first).text;
}

export function isDisabled({ file, start }: Place): boolean {
  return enclosingBranches(file.branchAt(start)).some((branch) => branch.isDisabled);
}

export function gapAt(place: Place, severity: Gap["severity"], message: string): Gap {
  return { place, severity, message };
}

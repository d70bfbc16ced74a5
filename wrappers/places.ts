// What the readers need to know about a place in a header.
import {
  type Branch,
  type Condition,
  enclosingBranches,
  joinConditions,
  namesIn,
  negate,
  type Place,
} from "../src/index.ts";
import type { Gap } from "./model.ts";

/** Microsoft's headers test this to hide from the resource compiler. */
const ALWAYS_TRUE = "_STL_COMPILER_PREPROCESSOR";

function testsOf({ conditional, index, condition }: Branch): Condition[] {
  const passedOver = conditional.branches.slice(0, index).flatMap((branch) => branch.condition ?? []);
  return [...passedOver.map(negate), ...(condition ? [condition] : [])];
}

/** Whether the header changes a macro of the test afterwards, as an include guard does. */
function isSpent(test: Condition, { file, conditional }: Branch): boolean {
  const names = namesIn(test);
  return file
    .directivesIn({ start: conditional.start, end: file.text.length })
    .some(({ name, subject }) => (name === "define" || name === "undef") && names.includes(subject));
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

export function gapAt({ file, start }: Place, severity: Gap["severity"], message: string): Gap {
  return { file: file.path, line: file.text.slice(0, start).split("\n").length, severity, message };
}

// The numbers that a conditional sets, and the code that reads them.

import { type Conditional, contains, itemsIn, mentionsIn, type Place, type Project } from "../../../src/unstable.ts";
import { definitionsIn } from "../../helpers/nvcc-tests.ts";

/** Such a value is meant to tell the compilers apart. */
const ABOUT_COMPILER = /nvcc|compiler|(?:^|_)ver(?:sion)?(?:_|$)/i;

/** Its variables, and its macros that hold a number. */
function valuesSetBy(conditional: Conditional, project: Project): string[] {
  const { file } = conditional;
  const holdsNumber = (name: string): boolean =>
    definitionsIn(conditional, name, project).some(
      (each) =>
        !each.read().parameters &&
        each.body.some(({ kind, text }) => kind === "number" || text === "true" || text === "false"),
    );
  const numbers = file
    .directivesIn(conditional)
    .flatMap(({ name, subject }) => (name === "define" ? subject : []))
    .filter((name) => file.shapes(name)?.role !== "specifier" && holdsNumber(name));
  const variables = itemsIn(file.outline.others, conditional)
    .filter(({ kind, scope }) => kind === "variable" && scope.at(-1)?.kind !== "class")
    .flatMap(({ names }) => names);
  return [...new Set([...numbers, ...variables])];
}

/** Where code or a macro outside the conditional reads one of its values. An `#if` is no such place. */
export function readsOfValues(conditional: Conditional, project: Project, withCompilerFlags = false): Place[] {
  const { file } = conditional;
  const isRead = (mention: Place, name: string): boolean => {
    const directive = mention.file.directiveAt(mention.start);
    const isOwn = mention.file === file && contains(conditional, mention);
    return !isOwn && (!directive || (directive.name === "define" && directive.subject !== name));
  };
  const names = valuesSetBy(conditional, project).filter((name) => withCompilerFlags || !ABOUT_COMPILER.test(name));
  return names.flatMap((name) =>
    project.filesNear(file, [name]).flatMap((user) => mentionsIn(user, name).filter((each) => isRead(each, name))),
  );
}

// The names that a branch brings in by an `#include` or a `using`, and that clang would lose with the branch.
import {
  type Branch,
  contains,
  type Include,
  includesOf,
  itemsIn,
  namesOfClass,
  type Project,
  type SourceFile,
  type Token,
} from "../../../src/unstable.ts";
import { STD_NAMES } from "../../helpers/standard-headers.ts";
import { ANY_OF_HCC } from "./macro-spellings.ts";

/** What HIP's runtime header brings in by itself. */
const FROM_HIP = /^(?:cstd\w+|cstring|algorithm|limits|type_traits|utility|new|initializer_list)$/;

const globalNamesOf = ({ outline, directives }: SourceFile): string[] => [
  ...outline.functions.flatMap(({ name, scope, qualifier }) =>
    scope.some(({ kind }) => kind === "class") || qualifier.length > 0 ? [] : name,
  ),
  ...outline.classes.flatMap(namesOfClass),
  ...outline.others.flatMap(({ names, scope }) => (scope.at(-1)?.kind === "class" ? [] : names)),
  ...directives.items.flatMap(({ name, subject }) => (name === "define" ? subject : [])),
];

/** False for a branch such as that of `defined(__HCC__) || defined(__HIPCC__)`, which HCC's macros only open. */
export function mayBeLost(branch: Branch): boolean {
  const { branches } = branch.conditional;
  const earlier = branches.slice(0, branches.indexOf(branch));
  return (
    earlier.some(({ condition }) => ANY_OF_HCC.test(condition?.text ?? "")) ||
    /!|<|== ?0/.test(branch.condition?.text ?? "")
  );
}

/** The branch's headers that the file includes nowhere else: those of the project, and the names of C++'s. */
export function includedOnlyBy(
  branch: Branch,
  project: Project,
): { own: SourceFile[]; ownNames: string[]; stdNames: string[] } {
  const all = mayBeLost(branch) ? includesOf(branch.file) : [];
  const isOnlyThere = ({ name }: Include): boolean =>
    all.every((each) => each.name !== name || contains(branch, each.directive));
  const lost = all.filter(isOnlyThere);
  const own: SourceFile[] = [];
  for (const include of lost)
    for (const header of project.resolve(include))
      if (!own.includes(header) && !project.includes.includesBefore(branch.conditional, header)) {
        own.push(header);
        lost.push(...includesOf(header).filter(isOnlyThere));
      }
  const headers = new Set(lost.map(({ name }) => name).filter((name) => !FROM_HIP.test(name)));
  const stdNames = [...STD_NAMES].flatMap(([name, header]) => (headers.has(header) ? name : []));
  return { own, ownNames: own.flatMap(globalNamesOf), stdNames };
}

/** The members of `std` that only the branch lets the file write without `std::`. */
export function usedOnlyBy(branch: Branch): string[] {
  if (!mayBeLost(branch)) return [];
  const { file } = branch;
  const spelling = (span: { start: number; end: number }): string => file.codeIn(span).replace(/\s+/g, "");
  const usings = file.outline.others.filter(({ kind }) => kind.startsWith("using"));
  const staying = new Set(usings.filter((each) => !contains(branch, each)).map(spelling));
  return itemsIn(usings, branch)
    .map(spelling)
    .filter((text) => !staying.has(text))
    .flatMap((text) =>
      /^usingnamespacestd;?$/.test(text) ? [...STD_NAMES.keys()] : (/^usingstd::(\w+)/.exec(text)?.[1] ?? []),
    );
}

/** What stands right before the name, such as `std::` or `->`. */
export function qualifierOf({ file, start }: Token): string {
  return (
    /(?:\w*\s*::|\.|->)(?=\s*$)/.exec(file.code.slice(Math.max(start - 40, 0), start))?.[0].replace(/\s/g, "") ?? ""
  );
}

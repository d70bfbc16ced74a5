// Units that must read SYCL's header before the project's header does, since it would not compile at that point.
import { type Directive, includesOf, type Place, type Project, type SourceFile } from "../../../src/unstable.ts";
import { hasMacro } from "./header.ts";

/** SYCL's headers have names such as `N` and `DataT`. Longer names in capitals are left to macros. */
const mayClash = ({ name, subject }: Directive): boolean =>
  name === "define" && /^(?!_)(?:\w\w?$|\w*[a-z])/.test(subject);

/** Such as those of `extern "C"` or of a namespace. */
function isInBraces({ file, start }: Place): boolean {
  const count = (brace: string): number =>
    file.tokensIn({ start: 0, end: start }).filter(({ text }) => text === brace).length;
  return count("{") > count("}");
}

/** Whether braces or macros may be in force where `file` gets to the preamble of `target`. */
function isHostile(project: Project, file: SourceFile, target: SourceFile, seen = new Set<SourceFile>()): boolean {
  if (seen.has(file)) return false;
  seen.add(file);
  const includes = includesOf(file);
  const way =
    file === target
      ? includes.at(-1)
      : includes.find((each) => project.resolve(each).some((header) => project.includes.includes(header, target)));
  const end = way?.directive.end ?? (file === target ? 0 : file.text.length);
  if (file.directivesIn({ start: 0, end }).some(mayClash)) return true;
  if (way && file !== target && isInBraces(way.directive)) return true;
  return includes
    .filter(({ directive }) => directive.start < end)
    .some((each) => project.resolve(each).some((header) => isHostile(project, header, target, seen)));
}

/** For each such unit that includes one of `gaining`, its first line that is no comment and configures no library. */
export function earlyPlaces(project: Project, gaining: ReadonlySet<SourceFile>): Place[] {
  const units = new Set(
    [...gaining].flatMap((target) =>
      [...project.includes.includersOf(target)]
        .flatMap((path) => project.file(path) ?? [])
        .filter((unit) => !unit.isHeader && !unit.path.endsWith(".c") && isHostile(project, unit, target)),
    ),
  );
  return [...units].flatMap((unit) => {
    const first = unit.tokens.find(({ start }) => {
      const directive = unit.directiveAt(start);
      return directive?.name !== "define" || mayClash(directive);
    });
    const own = includesOf(unit).find((each) =>
      project.resolve(each).some((header) => [...gaining].some((target) => project.includes.includes(header, target))),
    );
    return first && !hasMacro(project, unit, own?.directive.start ?? first.end, new Set()) ? [first] : [];
  });
}

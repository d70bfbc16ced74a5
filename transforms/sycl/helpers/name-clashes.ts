// SYCL's header brings much of C's and C++'s libraries into a unit, whose own names may then clash.
import {
  anyWordOf,
  BUILTIN_TYPES,
  codeOf,
  type FunctionDeclaration,
  memo,
  type OtherDeclaration,
  type Place,
  type Project,
  type Scope,
  type SourceFile,
} from "../../../src/unstable.ts";
import { declaresAt } from "../../helpers/locals.ts";
import { hasMacro } from "./header.ts";
import { headerNames } from "./header-names.ts";

/** An alias may be repeated with the same type. */
const LIBRARYS_ALIAS =
  /^typedef (?:unsigned char uint8_t|signed char int8_t|unsigned short(?: int)? (?:ushort|uint16_t)|short(?: int)? int16_t|unsigned(?: int)? (?:uint|uint32_t)|int int32_t|unsigned long(?: int)? ulong) ?;?$/;

interface Clash extends Place {
  readonly name: string;
  /** The namespaces that the unit must open with a using-directive for the two names to meet. */
  readonly opened: readonly string[];
}

const clashAt = ({ file, start, end }: Place, name: string, opened: readonly string[] = []): Clash => ({
  file,
  start,
  end,
  name,
  opened,
});

function takesName(other: OtherDeclaration, name: string): boolean {
  const code = codeOf(other).replace(/\s+/g, " ");
  const scopedEnum = /^enum (?:class|struct) (\w+)/.exec(code)?.[1];
  return !other.kind.startsWith("using") && (scopedEnum ?? name) === name && !LIBRARYS_ALIAS.test(code);
}

/** Whether the function only overloads the library's, which has these forms. */
function onlyOverloads(own: FunctionDeclaration, forms: readonly string[], isStd: boolean, project: Project): boolean {
  if (forms.includes("")) return false;
  const isOwnClass = ({ text }: { text: string }): boolean => project.declarations.classesNamed(text).length > 0;
  if (own.parameters.some(({ type }) => type.some(isOwnClass))) return true;
  // Most of std's are templates, over which an ordinary function wins.
  if (isStd) return own.templateParameters.length === 0;
  // The project's own prototype of the library's function.
  if (!own.isDefinition) return true;
  const kinds = own.parameters.map(({ type }) => {
    if (type.some(({ text }) => text === "*" || text === "[")) return "\\*";
    return type.some(({ text }) => BUILTIN_TYPES.has(text)) ? "n" : "[*n]";
  });
  const form = new RegExp(`^\\(${kinds.join("")}\\)$`);
  return !forms.some((each) => form.test(each));
}

/** What the project declares outside classes under a name of the library's global namespace, or of `std`. */
function namesakesIn(section: "global" | "std", project: Project): Clash[] {
  const { declarations } = project;
  const library = section === "std" ? ["std"] : [];
  const found: Clash[] = [];
  const add = (place: Place, name: string, scope: readonly Scope[]): void => {
    if (scope.some((each) => each.kind !== "namespace" || each.name === "std")) return;
    found.push(clashAt(place, name, [...library, ...(scope.findLast((each) => each.name)?.name.split("::") ?? [])]));
  };
  const names = headerNames(section);
  for (const [name, forms] of names) {
    for (const each of declarations.classesNamed(name)) add(each, name, each.scope.slice(0, -1));
    for (const each of declarations.othersNamed(name)) if (takesName(each, name)) add(each, name, each.scope);
    for (const each of declarations.functionsNamed(name))
      if (!onlyOverloads(each, forms, section === "std", project)) add(each.namePlace, name, each.owners);
  }
  for (const file of project.files) {
    const { functions, classes, others } = file.outline;
    const namespaces = new Map([...functions, ...classes, ...others].map((each) => [each.scope[0], each]));
    for (const [scope, member] of namespaces)
      if (scope?.kind === "namespace" && names.has(scope.name)) add(file.place(member), scope.name, []);
  }
  return found;
}

/** A macro rewrites its name in every scope, and silently replaces the project's macro of that name. */
function namesOfMacros({ files, declarations, macros }: Project): Clash[] {
  const names = [...headerNames("macros").keys()];
  const indexed = names.flatMap((name) =>
    [
      ...declarations.functionsNamed(name),
      ...declarations.classesNamed(name),
      ...declarations.othersNamed(name),
      // These have one meaning, wherever they come from.
      ...(/^(?:NULL|offsetof|\w*INT\w*_(?:C|MAX|MIN))$/.test(name) ? [] : macros.definitionsOf(name)),
    ].map((each) => clashAt(each, name)),
  );
  const word = anyWordOf(names);
  const locals = files
    .filter(({ code }) => code.search(word) >= 0)
    .flatMap(({ tokens }) =>
      tokens.filter(
        ({ text }, index) =>
          headerNames("macros").has(text) && /^[=[{]$/.test(tokens[index + 1]?.text ?? "") && declaresAt(tokens, index),
      ),
    );
  return [...indexed, ...locals.map((token) => clashAt(token, token.text))];
}

const namesakes = (project: Project): Clash[] => [
  ...namesakesIn("global", project),
  ...namesakesIn("std", project),
  ...namesOfMacros(project),
];

/** For each name in a using-directive, the files that have one. */
function usingDirectives({ files }: Project): Map<string, Set<SourceFile>> {
  const users = new Map<string, Set<SourceFile>>();
  for (const file of files.filter(({ text }) => text.includes("using")))
    for (const [, path = ""] of file.code.matchAll(/\busing\s+namespace\s+([\w:]+)/g))
      for (const name of path.split("::")) memo(users, name, () => new Set()).add(file);
  return users;
}

/** A name of a unit that would get SYCL's header through one of `gaining`, and that the header may have too. */
export function clashWithHeader(gaining: Iterable<SourceFile>, project: Project): Clash | undefined {
  const { includes } = project;
  const opens = (unit: SourceFile, namespace: string): boolean =>
    [...(project.derive(usingDirectives).get(namespace) ?? [])].some((file) => includes.includes(unit, file));
  const isHit = (clash: Clash, target: SourceFile): boolean =>
    [...includes.includersOf(clash.file)]
      .flatMap((path) => project.file(path) ?? [])
      .filter((unit) => !unit.isHeader && !unit.path.endsWith(".c") && includes.includes(unit, target))
      .filter((unit) => !hasMacro(project, unit, Infinity, new Set()))
      .some((unit) => clash.opened.every((namespace) => opens(unit, namespace)));
  return [...gaining].flatMap(
    (target) => includes.inSight(project.derive(namesakes), target).find((clash) => isHit(clash, target)) ?? [],
  )[0];
}

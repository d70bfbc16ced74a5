// Where a name that the project declares as a number may mean a class which the project does not show.
import { classesAround, contains, isKeyword, type Project, type Token } from "../../../src/unstable.ts";
import { isDefault } from "../../helpers/default-macros.ts";
import { declaringUsesIn } from "../../helpers/hidden-declarations.ts";
import { STANDARD_TYPE } from "../../helpers/scalar-types.ts";
import { TypeClosure } from "../../helpers/type-closure.ts";

/** Whether a class around the word derives from a library's, whose member types hide those of a namespace. */
function hasUnknownBase(word: Token, { declarations }: Project): boolean {
  const owners = (word.file.functionAt(word.start)?.owners ?? []).filter(({ kind }) => kind !== "namespace");
  const around = [...classesAround(word), ...owners.flatMap(({ name }) => declarations.classesNamed(name))];
  // Names are not looked up in a base that is a template parameter.
  const basesOf = ({ bases, scope }: (typeof around)[number]): string[] =>
    bases.filter((base) => !scope.some(({ templateParameters }) => templateParameters?.includes(base)));
  const bases = new Set(around.flatMap(basesOf));
  for (const base of bases) {
    const definitions = declarations.classesNamed(base);
    if (definitions.length === 0) return true;
    for (const each of definitions.flatMap(basesOf)) bases.add(each);
  }
  return false;
}

/** As by `using std::string;` in the function. */
function isImported({ file, start, text }: Token): boolean {
  const before = file.codeIn({ start: file.functionAt(start)?.start ?? start, end: start });
  return new RegExp(String.raw`\busing\b[^;=]*::\s*${text}\s*[;,]`).test(before);
}

/** Whether the type is written with a macro's default, as under `#ifndef REAL`, which `-D` may replace with any type. */
function mayComeFromBuild(word: Token, project: Project): boolean {
  return [...new TypeClosure(project, word).add([word]).names].some((name) =>
    project.includes.inSight(project.macros.definitionsOf(name), word.file).some(isDefault),
  );
}

/** The parameters of the templates around the word, lambdas included. */
function templateParametersAt(word: Token): string[] {
  const owner = word.file.functionAt(word.start);
  const ofLambdas = [...(owner?.lambdas ?? [])].flatMap((each) => (contains(each, word) ? each.attributes : []));
  return [...(owner?.templateParameters ?? []), ...ofLambdas.map(({ text }) => text)];
}

/** Whether a macro may declare one of the names anew, in the word's function or in a class around it. */
function mayBeHiddenByMacro(names: ReadonlySet<string>, word: Token, project: Project): boolean {
  const owner = word.file.functionAt(word.start);
  const classes = [
    ...classesAround(word).map((each) => ({ ...each, file: word.file })),
    ...(owner?.owners ?? []).flatMap(({ name }) => project.declarations.classesNamed(name)),
  ];
  const closure = new TypeClosure(project, word);
  for (const each of classes) closure.addClass(each);
  return [...(owner ? [owner] : []), ...closure.classes].some((scope) =>
    declaringUsesIn(scope.file, project).some(
      (use) => contains(scope, use.macro) && [...names].some((name) => use.names.has(name)),
    ),
  );
}

/** Whether a name on the way to the number has a nearer meaning. That holds for a standard one such as `size_t` too. */
function hasOtherMeaning(word: Token, project: Project): boolean {
  const closureOf = (text: string): TypeClosure => new TypeClosure(project, word).add([{ ...word, text }]);
  const { names } = closureOf(word.text);
  return (
    templateParametersAt(word).some((name) => names.has(name)) ||
    mayBeHiddenByMacro(names, word, project) ||
    [...names].some((name) => STANDARD_TYPE.test(name) && closureOf(name).classes.size > 0)
  );
}

export function mayBeUnseenClass(type: readonly Token[], project: Project): boolean {
  if (type.some(({ text }) => text === "*")) return false;
  const words = type.filter(({ kind, text }) => kind === "word" && !isKeyword(text));
  if (words[0]?.text !== "std" && words.some((word) => hasOtherMeaning(word, project))) return true;
  return words
    .filter(({ text }) => text !== "std" && !STANDARD_TYPE.test(text))
    .some((word) => mayComeFromBuild(word, project) || isImported(word) || hasUnknownBase(word, project));
}

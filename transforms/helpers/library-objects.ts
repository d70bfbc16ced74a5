// Copying, comparing or calling an object of a library runs code that no word of the function names.
import {
  type FunctionDeclaration,
  itemsIn,
  type OtherDeclaration,
  type Project,
  skipGroup,
  type Token,
} from "../../src/unstable.ts";
import { outermost } from "./constructors.ts";
import { typePartsOf } from "./declared-types.ts";
import { isOnDevice } from "./device-library.ts";
import { localsFor } from "./locals.ts";
import { declarationsOf } from "./names.ts";
import { enclosingBracket } from "./places.ts";
import { STD_NAMES } from "./standard-headers.ts";

const OWNS_NOTHING = /_[tv]$|^(?:string_view|variant|bitset|atomic)$/;
/** The namespaces of HC and of the libraries that are written for HIP. */
const FOR_GPU = /^(?:hc|[cC]oncurrency|short_vector|thrust|rocprim|hipcub|cooperative_groups)$/;

const has = (type: readonly Token[], symbol: RegExp): boolean => outermost(type).some(({ text }) => symbol.test(text));

/** Whether the type is a library's class that the device is not known to have, or holds one by value. */
function holdsLibraryClass(type: readonly Token[], project: Project, seen = new Set<string>()): boolean {
  const { declarations, includes } = project;
  return type.some(({ kind, text, file }, index) => {
    if (kind !== "word" || type[skipGroup(type, index + 1)]?.text === "::" || type[index + 1]?.text === "::")
      return false;
    const classes = includes.inSight(declarations.classesNamed(text), file);
    const aliases = includes.inSight(declarations.othersNamed(text), file).filter(({ kind }) => kind === "alias");
    const qualifier = type[index - 1]?.text === "::" ? type[index - 2]?.text : undefined;
    if (qualifier === "std" || (!qualifier && STD_NAMES.has(text) && declarationsOf(text, file, project).length === 0))
      return !OWNS_NOTHING.test(text) && !isOnDevice(text, false);
    // SYCL compiles any inline function for the device. HIP needs an attribute, which another library may lack.
    if (project.target === "hip" && qualifier && classes.length + aliases.length === 0)
      return !OWNS_NOTHING.test(text) && !type.some((word) => FOR_GPU.test(word.text));
    if (seen.has(text) || !seen.add(text)) return false;
    const members = classes.flatMap(({ file, body }) =>
      itemsIn(file.outline.others, body).flatMap((each) => (each.kind === "variable" ? { ...each, file } : [])),
    );
    return [
      ...classes.map(({ file, start, body }) => file.tokensIn({ start, end: body.start })),
      ...[...aliases, ...members].map((each: OtherDeclaration) => typePartsOf(each).tokens),
    ].some((part) => !has(part, /^(?:[*&]|static)$/) && holdsLibraryClass(part, project, seen));
  });
}

/** A variable that holds such an object, and that the function uses whole: not by a member or a reference. */
export function libraryObjectIn(
  definition: FunctionDeclaration,
  isCompiled: (token: Token) => boolean,
  project: Project,
): Token | undefined {
  const { declarations, includes } = project;
  const { file, returnType, outline } = definition;
  return file.tokensIn({ start: outline.parameterList.start, end: definition.end }).find((word, index, tokens) => {
    if (word.kind !== "word") return false;
    const text = (at: number): string => tokens[at]?.text ?? "";
    let first = index;
    while (/^(?:\.|->)$/.test(text(first - 1))) first -= 2;
    const locals = first === index ? localsFor(word) : [];
    const variables = includes.inSight(declarations.othersNamed(word.text), file).filter((v) => v.kind === "variable");
    const types = locals.length > 0 ? locals.map(({ type }) => type) : variables.map((v) => typePartsOf(v).tokens);
    const isDeclared = locals.some(({ name }) => name.start === word.start);
    const isPointer = types.some((type) => has(type, /^\*$/));
    const next = isPointer && text(index + 1) === "[" ? skipGroup(tokens, index + 1) : index + 1;
    const isStarred = text(first - 1) === "*";
    if (isStarred && !isDeclared) first--;
    const [before, after] = [text(first - 1), text(next)];
    if (types.length === 0 || /^(?:\.|->)$/.test(after) || before === "&") return false;
    // SYCL compiles a container's subscript and iterators for the device. HIP does not.
    if ((after === "[" || before === ":") && project.target === "sycl") return false;
    if (isPointer && (isDeclared || (!isStarred && next === index + 1))) return false;
    // A callee that takes it by value shows that in its own parameter.
    const callee = /^[(,]$/.test(before) && /^[),]$/.test(after) && text(enclosingBracket(tokens, first) - 1);
    const isBound =
      (callee && (callee === "sizeof" || declarations.functionsNamed(callee).length > 0)) ||
      (after === ";" && (before === "return" ? has(returnType, /^&$/) : before === "=" && text(first - 3) === "&"));
    return !isBound && types.some((type) => holdsLibraryClass(type, project)) && isCompiled(word);
  });
}

// Copying, comparing or calling an object of a library runs code that no word of the function names.
import {
  classesAround,
  closingBracket,
  type FunctionDeclaration,
  isKeyword,
  itemsIn,
  looksLikeMacro,
  type OtherDeclaration,
  type Project,
  skipGroup,
  splitAtCommas,
  type Token,
} from "../../src/unstable.ts";
import { outermost } from "./constructors.ts";
import { typePartsOf } from "./declared-types.ts";
import { isOnDevice } from "./device-library.ts";
import { localsFor } from "./locals.ts";
import { declarationsOf } from "./names.ts";
import { enclosingBracket } from "./places.ts";
import { GLOBAL_NAMES, STD_NAMES } from "./standard-headers.ts";
import { unknownHeadersNear } from "./unknown-libraries.ts";

const OWNS_NOTHING = /_[tv]$|^(?:string_view|variant|bitset|atomic)$/;
/** The namespaces of HC, of SYCL and of the libraries that are written for HIP. */
const FOR_GPU = /^(?:hc|[cC]oncurrency|short_vector|thrust|rocprim|hipcub|cooperative_groups|sycl|dpct)$/;
const OF_RUNTIME = /^(?:_|hip[A-Z]|cl_)|(?:accessor|_ptr)$/;

const has = (type: readonly Token[], symbol: RegExp): boolean => outermost(type).some(({ text }) => symbol.test(text));

/** Whether only a header outside the paths can explain the word. */
function mayBeFromLibrary(word: Token, project: Project): boolean {
  const { text, file, start } = word;
  const scopes = [file.functionAt(start), ...classesAround(word).flatMap(({ scope }) => scope)];
  return (
    !(
      isKeyword(text) ||
      looksLikeMacro(text) ||
      OF_RUNTIME.test(text) ||
      GLOBAL_NAMES.has(text) ||
      isOnDevice(text, true)
    ) &&
    !scopes.some((each) => each?.templateParameters?.includes(text)) &&
    localsFor(word).length + declarationsOf(text, file, project).length === 0 &&
    unknownHeadersNear(file, project).length > 0
  );
}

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
      return !OWNS_NOTHING.test(text) && !isOnDevice(text, false) && !seen.has(`std::${text}`);
    // HIP needs an attribute, and SYCL a definition in the unit. Another library may lack either.
    if (
      (project.target === "hip" && qualifier && classes.length + aliases.length === 0) ||
      mayBeFromLibrary(type[index] as Token, project)
    )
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

/** The types of the variables by that name, and of the results if it is called. */
function typesAt(tokens: readonly Token[], index: number, project: Project): (readonly Token[])[] {
  const { declarations, includes } = project;
  const word = tokens[index] as Token;
  const locals = /^(?:\.|->)$/.test(tokens[index - 1]?.text ?? "") ? [] : localsFor(word);
  if (locals.length > 0) return locals.map(({ type }) => type);
  const variables = includes
    .inSight(declarations.othersNamed(word.text), word.file)
    .filter((v) => v.kind === "variable");
  return [
    ...variables.map((v) => typePartsOf(v).tokens),
    ...calleesAt(tokens, index, project).map((f) => f.returnType),
  ];
}

function calleesAt(tokens: readonly Token[], index: number, project: Project): FunctionDeclaration[] {
  const { text, file } = tokens[index] as Token;
  return tokens[index + 1]?.text === "("
    ? project.includes.inSight(project.declarations.functionsNamed(text), file)
    : [];
}

/** Whether a call makes such an object of another value, as `f("a")` does for a `const std::string&`. */
function convertsArgument(tokens: readonly Token[], index: number, project: Project): boolean {
  const holds = (type: readonly Token[]): boolean => holdsLibraryClass(type, project);
  const isOne = (argument: readonly Token[]): boolean =>
    argument.some(({ text }, at) => text === "this" || typesAt(argument, at, project).some(holds));
  return calleesAt(tokens, index, project).some(({ parameters }) => {
    const given = splitAtCommas(tokens.slice(index + 2, closingBracket(tokens, index + 1)));
    return parameters.some(
      ({ type }, at) => has(type, /^(?:const|&&)$/) && !has(type, /^\*$/) && holds(type) && !isOne(given[at] ?? []),
    );
  });
}

/** A variable or a result that holds such an object, and that the function uses whole: not by a member or a reference. */
export function libraryObjectIn(
  definition: FunctionDeclaration,
  isCompiled: (token: Token) => boolean,
  project: Project,
): Token | undefined {
  const { file, returnType, outline } = definition;
  if (!has(returnType, /^[*&]$/) && holdsLibraryClass(returnType, project))
    return file.tokensIn(definition.namePlace)[0];
  return file.tokensIn({ start: outline.parameterList.start, end: definition.end }).find((word, index, tokens) => {
    if (word.kind !== "word") return false;
    if (convertsArgument(tokens, index, project)) return isCompiled(word);
    const text = (at: number): string => tokens[at]?.text ?? "";
    let first = index;
    while (/^(?:\.|->)$/.test(text(first - 1))) first -= 2;
    const locals = first === index ? localsFor(word) : [];
    const types = typesAt(tokens, index, project);
    const isDeclared = locals.some(({ name }) => name.start === word.start);
    const isPointer = types.some((type) => has(type, /^\*$/));
    const end = calleesAt(tokens, index, project).length > 0 ? skipGroup(tokens, index + 1) : index + 1;
    const next = isPointer && text(end) === "[" ? skipGroup(tokens, end) : end;
    const isStarred = text(first - 1) === "*";
    if (isStarred && !isDeclared) first--;
    const [before, after] = [text(first - 1), text(next)];
    if (types.length === 0 || /^(?:\.|->)$/.test(after) || before === "&") return false;
    // SYCL compiles a vector's subscript and iterators for the device, so only its elements count. HIP does not.
    if ((after === "[" || before === ":") && project.target === "sycl")
      return types.some((type) => holdsLibraryClass(type, project, new Set(["std::vector"]))) && isCompiled(word);
    if (isPointer && (isDeclared || (!isStarred && next === end))) return false;
    // A callee that takes it by value shows that in its own parameter.
    const callee = /^[(,]$/.test(before) && /^[),]$/.test(after) && text(enclosingBracket(tokens, first) - 1);
    const isBound =
      (callee && (callee === "sizeof" || project.declarations.functionsNamed(callee).length > 0)) ||
      (after === ";" &&
        (before === "return"
          ? has(returnType, /^&$/)
          : before === "=" && text(first - 3) === "&" && text(first - 4) !== "auto"));
    return !isBound && types.some((type) => holdsLibraryClass(type, project)) && isCompiled(word);
  });
}

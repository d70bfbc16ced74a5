// What SYCL forbids in device code, with or without SYCL_EXTERNAL.
import {
  type Callable,
  codeOf,
  type DeviceCode,
  type FunctionDeclaration,
  namesOfClass,
  type OtherDeclaration,
  type Place,
  type Project,
  sideOfBuiltin,
  type Use,
  wordSet,
} from "../../../src/unstable.ts";
import { outermost } from "../../helpers/constructors.ts";
import { nestedIncludes } from "../../helpers/nested-includes.ts";
import { hostConstructsIn } from "./host-constructs.ts";

export interface Restriction {
  readonly at: Place;
  readonly reason: string;
  readonly message: string;
  readonly help: string;
}

export const FOR_KERNELS = /\b(?:device_global|specialization_id|constexpr|static_assert)\b/;
const FORBIDDEN_KEYWORDS = wordSet("throw try typeid dynamic_cast");
const HOST_LIBRARY = /^(?:std::)?(?:f?printf|puts|fputs|fopen|fwrite|fread|exit|malloc|free|cout|cerr|clog)$/;
const HOST_FUNCTION =
  /^(?:std::)?(?:getenv|system|ato(?:[fil]|ll)|strto(?:[df]|u?ll?)|time|clock|[cr]e?alloc|sn?printf|[fs]?scanf|f(?:close|flush|gets|seek)|putchar|perror)$/;
/** clang folds none of these in an initialiser. */
const RUN_TIME_MATH = /^(?:sqrt|cbrt|pow|exp2?|log(?:2|10)?|a?(?:sin|cos|tan)h?|atan2|floor|ceil|round|rand)f?$/;

/** These recurse, allocate or ask the operating system. */
const HOST_ONLY_IN_STD =
  /^std::(?:(?:stable_)?sort|stable_partition|inplace_merge|sto(?:[dfi]|u?ll?|ld)|to_string|chrono::\w+::now|this_thread::\w+)$/;
/** glibc declares these as overloads for C++, which DPC++ does not take for the built-in functions. */
const SEARCH = /^(?:(?:std)?::)?(?:memchr|strr?chr|strstr)$/;
const ALLOCATING_CLASS = /^std::(?:vector|string|list|deque|(?:unordered_)?(?:map|set)|\w*stream)$/;

/** A file of statements, which a function includes, declares locals. */
export const isDeclaredInFunction = ({ file }: OtherDeclaration, project: Project): boolean =>
  project
    .derive(nestedIncludes)
    .get(file)
    ?.some((include) => include.file.functionAt(include.start)) === true;

/** A constant that the unit can see is copied to the device. Nothing else is. */
function isBeyondReach(variable: OtherDeclaration): boolean {
  if (variable.kind !== "variable" || FOR_KERNELS.test(codeOf(variable))) return false;
  const all = outermost(variable.file.tokensIn(variable)).map(({ text }) => text);
  const head = all.slice(0, all.indexOf(variable.names[0] ?? ""));
  const isMacro = (word: string): boolean => variable.file.shapes(word) !== undefined;
  const isConstant = head.lastIndexOf("const") > head.lastIndexOf("*");
  return !head.some(isMacro) && (!isConstant || (head.includes("extern") && !all.includes("=")));
}

/** Whether a constant needs a function, a constructor or another variable that serves only when the program runs. */
function isSetAtRunTime(variable: OtherDeclaration, project: Project, seen = new Set<OtherDeclaration>()): boolean {
  const { declarations, includes } = project;
  const { kind, file, names } = variable;
  const isAlias = kind === "alias";
  if (!isAlias && (kind !== "variable" || names.length > 1)) return false;
  if (seen.has(variable) || FOR_KERNELS.test(codeOf(variable))) return false;
  seen.add(variable);
  const tokens = file.tokensIn(variable);
  if (tokens.some(({ text }) => /^(?:sizeof|decltype)$/.test(text))) return false;
  const name = tokens.findIndex(({ text }) => text === names[0]);
  const isPointer = outermost(isAlias ? tokens : tokens.slice(0, name)).some(
    ({ text }) => text === "*" || text === "&",
  );
  const mayFold = (each: FunctionDeclaration): boolean =>
    each.outline.words.some((word) => /^const(?:expr|eval)$/.test(word) || file.shapes(word) !== undefined) ||
    (each.parameters.length === 0 && /=\s*default\b/.test(codeOf(each)));
  return tokens.some(({ kind, text }, index) => {
    const [before = "", next = ""] = [tokens[index - 1]?.text, tokens[index + 1]?.text];
    if (kind !== "word" || index === name || next === "::" || /^[.&]$/.test(before) || file.shapes(text)) return false;
    const spellings = new Set([text, ...includes.inSight(declarations.classesNamed(text), file).flatMap(namesOfClass)]);
    const own = [...spellings].flatMap((each) => includes.inSight(declarations.functionsNamed(each), file));
    const isMade = own.some(({ isConstructor }) => isConstructor) && !isPointer;
    if (isMade || (index > name && next === "("))
      return own.length > 0 ? !own.some(mayFold) : RUN_TIME_MATH.test(text) || HOST_FUNCTION.test(text);
    const named = isPointer ? [] : includes.inSight(declarations.othersNamed(text), file);
    const read = named.filter((each) => each.kind === "alias" || (index > name && !isAlias));
    return read.length > 0 && read.every((each) => isBeyondReach(each) || isSetAtRunTime(each, project, seen));
  });
}

export const isVariadic = ({ declarations }: Callable): boolean =>
  declarations.some(({ parameters }) => parameters.at(-1)?.type.length === 1 && parameters.at(-1)?.isVariadic);

function restrictionOf(
  { kind, name, at, callees, dispatch, variable }: Use,
  project: Project,
): Restriction | undefined {
  const forbid = (reason: string, what: string, help: string): Restriction => ({
    at,
    reason,
    message: `SYCL device code cannot ${what}`,
    help,
  });
  if (variable && isDeclaredInFunction(variable, project)) return undefined;
  if (variable && isBeyondReach(variable))
    return forbid(
      "variable",
      `use the variable ${name}, and SYCL_EXTERNAL serves only functions`,
      "Pass it to the kernel, or make it constexpr where the kernel's unit sees it.",
    );
  if (variable && isSetAtRunTime(variable, project))
    return forbid(
      "variable",
      `use the constant ${name}, which gets its value at run time`,
      "Make it constexpr, or pass it to the kernel.",
    );
  if (kind === "call" && callees.length === 0 && !dispatch && HOST_FUNCTION.test(name))
    return forbid("host-library", `use ${name}`, "Call it on the host, and pass the result to the kernel.");
  if (kind === "call" && callees.length === 0 && (HOST_ONLY_IN_STD.test(name) || (!dispatch && SEARCH.test(name))))
    return forbid("host-library", `use ${name}`, "Call it on the host, or write it as a plain loop.");
  if (dispatch === "virtual")
    return forbid("virtual", `make the virtual call of ${name}`, "Switch on a tag, or use std::variant or a template.");
  if (dispatch === "pointer")
    return forbid("function-pointer", `call through the pointer ${name}`, "Pass a function object instead.");
  if (kind === "call" && callees.length > 0 && callees.every(isVariadic))
    return forbid(
      "variadic",
      `call the variadic function ${name}`,
      "Make it a variadic template, defined in a header.",
    );
  if (kind === "keyword" && FORBIDDEN_KEYWORDS.has(name))
    return forbid("keyword", `use ${name}`, "Put that code under #ifndef __SYCL_DEVICE_ONLY__.");
  // The project's own operator new may allocate nothing.
  if (kind === "keyword" && name === "new" && project.declarations.functionsNamed("operator new").length === 0)
    return forbid(
      "allocation",
      "allocate with new",
      "Allocate on the host with sycl::malloc_device, and use placement new.",
    );
  if (kind === "call" && callees.length === 0 && /^std::make_(?:unique|shared)$/.test(name))
    return forbid(
      "allocation",
      `call ${name}, which allocates`,
      "Use a local variable, or memory that the host allocates.",
    );
  if (kind === "object" && ALLOCATING_CLASS.test(name))
    return forbid(
      "allocation",
      `make a ${name}, which allocates`,
      "Use std::array, or memory that the host allocates.",
    );
  if (kind === "keyword" && (name === "static" || name === "thread_local"))
    return forbid(
      "variable",
      `have a ${name} variable that is no compile-time constant`,
      "Make it constexpr or an ordinary local, or pass its value to the kernel.",
    );
  if (callees.length === 0 && !variable && !dispatch && HOST_LIBRARY.test(name))
    return forbid(
      name.endsWith("printf") ? "variadic" : "host-library",
      `use ${name}`,
      "Use sycl::stream for output, or put that code under #ifndef __SYCL_DEVICE_ONLY__.",
    );
  return undefined;
}

export function restrictionsOf({ callable, uses, isRecursive }: DeviceCode, project: Project): Restriction[] {
  const recursion = {
    at: callable.place,
    reason: "recursion",
    message: `SYCL device code cannot recurse, as ${callable.name} does`,
    help: "Write it as a loop, or bound its depth with a template parameter.",
  };
  return [
    ...(isRecursive ? [recursion] : []),
    ...hostConstructsIn(callable, project).map(({ at, what, instead }) => ({
      at,
      reason: "keyword",
      message: `SYCL device code cannot use ${what}`,
      help: `${instead}, or put that code under #ifndef __SYCL_DEVICE_ONLY__.`,
    })),
    ...uses.flatMap((use) => (use.doubt ? [] : (restrictionOf(use, project) ?? []))),
  ];
}

/** The calls of functions that the project does not define and that are not known to exist on the device. */
export function unprovenCallsOf({ uses }: DeviceCode): Restriction[] {
  const isKnown = (name: string): boolean => /^(?:cl::)?sycl::/.test(name) || sideOfBuiltin(name) === "host-device";
  return uses
    .filter(({ kind, name, dispatch }) => kind === "call" && !dispatch && !isKnown(name))
    .filter(({ callees }) => !callees.some(({ definition, lambda }) => definition ?? lambda))
    .map(({ at, name }) => ({
      at,
      reason: "conditional",
      message: `the device may lack ${name}`,
      help: "Add it by hand if a kernel does call it, or run with -p, so that the compiler settles it.",
    }));
}

/** What SYCL forbids a `SYCL_EXTERNAL` function besides. */
export function externalRestrictionsOf({ callable, uses }: DeviceCode, syclVersion: string): Restriction[] {
  const declaration = callable.definition ?? callable.declarations[0];
  if (!declaration) return [];
  const typed = [
    { at: declaration.namePlace, type: declaration.returnType },
    ...declaration.parameters.map((at) => ({ at, type: at.type })),
  ];
  const pointers = typed.filter(({ type }) => outermost(type).some(({ text }) => text === "*" || text === "["));
  const prefix = `${callable.name} cannot be SYCL_EXTERNAL and`;
  return [
    ...pointers.slice(0, syclVersion === "1.2.1" ? 1 : 0).map(({ at }) => ({
      at,
      reason: "raw-pointer",
      message: `Under SYCL 1.2.1, ${prefix} have a raw pointer in its signature`,
      help: "Use a multi_ptr such as global_ptr, or define the function in a header.",
    })),
    ...uses
      .filter(({ name }) => name.endsWith("parallel_for_work_item"))
      .map(({ at }) => ({
        at,
        reason: "work-item",
        message: `${prefix} call parallel_for_work_item`,
        help: "Define the function in a header.",
      })),
  ];
}

// What keeps one function, taken by itself, off the device.

import {
  type Callable,
  codeOf,
  contains,
  looksLikeMacro,
  type Place,
  type Project,
  sideOfBuiltin,
  type Use,
  wordSet,
} from "../../../src/unstable.ts";
import { blockDeclarationOf } from "../../helpers/block-declarations.ts";
import { hookAmong } from "../../helpers/default-macros.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { hostObjectBehind, isSetAtRunTime, needsObject } from "../../helpers/host-constants.ts";
import { DEVICE_STORAGE, storageOf } from "../../helpers/host-variables.ts";
import { includeIn } from "../../helpers/included-code.ts";
import { macroDeclarationOf } from "../../helpers/macro-declarations.ts";
import { declarationsOf } from "../../helpers/names.ts";
import { isUnknownLibraryName, TypeClosure } from "../../helpers/type-closure.ts";
import { variableArrayIn } from "../../helpers/variable-arrays.ts";
import { localClassesIn } from "../helpers/local-classes.ts";
import { mayReferTo } from "./constant-references.ts";
import { isUsedOnlyInTypes } from "./only-in-types.ts";
import { mayBeDeclaredByMacro, objectLikeFunctionIn } from "./unlisted-variables.ts";

export interface Obstacle {
  readonly at: Place;
  /** Completes "it …". */
  readonly because: string;
  readonly reason: keyof typeof HELP;
}

const MOVE_IT =
  "Move that part to the host code that calls the function, or put it under #if !defined(__CUDA_ARCH__) && !defined(__HIP_DEVICE_COMPILE__).";

export const HELP = {
  "host-only": MOVE_IT,
  exception: `Device code has no exceptions. ${MOVE_IT}`,
  "host-variable": "Pass the value as an argument, or make the variable constexpr, __device__ or __constant__.",
  "host-constant": "Copy the constant into a local variable first, or make it __device__.",
  "variable-array": "Give the array a constant length.",
  launch: "Launch the kernel from host code.",
  multiversioned:
    "Move the portable code into a __host__ __device__ function, and call that from the device and from the default version.",
  variadic: "Make it a variadic template.",
  "no-definition": "Add the file that defines it to the paths, or mark it __host__ __device__ by hand.",
  "host-unit": "Move the definition to a header, or compile its file as GPU code with relocatable device code.",
  "outside-paths": "Add that file to the paths, if it is yours.",
  "hidden-member": "Mark both members __host__ __device__ by hand, or remove the using-declaration.",
  declarations: "Mark all its declarations __host__ __device__ by hand.",
  unknown: "Run again with -p, so that clang checks the body, or mark the function __host__ __device__ by hand.",
} as const;

const HOST_LIBRARY = wordSet(`
  cout cerr clog cin endl stdout stderr stdin errno fprintf sprintf snprintf vprintf vfprintf puts fputs putchar fputc fopen
  fclose fread fwrite fflush scanf fscanf perror exit getenv rand srand drand48 time calloc realloc strlen strcmp strcpy
  vector string map unordered_map ofstream ifstream fstream stringstream ostringstream mutex thread`);
const IS_HOST_API = /^(?:(?:cuda|hip)(?:Mem|Malloc|Free|Stream|Event|Device|GetDevice)|_mm\d*_|omp_|MPI_|pthread_)/;
const MULTIVERSIONING = ["target", "target_clones", "cpu_dispatch", "cpu_specific", "__target__"];
const IS_MULTIVERSIONING = new RegExp(
  `(?:__attribute__|__declspec|gnu::)[^;{]*?\\b(?:${MULTIVERSIONING.join("|")})\\s*\\(`,
);

const isHostLibrary = (name: string): boolean =>
  !sideOfBuiltin(name) &&
  (name.startsWith("std::") || HOST_LIBRARY.has(name.split("::")[0] ?? "") || IS_HOST_API.test(name));

/** A name that the index lacks may be a library's variable, or one that a macro declares. */
function mayBeVariable(name: string, { file }: Place, project: Project): boolean {
  const own = name.split("::").at(-1) ?? "";
  return (
    (looksLikeMacro(own) ? mayBeDeclaredByMacro(own, file, project) : own === name && isUnknownLibraryName(name)) &&
    declarationsOf(own, file, project).length === 0
  );
}

function undeclaredVerdict({ name, at }: Use, project: Project): Obstacle | undefined {
  if (isHostLibrary(name) && !name.includes("_v") && !name.endsWith("::value"))
    return { at, because: `uses ${name}`, reason: "host-only" };
  return mayBeVariable(name, at, project)
    ? { at, because: `uses ${name}, which the project does not define`, reason: "unknown" }
    : undefined;
}

function variableVerdict(use: Use, project: Project): Obstacle | "device" | undefined {
  const { variable, name, at } = use;
  if (!variable) return undeclaredVerdict(use, project);
  const own = name.split("::").at(-1) ?? "";
  const storage = storageOf(variable, own, project);
  if (storage === "managed") return undefined;
  if (storage === "device") return "device";
  if (storage !== "host" && isSetAtRunTime(variable, own, project))
    return { at, because: `uses ${name}, which the host sets at run time`, reason: "host-variable" };
  const target = storage === "host" ? undefined : hostObjectBehind(variable, own, project);
  if (target)
    return { at, because: `uses ${name}, which refers to the host's ${target.text}`, reason: "host-variable" };
  // clang copies a constant array to the device; nvcc does not.
  if (storage !== "host" && project.target === "hip") return undefined;
  if (storage === "constant")
    return mayReferTo(use, own, project) || needsObject(use, own, project)
      ? { at, because: `may bind a reference to the host constant ${name}`, reason: "host-constant" }
      : undefined;
  return { at, because: `uses the host variable ${name}`, reason: "host-variable" };
}

/** `device` if only the device can do it. The project's own unmarked functions are judged elsewhere. */
export function verdictOn(use: Use, project: Project): Obstacle | "device" | undefined {
  const { kind, name, at, dispatch, doubt } = use;
  if (kind === "launch" || kind === "offload") return { at, because: `launches ${name}`, reason: "launch" };
  if (kind === "keyword" && name === "new") return undefined;
  if (kind === "keyword") {
    if (name === "throw" || name === "try") return { at, because: `has a ${name}`, reason: "exception" };
    if (name === "asm") return { at, because: "has assembly code, which may be the host's", reason: "unknown" };
    if (/shared|tile/i.test(name)) return "device";
    const isStorage = name === "static" || name === "thread_local";
    return {
      at,
      because: isStorage ? `has a ${name} variable that is not known to be a compile-time constant` : `uses ${name}`,
      reason: isStorage ? "host-variable" : "host-only",
    };
  }
  if (doubt === "receiver") return undefined;
  const spaces = use.callees.map(({ marking }) => marking.space);
  if (spaces.length > 0 && kind === "call") {
    if (spaces.every((space) => space === "host"))
      return { at, because: `calls the __host__ function ${name}`, reason: "host-only" };
    return spaces.every((space) => space === "device") ? "device" : undefined;
  }
  if (!use.variable && sideOfBuiltin(name) === "device") return "device";
  if (kind === "variable") return variableVerdict(use, project);
  if (kind === "lambda" || dispatch || sideOfBuiltin(name)) return undefined;
  if (isHostLibrary(name)) return { at, because: `${kind === "call" ? "calls" : "uses"} ${name}`, reason: "host-only" };
  if (kind === "object" || (looksLikeMacro(name) && /ASSERT/.test(name))) return undefined;
  return { at, because: `calls ${name}, which the project does not define`, reason: "unknown" };
}

/** The members and operators of a library's class may be the host's, and the text does not show their calls. */
export function foreignTypeIn({ definition }: Callable, project: Project): Obstacle | undefined {
  if (!definition?.body) return undefined;
  const { file, body, namePlace: at } = definition;
  const device = project.view({ compiler: project.target, side: "device" }, definition);
  const tokens = file.tokensIn(body).filter((token) => token.kind !== "directive" && device.sees(token) !== false);
  const byValue = definition.parameters.filter(({ type }) => !type.some(({ text }) => text === "&" || text === "*"));
  const { declarations, includes } = project;
  const closure = new TypeClosure(project, definition);
  const owner = tokens.some(({ text }) => text === "this") ? definition.owners.at(-1) : undefined;
  for (const each of owner ? includes.inSight(declarations.classesNamed(owner.name), file) : []) closure.addClass(each);
  const { foreign, names } = closure.add([...definition.returnType, ...byValue.flatMap(({ type }) => type), ...tokens]);
  const isImported = (word: string): boolean =>
    declarations.othersNamed(word).some((each) => each.kind === "using" && /\bstd\s*::/.test(codeOf(each)));
  const name =
    [...names].find((each) => HOST_LIBRARY.has(each) && (foreign.has(each) || isImported(each))) ??
    [...foreign].find(isUnknownLibraryName);
  if (!name) return undefined;
  return {
    at,
    because: `uses ${name}, which the project does not define`,
    reason: HOST_LIBRARY.has(name) ? "host-only" : "unknown",
  };
}

/** A library's variable under an `#if`. clang checks one configuration, and nvcc would refuse the name in another. */
export function uncheckedVariableIn(uses: readonly Use[], project: Project): Obstacle | undefined {
  const isUnchecked = ({ kind, name, at, variable, callees }: Use): boolean => {
    if (kind !== "variable" || variable || callees.length > 0 || !/^(?!__)\w+$/.test(name)) return false;
    const owner = at.file.functionAt(at.start);
    const view = project.view({ compiler: project.target, side: "device" }, at);
    return (
      view.assuming(owner && at.file.branchAt(owner.start)).sees(at) === undefined &&
      (isUnknownLibraryName(name) || mayBeVariable(name, at, project))
    );
  };
  const use = uses.find(isUnchecked);
  return (
    use && {
      at: use.at,
      because: `uses ${use.name}, which may be a host variable, in some configurations`,
      reason: "host-variable",
    }
  );
}

/** The call graph takes a variable that the body declares `extern` for a local one. */
export function externObstacle({ definition }: Callable, project: Project): Obstacle | undefined {
  if (!definition?.body) return undefined;
  const device = project.view({ compiler: project.target, side: "device" }, definition);
  const own = definition.file.tokensIn(definition.body).filter((token) => device.sees(token) !== false);
  const onDevice = project.macros.expandingTo(DEVICE_STORAGE);
  const at = withMacroBodies(own, project).find(
    ({ text }, index, tokens) =>
      text === "extern" && !tokens.slice(Math.max(index - 1, 0), index + 8).some((near) => onDevice.has(near.text)),
  );
  return at && { at, because: "declares a name extern, which may be a host variable", reason: "host-variable" };
}

/** What the call graph does not read: an included file, a local class's code, and the object behind `template <Table& table>`. */
export function unreadObstacle({ definition }: Callable): Obstacle | undefined {
  if (!definition) return undefined;
  const { file, start, outline, namePlace } = definition;
  const include = includeIn(definition);
  if (include) return { at: include, because: "takes code from another file", reason: "unknown" };
  const local = localClassesIn(file).find(({ body }) => contains(definition, body) && /.[({=]/s.test(codeOf(body)));
  if (local) return { at: local.body, because: "defines a class with code of its own", reason: "unknown" };
  return /[&*]\s*\w+\s*[,>]/.test(file.codeIn({ start, end: outline.specifiersStart }))
    ? { at: namePlace, because: "takes an address as a template argument, which may be the host's", reason: "unknown" }
    : undefined;
}

/** nvcc refuses a `throw` or a host variable in a marked function, and no check knows what the build puts there. */
export function hookObstacle({ definition }: Callable, project: Project): Obstacle | undefined {
  if (!definition?.body) return undefined;
  const device = project.view({ compiler: "nvcc", side: "device" }, definition);
  const own = definition.file.tokensIn(definition.body).filter((token) => device.sees(token) !== false);
  const at = hookAmong(own, project);
  return at && { at, because: `uses ${at.text}, which the build may define as host code`, reason: "host-only" };
}

export function objectObstacle(callable: Callable, project: Project): Obstacle | undefined {
  const at = objectLikeFunctionIn(callable, project);
  return at && { at, because: `uses ${at.text}, which may be a host variable`, reason: "host-variable" };
}

export function variableArrayObstacle({ definition }: Callable, project: Project): Obstacle | undefined {
  const isSeen = (array: Place): boolean =>
    project.view({ compiler: project.target, side: "device" }, array).sees(array) !== false;
  const at = definition && variableArrayIn(definition, isSeen);
  return at && { at, because: "has an array of variable length", reason: "variable-array" };
}

/** What is wrong with the function's declarations, whatever its body does. */
export function declarationObstacle(callable: Callable, project: Project): Obstacle | undefined {
  const { declarations, definition, place } = callable;
  const isMultiversioning = (text: string): boolean => IS_MULTIVERSIONING.test(text);
  for (const declaration of declarations) {
    const { file, start, outline, namePlace: at } = declaration;
    const macros = outline.words.flatMap((word) => project.macros.definitionsOf(word));
    if (
      isMultiversioning(file.codeIn({ start, end: outline.signatureEnd })) ||
      macros.map(codeOf).some(isMultiversioning)
    )
      return { at, because: "is compiled for particular processors", reason: "multiversioned" };
    if (declaration.parameters.some(({ type }) => type.length === 1 && type[0]?.text === "..."))
      return { at, because: "takes C's variable arguments", reason: "variadic" };
    const [doubtful] =
      declaration.isInClass && declaration.isDefinition
        ? []
        : project.declarations.redeclarationsOf(declaration).doubtful;
    if (doubtful) return { at: doubtful.namePlace, because: "may have this declaration too", reason: "declarations" };
    const inBlock = blockDeclarationOf(declaration, project);
    if (inBlock) return { at: inBlock, because: "is declared again inside a function", reason: "declarations" };
    const inMacro = macroDeclarationOf(declaration, project);
    if (inMacro) return { at: inMacro, because: "may be declared or specialised by a macro", reason: "declarations" };
    if (outline.isCut || file.gapAt(declaration))
      return { at, because: "has a declaration that #if cuts or that could not be parsed", reason: "declarations" };
  }
  if (definition) return undefined;
  const needsNoBody = declarations.some((each) => /=\s*0\s*;$/.test(codeOf(each)) || isUsedOnlyInTypes(each, project));
  return needsNoBody ? undefined : { at: place, because: "has no definition in the project", reason: "no-definition" };
}

// clang compiles a `__host__ __device__` function for the GPU even if no kernel calls it, unless it is inline.
import {
  type Branch,
  type Callable,
  type Conditional,
  contains,
  enclosingBranches,
  type FunctionDeclaration,
  looksLikeMacro,
  type OtherDeclaration,
  type Place,
  type Project,
  sideOfBuiltin,
  type Token,
  type Use,
} from "../../../src/unstable.ts";
import { isDeferred } from "../../helpers/deferred.ts";
import { isOnDevice } from "../../helpers/device-library.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { isSetAtRunTime } from "../../helpers/host-constants.ts";
import { storageOf } from "../../helpers/host-variables.ts";
import { libraryObjectIn } from "../../helpers/library-objects.ts";
import { declarationsOf } from "../../helpers/names.ts";
import { namesTested } from "../../helpers/nvcc-tests.ts";
import { GLOBAL_FUNCTIONS } from "../../helpers/standard-headers.ts";
import { statementAt } from "../../helpers/statements.ts";
import { hcIncludesOf, libraryUses } from "./library-uses.ts";
import { ANY_OF_HCC } from "./macro-spellings.ts";

const NAMES_A_PASS = /_ACCELERATOR__$|_CPU__$|^__(?:HIP_DEVICE_COMPILE|CUDA_ARCH)__$/;

/** Whether it tests the pass, or a macro that may stand for one. */
export const mayTestPass = (test: Conditional): boolean =>
  namesTested(test).some((name) => NAMES_A_PASS.test(name) || test.file.shapes(name) !== undefined);

/** HIP's intrinsics, its complex numbers, and its math beyond C's. */
const OF_HIP =
  /^(?:__\w+|make_hip\w+|hip(?:Conj|C(?:real|imag|add|sub|mul|div|abs|sqabs|fma))f?|hip\w*Complex\w*|(?:[jy][01n]|r?norm(?:[34]d|cdfinv)?|rhypot|erfc(?:inv|x)|cyl_bessel_i[01]|half2?)f?|uint|ulong|ushort)$/;
/** HIP's device has only those templates of the library that are `constexpr`, here in C++17. */
const CONSTEXPR_IN_STD =
  /^(?:std::)?(?:addressof|advance|apply|arg|array|as_const|byte|c?begin|c?end|complex|conj|distance|empty|gcd|greater|imag|initializer_list|lcm|less|make_optional|m(?:in|ax)_element|minmax\w*|minus|multiplies|next|norm|numeric_limits|optional|pair|plus|polar|prev|real|span|tie|tuple)\b(?!::(?:fill|swap|reset))/;

const HOST_KEYWORD = /^(?:throw|try|thread_local|dynamic_cast|typeid)$/;

/** The constraints and clobbers that clang takes for AMD's GPUs. */
const OF_AMD_ASSEMBLY = /^"[=+&%]*(?:[vsrmigXnIJ\d]+|memory|cc|scc|m0|(?:vcc|exec)\w*|\{?[vsa][\d[].*)"$/;

function isHostVariable(variable: OtherDeclaration, name: string, project: Project): boolean {
  const words = variable.file.tokensIn(variable).map(({ text }) => text);
  // A macro may give a variable its storage.
  const mayGiveStorage = (word: string): boolean => /^(?:tile_static|__\w+|[A-Z][A-Z_]+)$/.test(word);
  if (variable.kind !== "variable" || words.slice(0, words.indexOf(name)).some(mayGiveStorage)) return false;
  const isFixedPointer = words.join(" ").includes(`* const ${name} =`);
  return (!isFixedPointer && storageOf(variable, name, project) === "host") || isSetAtRunTime(variable, name, project);
}

/** Whether the assembly that starts here has a register or a constraint that AMD's GPUs lack. */
function isForeignAssembly({ file, start }: Place): boolean {
  const tokens = file.tokensIn({ start, end: file.functionAt(start)?.end ?? start });
  const statement = statementAt(tokens, 0);
  const colon = statement.findIndex(({ text }) => /^:+$/.test(text));
  return statement
    .slice(colon < 0 ? Infinity : colon)
    .some(({ kind, text }) => kind === "string" && !OF_AMD_ASSEMBLY.test(text));
}

function isForHost({ kind, name: written, at, variable, callees, dispatch, doubt }: Use, project: Project): boolean {
  const name = written.replace(/^::/, "");
  const word = name.replace(/.*::/, "");
  // An object whose type the text does not give may be a library's, whatever namesakes its member has in the project.
  if (doubt && doubt !== "condition") return doubt === "receiver";
  if (kind === "keyword") return HOST_KEYWORD.test(name) || (/asm/.test(name) && isForeignAssembly(at));
  if (variable) return isHostVariable(variable, word, project);
  // A member that the object's class inherits from a library's.
  if (dispatch === "unknown" && /(?:\.|->)\s*$/.test(at.file.code.slice(Math.max(at.start - 8, 0), at.start)))
    return true;
  if (callees.length > 0 || dispatch || sideOfBuiltin(name) || name === "clock") return false;
  if (GLOBAL_FUNCTIONS.has(name) || /^(?:std::)?(?:cout|cerr|string|vector)\b/.test(name)) return true;
  // Any other library's function needs evidence that the device has it.
  return (
    (kind === "call" || (kind === "object" && name.startsWith("std::"))) &&
    !OF_HIP.test(name) &&
    !looksLikeMacro(name) &&
    !(CONSTEXPR_IN_STD.test(name) && isOnDevice(name, false)) &&
    (name.includes("::") || declarationsOf(word, at.file, project).length === 0) &&
    !project.derive(libraryUses).some((use) => use.file === at.file && contains(use, at))
  );
}

/** Whether nothing in its declarations may be an attribute or a marker for the device. */
function isPlain({ declarations }: Callable, project: Project): boolean {
  const headOf = ({ file, start, end, body }: FunctionDeclaration): Token[] =>
    withMacroBodies(file.tokensIn({ start, end: body?.start ?? end }), project);
  const mayMark = ({ text }: Token): boolean => /^(?:__\w+|hc|amp|constexpr|default|[A-Z][A-Z_]+)$/.test(text);
  return declarations.length > 0 && !declarations.flatMap(headOf).some(mayMark);
}

/** What clang would refuse in the function's body once that is for the device too. */
export function hostOnlyUseIn(
  declaration: FunctionDeclaration,
  project: Project,
  stays = (_test: Conditional, _: Project): boolean => false,
): Pick<Use, "name" | "at"> | undefined {
  const graph = project.callGraph();
  const callable = graph.callableOf(declaration);
  const { definition, declarations } = callable;
  if (!definition || declarations.some((each) => each.isDefinition && isDeferred(each, project))) return undefined;
  // An `#if` in the body may be HCC's test of the pass, which is yet to be converted.
  const mayPickHost = ({ conditional }: Branch): boolean =>
    conditional.file.functionAt(conditional.start) !== undefined &&
    (mayTestPass(conditional) || namesTested(conditional).some((name) => ANY_OF_HCC.test(name))) &&
    !stays(conditional, project);
  const isCompiled = (at: Place): boolean =>
    !enclosingBranches(at.file.branchAt(at.start)).some(mayPickHost) &&
    project.view({ compiler: "hip", side: "device" }, at).sees(at) !== false;
  // `infer-device` marks a plain callee only if a kernel reaches it, and it has a body without host code.
  const callables = new Set([callable]);
  for (const each of callables) {
    for (const use of graph.usesOf(each).filter(({ at }) => isCompiled(at))) {
      const plain = use.kind === "call" && !use.doubt ? use.callees.filter((callee) => isPlain(callee, project)) : [];
      if (isForHost(use, project) || plain.some((callee) => !callee.definition || !graph.deviceCode.has(callee)))
        return use;
      for (const callee of use.kind === "lambda" ? use.callees : plain) callables.add(callee);
    }
    const object = each.definition && libraryObjectIn(each.definition, isCompiled, project);
    if (object) return { name: `copy or operator of ${object.text}`, at: object };
  }
  return undefined;
}

const unitsWithHc = (project: Project): Set<string> =>
  new Set(
    project.files
      .filter((file) => hcIncludesOf(project, file).length > 0)
      .flatMap((file) => [...project.includes.includersOf(file)]),
  );

const KNOWN_FOR_HOST = /^(?:(?:::)?std::|throw$|try$)/;

/**
 * clang ignores `[[hc]]`, and so may compile a function that no kernel calls. As a `__device__` function, it is checked
 * at once, even if it is inline. Where clang fails as it is, the marker is converted, and the call is left to repair.
 */
export function idleHostCallIn(
  declaration: FunctionDeclaration,
  project: Project,
): Pick<Use, "name" | "at"> | undefined {
  const readers = [...project.includes.includersOf(declaration.file)].filter((path) => !project.file(path)?.isHeader);
  if (readers.every((path) => project.derive(unitsWithHc).has(path))) return undefined;
  const graph = project.callGraph();
  const callable = graph.callableOf(declaration);
  // A second definition is an overload for the other side, which clang refuses as it is.
  const isIdle = (each: Callable): boolean =>
    !graph.deviceCode.has(each) &&
    each.definition?.templateParameters.length === 0 &&
    each.declarations.filter(({ isDefinition }) => isDefinition).length === 1;
  if (!isIdle(callable)) return undefined;
  const isAlwaysCompiled = ({ file, start }: Place): boolean =>
    enclosingBranches(file.branchAt(start)).every(
      ({ conditional }) => !mayTestPass(conditional) && !namesTested(conditional).some((name) => ANY_OF_HCC.test(name)),
    );
  const callables = new Set([callable]);
  for (const each of callables)
    for (const use of graph.usesOf(each).filter(({ at, doubt }) => !doubt && isAlwaysCompiled(at))) {
      if ((KNOWN_FOR_HOST.test(use.name) || GLOBAL_FUNCTIONS.has(use.name)) && isForHost(use, project)) return use;
      // A caller stays with its callee, which it could not call from the device.
      const [callee, another] = use.callees;
      if (callee && !another && isIdle(callee)) callables.add(callee);
    }
  return undefined;
}

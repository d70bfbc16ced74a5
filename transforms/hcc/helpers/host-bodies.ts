// clang compiles a `__host__ __device__` function for the GPU even if no kernel calls it, unless it is inline.
import {
  type Branch,
  type Callable,
  type Conditional,
  codeOf,
  contains,
  enclosingBranches,
  type FunctionDeclaration,
  looksLikeMacro,
  type Project,
  sideOfBuiltin,
  type Token,
  type Use,
} from "../../../src/unstable.ts";
import { isDeferred } from "../../helpers/deferred.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { declarationsOf } from "../../helpers/names.ts";
import { namesTested } from "../../helpers/nvcc-tests.ts";
import { GLOBAL_FUNCTIONS } from "../../helpers/standard-headers.ts";
import { isOnDevice } from "../../sycl/helpers/device-library.ts";
import { libraryUses } from "./library-uses.ts";
import { ANY_OF_HCC } from "./macro-spellings.ts";

const NAMES_A_PASS = /_ACCELERATOR__$|_CPU__$|^__(?:HIP_DEVICE_COMPILE|CUDA_ARCH)__$/;

/** Whether it tests the pass, or a macro that may stand for one. */
export const mayTestPass = (test: Conditional): boolean =>
  namesTested(test).some((name) => NAMES_A_PASS.test(name) || test.file.shapes(name) !== undefined);

/** HIP's own functions, its math beyond C's, and the names of other namespaces than `std`, which the text cannot judge. */
const MAY_BE_HIPS =
  /^(?:__|(?:make_)?hip|(?!std::).*::|(?:[jy][01n]|r?norm(?:[34]d|cdfinv)?|rhypot|erfc(?:inv|x)|cyl_bessel_i[01]|half2?)f?$)/;

function isForHost({ kind, name: written, at, variable, callees, dispatch, doubt }: Use, project: Project): boolean {
  const name = written.replace(/^::/, "");
  if (doubt && doubt !== "condition") return false;
  if (kind === "keyword") return name === "throw" || name === "try";
  // A macro may give a variable its storage.
  if (variable) return !/\b(?:const\w*|tile_static|__\w+|[A-Z][A-Z_]+)\b/.test(codeOf(variable));
  if (callees.length > 0 || dispatch || sideOfBuiltin(name) || name === "clock") return false;
  if (GLOBAL_FUNCTIONS.has(name) || /^(?:std::)?(?:cout|cerr|string|vector)\b/.test(name)) return true;
  // Any other library's function needs evidence that the device has it.
  return (
    (kind === "call" || (kind === "object" && name.startsWith("std::"))) &&
    !MAY_BE_HIPS.test(name) &&
    !looksLikeMacro(name) &&
    !isOnDevice(name, false) &&
    declarationsOf(name, at.file, project).length === 0 &&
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
): Use | undefined {
  const graph = project.callGraph();
  const callable = graph.callableOf(declaration);
  const { definition, declarations } = callable;
  if (!definition || declarations.some((each) => each.isDefinition && isDeferred(each, project))) return undefined;
  // An `#if` in the body may be HCC's test of the pass, which is yet to be converted.
  const mayPickHost = ({ conditional }: Branch): boolean =>
    conditional.file.functionAt(conditional.start) !== undefined &&
    (mayTestPass(conditional) || namesTested(conditional).some((name) => ANY_OF_HCC.test(name))) &&
    !stays(conditional, project);
  const isCompiled = ({ at }: Use): boolean =>
    !enclosingBranches(at.file.branchAt(at.start)).some(mayPickHost) &&
    project.view({ compiler: "hip", side: "device" }, at).sees(at) !== false;
  // `infer-device` marks a plain callee only if a kernel reaches it, and it has a body without host code.
  const callables = new Set([callable]);
  for (const each of callables)
    for (const use of graph.usesOf(each).filter(isCompiled)) {
      const plain = use.kind === "call" && !use.doubt ? use.callees.filter((callee) => isPlain(callee, project)) : [];
      if (isForHost(use, project) || plain.some((callee) => !callee.definition || !graph.deviceCode.has(callee)))
        return use;
      for (const callee of use.kind === "lambda" ? use.callees : plain) callables.add(callee);
    }
  return undefined;
}

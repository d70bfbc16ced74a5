// clang compiles a `__host__ __device__` function for the GPU even if no kernel calls it, unless it is inline.
import {
  type Branch,
  type Conditional,
  codeOf,
  contains,
  enclosingBranches,
  type FunctionDeclaration,
  type Project,
  sideOfBuiltin,
  type Use,
} from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { namesTested } from "../../helpers/nvcc-tests.ts";
import { GLOBAL_FUNCTIONS } from "../../helpers/standard-headers.ts";
import { ANY_OF_HCC } from "./macro-spellings.ts";

const NAMES_A_PASS = /_ACCELERATOR__$|_CPU__$|^__(?:HIP_DEVICE_COMPILE|CUDA_ARCH)__$/;

/** Whether it tests the pass, or a macro that may stand for one. */
export const mayTestPass = (test: Conditional): boolean =>
  namesTested(test).some((name) => NAMES_A_PASS.test(name) || test.file.shapes(name) !== undefined);

/** clang checks one side of such a function only if code of that side calls it. */
export function isDeferred(declaration: FunctionDeclaration, project: Project): boolean {
  const { file, start, outline, isInClass, templateParameters } = declaration;
  const head = withMacroBodies(file.tokensIn({ start, end: outline.signatureEnd }), project);
  return (
    isInClass || templateParameters.length > 0 || head.some(({ text }) => /inline|^static$|^constexpr$/.test(text))
  );
}

function isForHost({ kind, name, variable, callees, dispatch, doubt }: Use): boolean {
  if (doubt && doubt !== "condition") return false;
  if (kind === "keyword") return name === "throw" || name === "try";
  // A macro may give a variable its storage.
  if (variable) return !/\b(?:const\w*|tile_static|__\w+|[A-Z][A-Z_]+)\b/.test(codeOf(variable));
  if (callees.length > 0 || dispatch || sideOfBuiltin(name) || name === "clock") return false;
  return GLOBAL_FUNCTIONS.has(name) || /^(?:std::)?(?:cout|cerr|string|vector)\b/.test(name);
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
    contains(definition, conditional) &&
    (mayTestPass(conditional) || namesTested(conditional).some((name) => ANY_OF_HCC.test(name))) &&
    !stays(conditional, project);
  const isOnDevice = ({ at }: Use): boolean =>
    !enclosingBranches(at.file.branchAt(at.start)).some(mayPickHost) &&
    project.view({ compiler: "hip", side: "device" }, at).sees(at) !== false;
  return graph.usesOf(callable).find((use) => isForHost(use) && isOnDevice(use));
}

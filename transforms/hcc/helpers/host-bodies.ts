// clang compiles a `__host__ __device__` function for the GPU even if no kernel calls it, unless it is inline.
import { codeOf, type FunctionDeclaration, type Project, sideOfBuiltin, type Use } from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { GLOBAL_FUNCTIONS } from "../../helpers/standard-headers.ts";

/** clang checks one side of such a function only if code of that side calls it. */
export function isDeferred(declaration: FunctionDeclaration, project: Project): boolean {
  const { file, start, outline, isInClass, templateParameters } = declaration;
  const head = withMacroBodies(file.tokensIn({ start, end: outline.signatureEnd }), project);
  return (
    isInClass || templateParameters.length > 0 || head.some(({ text }) => /inline|^static$|^constexpr$/.test(text))
  );
}

function isForHost({ kind, name, variable, callees, dispatch, doubt }: Use): boolean {
  if (doubt) return false;
  if (kind === "keyword") return name === "throw" || name === "try";
  // A macro may give a variable its storage.
  if (variable) return !/\b(?:const\w*|tile_static|__\w+|[A-Z][A-Z_]+)\b/.test(codeOf(variable));
  if (callees.length > 0 || dispatch || sideOfBuiltin(name) || name === "clock") return false;
  return GLOBAL_FUNCTIONS.has(name) || /^(?:std::)?(?:cout|cerr|string|vector)\b/.test(name);
}

/** What clang would refuse in the function's body once that is for the device too. */
export function hostOnlyUseIn(declaration: FunctionDeclaration, project: Project): Use | undefined {
  const graph = project.callGraph();
  const callable = graph.callableOf(declaration);
  const { definition, declarations } = callable;
  if (!definition || declarations.some((each) => each.isDefinition && isDeferred(each, project))) return undefined;
  // An `#if` in the body may be HCC's test of the pass, which is yet to be converted.
  const own = definition.file.branchAt(definition.start);
  return graph.usesOf(callable).find((use) => use.at.file.branchAt(use.at.start) === own && isForHost(use));
}

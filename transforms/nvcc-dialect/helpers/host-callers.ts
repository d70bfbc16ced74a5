// Host code that stands in for a launch calls the kernel as a plain function, and so needs it to stay one.
import {
  type Branch,
  type Conditional,
  contains,
  type FunctionDeclaration,
  type Project,
  skipGroup,
  type Token,
} from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { conditionalsTesting, isHiddenFromClang, withDependents } from "../../helpers/nvcc-tests.ts";
import { clangMaySee } from "../../helpers/visibility.ts";
import { versionSpellings } from "./version-tests.ts";

const barsHost = (tokens: readonly Token[], project: Project): boolean => {
  const words = new Set(withMacroBodies(tokens, project).map(({ text }) => text));
  return words.has("__global__") || (words.has("__device__") && !words.has("__host__"));
};

/** Tells the functions that host code can no longer call once clang takes nvcc's branches of the conditionals. */
function barredBy(conditionals: readonly Conditional[], project: Project): (each: FunctionDeclaration) => boolean {
  const gained = conditionals.flatMap(({ branches }) => branches.filter((each) => isHiddenFromClang(project, each)));
  const markers = project.macros.expandingTo(
    gained
      .flatMap((branch) => branch.file.directivesIn(branch))
      .filter(({ name, tokens }) => name === "define" && barsHost(tokens.slice(1), project))
      .map(({ subject }) => subject),
  );
  return ({ file, start, namePlace }) => {
    const head = file.tokensIn({ start, end: namePlace.start });
    const isGained = (token: Token): boolean =>
      markers.has(token.text) || gained.some((branch) => branch.file === file && contains(branch, token));
    return barsHost(head, project) && barsHost(head.filter(isGained), project);
  };
}

/** The calls of such functions in branches that nvcc may skip and that clang would go on taking. */
export function strandedCalls(widened: readonly Conditional[], project: Project): Token[] {
  const changing = new Set(widened.flatMap((each) => withDependents(project, each)));
  if (changing.size === 0) return [];
  const isStandIn = (branch: Branch): boolean =>
    !isHiddenFromClang(project, branch) &&
    project.view({ compiler: "nvcc", side: "host" }, branch.conditional).takes(branch) !== true;
  const staying = conditionalsTesting(project, project.derive(versionSpellings).keys())
    .filter((each) => !changing.has(each))
    .flatMap((each) => withDependents(project, each))
    .filter((each) => !changing.has(each));
  const isBarred = barredBy([...changing], project);
  const isStranded = (token: Token, index: number, tokens: readonly Token[]): boolean => {
    const next = tokens[index + 1]?.text === "<" ? skipGroup(tokens, index + 1) : index + 1;
    if (token.kind !== "word" || tokens[next]?.text !== "(") return false;
    const callees = project.includes.inSight(project.declarations.functionsNamed(token.text), token.file);
    const caller = token.file.functionAt(token.start);
    return (
      caller?.body !== undefined &&
      contains(caller.body, token) &&
      !caller.lambdas.some((lambda) => contains(lambda, token) && barsHost(token.file.tokensIn(lambda), project)) &&
      callees.some((each) => isBarred(each) && clangMaySee(project, each)) &&
      !isBarred(caller) &&
      !/^(?:device|kernel)$/.test(project.spaces.of(caller).space)
    );
  };
  return [...new Set(staying)]
    .flatMap(({ branches }) => branches.filter(isStandIn))
    .flatMap((branch) => branch.file.tokensIn(branch).find(isStranded) ?? []);
}

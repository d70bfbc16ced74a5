// A macro that is empty for clang today may give code that clang builds for the host an attribute for the device.
import {
  type Callable,
  type Conditional,
  contains,
  type FunctionDeclaration,
  type OtherDeclaration,
  type Place,
  type Project,
  sideOfBuiltin,
  type Use,
} from "../../../src/unstable.ts";
import { allMentionsOf } from "../../helpers/all-mentions.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { localsFor } from "../../helpers/locals.ts";
import { isHiddenFromClang } from "../../helpers/nvcc-tests.ts";
import { clangMaySee } from "../../helpers/visibility.ts";

/** The macros that hold the attribute, in the host pass too, once clang takes nvcc's branch. */
function gainedMarkers({ branches, file }: Conditional, attribute: RegExp, project: Project): ReadonlySet<string> {
  const definitions = branches
    .filter((branch) => isHiddenFromClang(project, branch))
    .flatMap((branch) => file.directivesIn(branch))
    .filter(({ name, tokens }) => name === "define" && tokens.some(({ text }) => attribute.test(text)))
    .filter((each) => project.view({ compiler: "nvcc", side: "host" }, each).sees(each) !== false);
  return project.macros.expandingTo(definitions.map(({ subject }) => subject));
}

/** clang compiles such a function for the device even if nothing calls it there. nvcc drops it. */
function isAlwaysCompiled(each: FunctionDeclaration, project: Project): boolean {
  const words = project.declarations
    .redeclarationsOf(each)
    .same.flatMap(({ headTokens }) => withMacroBodies(headTokens, project));
  return (
    each.body !== undefined &&
    !each.isInClass &&
    each.templateParameters.length === 0 &&
    !words.some(({ text }) => /^(?:static|constexpr|inline|__(?:force)?inline(?:__)?)$/.test(text))
  );
}

/** A `throw`, or a call or an object of a library that is not known to be on the device. */
function mayNeedHost({ kind, name, callees, candidates }: Use): boolean {
  if (kind === "keyword") return /^(?:throw|try)$/.test(name);
  const isForeign = callees.length + candidates.length === 0 && /^(?:call|object)$/.test(kind);
  return isForeign && (kind === "call" || name.startsWith("std::")) && !sideOfBuiltin(name);
}

/** What the device may lack, in a function that only the host runs today and that clang would compile for both. */
export function hostCodeUnder(conditional: Conditional, project: Project): Use | undefined {
  const markers = gainedMarkers(conditional, /^__device__$/, project);
  const marked = project.includes
    .inSight(
      project.filesWith([...markers]).flatMap(({ functions }) => functions.items),
      conditional.file,
    )
    .filter((each) => each.outline.words.some((word) => markers.has(word)) && clangMaySee(project, each));
  const compiled = marked
    .flatMap((each) => project.declarations.redeclarationsOf(each).same)
    .filter((each) => isAlwaysCompiled(each, project));
  if (compiled.length === 0) return undefined;

  const graph = project.callGraph();
  const gaining = new Set(marked.map((each) => graph.callableOf(each)));
  const isCalledByDevice = [...graph.deviceCode.values()].some(
    ({ callable, uses }) =>
      callable.marking.isActive &&
      /^(?:kernel|device)$/.test(callable.marking.space) &&
      uses.some(({ at, callees }) => clangMaySee(project, at) && callees.some((each) => gaining.has(each))),
  );
  // Then clang refuses the code as it is.
  if (isCalledByDevice) return undefined;
  const isForHost = ({ marking, lambda, declarations }: Callable): boolean =>
    !lambda && marking.space === "unmarked" && declarations.some((each) => isAlwaysCompiled(each, project));
  const reached = new Set(compiled.map((each) => graph.callableOf(each)));
  for (const callable of reached)
    for (const use of graph.usesOf(callable)) {
      if (mayNeedHost(use) || use.callees.some(isForHost)) return use;
      for (const callee of use.callees) reached.add(callee);
    }
  return undefined;
}

/** Whether the place is in a host function, or in one for both sides that a host function reaches by its name. */
function runsOnHost(place: Place, project: Project, seen: Set<string>): boolean {
  const owner = place.file.functionAt(place.start);
  if (!owner?.body || !contains(owner.body, place)) return false;
  const isOnDevice = owner.lambdas.some(
    (each) => contains(each, place) && /\b__device__\b/.test(owner.file.codeIn({ ...each, end: each.body.start })),
  );
  if (isOnDevice || project.view({ compiler: "nvcc", side: "host" }, place).sees(place) === false) return false;
  const spaces = project.declarations.redeclarationsOf(owner).same.map((each) => project.spaces.of(each).space);
  if (spaces.some((space) => space === "device" || space === "kernel")) return false;
  if (!spaces.includes("host-device")) return true;
  if (seen.has(owner.name) || !/^\w+$/.test(owner.name)) return false;
  seen.add(owner.name);
  return allMentionsOf(project, owner.name).some((use) => runsOnHost(use, project, seen));
}

/** Host code that reads an element or a member of a variable which would move to the device. clang does not warn of it. */
export function hostReadUnder(conditional: Conditional, project: Project): Place | undefined {
  const markers = gainedMarkers(conditional, /^__(?:constant|device)__$/, project);
  const gains = (variable: OtherDeclaration): boolean => {
    const tokens = variable.file.tokensIn(variable);
    const head = tokens.slice(
      0,
      tokens.findIndex(({ text }) => text === variable.names[0]),
    );
    return variable.kind === "variable" && head.some(({ text }) => markers.has(text)) && clangMaySee(project, variable);
  };
  const isRead = (use: Place): boolean => {
    const { file, start, end } = use;
    const [word] = file.tokensIn(use);
    return (
      /^\s*[[.]/.test(file.code.slice(end, end + 8)) &&
      !/(?:\.|->|[(,=]\s*&|\bsizeof\s*\(?)\s*$/.test(file.code.slice(Math.max(start - 16, 0), start)) &&
      word?.kind === "word" &&
      localsFor(word).length === 0 &&
      clangMaySee(project, use) &&
      runsOnHost(use, project, new Set())
    );
  };
  const variables = project
    .filesWith([...markers])
    .flatMap((file) => file.outline.others.map((each) => ({ ...each, file })));
  return project.includes
    .inSight(variables, conditional.file)
    .filter(gains)
    .flatMap(({ names, file }) => names.flatMap((name) => project.includes.inSight(allMentionsOf(project, name), file)))
    .find(isRead);
}

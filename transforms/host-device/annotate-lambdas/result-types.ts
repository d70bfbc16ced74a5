// The host cannot ask what a `__device__` lambda returns. Any function that hands the lambda on may do so.
import {
  type Callable,
  type Crossing,
  codeOf,
  type FunctionDeclaration,
  isKeyword,
  itemsIn,
  memo,
  type Place,
  type Project,
} from "../../../src/unstable.ts";
import { type Local, localsFor } from "../../helpers/locals.ts";
import { unevaluatedAmong } from "../../helpers/unevaluated.ts";

const ASKS_FOR_RESULT = /result_of|invoke_result|invocable|make_transform_\w*iterator|transform_(?:reduce|\w+_scan)/;
/** A constraint may ask anything, and a conversion to `std::function` asks too. */
const MAY_ASK =
  /\brequires\b|\bstd\s*::\s*(?:predicate|relation|strict_weak_order|indirect\w+)\b|(?:convertible|constructible|assignable)\w*\s*<[^;]*\bfunction\b/;
const CALLS_IN_TYPE = /\bdeclval\s*<[^;]*>\s*\(\s*\)\s*\(/;

const conceptsOf = (project: Project): ReadonlySet<string | undefined> =>
  new Set(
    project
      .filesWith(["concept"])
      .flatMap(({ code }) => [...code.matchAll(/\bconcept\s+(\w+)/g)].map(([, name]) => name)),
  );

/** Whether the code asks, itself or through concepts, alias and variable templates, and classes without functions. */
function asks(place: Place, project: Project, seen = new Set<string>()): boolean {
  const { declarations, includes } = project;
  const code = codeOf(place);
  if ([ASKS_FOR_RESULT, MAY_ASK, CALLS_IN_TYPE].some((pattern) => pattern.test(code))) return true;
  const concepts = project.derive(conceptsOf);
  if (concepts.size > 0 && code.match(/\w+/g)?.some((word) => concepts.has(word))) return true;
  return [...code.matchAll(/\b(\w+)\s*<(?!<)/g)].some(([, name = ""]) => {
    if (seen.has(name)) return false;
    seen.add(name);
    const traits = [
      ...declarations.othersNamed(name).filter(({ kind }) => kind === "alias" || kind === "variable"),
      ...declarations.classesNamed(name).filter(({ file, body }) => itemsIn(file.functions.items, body).length === 0),
    ];
    return includes.inSight<Place>(traits, place.file).some((each) => asks(each, project, seen));
  });
}

/** Whether `decltype` or the like calls a variable of a deduced type, or passes it to a call. */
function callsInType(user: FunctionDeclaration, project: Project): boolean {
  const isDeduced = ({ type }: Local): boolean =>
    type.some(({ text }) => text === "auto" || user.templateParameters.includes(text)) &&
    !type.some(({ text }) => text === "*");
  return unevaluatedAmong(user.file.tokensIn(user), project).some((token, index, tokens) => {
    const [outer = "", before = "", after = ""] = [-2, -1, 1].map((step) => tokens[index + step]?.text);
    const isArgument = /^[,)]$/.test(after) && (before === "," || (before === "(" && !isKeyword(outer)));
    return (after === "(" || isArgument) && localsFor(token).some(isDeduced);
  });
}

/** The templates through which `owner` calls `launcher`. Only a template can take a lambda as it is. */
function templatesBetween(
  owner: FunctionDeclaration,
  launcher: FunctionDeclaration,
  project: Project,
): FunctionDeclaration[] {
  const graph = project.callGraph();
  const leading = new Map<Callable, boolean>([[graph.callableOf(launcher), true]]);
  const leadsThere = (caller: Callable): boolean => {
    if (leading.has(caller)) return leading.get(caller) === true;
    leading.set(caller, false);
    const callees = graph
      .usesOf(caller)
      .flatMap(({ kind, callees }) => (kind === "call" ? callees : []))
      .filter(({ definition, marking }) => definition?.templateParameters.length && marking.space !== "device");
    leading.set(caller, callees.filter(leadsThere).length > 0);
    return leading.get(caller) === true;
  };
  leadsThere(graph.callableOf(owner));
  return [...leading].flatMap(([{ definition }, leads]) => (leads && definition !== owner && definition) || []);
}

const answers = (): Map<Place, boolean> => new Map();

export function isAskedForResult({ lambda, chain }: Crossing, project: Project): boolean {
  const launch = chain[0]?.at;
  const launcher = launch?.file.functionAt(launch.start);
  if (!launcher) return false;
  const owner = lambda.file.functionAt(lambda.start);
  const isAsking = (each: FunctionDeclaration): boolean =>
    memo(project.derive(answers), each, () => asks(each, project) || callsInType(each, project));
  return isAsking(launcher) || (!!owner && [owner, ...templatesBetween(owner, launcher, project)].some(isAsking));
}

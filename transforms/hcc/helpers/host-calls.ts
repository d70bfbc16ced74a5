// clang ignores `[[hc]]`, and a project may define `restrict` away, so host code may have come to call such a function.
import {
  contains,
  type FunctionDeclaration,
  type Lambda,
  type Place,
  type Project,
  sideOfBuiltin,
  spell,
  type Token,
} from "../../../src/unstable.ts";
import { allMentionsOf } from "../../helpers/all-mentions.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { isInDeviceLambda } from "../../helpers/lambdas.ts";
import { enclosingBracket } from "../../helpers/places.ts";
import { MAY_HOLD_MARKER, markerAt } from "./markers.ts";

const FOR_DEVICE =
  /^(?:__\w+|asm|hc|[cC]oncurrency|tile_static|warpSize|(?:hip)?(?:thread|block|grid)(?:Idx|Dim)\w*)$/i;

function sidesOf({ file, start, end, body }: FunctionDeclaration | Lambda, project: Project): Set<string> {
  const head = withMacroBodies(file.tokensIn({ start, end: body?.start ?? end }), project);
  return new Set(head.flatMap((_, index) => markerAt(head, index)?.attributes ?? []));
}

/** Whether all functions of that name are marked for the device alone, so that the host has none of its own. */
function isForDeviceAlone(name: string, project: Project): boolean {
  const all = project.declarations.functionsNamed(name);
  const isMarked = (each: FunctionDeclaration): boolean =>
    project.spaces.of(each).space === "unmarked" && [...sidesOf(each, project)].join() === "__device__";
  return all.length > 0 && all.every(isMarked);
}

/** The names of the device's functions that the code calls, directly or not, unless any of it needs a GPU. */
function portableCallees(code: readonly Place[], project: Project): Set<string> | undefined {
  const { declarations, spaces } = project;
  const needsGpu = ({ text }: Token): boolean =>
    FOR_DEVICE.test(text) ||
    sideOfBuiltin(text) === "device" ||
    declarations.functionsNamed(text).some((each) => spaces.of(each).space === "device") ||
    declarations.othersNamed(text).some((each) => /\b__(?:device|constant)__\b/.test(each.file.codeIn(each)));
  const found = new Set<string>();
  const bodies = [...code];
  for (const body of bodies) {
    const words = withMacroBodies(body.file.tokensIn(body), project).filter(({ kind }) => kind === "word");
    if (words.some(needsGpu)) return undefined;
    for (const { text } of words)
      if (!found.has(text) && isForDeviceAlone(text, project)) {
        found.add(text);
        bodies.push(...bodiesOf(text, project));
      }
  }
  return found;
}

const bodiesOf = (name: string, { declarations }: Project): Place[] =>
  declarations.functionsNamed(name).flatMap(({ file, body }) => (body ? file.place(body) : []));

function isInHostCode(use: Place, project: Project): boolean {
  const caller = use.file.functionAt(use.start);
  if (!caller?.body || !contains(caller.body, use)) return false;
  const sides = sidesOf(caller, project);
  const { space } = project.spaces.of(caller);
  const isUnmarked = space === "unmarked" && sides.size === 0;
  return (
    !isInDeviceLambda(use, project) &&
    project.view({ compiler: "hip", side: "host" }, use).sees(use) !== false &&
    (space === "host" ||
      [...sides].join() === "__host__" ||
      (isUnmarked && !project.callGraph().deviceCode.has(project.callGraph().callableOf(caller))))
  );
}

const hasHostCaller = (name: string, project: Project): boolean =>
  allMentionsOf(project, name).some(
    (use) => /^\s*[(<]/.test(use.file.code.slice(use.end, use.end + 8)) && isInHostCode(use, project),
  );

/** Whether the token at `index` is an argument of one of the standard library's algorithms, with no policy for a GPU. */
function isForAlgorithm(tokens: readonly Token[], index: number): boolean {
  const open = enclosingBracket(tokens, index);
  const takesRange = open > 2 && /^std ?:: ?\w+ ?\(.*\bc?begin ?\(/.test(spell(tokens.slice(open - 3, index)));
  return takesRange && !tokens.slice(open, index).some(({ text }) => text === "par_unseq");
}

/** The body of the lambda that the marker belongs to, if host code calls that lambda or has an algorithm do so. */
function bodyRunByHost(marker: Place, project: Project): Place | undefined {
  const { file } = marker;
  const owner = file.functionAt(marker.start);
  const lambda = [...(owner?.lambdas ?? [])].findLast((each) => contains(each, marker));
  if (!owner || !lambda || marker.start > lambda.body.start) return undefined;
  const tokens = file.tokensIn(owner);
  const first = tokens.findIndex(({ start }) => start === lambda.start);
  const name = tokens[first - 1]?.text === "=" ? tokens[first - 2]?.text : undefined;
  const isRun = (token: Token, index: number): boolean =>
    index === first - 1
      ? isForAlgorithm(tokens, first)
      : index > first && token.text === name && (tokens[index + 1]?.text === "(" || isForAlgorithm(tokens, index));
  const isRunByHost = tokens.some((token, index) => isRun(token, index) && isInHostCode(token, project));
  return isRunByHost ? file.place(lambda.body) : undefined;
}

/** The names of the functions that are marked for the device alone, and that the host calls and can compile. */
function calledByHost(project: Project): ReadonlySet<string> {
  const { files, macros } = project;
  const holders = [...macros.names].filter((name) =>
    macros.definitionsOf(name).some(({ directive }) => MAY_HOLD_MARKER.test(directive.text)),
  );
  const marked = [
    ...files.filter(({ text }) => MAY_HOLD_MARKER.test(text)),
    ...project.filesWith([...macros.expandingTo(holders)]),
  ];
  const names = new Set(marked.flatMap(({ functions }) => functions.items.map(({ name }) => name)));
  const called = [...names].filter(
    (name) => /^\w+$/.test(name) && isForDeviceAlone(name, project) && hasHostCaller(name, project),
  );
  const lambdas = marked
    .flatMap(({ lambdas }) => lambdas.items)
    .filter((each) => sidesOf(each, project).has("__device__"))
    .flatMap((each) => bodyRunByHost(each.file.place({ start: each.start, end: each.start + 1 }), project) ?? []);
  return new Set([
    ...called.flatMap((name) => {
      const callees = portableCallees(bodiesOf(name, project), project);
      return callees ? [name, ...callees] : [];
    }),
    ...lambdas.flatMap((body) => [...(portableCallees([body], project) ?? [])]),
  ]);
}

/** Whether the function or lambda that the marker belongs to must stay callable on the host. */
export function isNeededByHost(marker: Place, project: Project): boolean {
  const owner = marker.file.functionAt(marker.start);
  if (owner && marker.start < (owner.body?.start ?? owner.end)) return project.derive(calledByHost).has(owner.name);
  const body = bodyRunByHost(marker, project);
  return body !== undefined && portableCallees([body], project) !== undefined;
}

// clang ignores `[[hc]]`, and a project may define `restrict` away, so host code may have come to call such a function.
import { contains, type FunctionDeclaration, type Project, sideOfBuiltin, type Token } from "../../../src/unstable.ts";
import { allMentionsOf } from "../../helpers/all-mentions.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { MAY_HOLD_MARKER, markerAt } from "./markers.ts";

const FOR_DEVICE =
  /^(?:__\w+|asm|hc|[cC]oncurrency|tile_static|warpSize|(?:hip)?(?:thread|block|grid)(?:Idx|Dim)\w*)$/i;

function sidesOf({ file, start, end, body }: FunctionDeclaration, project: Project): Set<string> {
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

/** The name and those of the device's functions that it calls, unless one of them needs a GPU. */
function portableClosure(name: string, project: Project): Set<string> | undefined {
  const { declarations, spaces } = project;
  const needsGpu = ({ text }: Token): boolean =>
    FOR_DEVICE.test(text) ||
    sideOfBuiltin(text) === "device" ||
    declarations.functionsNamed(text).some((each) => spaces.of(each).space === "device") ||
    declarations.othersNamed(text).some((each) => /\b__(?:device|constant)__\b/.test(each.file.codeIn(each)));
  const found = new Set([name]);
  for (const each of found) {
    const bodies = declarations.functionsNamed(each).flatMap(({ file, body }) => (body ? file.tokensIn(body) : []));
    const words = withMacroBodies(bodies, project).filter(({ kind }) => kind === "word");
    if (words.some(needsGpu)) return undefined;
    for (const { text } of words) if (!found.has(text) && isForDeviceAlone(text, project)) found.add(text);
  }
  return found;
}

function hasHostCaller(name: string, project: Project): boolean {
  return allMentionsOf(project, name).some((use) => {
    const caller = use.file.functionAt(use.start);
    if (!caller?.body || !contains(caller.body, use) || !/^\s*[(<]/.test(use.file.code.slice(use.end, use.end + 8)))
      return false;
    const sides = sidesOf(caller, project);
    const { space } = project.spaces.of(caller);
    const isUnmarked = space === "unmarked" && sides.size === 0;
    return (
      !caller.lambdas.some((lambda) => contains(lambda, use)) &&
      project.view({ compiler: "hip", side: "host" }, use).sees(use) !== false &&
      (space === "host" ||
        [...sides].join() === "__host__" ||
        (isUnmarked && !project.callGraph().deviceCode.has(project.callGraph().callableOf(caller))))
    );
  });
}

/** The names of the functions that are marked for the device alone, and that the host calls and can compile. */
export function calledByHost(project: Project): ReadonlySet<string> {
  const { files, macros } = project;
  const holders = [...macros.names].filter((name) =>
    macros.definitionsOf(name).some(({ directive }) => MAY_HOLD_MARKER.test(directive.text)),
  );
  const marked = [
    ...files.filter(({ text }) => MAY_HOLD_MARKER.test(text)),
    ...project.filesWith([...macros.expandingTo(holders)]),
  ];
  const names = new Set(marked.flatMap(({ functions }) => functions.items.map(({ name }) => name)));
  return new Set(
    [...names]
      .filter((name) => /^\w+$/.test(name) && isForDeviceAlone(name, project) && hasHostCaller(name, project))
      .flatMap((name) => [...(portableClosure(name, project) ?? [])]),
  );
}

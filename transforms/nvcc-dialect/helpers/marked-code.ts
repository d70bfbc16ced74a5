// A macro that is empty for clang today may give code that clang builds for the host an attribute for the device.
import {
  type Callable,
  type Conditional,
  contains,
  type FunctionDeclaration,
  type OtherDeclaration,
  type Place,
  type Project,
  type SourceFile,
  sideOfBuiltin,
  type Use,
} from "../../../src/unstable.ts";
import { allMentionsOf } from "../../helpers/all-mentions.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { localsFor } from "../../helpers/locals.ts";
import { isHiddenFromClang } from "../../helpers/nvcc-tests.ts";
import { type Cursor, cursorAt, enclosingBracket } from "../../helpers/places.ts";
import { clangMaySee } from "../../helpers/visibility.ts";

const FOR_DEVICE = /^__(?:device|global|constant)__$/;

/** The macros that hold the attribute, in the host pass too, once clang takes nvcc's branch. */
export function gainedMarkers(
  { branches, file }: Conditional,
  attribute: RegExp,
  project: Project,
): ReadonlySet<string> {
  const definitions = branches
    .filter((branch) => isHiddenFromClang(project, branch))
    .flatMap((branch) => file.directivesIn(branch))
    .filter(({ name, tokens }) => name === "define" && tokens.some(({ text }) => attribute.test(text)))
    .filter((each) => project.view({ compiler: "nvcc", side: "host" }, each).sees(each) !== false);
  return project.macros.expandingTo(definitions.map(({ subject }) => subject));
}

export function functionsWith(
  markers: ReadonlySet<string>,
  conditional: Conditional,
  project: Project,
): FunctionDeclaration[] {
  return project
    .filesNear(conditional.file, markers)
    .flatMap((each) => each.functions.items)
    .filter((each) => each.outline.words.some((word) => markers.has(word)) && clangMaySee(project, each));
}

/** The attributes that clang's branch defines away, and the macros made of them. */
function stubbedMarkers({ branches, file }: Conditional, project: Project): ReadonlySet<string> {
  const stubs = branches
    .filter((branch) => !isHiddenFromClang(project, branch))
    .flatMap((branch) => file.directivesIn(branch))
    .filter(({ name, subject }) => name === "define" && FOR_DEVICE.test(subject));
  return project.macros.expandingTo(stubs.map(({ subject }) => subject));
}

function variablesWith(markers: ReadonlySet<string>, conditional: Conditional, project: Project): OtherDeclaration[] {
  const isMarked = (variable: OtherDeclaration): boolean => {
    const words = variable.file.tokensIn(variable).map(({ text }) => text);
    return words.slice(0, words.indexOf(variable.names[0] ?? "")).some((word) => markers.has(word));
  };
  return project
    .filesNear(conditional.file, markers)
    .flatMap((file) => file.outline.others.map((other) => ({ ...other, file })))
    .filter((each) => each.kind === "variable" && isMarked(each) && clangMaySee(project, each));
}

const usesOnDevice = (project: Project): { file: SourceFile; callable: Callable; use: Use }[] =>
  [...project.callGraph().deviceCode.values()].flatMap(({ callable, uses }) =>
    uses.map((use) => ({ file: use.at.file, callable, use })),
  );

/** Whether clang refuses the code as it is, because something that lacks its attribute has to do with the device. */
export function needsMarkers(conditional: Conditional, project: Project, counts: (use: Place) => boolean): boolean {
  const markers = new Set([
    ...gainedMarkers(conditional, FOR_DEVICE, project),
    ...stubbedMarkers(conditional, project),
  ]);
  const functions = functionsWith(markers, conditional, project);
  const variables = variablesWith(markers, conditional, project);
  if (functions.length + variables.length === 0) return false;
  const graph = project.callGraph();
  const gaining = new Set(functions.map((each) => graph.callableOf(each)));
  const needsMarker = ({ at, callees, candidates, variable }: Use): boolean =>
    clangMaySee(project, at) &&
    ([...callees, ...candidates].some((each) => gaining.has(each)) ||
      variables.some((each) => each.file === variable?.file && contains(each, variable))) &&
    counts(at);
  const needsDevice = ({ at, name }: Use): boolean =>
    sideOfBuiltin(name) === "device" && clangMaySee(project, at) && counts(at);
  const isForClang = (each: Callable): boolean => each.marking.space !== "unmarked" && each.marking.isActive;
  const launchers = [...project.includes.includersOf(conditional.file)].flatMap(
    (path) => project.file(path)?.functions.items ?? [],
  );
  return (
    project.includes
      .inSight(project.derive(usesOnDevice), conditional.file)
      .some(({ callable, use }) => isForClang(callable) && !gaining.has(callable) && needsMarker(use)) ||
    [...gaining].some((each) => graph.usesOf(each).some(needsDevice)) ||
    launchers.some((each) =>
      graph.usesOf(graph.callableOf(each)).some((use) => /^(?:launch|offload)$/.test(use.kind) && needsMarker(use)),
    )
  );
}

/** Whether the place is in a host function, or in one for both sides that a host function reaches by its name. */
export function runsOnHost(place: Place, project: Project, seen: Set<string>): boolean {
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

/** Whether it is an argument of a function that takes a symbol, or of a macro or function that calls one. */
function isSymbol({ tokens, index }: Cursor, project: Project): boolean {
  const callee = tokens[enclosingBracket(tokens, index) - 1];
  const bodies = project.declarations
    .functionsNamed(callee?.text ?? "")
    .flatMap(({ file, body }) => (body ? file.tokensIn(body) : []));
  return callee !== undefined && withMacroBodies([callee, ...bodies], project).some(({ text }) => /Symbol/.test(text));
}

/** Host code that may read a variable which would move to the device. clang does not warn of it. */
export function hostReadUnder(conditional: Conditional, project: Project): Place | undefined {
  const mayRead = (use: Place, isFolded: boolean): boolean => {
    const cursor = cursorAt(use);
    const before = use.file.code.slice(Math.max(use.start - 16, 0), use.start);
    const isPart = /^\s*[[.]/.test(use.file.code.slice(use.end, use.end + 8)) && !/&\s*$/.test(before);
    return (
      cursor?.token.kind === "word" &&
      !/(?:\.|->|\bsizeof\s*\(?\s*\*?)\s*$/.test(before) &&
      (isPart || !(isFolded || isSymbol(cursor, project))) &&
      localsFor(cursor.token).length === 0 &&
      clangMaySee(project, use) &&
      runsOnHost(use, project, new Set())
    );
  };
  const markers = gainedMarkers(conditional, /^__(?:constant|device)__$/, project);
  return variablesWith(markers, conditional, project).flatMap((variable) => {
    const { names, file } = variable;
    const isFolded = /\bconst(?:expr)?\b[^[{=]*=[^{]*$/.test(file.codeIn(variable));
    const uses = names.flatMap((name) => project.includes.inSight(allMentionsOf(project, name), file));
    return uses.find((use) => mayRead(use, isFolded)) ?? [];
  })[0];
}

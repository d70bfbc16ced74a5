// Only a parameter of a deduced type can take a lambda. Any other gets what the host has made of the lambda.
import {
  BUILTIN_TYPES,
  type Crossing,
  chevronsAt,
  closingBracket,
  contains,
  type FunctionDeclaration,
  type Lambda,
  type Parameter,
  type Place,
  type Project,
  type ProjectContext,
  skipGroup,
  splitAtCommas,
  type Token,
} from "../../../src/unstable.ts";

/** Which arguments of the `<<<…>>>` at `launch` are the lambda, or the variable that it initialises. */
function positionsOf(lambda: Lambda, launch: Place, owner: FunctionDeclaration): number[] {
  if (lambda.file !== owner.file || !contains(owner, lambda)) return [];
  const tokens = owner.file.tokensIn(owner);
  const opening = tokens.findIndex(
    ({ start, text }, at) => start >= launch.start && (text === ";" || chevronsAt(tokens, at)),
  );
  const last = opening < 0 ? undefined : chevronsAt(tokens, opening)?.last;
  if (last === undefined) return [];
  const first = tokens.findIndex(({ start }) => start === lambda.start);
  const variable = tokens[first - 1]?.text === "=" ? tokens[first - 2]?.text : undefined;
  const isLambda = ({ start, text }: Token): boolean => start === lambda.start || text === variable;
  const inside = tokens.slice(last + 2, closingBracket(tokens, last + 1));
  const before = inside.slice(0, inside.findLastIndex(isLambda) + 1);
  // A macro, a pack or a template's arguments would upset the count.
  if (before.some(({ text, file }) => text === "<" || text === "..." || file.shapes(text))) return [];
  return splitAtCommas(inside).flatMap((argument, index) => (argument.some(isLambda) ? index : []));
}

const isBuiltFromAnything = ({ type }: Parameter, { declarations }: Project): boolean =>
  type.some(({ text }) =>
    declarations.functionsNamed(text).some((each) => each.isConstructor && each.outline.templates.length > 0),
  );

/** For each template argument that the launch writes, whether it names only types that are no lambda's. */
function fixedArguments(launch: Place, owner: FunctionDeclaration, { declarations }: Project): boolean[] {
  const tokens = owner.file.tokensIn({ start: launch.start, end: owner.end });
  const open = tokens.findIndex(({ text }) => text.startsWith("<"));
  if (open < 0 || chevronsAt(tokens, open)) return [];
  // A class's alias may stand for a parameter of that class.
  const isType = (name: string): boolean =>
    declarations.classesNamed(name).length > 0 ||
    declarations.othersNamed(name).some(({ kind, scope }) => kind === "alias" && scope.at(-1)?.kind !== "class");
  const isFixed = ({ kind, text }: Token): boolean =>
    kind !== "word" || BUILTIN_TYPES.has(text) || (isType(text) && !owner.templateParameters.includes(text));
  return splitAtCommas(tokens.slice(open + 1, skipGroup(tokens, open) - 1)).map((each) => each.every(isFixed));
}

export function isConvertedOnHost({ chain, lambda }: Crossing, { project }: ProjectContext): boolean {
  const launch = chain[0]?.at;
  const owner = launch?.file.functionAt(launch.start);
  if (!launch || !owner || chain.length > 1) return false;
  const graph = project.callGraph();
  const kernels = graph
    .usesOf(graph.callableOf(owner))
    .flatMap(({ kind, at, callees }) => (kind === "launch" && at.start === launch.start ? callees : []))
    .flatMap(({ declarations }) => declarations);
  const positions = positionsOf(lambda, launch, owner);
  const given = fixedArguments(launch, owner, project);
  const converts = (kernel: FunctionDeclaration): boolean => {
    const { parameters } = kernel;
    // A pack may take more arguments than the launch writes.
    const hasPack = parameters.some(({ isVariadic }) => isVariadic);
    const open = kernel.templateParameters.filter((_, index) => hasPack || !given[index]);
    const isFixed = (parameter: Parameter | undefined): boolean =>
      parameter?.type.every(({ text }) => !["auto", "decltype", ...open].includes(text)) === true;
    const isCountable = positions.length > 0 && !parameters.slice(0, -1).some(({ isVariadic }) => isVariadic);
    if (isCountable) return positions.every((at) => isFixed(parameters[at]));
    return parameters.every(isFixed) || parameters.some((each) => isFixed(each) && isBuiltFromAnything(each, project));
  };
  return kernels.length > 0 && kernels.every(converts);
}

// The call graph starts device code at every call named as SYCL's launches are. Thread pools use those names too.
import {
  type Callable,
  type CallGraph,
  codeOf,
  type DeviceCode,
  type FunctionDeclaration,
  includesOf,
  openingBracket,
  type Place,
  type Project,
  type SourceFile,
  type Token,
} from "../../../src/unstable.ts";
import { localsFor } from "../../helpers/locals.ts";
import { cursorAt, enclosingBracket } from "../../helpers/places.ts";

const LAUNCH = /^(?:parallel_for(?:_work_group)?|single_task)$/;
const MEMBER_LAUNCH = /(?:\.|->)\s*(?:template\s+)?(?:parallel_for|single_task)/;

const namesSycl = (file: SourceFile): boolean =>
  /\bsycl\s*::|namespace\s+(?:\w+::)?sycl\b/.test(file.code) ||
  includesOf(file).some(({ name }) => /sycl|^dpct\//i.test(name));

const syclUsers = ({ files }: Project): { file: SourceFile }[] => files.filter(namesSycl).map((file) => ({ file }));

const knowsSycl = (project: Project, file: SourceFile): boolean =>
  project.includes.inSight(project.derive(syclUsers), file).length > 0;

/** Whether a function of the project's by a launch's name hands its work to SYCL, if its text tells. */
function forwards(project: Project, own: FunctionDeclaration): boolean | undefined {
  const code = own.isDefinition ? codeOf(own) : undefined;
  if (code !== undefined && MEMBER_LAUNCH.test(code)) return knowsSycl(project, own.file);
  const callsItself = own.parameters.some(({ name }) => name && new RegExp(`\\b${name.text}\\s*\\(`).test(code ?? ""));
  return callsItself && !/\bsubmit\b/.test(code ?? "") ? false : undefined;
}

/** The words of the type of the object that ends at `index`. A handler is known by the `submit` around it. */
function typeOfObject(tokens: readonly Token[], index: number): string[] {
  const object = tokens[index] as Token;
  const words = localsFor(object).flatMap(({ type }) => type.map(({ text }) => text));
  const block = enclosingBracket(tokens, index);
  const parameters = tokens[block - 1]?.text === ")" ? tokens.slice(openingBracket(tokens, block - 1), block) : [];
  const isSubmitted =
    parameters.some(({ text }) => text === object.text) &&
    tokens[enclosingBracket(tokens, block) - 1]?.text === "submit";
  return isSubmitted ? ["handler"] : words;
}

/** Whether the call at the place is SYCL's, or `undefined` if the text does not show it. */
function isSyclLaunch(project: Project, at: Place): boolean | undefined {
  const { tokens = [], index = 0, token } = cursorAt(at) ?? {};
  // A function that is marked already, or a macro that writes the launch.
  if (!token || !LAUNCH.test(token.text)) return true;
  const access = tokens[index - 1]?.text === "template" ? index - 2 : index - 1;
  const isMember = /^(?:\.|->)$/.test(tokens[access]?.text ?? "");
  let rivals = project.includes
    .inSight(project.declarations.functionsNamed(token.text), at.file)
    .filter(({ isInClass, outline }) => !isMember || isInClass || outline.qualifier.length > 0);
  const hasSycl = knowsSycl(project, at.file);
  const withoutProof = hasSycl ? undefined : false;
  // SYCL's header may come through one that is out of sight.
  if (rivals.length === 0 && isMember) return hasSycl ? true : undefined;
  if (rivals.length === 0) return withoutProof;
  const type = isMember ? typeOfObject(tokens, access - 1) : [];
  const ofType = rivals.filter(({ owners }) => type.includes(owners.at(-1)?.name ?? ""));
  if (ofType.length > 0) rivals = ofType;
  else if (type.includes("queue") || type.includes("handler")) return true;
  const definitions = rivals.filter(({ isDefinition }) => isDefinition);
  const answers = new Set(definitions.map((each) => forwards(project, each)));
  if (isMember && ofType.length === 0) answers.add(true);
  const [only] = answers;
  return answers.size === 1 && only !== undefined ? only : withoutProof;
}

/** The graph's device code, less what only a namesake of a launch runs, and in doubt where the launch is. */
export function realDeviceCode(project: Project, graph: CallGraph): ReadonlyMap<Callable, DeviceCode> {
  const all = graph.deviceCode;
  const verdicts = new Map<Callable, boolean | undefined>();
  for (const { callable, chain } of all.values())
    if (chain[0]?.callable === callable) verdicts.set(callable, isSyclLaunch(project, chain[0].at));
  const reachedFrom = (verdict: boolean | undefined): Set<Callable> => {
    const reached = new Set([...verdicts].flatMap(([root, each]) => (each === verdict ? [root] : [])));
    for (const caller of reached)
      for (const { callees } of all.get(caller)?.uses ?? []) for (const callee of callees) reached.add(callee);
    return reached;
  };
  if ([...verdicts.values()].every(Boolean)) return all;
  const [sure, possible] = [reachedFrom(true), reachedFrom(undefined)];
  return new Map(
    [...all].flatMap(([callable, code]): [Callable, DeviceCode][] => {
      if (sure.has(callable) || verdicts.get(code.chain[0]?.callable ?? callable)) return [[callable, code]];
      return possible.has(callable) ? [[callable, { ...code, doubt: "receiver" }]] : [];
    }),
  );
}

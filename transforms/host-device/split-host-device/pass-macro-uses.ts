// The uses of a macro of one pass that would change their meaning if the host pass got its attributes too.
import {
  contains,
  type FunctionDeclaration,
  type Place,
  type Project,
  type SourceFile,
  type Token,
} from "../../../src/unstable.ts";
import { findMention } from "../../helpers/first-mention.ts";
import { mayBeQuoted } from "../../helpers/macro-arguments.ts";
import { isUnderPassTest } from "../../helpers/pass-conditions.ts";
import { cursorAt } from "../../helpers/places.ts";
import { mayBeVariable } from "../../helpers/prototypes.ts";
import { isDisabled } from "../../helpers/token-runs.ts";
import { isInFunctionHead } from "./pass-words.ts";

const isSpecifier = (name: string, { macros }: Project): boolean => macros.shapes(name)?.role === "specifier";

/** Whether a parameter list and a body follow, as for a member of a local class or a function that a macro writes. */
function marksFunction(tokens: readonly Token[], { start }: Place): boolean {
  const rest = tokens.filter((token) => token.start > start).map(({ text }) => text);
  return /^(?:[^;={}]|operator \S+)*\( [^;{}]*\) (?:(?:const|noexcept|override) )*[{:]/.test(rest.join(" "));
}

function marksNoFunction(mention: Place, project: Project): boolean {
  const { file, start } = mention;
  const directive = file.directiveAt(start);
  if (directive)
    return (
      directive.name === "define" &&
      !isSpecifier(directive.subject, project) &&
      !marksFunction(directive.tokens, mention)
    );
  if (isDisabled(mention)) return false;
  if (isInFunctionHead(mention)) return mayBeVariable(file.functionAt(start) as FunctionDeclaration, project);
  return !marksFunction(file.tokensIn({ start, end: Math.min(start + 1000, file.text.length) }), mention);
}

function isForHostPass(place: Place, project: Project): boolean {
  if (!isUnderPassTest(place.file.branchAt(place.start), project)) return false;
  const device = project.view({ compiler: project.target, side: "device" }, place);
  return device.sees(place) !== true && device.inPass({ side: "host" }).sees(place) !== false;
}

function isQuoted(mention: Place, project: Project): boolean {
  const cursor = cursorAt(mention);
  if (!cursor) return false;
  const { tokens, index } = cursor;
  return tokens[index - 1]?.text === "(" && tokens[index + 1]?.text === ")" && mayBeQuoted(cursor, project);
}

const escapesDevicePass = (mention: Place, project: Project): boolean =>
  marksNoFunction(mention, project) && (isForHostPass(mention, project) || isQuoted(mention, project));

/**
 * A use that is not on a function. With `__device__` in the host pass, a variable loses its value there.
 * If the device pass `hasHost` too, the compiler has seen to it that all the uses which that pass reads are on functions.
 */
export function otherUseOf(name: string, file: SourceFile, project: Project, hasHost: boolean): Place | undefined {
  return [...project.macros.expandingTo([name])]
    .filter((each) => each === name || isSpecifier(each, project))
    .map((each) => findMention(project, each, file, hasHost ? escapesDevicePass : marksNoFunction))
    .find(Boolean);
}

function writesForHostPass(mention: Place, project: Project): boolean {
  const body = mention.file.functionAt(mention.start)?.body;
  return !(body && contains(body, mention)) && isForHostPass(mention, project);
}

/** Where a macro writes functions with it for the host pass alone. No list shows what those overload or override. */
export function hostPassWriterOf(name: string, file: SourceFile, project: Project): Place | undefined {
  const { macros } = project;
  const writesFunction = (writer: string): boolean =>
    !isSpecifier(writer, project) &&
    macros.definitionsOf(writer).some(({ body }) => body[0]?.text !== "[" && body.some(({ text }) => text === "("));
  return [...macros.expandingTo([name])]
    .filter(writesFunction)
    .map((each) => findMention(project, each, file, writesForHostPass))
    .find(Boolean);
}

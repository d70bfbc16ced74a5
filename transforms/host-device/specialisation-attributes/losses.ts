// What a specialisation would lose under clang with its template's attributes.
import {
  contains,
  type FunctionDeclaration,
  mentionsIn,
  type Place,
  type Project,
  type Side,
  sideOfBuiltin,
} from "../../../src/unstable.ts";
import { findMention } from "../../helpers/first-mention.ts";
import { hasPlainIncluder } from "../../helpers/readers.ts";
import { hasWord, INLINE, isFreeFunction } from "../../helpers/specifiers.ts";
import { GLOBAL_FUNCTIONS, STD_NAMES } from "../../helpers/standard-headers.ts";
import { mayBeUnevaluated } from "../../helpers/unevaluated.ts";

/** Whether a side that only the specialisation has also has a namesake, to which clang would send its calls in silence. */
function losesCalls(own: FunctionDeclaration, template: FunctionDeclaration, project: Project): boolean {
  const { declarations, includes, spaces } = project;
  const runsOn = (each: FunctionDeclaration, side: Side): boolean => {
    const { space } = spaces.of(each);
    if (space === "host-device" || (space === "unmarked" && each.outline.words.includes("constexpr"))) return true;
    return (space === "device") === (side === "device");
  };
  const isRival = (other: FunctionDeclaration, side: Side): boolean =>
    !other.isSpecialization &&
    other.outline.form !== "instantiation" &&
    runsOn(other, side) &&
    includes.shareAUnit(other.file, own.file);
  // A `using` or an argument may bring in those of another namespace.
  const namesakes = isFreeFunction(own)
    ? declarations.functionsNamed(own.name).filter(isFreeFunction)
    : declarations.overloadsOf(own);
  // A conversion may lead an operator's operands to any other, or to a built-in one.
  const hasUnseenRivals =
    /^operator\b/.test(own.name) ||
    sideOfBuiltin(own.name) !== undefined ||
    (isFreeFunction(own) && (STD_NAMES.has(own.name) || GLOBAL_FUNCTIONS.has(own.name)));
  return (["host", "device"] as const).some(
    (side) =>
      runsOn(own, side) &&
      !runsOn(template, side) &&
      (hasUnseenRivals || namesakes.some((other) => isRival(other, side))),
  );
}

/** Whether a plain source may link to the host code that the specialisation would lose. No compiler sees that. */
function losesSymbol(own: FunctionDeclaration, template: FunctionDeclaration, project: Project): boolean {
  const { declarations, includes, spaces } = project;
  if (spaces.of(template).space !== "device" || hasWord(own, [...INLINE, "constexpr"], project)) return false;
  // The source may declare the template by itself, and the call may be in any of its headers.
  const declared = [template, ...declarations.overloadsOf(own)];
  const isUse = ({ file, start }: Place): boolean =>
    !declared.some(({ namePlace }) => namePlace.file === file && namePlace.start === start);
  return project
    .filesWith([own.name])
    .some(
      (file) =>
        hasPlainIncluder(file, project) &&
        declared.some((each) => includes.shareAUnit(file, each.file)) &&
        mentionsIn(file, own.name).some(isUse),
    );
}

/** Whether the mention may ask if a call is valid, in a signature or a trait that the host reads. */
export function isProbe(mention: Place, project: Project): boolean {
  const { file, start } = mention;
  const owner = file.functionAt(start);
  if (owner && (!owner.templateParameters.length || project.spaces.of(owner).space === "device")) return false;
  const around = owner
    ? { start: owner.start, end: owner.outline.signatureEnd }
    : [...file.outline.others, ...file.outline.classes].find((each) => contains(each, mention));
  return around !== undefined && mayBeUnevaluated(mention, file.tokensIn(around), project);
}

/** Whether host code may test for the specialisation, which clang would then miss in silence. */
const losesProbes = (own: FunctionDeclaration, template: FunctionDeclaration, project: Project): boolean =>
  project.spaces.of(template).space === "device" && findMention(project, own.name, own.file, isProbe) !== undefined;

export function lossOf(
  own: FunctionDeclaration,
  template: FunctionDeclaration,
  project: Project,
): { reason: string; help: string } | undefined {
  const widen = "Give the template the specialisation's attributes";
  if (losesCalls(own, template, project))
    return { reason: "other-overload", help: `${widen}, or make the specialisation a plain overload of ${own.name}.` };
  if (losesSymbol(own, template, project))
    return { reason: "plain-caller", help: `${widen}: a plain source may link to its host code.` };
  if (losesProbes(own, template, project))
    return { reason: "tested-on-host", help: `${widen}: host code may test whether it can call ${own.name}.` };
  return undefined;
}

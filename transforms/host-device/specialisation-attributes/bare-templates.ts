// A template with no body and no attributes takes those of its specialisations.
import {
  type FunctionDeclaration,
  indentationAt,
  type Place,
  type Project,
  type ProjectContext,
  SPACE_ATTRIBUTES,
  type Space,
  sideOfBuiltin,
} from "../../../src/unstable.ts";
import { findMention } from "../../helpers/first-mention.ts";
import { CLANG_ONLY } from "../../helpers/pass-conditions.ts";
import { hasWord } from "../../helpers/specifiers.ts";
import { mayBeUnevaluated } from "../../helpers/unevaluated.ts";
import { mayLoseMarking } from "../helpers/marking-tokens.ts";
import { isProbe } from "./losses.ts";

/** Whether a host function takes a type or a size from the mention, which needs no specialisation for the host. */
function isUnevaluatedOnHost(mention: Place, project: Project): boolean {
  const owner = mention.file.functionAt(mention.start);
  if (!owner || !/^(?:host|unmarked)$/.test(project.spaces.of(owner).space)) return false;
  return mayBeUnevaluated(mention, mention.file.tokensIn(owner), project);
}

/** Whether a macro may write a specialisation, whose attributes the index does not have. */
const isInTemplateMacro = ({ file, start }: Place): boolean =>
  file.directiveAt(start)?.tokens.some(({ text }) => text === "template") ?? false;

/** The declarations of an unmarked template with no body, if all its code is in specialisations that have `space`. */
export function bareDeclarationsOf(
  template: FunctionDeclaration,
  space: Space,
  project: Project,
): FunctionDeclaration[] {
  const { declarations, spaces } = project;
  const { same } = declarations.redeclarationsOf(template);
  const has = (each: FunctionDeclaration, wanted: Space): boolean =>
    spaces.of(each).space === wanted &&
    spaces.of(each).isCertain &&
    !each.outline.isCut &&
    !mayLoseMarking(each, project);
  const isBare = (each: FunctionDeclaration): boolean =>
    has(each, "unmarked") && !each.isDefinition && !each.isInClass && !hasWord(each, ["constexpr"], project);
  // Any other overload could gain or lose calls.
  const fits = (each: FunctionDeclaration): boolean =>
    same.includes(each) ? isBare(each) : each.isSpecialization && has(each, space);
  const isWhole = /device/.test(space) && declarations.overloadsOf(template).every(fits);
  const meetsLibrary = sideOfBuiltin(template.name) !== undefined && template.owners.length === 0;
  return isWhole && !meetsLibrary && /^\w+$/.test(template.name) ? [...same] : [];
}

/** A mention whose meaning for clang may change if the bare template gets `space`. */
function doubtAbout({ name, file }: FunctionDeclaration, space: Space, project: Project): Place | undefined {
  const kinds = [isProbe, isInTemplateMacro, ...(space === "device" ? [isUnevaluatedOnHost] : [])];
  return kinds.map((kind) => findMention(project, name, file, kind)).find(Boolean);
}

export function markBareTemplate(
  own: FunctionDeclaration,
  template: FunctionDeclaration,
  bare: readonly FunctionDeclaration[],
  message: string,
  context: ProjectContext,
): void {
  const { project, options } = context;
  const { space } = project.spaces.of(own);
  const doubt = doubtAbout(template, space, project);
  if (doubt)
    context.report(own.namePlace, message, {
      severity: "error",
      reason: "unclear-attributes",
      help: "Give the template and all its specialisations the same __host__ and __device__ attributes.",
      related: [{ at: doubt, message: "this may need the template as it is" }],
    });
  else
    context.fix(template.namePlace, `${own.name} lacks the attributes of its specialisations`, (edit) => {
      for (const { specifierPlace, file, start } of bare)
        edit.insertLinesBefore(
          specifierPlace,
          `#if ${CLANG_ONLY[options.target]}\n${indentationAt(file.text, start)}${SPACE_ATTRIBUTES[space]}\n#endif`,
        );
    });
}

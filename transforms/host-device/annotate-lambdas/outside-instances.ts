// The code outside functions that instantiates a template, and the places where a macro's words become code.
import { codeOf, contains, type FunctionDeclaration, type Place, type Project, spell } from "../../../src/unstable.ts";
import { allMentionsOf } from "../../helpers/all-mentions.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { cursorAt } from "../../helpers/places.ts";
import { statementAt } from "../../helpers/statements.ts";
import { mayBeUnevaluated } from "../../helpers/unevaluated.ts";

/** The mention or, for one in a macro, the uses of that. Only those that nvcc compiles wherever it compiles the template. */
export function expansionsOf(mention: Place, template: FunctionDeclaration, project: Project): Place[] {
  const isCompiled = (place: Place): boolean =>
    project
      .view({ compiler: "nvcc", side: "host" }, place)
      .assuming(template.file.branchAt(template.start))
      .sees(place) === true;
  if (!isCompiled(mention)) return [];
  const macro = mention.file.directiveAt(mention.start)?.subject;
  if (macro === undefined) return [mention];
  return [...project.macros.expandingTo([macro])]
    .flatMap((name) => project.includes.inSight(allMentionsOf(project, name), template.file))
    .filter((use) => !use.file.directiveAt(use.start) && isCompiled(use));
}

/** What stands between `template` and the mention, if that is in an explicit instantiation which is no `extern`. */
function instantiationHeadOf(mention: Place, project: Project): string | undefined {
  const { tokens = [], index = 0 } = cursorAt(mention) ?? {};
  const head = statementAt(tokens, index).filter(({ start }) => start < mention.start);
  if (withMacroBodies(head, project).some(({ text }) => text === "extern")) return undefined;
  return /(?<![.>:] ?)\btemplate\b(?! ?<)(.*)/.exec(spell(head))?.[1];
}

/** Whether a variable that is no template's calls the function or takes its address. */
function isInInitialiser(mention: Place, project: Project): boolean {
  const { file } = mention;
  const variable = file.outline.others.find((each) => each.kind === "variable" && contains(each, mention));
  if (!variable || variable.scope.some(({ kind }) => kind !== "namespace")) return false;
  const tokens = file.tokensIn(variable);
  const before = tokens.filter(({ start }) => start < mention.start);
  const text = spell(withMacroBodies(before, project));
  return text.includes("=") && !/\btemplate\b|[=(,{] ?\[|#/.test(text) && !mayBeUnevaluated(mention, tokens, project);
}

/** With a namesake or a partial specialisation, the text does not show which template is meant. */
export function isInstantiatedOutside(template: FunctionDeclaration, project: Project): boolean {
  const { declarations, includes } = project;
  const { name, owners, file, hasOwnTemplate } = template;
  const isMentioned = (word: string, test: (mention: Place) => boolean): boolean =>
    includes
      .inSight(allMentionsOf(project, word), file)
      .some((mention) => test(mention) && expansionsOf(mention, template, project).length > 0);
  const { same } = declarations.redeclarationsOf(template);
  const isSole = includes
    .inSight(declarations.functionsNamed(name), file)
    .every((each) => each === template || same.includes(each) || each.outline.form === "instantiation");
  const isUse = (mention: Place): boolean =>
    instantiationHeadOf(mention, project) !== undefined || isInInitialiser(mention, project);
  if (isSole && /^\w+$/.test(name) && isMentioned(name, isUse)) return true;
  // A class's instantiation leaves out its member templates, and the members whose constraints fail.
  const owner = hasOwnTemplate || /\brequires\b/.test(codeOf(template)) ? undefined : owners.at(-1)?.name;
  return (
    owner !== undefined &&
    includes.inSight(declarations.classesNamed(owner), file).length === 1 &&
    isMentioned(owner, (mention) => /^ (?:class|struct)\b[\w :]*$/.test(instantiationHeadOf(mention, project) ?? ""))
  );
}

// nvcc takes an unmarked lambda in a template that has no instance. It refuses a marked one without `--extended-lambda`.
import {
  type Callable,
  contains,
  type FunctionDeclaration,
  type Lambda,
  type Place,
  type Project,
  type Use,
} from "../../../src/unstable.ts";
import { allMentionsOf } from "../../helpers/all-mentions.ts";
import { isInstantiated } from "../../helpers/explicit-instances.ts";
import { cursorAt } from "../../helpers/places.ts";
import { namesNearCalls } from "../helpers/call-names.ts";
import { mayBeDiscarded } from "./discarded-code.ts";

const callsIn = (callable: Callable, project: Project): Use[] =>
  project
    .callGraph()
    .usesOf(callable)
    .flatMap((use) => (use.kind === "lambda" ? use.callees.flatMap((each) => callsIn(each, project)) : use));

/** Whether a mention outside functions may instantiate. One in an alias, or in a macro that no code uses, does not. */
function isUseOutside(mention: Place, project: Project): boolean {
  const { file, start } = mention;
  const macro = file.directiveAt(start)?.subject;
  if (macro === undefined)
    return !file.outline.others.some((each) => /^(?:using|alias)$/.test(each.kind) && contains(each, mention));
  return [macro, ...project.macros.expandingTo([macro])].some((name) =>
    project.includes.inSight(allMentionsOf(project, name), file).some((use) => !use.file.directiveAt(use.start)),
  );
}

/** Whether nvcc compiles the mention wherever it compiles the template and the function around the mention. */
function isAlwaysCompiled(
  mention: Place,
  user: FunctionDeclaration,
  template: FunctionDeclaration,
  project: Project,
): boolean {
  const nvcc = project
    .view({ compiler: "nvcc", side: "host" }, mention)
    .assuming(template.file.branchAt(template.start));
  return nvcc.sees(mention) === true && !(user.templateParameters.length > 0 && mayBeDiscarded(mention, user, project));
}

/** Whether the function that holds the mention uses the template, and not a namesake or the operands' class. */
function uses(user: FunctionDeclaration, mention: Place, template: FunctionDeclaration, project: Project): boolean {
  const graph = project.callGraph();
  const own = graph.callableOf(template);
  const isNamed = /^\w+$/.test(template.name);
  const calls = callsIn(graph.callableOf(user), project).filter(
    ({ kind, name }) => !isNamed || (kind === "call" && name.split("::").at(-1) === template.name),
  );
  const isSure = ({ at, callees, doubt }: Use): boolean =>
    (!isNamed || contains(at, mention)) && !doubt && callees.length === 1 && callees[0] === own;
  if (calls.length > 0) return calls.some(isSure);
  // With no call, `f<int>` and `&f` take its address.
  const { tokens = [], index = 0 } = cursorAt(mention) ?? {};
  const isAddress = tokens[index + 1]?.text === "<" || tokens[index - 1]?.text === "&";
  return isNamed && isAddress && mention.start > user.outline.signatureEnd;
}

/** Whether code that is no template, or an instance of one, is seen to instantiate the function. */
function hasInstance(template: FunctionDeclaration, project: Project, seen: Set<FunctionDeclaration>): boolean {
  if (template.templateParameters.length === 0 || isInstantiated(template, project)) return true;
  const namesakes = project.includes.inSight(project.declarations.functionsNamed(template.name), template.file);
  if (seen.has(template) || namesakes.some(({ isSpecialization }) => isSpecialization)) return false;
  seen.add(template);
  return namesNearCalls(template, project).some((name) =>
    project.includes.inSight(allMentionsOf(project, name), template.file).some((mention) => {
      const user = mention.file.functionAt(mention.start);
      if (!user) return name === template.name && isUseOutside(mention, project);
      return (
        uses(user, mention, template, project) &&
        isAlwaysCompiled(mention, user, template, project) &&
        hasInstance(user, project, seen)
      );
    }),
  );
}

export function isInUnusedTemplate({ file, start }: Lambda, project: Project): boolean {
  const owner = file.functionAt(start);
  return owner !== undefined && !hasInstance(owner, project, new Set());
}

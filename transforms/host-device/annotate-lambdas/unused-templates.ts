// nvcc takes an unmarked lambda in a template that has no instance. It refuses a marked one without `--extended-lambda`.
import {
  type Callable,
  contains,
  type FunctionDeclaration,
  type Lambda,
  type Place,
  type Project,
  textOf,
  type Use,
} from "../../../src/unstable.ts";
import { allMentionsOf } from "../../helpers/all-mentions.ts";
import { cursorAt } from "../../helpers/places.ts";
import { mayBeUnevaluated } from "../../helpers/unevaluated.ts";
import { namesNearCalls } from "../helpers/call-names.ts";
import { mayBeDiscarded } from "./discarded-code.ts";
import { expansionsOf, isInstantiatedOutside } from "./outside-instances.ts";

const callsIn = (callable: Callable, project: Project): Use[] =>
  project
    .callGraph()
    .usesOf(callable)
    .flatMap((use) => (use.kind === "lambda" ? use.callees.flatMap((each) => callsIn(each, project)) : use));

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
  return (
    textOf(mention) === template.name &&
    isAddress &&
    mention.start > user.outline.signatureEnd &&
    !mayBeUnevaluated(mention, tokens, project)
  );
}

/** Whether code that is no template, or an instance of one, is seen to instantiate the function. */
function hasInstance(template: FunctionDeclaration, project: Project, seen: Set<FunctionDeclaration>): boolean {
  if (template.templateParameters.length === 0 || isInstantiatedOutside(template, project)) return true;
  const namesakes = project.includes.inSight(project.declarations.functionsNamed(template.name), template.file);
  if (seen.has(template) || namesakes.some(({ isSpecialization }) => isSpecialization)) return false;
  seen.add(template);
  return namesNearCalls(template, project).some((name) =>
    project.includes
      .inSight(allMentionsOf(project, name), template.file)
      .flatMap((mention) => expansionsOf(mention, template, project))
      .some((use) => {
        const user = use.file.functionAt(use.start);
        return (
          user !== undefined &&
          uses(user, use, template, project) &&
          !(user.templateParameters.length > 0 && mayBeDiscarded(use, user, project)) &&
          hasInstance(user, project, seen)
        );
      }),
  );
}

export function isInUnusedTemplate({ file, start }: Lambda, project: Project): boolean {
  const owner = file.functionAt(start);
  return owner !== undefined && !hasInstance(owner, project, new Set());
}

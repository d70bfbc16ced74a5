// nvcc takes an unmarked lambda in a template that has no instance. It refuses a marked one without `--extended-lambda`.
import type { Callable, FunctionDeclaration, Lambda, Place, Project, Use } from "../../../src/unstable.ts";
import { allMentionsOf } from "../../helpers/all-mentions.ts";
import { isInstantiated } from "../../helpers/explicit-instances.ts";
import { namesNearCalls } from "../helpers/call-names.ts";

const callsIn = (callable: Callable, project: Project): Use[] =>
  project
    .callGraph()
    .usesOf(callable)
    .flatMap((use) => (use.kind === "lambda" ? use.callees.flatMap((each) => callsIn(each, project)) : use));

/** Whether the function that holds the mention may use the template, and not just a namesake or the operands' class. */
function mayUse(user: FunctionDeclaration, mention: Place, template: FunctionDeclaration, project: Project): boolean {
  const graph = project.callGraph();
  const own = graph.callableOf(template);
  const uses = callsIn(graph.callableOf(user), project);
  if (uses.some(({ callees, candidates }) => callees.includes(own) || candidates.includes(own))) return true;
  if (!/^\w+$/.test(template.name) || mention.start === user.outline.nameStart) return false;
  const calls = uses.filter(({ kind, name }) => kind === "call" && name.split("::").at(-1) === template.name);
  const isMember = template.owners.some(({ kind }) => kind !== "namespace");
  // With no call, the mention may take its address.
  return calls.length === 0 || (isMember && calls.some(({ dispatch }) => dispatch === "unknown"));
}

/** Whether nothing but templates that are unused themselves uses the template. */
function isUnused(template: FunctionDeclaration, project: Project, seen: Set<FunctionDeclaration>): boolean {
  if (template.templateParameters.length === 0 || isInstantiated(template, project)) return false;
  if (seen.has(template)) return true;
  seen.add(template);
  return namesNearCalls(template, project).every((name) =>
    project.includes.inSight(allMentionsOf(project, name), template.file).every((mention) => {
      const user = mention.file.functionAt(mention.start);
      if (!user) return name !== template.name;
      return !mayUse(user, mention, template, project) || isUnused(user, project, seen);
    }),
  );
}

export function isInUnusedTemplate({ file, start }: Lambda, project: Project): boolean {
  const owner = file.functionAt(start);
  return owner !== undefined && isUnused(owner, project, new Set());
}

// nvcc takes an unmarked lambda in a template that has no instance. It refuses a marked one without `--extended-lambda`.
import type { FunctionDeclaration, Lambda, Project } from "../../../src/unstable.ts";
import { allMentionsOf } from "../../helpers/all-mentions.ts";

/** Whether nothing but templates that are unused themselves names the template. */
function isUnused(template: FunctionDeclaration, project: Project, seen: Set<FunctionDeclaration>): boolean {
  const { name, templateParameters, owners, outline } = template;
  if (templateParameters.length === 0 || outline.form === "instantiation") return false;
  if (seen.has(template)) return true;
  seen.add(template);
  const isInstantiated = (owner: string): boolean =>
    project.filesWith([owner]).some((file) => file.outline.others.some(({ kind }) => kind === "class-instantiation"));
  if (!/^\w+$/.test(name) || owners.some((owner) => owner.kind === "class" && isInstantiated(owner.name))) return false;
  return project.includes.inSight(allMentionsOf(project, name), template.file).every((mention) => {
    const user = mention.file.functionAt(mention.start);
    return user !== undefined && isUnused(user, project, seen);
  });
}

export function isInUnusedTemplate({ file, start }: Lambda, project: Project): boolean {
  const owner = file.functionAt(start);
  return owner !== undefined && isUnused(owner, project, new Set());
}

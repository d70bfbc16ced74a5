// The call graph and the compilers know what a name means in one configuration. In another, nvcc may refuse it.
import {
  areAlternatives,
  type Callable,
  memo,
  type OtherDeclaration,
  type Place,
  type Project,
  type Token,
} from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { isStaticMember, storageOf } from "../../helpers/host-variables.ts";
import { localsFor } from "../../helpers/locals.ts";
import type { Obstacle } from "./obstacles.ts";

/** Whether it is a host variable that another branch replaces with a macro, a constant or a function. */
function isSometimesOnHost(variable: OtherDeclaration, name: string, project: Project): boolean {
  const { declarations, macros } = project;
  if (variable.kind !== "variable" || !variable.file.branchAt(variable.start)) return false;
  if (variable.scope.at(-1)?.kind === "class" && !isStaticMember(variable, project)) return false;
  if (storageOf(variable, name, project) !== "host") return false;
  // Beside a `__device__` variable, the host's is for builds without a GPU.
  const constants = declarations
    .othersNamed(name)
    .filter((each) => areAlternatives(each, variable))
    .filter((each) => each.kind !== "variable" || storageOf(each, name, project) === "constant");
  const others: Place[] = [...constants, ...declarations.functionsNamed(name), ...macros.definitionsOf(name)];
  return others.some((each) => areAlternatives(each, variable));
}

const variablesByName = (project: Project): Map<string, OtherDeclaration[]> => {
  const found = new Map<string, OtherDeclaration[]>();
  for (const file of project.files)
    for (const each of file.conditionals.items.length > 0 ? file.outline.others : [])
      for (const name of each.names)
        if (isSometimesOnHost({ ...each, file }, name, project)) memo(found, name, () => []).push({ ...each, file });
  return found;
};

export function otherMeaningObstacle({ definition }: Callable, project: Project): Obstacle | undefined {
  const variables = project.derive(variablesByName);
  if (!definition?.body || variables.size === 0) return undefined;
  const { file, outline, start, end } = definition;
  const device = project.view({ compiler: "nvcc", side: "device" }, definition).assuming(file.branchAt(start));
  const mayBeOne = (word: Token, index: number, tokens: readonly Token[]): boolean =>
    project.includes.inSight(variables.get(word.text) ?? [], file).some((each) => device.sees(each) !== false) &&
    !/^(?:\.|->)$/.test(tokens[index - 1]?.text ?? "") &&
    localsFor(word).length === 0;
  const own = file.tokensIn({ start: outline.signatureEnd, end }).filter((token) => device.sees(token) !== false);
  const at = withMacroBodies(own, project).find(mayBeOne);
  return (
    at && { at, because: `uses ${at.text}, which is a host variable in some configurations`, reason: "host-variable" }
  );
}

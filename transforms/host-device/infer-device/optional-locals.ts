// The call graph reads all branches of a body, so a local under an `#if` hides a global for it even where that is left out.
import { type Callable, contains, memo, type Project, type Token } from "../../../src/unstable.ts";
import { storageOf } from "../../helpers/host-variables.ts";
import { declaresAt } from "../../helpers/locals.ts";
import type { Obstacle } from "./obstacles.ts";

/** A name that is a local in some configurations, and a host variable in the others. */
export function optionalLocalObstacle({ definition }: Callable, project: Project): Obstacle | undefined {
  if (!definition?.body || definition.file.directivesIn(definition.body).length === 0) return undefined;
  const { file, body } = definition;
  const isOnHost = (name: string): boolean =>
    project.includes
      .inSight(project.declarations.othersNamed(name), file)
      .some(
        (each) =>
          each.kind === "variable" && each.scope.at(-1)?.kind !== "class" && storageOf(each, name, project) === "host",
      );
  const tokens = file.tokensIn(definition);
  const declared = new Map<string, Token[]>();
  const isAlwaysThere = (local: Token, use: Token): boolean => {
    const branch = file.branchAt(local.start);
    return !branch || !contains(body, branch) || contains(branch, use);
  };
  for (const [index, at] of tokens.entries()) {
    if (at.kind !== "word" || /^(?:\.|->)$/.test(tokens[index - 1]?.text ?? "")) continue;
    const locals = declared.get(at.text);
    if (declaresAt(tokens, index)) memo(declared, at.text, () => []).push(at);
    else if (locals && !locals.some((local) => isAlwaysThere(local, at)) && isOnHost(at.text))
      return { at, because: `may use the host variable ${at.text} in some configurations`, reason: "host-variable" };
  }
  return undefined;
}

// The words that give a declaration its host and device attributes.
import type { FunctionDeclaration, Project, Token } from "../../../src/unstable.ts";

export function markingTokens(declaration: FunctionDeclaration, project: Project): Token[] {
  const { words } = project.spaces.of(declaration);
  return [...declaration.headTokens, ...declaration.suffixTokens].filter(({ text }) => words.includes(text));
}

/** Whether an `#if` around the attributes alone may take them from clang in another configuration. */
export function mayLoseMarking(declaration: FunctionDeclaration, project: Project): boolean {
  const { file, namePlace } = declaration;
  const branch = file.branchAt(namePlace.start);
  const view = project.view({ compiler: project.target, side: "host" }, declaration).assuming(branch);
  return markingTokens(declaration, project).some(
    (token) => file.branchAt(token.start) !== branch && !view.sees(token),
  );
}

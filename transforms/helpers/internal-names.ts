// The functions and variables that only their own unit can use, and that clang warns about if it does not.
import { contains, type FunctionDeclaration, type Project, type Scope, sideOfBuiltin } from "../../src/unstable.ts";
import { declarationsOf } from "./names.ts";
import { hasWord, INLINE } from "./specifiers.ts";

const isUnnamed = ({ name }: Scope): boolean => name === "";

function isInSightOf(user: FunctionDeclaration, scopes: readonly Scope[]): boolean {
  const around = user.owners.filter((scope) => !isUnnamed(scope));
  return (
    scopes.every(({ kind }) => kind === "namespace") &&
    scopes.filter((scope) => !isUnnamed(scope)).every(({ name }, index) => name === around[index]?.name)
  );
}

/** Whether the bare name means one such function or variable, above the user in its file, wherever the user is compiled. */
export function isLoneInternalName(name: string, user: FunctionDeclaration, project: Project): boolean {
  const { file } = user;
  const [only, another] = declarationsOf(name, file, project);
  if (!only || another || only.file !== file || only.end > user.start || sideOfBuiltin(name)) return false;
  const branch = file.branchAt(only.start);
  const tokens = file.tokensIn(only);
  if ((branch && !contains(branch, user)) || user.templateParameters.includes(name)) return false;
  const callee = project.declarations.functionsNamed(name).find((each) => each === only);
  if (callee)
    return (
      !callee.hasOwnTemplate &&
      isInSightOf(user, callee.owners) &&
      (callee.owners.some(isUnnamed) || hasWord(callee, ["static"], project)) &&
      !(file.isHeader && hasWord(callee, [...INLINE, "constexpr"], project))
    );
  const variable = project.declarations.othersNamed(name).find((each) => each === only);
  return (
    variable?.kind === "variable" &&
    !file.isHeader &&
    !tokens.some(({ text }) => text === "template") &&
    isInSightOf(user, variable.scope) &&
    (variable.scope.some(isUnnamed) || tokens.some(({ text }) => /^(?:static|const|constexpr)$/.test(text)))
  );
}

// The text of a template or a macro does not show its types. Those of the functions that use it may be among them.
import {
  type FunctionDeclaration,
  memo,
  type Place,
  type Project,
  type SourceFile,
  spell,
} from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { TypeClosure } from "../../helpers/type-closure.ts";
import { findMention } from "./mentions.ts";

const spellings = (): Map<FunctionDeclaration, string> => new Map();

/** The function's code, and the declarations of the aliases, members and variables that it leads to. */
function typesIn(user: FunctionDeclaration, project: Project): string {
  return memo(project.derive(spellings), user, () => {
    const own = user.file.tokensIn(user);
    const declared = [...new TypeClosure(project, user).add(own).names]
      .flatMap((name) => project.includes.inSight(project.declarations.othersNamed(name), user.file))
      .flatMap((each) => each.file.tokensIn(each));
    return spell(withMacroBodies([...own, ...declared], project));
  });
}

function isUse({ file, start }: Place): boolean {
  const user = file.functionAt(start);
  return user !== undefined && (start > user.outline.signatureEnd || user.outline.form === "instantiation");
}

/** A use of the template or macro, direct or through other templates, by a function that has such a type. */
export function useWithType(
  { name, file }: { readonly name: string; readonly file: SourceFile },
  type: RegExp,
  project: Project,
): Place | undefined {
  const names = new Set([name]);
  for (const each of names) {
    const use = findMention(project, each, file, isUse, (mention) => {
      const user = mention.file.functionAt(mention.start) as FunctionDeclaration;
      if (user.templateParameters.length > 0) names.add(user.name);
      return type.test(typesIn(user, project));
    });
    if (use) return use;
  }
  return undefined;
}

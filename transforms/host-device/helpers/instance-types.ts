// The text of a template or a macro does not show its types. Those of the functions that use it may be among them.
import {
  contains,
  type FunctionDeclaration,
  memo,
  type Place,
  type Project,
  type SourceFile,
  type Span,
  spell,
} from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { TypeClosure } from "../../helpers/type-closure.ts";
import { findMention } from "./mentions.ts";

const spellings = (): Map<FunctionDeclaration, string> => new Map();

const aliasAt = (mention: Place): Span | undefined =>
  mention.file.outline.others.find((each) => each.kind === "alias" && contains(each, mention));

const isBeforeAttribute = (mention: Place): boolean =>
  /^\s*__attribute__/.test(mention.file.code.slice(mention.end, mention.end + 80));

/** `typedef float Lanes __attribute__((…));`, which the index may have under another name. */
function aliasMentioning(name: string, file: SourceFile, project: Project): Place | undefined {
  const mention = findMention(project, name, file, isBeforeAttribute);
  const alias = mention && aliasAt(mention);
  return alias && mention.file.place(alias);
}

/** The function's code, and the declarations of the aliases, members and variables that it leads to. */
function typesIn(user: FunctionDeclaration, project: Project): string {
  return memo(project.derive(spellings), user, () => {
    const own = user.file.tokensIn(user);
    const { names, foreign } = new TypeClosure(project, user).add(own);
    const declared = [
      ...[...names].flatMap((name) => project.includes.inSight(project.declarations.othersNamed(name), user.file)),
      ...[...foreign].flatMap((name) => aliasMentioning(name, user.file, project) ?? []),
    ].flatMap((each) => each.file.tokensIn(each));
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

// The text of a template or a macro does not show its types. Those of the functions that use it may be among them.
import {
  classesAround,
  contains,
  type Directive,
  type FunctionDeclaration,
  memo,
  type Place,
  type Project,
  skipGroup,
  spell,
} from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { findMention } from "../../helpers/first-mention.ts";
import { cursorAt } from "../../helpers/places.ts";
import { TypeClosure } from "../../helpers/type-closure.ts";

const spellings = (): Map<Place, string> => new Map();

/** The user's code, and the declarations of the aliases, members and variables that it leads to. */
function typesIn(user: Place, project: Project): string {
  return memo(project.derive(spellings), user, () => {
    const own = user.file.directiveAt(user.start)?.tokens ?? user.file.tokensIn(user);
    const declared = [...new TypeClosure(project, user).add(own).names]
      .flatMap((name) => project.includes.inSight(project.declarations.othersNamed(name), user.file))
      .flatMap((each) => each.file.tokensIn(each));
    return spell(withMacroBodies([...own, ...declared], project));
  });
}

/** Any mention but the name that a function or a macro declares. */
function isUse({ file, start }: Place): boolean {
  const directive = file.directiveAt(start);
  if (directive) return directive.name === "define" && directive.tokens[0]?.start !== start;
  const user = file.functionAt(start);
  return user?.outline.form === "instantiation" || start !== user?.outline.nameStart;
}

/** The name and its template arguments, as in a base class or an explicit instantiation. */
export function withArguments(mention: Place): Place {
  const { tokens = [], index = 0 } = cursorAt(mention) ?? {};
  return mention.file.place({
    start: mention.start,
    end: tokens[skipGroup(tokens, index + 1) - 1]?.end ?? mention.end,
  });
}

/** The names by which other code gives it types. A member gets those of its class. */
function namesOf(user: FunctionDeclaration | Directive): string[] {
  if ("subject" in user) return [user.subject];
  const { name, owners, templateParameters, hasOwnTemplate } = user;
  const owner = owners.findLast(({ kind }) => kind !== "namespace")?.name;
  const isNamedByClass = owner !== undefined && (!hasOwnTemplate || !/^\w+$/.test(name));
  return templateParameters.length === 0 ? [] : isNamedByClass ? [name, owner] : [name];
}

/** A use of the template or macro, direct or through other templates, macros and aliases, beside such a type or passing the test. */
export function useWithType(
  used: FunctionDeclaration | Directive,
  type: RegExp | ((mention: Place) => boolean),
  project: Project,
): Place | undefined {
  const names = new Set(namesOf(used));
  const hasType = (mention: Place): boolean => {
    const { file, start } = mention;
    const user = file.directiveAt(start) ?? file.functionAt(start);
    const other = user ? undefined : file.outline.others.find((each) => contains(each, mention));
    const around = user ? undefined : classesAround(mention).at(-1)?.scope.at(-1);
    for (const name of user ? namesOf(user) : other?.kind === "alias" ? other.names : []) names.add(name);
    if (around?.templateParameters?.length) names.add(around.name);
    if (typeof type === "function") return type(mention);
    return type.test(typesIn(user ?? (other ? file.place(other) : withArguments(mention)), project));
  };
  for (const name of names) {
    const use = findMention(project, name, used.file, isUse, hasType);
    if (use) return use;
  }
  return undefined;
}

// A macro turns a name that clang does not define into a string without any error.
import { type Place, type Project, VERSION_MACROS } from "../../../src/unstable.ts";
import { allMentionsOf } from "../../helpers/all-mentions.ts";
import { mayBeQuoted } from "../../helpers/macro-arguments.ts";
import { cursorAt } from "../../helpers/places.ts";

/** Where nvcc's version is a whole argument of a macro that may quote it, also through the definitions that `count`. */
export function quotedVersions(project: Project, counts: (definition: Place) => boolean): Place[] {
  const { macros } = project;
  const names = new Set(VERSION_MACROS.filter((name) => macros.definitionsOf(name).length === 0));
  const mentions: Place[] = [];
  for (const name of names)
    for (const mention of allMentionsOf(project, name)) {
      const directive = mention.file.directiveAt(mention.start);
      const cursor = cursorAt(mention);
      if (!cursor || (directive && (directive.name !== "define" || directive.subject === name))) continue;
      const [before, after] = [-1, 1].map((step) => cursor.tokens[cursor.index + step]?.text ?? "");
      if (/^[(,][),]$/.test(`${before}${after}`) && mayBeQuoted(cursor, project)) mentions.push(mention);
      else if (directive && counts(mention)) names.add(directive.subject);
    }
  return mentions;
}

// The call graph lacks a definition that a macro writes, and it follows one meaning of each macro.

import {
  type Callable,
  type FunctionDeclaration,
  isKeyword,
  type MacroDefinition,
  type Project,
  skipGroup,
  spell,
  type Token,
} from "../../../src/unstable.ts";
import { allMentionsOf } from "../../helpers/all-mentions.ts";
import { isOnDevice } from "../../helpers/device-library.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { macrosWriting } from "../../helpers/macro-declarations.ts";
import { cursorAt } from "../../helpers/places.ts";
import { isFreeFunction } from "../../helpers/specifiers.ts";

const DEFINES_MEMBER_OR_OPERATOR = /(?::: ?~? ?\w+|\boperator\b[^(]*(?:\(\))?) ?\([^;{]*\)[\w &]*(?::[^;{]*)?\{/;

/** Whether a macro that defines a member or an operator is used beside the function's name and one of its classes. */
function mayWrite(
  macro: MacroDefinition,
  { name, owners, parameters }: FunctionDeclaration,
  project: Project,
): boolean {
  const owner = owners.findLast(({ kind }) => kind !== "namespace")?.name;
  const operands = parameters.flatMap(({ type }) => type.map(({ text }) => text));
  const classes = owner ? [owner] : operands.filter((word) => project.declarations.classesNamed(word).length > 0);
  const own = name.replace(/^operator\s*|^~/, "");
  return [...project.macros.expandingTo([macro.name])]
    .flatMap((each) => allMentionsOf(project, each))
    .some((use) => {
      const { tokens = [], index = 0 } = cursorAt(use) ?? {};
      const call = tokens.slice(index, tokens[index + 1]?.text === "(" ? skipGroup(tokens, index + 1) : index + 1);
      const words = withMacroBodies(call, project).map(({ text }) => text);
      const hasName = /^\w+$/.test(own) ? words.includes(own) : words.join("").includes(own);
      return !use.file.directiveAt(use.start) && hasName && classes.some((each) => words.includes(each));
    });
}

const definingMacros = ({ macros }: Project): MacroDefinition[] =>
  [...macros.names]
    .flatMap((name) => macros.definitionsOf(name))
    .filter((each) => DEFINES_MEMBER_OR_OPERATOR.test(spell(each.read().body)));

/** Such a definition would inherit the attribute unchecked. */
export const mayBeDefinedByMacro = ({ declarations }: Callable, project: Project): boolean =>
  declarations.some((each) =>
    /^\w+$/.test(each.name) && isFreeFunction(each)
      ? macrosWriting(each.name, each.file, project).some(({ text }) => text.includes("{"))
      : project.includes
          .inSight(project.derive(definingMacros), each.file)
          .some((macro) => mayWrite(macro, each, project)),
  );

/** Whether the word is a keyword or a call that the device is not known to have. */
export function mayLackWord({ kind, text, file }: Token, index: number, body: readonly Token[]): boolean {
  if (/^(?:throw|try|new|typeid|dynamic_cast|static|thread_local|asm|cout|cerr|errno)$/.test(text)) return true;
  const isCall = kind === "word" && !isKeyword(text) && body[index + 1]?.text === "(" && !file.shapes(text);
  return isCall && !isOnDevice(text, true) && !/^(?:__attribute__|_Pragma)$/.test(text);
}

/** A word that the device may lack, in a definition that the code's macro may have instead of the one that was followed. */
export function otherMeaningIn(
  code: readonly Token[],
  definition: FunctionDeclaration,
  project: Project,
): Token | undefined {
  const device = project.view({ compiler: "sycl", side: "device" }, definition);
  const unfollowed = (name: string): Token[] => {
    // The call graph takes the longest.
    const [longest, ...others] = device
      .definitionsOf(name)
      .sort((a, b) => b.directive.text.length - a.directive.text.length);
    return others
      .filter(({ body }) => spell(body) !== spell(longest?.body ?? []))
      .flatMap((each) => {
        const { parameters = [], body } = each.read();
        return withMacroBodies(body, project).filter(
          (word, at, all) => !parameters.includes(word.text) && mayLackWord(word, at, all),
        );
      });
  };
  const names = withMacroBodies(code, project).flatMap(({ text, file }) => (file.shapes(text) ? text : []));
  return [...new Set(names)].flatMap(unfollowed)[0];
}

// Variables of the project that the index lacks or takes for something else.
import {
  type Callable,
  type FunctionDeclaration,
  memo,
  type Place,
  type Project,
  type SourceFile,
  type Token,
} from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { declaresAt, localsFor } from "../../helpers/locals.ts";
import { pastedNames } from "../../helpers/pasted-names.ts";
import { cursorAt, enclosingBracket } from "../../helpers/places.ts";

const STANDARD_MACRO = /^(?:NULL|M_(?:PI\w*|E)|CUDART_\w+|(?:FLT|DBL|U?INT\d*|SIZE|U?L?LONG)_(?:MAX|MIN|EPSILON))$/;
const CAPITALS = /\b[A-Z][A-Z_0-9]*\b/g;

/** The words in capitals outside function bodies, that are no macros. */
function capitalsOutsideBodies({ files }: Project): Map<string, Place[]> {
  const found = new Map<string, Place[]>();
  for (const file of files) {
    const { code } = file;
    const { functions } = file.outline;
    let from = 0;
    for (const body of [...functions.flatMap((each) => each.body ?? []), { start: code.length, end: code.length }]) {
      for (const { 0: name, index } of code.slice(from, body.start).matchAll(CAPITALS))
        if (name.length > 1 && !file.shapes(name))
          memo(found, name, () => []).push(file.place({ start: from + index, end: from + index + name.length }));
      from = Math.max(from, body.end);
    }
  }
  return found;
}

/** Whether the mention stands where a declaration has its name, or is passed to a macro that may declare it. */
function mayDeclare(mention: Place): boolean {
  const { tokens = [], index = 0, token } = cursorAt(mention) ?? {};
  const directive = mention.file.directiveAt(mention.start);
  if (token?.kind !== "word" || (directive && directive.name !== "define")) return false;
  // In a definition, the first word is the macro's own name.
  if (declaresAt(tokens, index)) return !directive || index > 1;
  if (!/^[(,]$/.test(tokens[index - 1]?.text ?? "") || !/^[,)[=]$/.test(tokens[index + 1]?.text ?? "")) return false;
  const callee = enclosingBracket(tokens, index) - 1;
  const name = tokens[callee]?.text ?? "";
  const shape = mention.file.shapes(name);
  if (!directive) return shape ? shape.role !== "specifier" : name === name.toUpperCase() && /\w/.test(name);
  // A list applies its own parameter to each name.
  return callee > 0 && (shape?.role === "statement" || tokens.slice(1, callee).some(({ text }) => text === name));
}

const declaringMentions = (): Map<string, Place[]> => new Map();

/** Whether a name that looks like a library's macro may be a variable which one of the project's macros helps to declare. */
export function mayBeDeclaredByMacro(name: string, file: SourceFile, project: Project): boolean {
  if (STANDARD_MACRO.test(name)) return false;
  const { includes } = project;
  const mentions = memo(project.derive(declaringMentions), name, () =>
    (project.derive(capitalsOutsideBodies).get(name) ?? []).filter(mayDeclare),
  );
  return (
    includes.inSight(mentions, file).length > 0 ||
    project.derive(pastedNames).some((each) => each.pattern.test(name) && includes.shareAUnit(each.file, file))
  );
}

/** A use of an object such as `Grid grid(size);`, whose definition reads like the declaration of a function. */
export function objectLikeFunctionIn({ definition }: Callable, project: Project): Token | undefined {
  if (!definition?.body) return undefined;
  const { file, body } = definition;
  const { declarations, includes } = project;
  const mayBeObject = ({ isDefinition, isInClass, parameters, templateParameters }: FunctionDeclaration): boolean =>
    !isDefinition && !isInClass && parameters.length > 0 && templateParameters.length === 0;
  const isObject = (word: Token, index: number, tokens: readonly Token[]): boolean => {
    if (word.kind !== "word" || tokens[index + 1]?.text === "(" || /^(?:\.|->)$/.test(tokens[index - 1]?.text ?? ""))
      return false;
    const namesakes = includes.inSight(declarations.functionsNamed(word.text), file);
    return (
      namesakes.some(mayBeObject) &&
      namesakes.every((each) => mayBeObject(each) || each.isInClass) &&
      localsFor(word).length === 0 &&
      includes.inSight(declarations.othersNamed(word.text), file).length === 0
    );
  };
  const device = project.view({ compiler: project.target, side: "device" }, definition);
  const own = file
    .tokensIn({ start: definition.outline.signatureEnd, end: body.end })
    .filter((token) => device.sees(token) !== false);
  return withMacroBodies(own, project).find(isObject);
}

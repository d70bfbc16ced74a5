import {
  closingAngle,
  closingBracket,
  contains,
  defineTransform,
  type FunctionDeclaration,
  indentationAt,
  isKeyword,
  isKind,
  itemsIn,
  looksLikeMacro,
  type Place,
  type Project,
  placeOf,
  type SyntaxNode,
  startsLine,
  type Token,
} from "../../src/unstable.ts";
import { outermost } from "../helpers/constructors.ts";
import { isDefault } from "../helpers/default-macros.ts";
import { mayName, withMacroBodies } from "../helpers/expansion.ts";
import { declaresAt, localsFor } from "../helpers/locals.ts";
import { declarationsOf } from "../helpers/names.ts";
import { isScalar } from "../helpers/scalar-types.ts";
import { isUnknownLibraryName, TypeClosure } from "../helpers/type-closure.ts";

const JUMPS = ["break_statement", "continue_statement", "return_statement", "goto_statement", "throw_statement"];
const DECLARES = /declaration$|^type_definition$|_specifier$|^namespace_alias/;

const hasReference = ({ parameters }: FunctionDeclaration): boolean =>
  parameters.some(({ type }) => type.some(({ text }) => text.startsWith("&")));

function withoutLabels(statement: SyntaxNode): SyntaxNode {
  const inner = statement.is("labeled_statement") ? statement.children.at(-1) : undefined;
  return inner ? withoutLabels(inner) : statement;
}

function declaredNames(statement: SyntaxNode): string[] {
  const declarators = statement.children.filter(({ fieldName }) => fieldName === "declarator");
  const isVariable = statement.type === "declaration" && !statement.field("type")?.field("body");
  if (!isVariable)
    return statement.file
      .tokensIn(statement)
      .flatMap(({ kind, text }) => (kind === "word" && !isKeyword(text) ? text : []));
  return declarators.flatMap((each) => {
    const declarator = each.type === "init_declarator" ? (each.field("declarator") ?? each) : each;
    const names = declarator.type === "identifier" ? [declarator] : declarator.find("identifier").items;
    const isBinding = /^[&\s]*\[/.test(declarator.text);
    return (isBinding ? names : names.slice(0, 1)).map(({ text }) => text);
  });
}

/** The arguments of the case's macro statements that nothing above the case declares, so that the macro may. */
function namesForMacros(label: SyntaxNode, project: Project): string[] {
  const { file } = label;
  const { declarations } = project;
  const tokens = file.tokensIn(label);
  const isDeclaredAbove = (word: Token): boolean =>
    localsFor(word).some(({ name }) => name.start < label.start) ||
    declarations.othersNamed(word.text).some(({ scope }) => scope.at(-1)?.kind !== "class") ||
    file.shapes(word.text) !== undefined;
  return outermost(tokens).flatMap((macro) => {
    const index = tokens.indexOf(macro);
    const isStatement = /^[:;})]$/.test(tokens[index - 1]?.text ?? "") && tokens[index + 1]?.text === "(";
    if (!isStatement || !(file.shapes(macro.text) || looksLikeMacro(macro.text))) return [];
    const definitions = withMacroBodies([macro], project).flatMap(({ text }) => project.macros.definitionsOf(text));
    const declares = (body: readonly Token[]): boolean => body.some((_, at) => declaresAt(body, at));
    const list = tokens.slice(index + 2, closingBracket(tokens, index + 1));
    const isKnownToDeclare = [list, ...definitions.map(({ body }) => body)].some((each) => declares(outermost(each)));
    if (definitions.length > 0 && !isKnownToDeclare) return [];
    const isBare = (word: Token, at: number): boolean =>
      word.kind === "word" &&
      !isKeyword(word.text) &&
      !/^(?:\.|->|::)$/.test(list[at - 1]?.text ?? "") &&
      /^[,;=[]?$/.test(list[at + 1]?.text ?? "");
    return list
      .filter((word, at) => isBare(word, at) && (isKnownToDeclare || !isDeclaredAbove(word)))
      .map(({ text }) => text);
  });
}

/** Whether the code reaches a class whose constructor or operator takes a reference, which no call in the code shows. */
function mayBindSilently(label: SyntaxNode, project: Project): boolean {
  const { classes, isCutShort } = new TypeClosure(project, label).add(label.file.tokensIn(label));
  const isUnnamed = ({ name, isConstructor }: FunctionDeclaration): boolean =>
    isConstructor || name.startsWith("operator");
  return (
    isCutShort ||
    [...classes].some(({ file, body }) => itemsIn(file.functions.items, body).filter(isUnnamed).some(hasReference))
  );
}

/** With `&`, which may follow a cast or stand in a macro, or through a function that takes a reference, as a library's may. */
function mayTakeAddress(written: readonly Token[], project: Project): boolean {
  const tokens = withMacroBodies(written, project);
  const isOperand = (token: Token | undefined): boolean =>
    /^[\w\]]/.test(token?.text ?? "") && !isKeyword(token?.text ?? "");
  const takesReference = (name: string): boolean =>
    /addressof$|^(?:c?ref|tie)$/.test(name) || project.declarations.functionsNamed(name).some(hasReference);
  const isLibraryCall = (word: Token, index: number): boolean =>
    word.kind === "word" &&
    !isKeyword(word.text) &&
    /^[({]$/.test(
      tokens[tokens[index + 1]?.text === "<" ? closingAngle(tokens, index + 1) + 1 : index + 1]?.text ?? "",
    ) &&
    // The `min` of a library returns a reference, and CUDA's does not.
    (isUnknownLibraryName(word.text) || tokens[index - 1]?.text === "::") &&
    !isScalar([word], project) &&
    declarationsOf(word.text, word.file, project).length + localsFor(word).length === 0;
  if (tokens.some(isLibraryCall)) return true;
  return tokens.some(({ text }, index) =>
    text === "&"
      ? !isOperand(tokens[index - 1]) && tokens[index + 1]?.kind !== "number"
      : /^[(<]$/.test(tokens[index + 1]?.text ?? "") && takesReference(text),
  );
}

/** Whether a piece that `-D` gives may complete the name, or that of a macro which uses it. */
function mayPasteFromBuild(code: readonly Token[], name: string, project: Project): boolean {
  const tokens = withMacroBodies(code, project);
  if (!tokens.some(({ text }, index) => text === "##" && tokens[index - 1]?.text !== ",")) return false;
  const isSupplied = ({ kind, text, file }: Token): boolean =>
    kind === "word" &&
    (project.macros.definitionsOf(text).some(isDefault) ||
      (looksLikeMacro(text) && declarationsOf(text, file, project).length === 0));
  const isPieceOf = (whole: string): boolean =>
    tokens.some(({ kind, text }) => kind === "word" && (whole.startsWith(text) || whole.endsWith(text)));
  return tokens.some(isSupplied) && [...project.macros.expandingTo([name])].some(isPieceOf);
}

/** Why braces would change what the later cases see. */
function obstacleTo(label: SyntaxNode, at: Place, project: Project): string | undefined {
  const { file } = label;
  const statements = label.children.filter(({ type }) => type !== "comment").map(withoutLabels);
  const declarations = statements.filter(({ type }) => DECLARES.test(type));
  const tokens = file.tokensIn(label);
  const hasMacroStatement = statements.some(({ type, start, end }) => {
    const [first] = type === "expression_statement" ? file.tokensIn({ start, end }) : [];
    const body = first && file.shapes(first.text) ? withMacroBodies([first], project).slice(1) : [];
    return body.some((_, index) => declaresAt(body, index)) && !/^(?:do|\{|\()$/.test(body[0]?.text ?? "");
  });
  if (hasMacroStatement || !declarations.some((each) => contains(each, at))) return "a macro may declare names in it";
  if (file.directivesIn(label).some(({ conditional }) => conditional)) return "an #if stands in it";
  const names = [...declarations.flatMap(declaredNames), ...namesForMacros(label, project)];
  const later = file.tokensIn({ start: label.end, end: label.parent?.end ?? label.end });
  if ([...tokens, ...later].some(({ kind, text }) => kind === "directive" && /^#\s*include/.test(text)))
    return "an included file may share names with it";
  const used = names.find((name) => mayName(later, name, project));
  if (used) return `a later case uses ${used}`;
  const pasted = names.find((name) => mayPasteFromBuild(later, name, project));
  if (pasted) return `a later case may paste a name that leads to ${pasted}`;
  const hook = later.find(
    ({ text }, index) =>
      /^[:;{}]$/.test(later[index - 1]?.text ?? "") &&
      later[index + 1]?.text === ";" &&
      project.macros.definitionsOf(text).some(isDefault),
  );
  if (hook) return `the build may define ${hook.text} as a statement that uses them`;
  // A goto to a label further down in the switch keeps the variables alive, as falling through does.
  const targets = tokens.flatMap(({ text }, index) => (tokens[index - 1]?.text === "goto" ? text : []));
  const staysInSwitch = later.some(({ text }, index) => targets.includes(text) && later[index + 1]?.text === ":");
  if (JUMPS.includes(statements.at(-1)?.type ?? "") && !staysInSwitch) return undefined;
  const arePlain = declarations.every((each) => {
    const type = each.field("type");
    return type && isScalar(file.tokensIn(type), project) && each.find("array_declarator").length === 0;
  });
  const isUnreachable = arePlain && !mayTakeAddress(tokens, project) && !mayBindSilently(label, project);
  return isUnreachable ? undefined : "it falls through while its variables live";
}

export default defineTransform({
  name: "case-scope",
  summary: "Put braces around a case that declares a variable",
  safety: "safe",
  explanation: `nvcc lets device code jump to a \`case\` past the initialisation of a variable; clang refuses. The rule \
puts braces around the case that declares it. It reports a case whose names a later one uses, or may use in a statement or a pasted name that \`-D\` supplies, one with a \`using\` before the variable, and one that falls through while an object of its own lives, or a number whose address a library's function may keep. Needs \`-p\`.`,
  example: {
    before: `__device__ int pick(int n) {
  switch (n) {
    case 0:
      int one = 1;
      return one;
    default:
      return n;
  }
}\n`,
    after: `__device__ int pick(int n) {
  switch (n) {
    case 0: {
      int one = 1;
      return one;
    }
    default:
      return n;
  }
}\n`,
    options: ["-p", "."],
  },
  repair(diagnostic, context) {
    if (!isKind(diagnostic, "jump-to-case")) return;
    const seen = new Set<number>();
    for (const note of diagnostic.notes.filter((each) => isKind(each, "bypassed-initialisation"))) {
      const at = placeOf(context.project, note.at);
      const cases = at?.file.functionAt(at.start)?.find("case_statement").items ?? [];
      const label = at && cases.findLast((each) => contains(each, at));
      const finding = "clang allows no jump past the initialisation of this case's variables";
      // The syntax tree ends a case at a `using`, and knows none that a macro writes.
      if (at && !label?.parent)
        context.report(at, `${finding}, and the extent of the case is unclear`, {
          severity: "error",
          reason: "unclear-case",
          help: "Put braces around the case. Move a using above the switch if later cases need it.",
        });
      if (!at || !label?.parent || seen.has(label.start)) continue;
      seen.add(label.start);

      const { file } = label;
      const value = label.field("value");
      const colon = file
        .tokensIn({ start: value?.end ?? label.start, end: label.end })
        .find(({ text }) => text === ":");
      const because = obstacleTo(label, at, context.project);
      if (!colon || because) {
        const help = "Declare the variable above the switch, and assign it here.";
        context.report(label, `${finding}, and ${because}`, { severity: "error", reason: "used-later", help });
        continue;
      }
      context.fix(label, finding, (edit) => {
        edit.insertAfter(colon, " {");
        const isOneLine = !label.text.includes("\n") || !startsLine(file.text, label.start);
        if (isOneLine) edit.insertAfter(label, " }");
        else edit.insertLinesAfter(label, `${indentationAt(file.text, label.start)}}`);
      });
    }
  },
});

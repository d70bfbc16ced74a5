import {
  between,
  type Directive,
  defineTransform,
  isKeyword,
  looksLikeMacro,
  type Place,
  type Project,
  type SourceFile,
  sideOfBuiltin,
  skipGroup,
  spell,
  type Token,
  wordSet,
} from "../../src/unstable.ts";
import { isDefault } from "../helpers/default-macros.ts";
import { localsFor } from "../helpers/locals.ts";
import { declarationsOf } from "../helpers/names.ts";
import { isDisabled, tokenRuns } from "../helpers/token-runs.ts";
import { clangMaySee } from "../helpers/visibility.ts";

const LOOPS = wordSet("for while do");
const LOOP_AHEAD = /\s*(?:for|while|do)\b/y;
const UNROLL_OPERATOR = /^_Pragma ?\( ?"(?:no)?unroll\b[^"]*" ?\)$/;
/** No count, or one that surely fits an int. nvcc ignores a pragma with a larger one. */
const PLAIN_COUNT = /unroll[\s(]*(?:(?:\d{1,9}|0x[\da-f]{1,7}|0b[01]{1,31})[ul]*)?[\s)]*$/i;
/** How much text after a pragma is read to tell what it precedes. */
const LOOKAHEAD = 2000;

const BEFORE_LABEL = "clang allows no label between an unroll pragma and its loop";
const BEFORE_UNKNOWN_COUNT = "clang allows one unroll pragma, and nvcc follows this one if the next one's count is 0";
/** The faults that removing the pragma does not mend. */
const LEFT = new Map([
  [BEFORE_LABEL, { reason: "label", help: "Move the pragma below the label." }],
  [BEFORE_UNKNOWN_COUNT, { reason: "unknown-count", help: "Remove the pragma that you do not mean." }],
]);

const isUnroll = (directive: Directive | undefined): boolean =>
  directive?.name === "pragma" && /^(?:no)?unroll$/.test(directive.subject);

/** nvcc knows no `nounroll` and no count below 1, so an earlier pragma stays in force. */
const isIgnored = (directive: Directive): boolean =>
  directive.subject === "nounroll" ||
  /unroll[\s(]*(?:-\s*\d+|0(?:[xb]?0+)?[ul]*)[\s)]*$/i.test(directive.file.codeIn(directive));

function followsUnroll({ file, start }: Directive): boolean {
  const previous = file.directives.items.findLast(({ end }) => end <= start);
  if (!previous || !isUnroll(previous) || isIgnored(previous)) return false;
  return file.codeIn({ start: previous.end, end: start }).trim() === "";
}

/** `_Pragma("unroll")`, or `unroll n` passed to a macro that quotes it for `_Pragma`. */
function writesUnroll(body: string, macros: Project["macros"]): boolean {
  const [, helper = ""] = /^(?:_Pragma ?\( ?\w+|(\w+)) ?\( ?unroll\b[^;{}]*\)$/.exec(body) ?? ["", "?"];
  const quotes = macros.definitionsOf(helper).map((each) => /^_Pragma ?\( ?# ?\w+ ?\)$/.test(spell(each.body)));
  return UNROLL_OPERATOR.test(body) || helper === "" || (quotes.length > 0 && quotes.every(Boolean));
}

/** The macros that expand to an unroll pragma or to nothing. */
function unrollMacros({ macros }: Project): ReadonlySet<string> {
  return new Set(
    [...macros.names].filter((name) => {
      const definitions = macros.definitionsOf(name);
      if (!definitions.some(({ directive }) => directive.text.includes("unroll"))) return false;
      const bodies = definitions.map((each) => each.read()).filter(({ body }) => body.length > 0);
      return (
        bodies.length > 0 &&
        bodies.every(({ body }) => skipGroup(body, 1) === body.length && writesUnroll(spell(body), macros))
      );
    }),
  );
}

/** In `each_lane out[lane] = 0;` the first name is a library's macro. It is a type only if a new name follows it. */
function precedesStatement(project: Project, [first, ...rest]: readonly Token[]): boolean {
  const { declarations, includes } = project;
  if (!first || first.text.startsWith("__") || first.text.endsWith("_t")) return false;
  const isLocal = (word: Token): boolean => localsFor(word).some((local) => local.name.start < first.start);
  if (isLocal(first) || declarationsOf(first.text, first.file, project).length > 0) return false;
  if (/^(?:\+\+|--)$/.test(rest[0]?.text ?? "")) return !/^[;,]$/.test(rest[1]?.text ?? "");
  const index = rest.findIndex((each) => !/^(?:\*|&|const|volatile|__\w+__)$/.test(each.text));
  const [name, next] = rest.slice(index);
  if (name?.kind !== "word") return index > 0;
  return (
    isKeyword(name.text) ||
    !/^[=;,[{(]$/.test(next?.text ?? "") ||
    isLocal(name) ||
    declarations.functionsNamed(name.text).length > 0 ||
    (next?.text === "(" && sideOfBuiltin(name.text) !== undefined) ||
    includes.inSight(declarations.othersNamed(name.text), name.file).some(({ scope }) => scope.at(-1)?.kind !== "class")
  );
}

/** False only if the tokens certainly start something else. */
function mayStartLoop(project: Project, tokens: readonly Token[], depth = 0): boolean {
  const [first, second] = tokens;
  if (!first || first.text === "[" || LOOPS.has(first.text) || /^_+(?:[pP]ragma|attribute)/.test(first.text))
    return true;
  if (second?.text === "##") return true;
  if (first.kind !== "word" || isKeyword(first.text)) return false;
  const definitions = first.file.shapes(first.text)
    ? project.macros.definitionsOf(first.text).map((each) => each.read())
    : [];
  const next = tokens[second?.text === "(" ? skipGroup(tokens, 1) : 1];
  // The build may replace a default with the head of a loop, if a body follows it.
  const hasBody = next !== undefined && (next.text === "{" || (second?.text === "(" && next.kind === "word"));
  if (definitions.length > 0)
    return (
      depth > 4 ||
      (hasBody && project.macros.definitionsOf(first.text).some(isDefault)) ||
      definitions.some(
        ({ parameters, body }) => parameters?.includes(body[0]?.text ?? "") || mayStartLoop(project, body, depth + 1),
      )
    );
  if (precedesStatement(project, tokens)) return true;
  const isOperandOrType = /^\S+ ?(?:[-+*/]?=|\[|\.|->|[*&]? ?\w+ ?[=;,[])/.test(spell(tokens.slice(0, 4)));
  if (second?.text !== "(") return (looksLikeMacro(first.text) || !second || second.text === "{") && !isOperandOrType;
  // A name that nothing declares may be a library's macro, whatever its case.
  const isFunction =
    first.text.startsWith("__") ||
    sideOfBuiltin(first.text) !== undefined ||
    project.includes.inSight(project.declarations.functionsNamed(first.text), first.file).length > 0 ||
    localsFor(first).length > 0;
  return looksLikeMacro(first.text) || !isFunction || tokens[skipGroup(tokens, 1)]?.text !== ";";
}

/** The parameters of the macro in whose definition the place is. */
function parametersAt({ file, start }: Place, macros: Project["macros"]): readonly string[] {
  const directive = file.directiveAt(start);
  const definition = macros.definitionsOf(directive?.subject ?? "").find((each) => each.directive === directive);
  return definition?.read().parameters ?? [];
}

/** Why clang refuses the pragma that ends at `place`, if it does. */
function faultOf(project: Project, place: Place): string | undefined {
  const { file } = place;
  const macro = file.directiveAt(place.start);
  const limit = macro?.name === "define" ? macro.end : file.text.length;
  for (let start = place.end, isCertain = true; ; ) {
    LOOP_AHEAD.lastIndex = start;
    if (LOOP_AHEAD.test(file.text)) return undefined;
    const tokens = file.tokensIn({ start, end: Math.min(start + LOOKAHEAD, limit) });
    if (parametersAt(place, project.macros).includes(tokens[0]?.text ?? "")) return undefined;
    if (tokens[1]?.text === ":" && mayStartLoop(project, tokens.slice(2))) return BEFORE_LABEL;
    if (tokens[0]?.kind !== "directive")
      return mayStartLoop(project, tokens) ? undefined : "No loop follows this unroll pragma";
    const directive = file.directiveAt(tokens[0].start) as Directive;
    const own = file.directiveAt(place.start);
    const staysInForce = isIgnored(directive) && !(own && isUnroll(own) && isIgnored(own));
    if (isUnroll(directive) && !staysInForce) {
      if (!isCertain) return undefined;
      const hasPlainCount = PLAIN_COUNT.test(file.codeIn(directive));
      const isIdle = isIgnored(directive) || (own && isUnroll(own) && isIgnored(own));
      return hasPlainCount || isIdle ? "The next unroll pragma replaces this one" : BEFORE_UNKNOWN_COUNT;
    }
    if (directive.name.startsWith("if") || directive.name === "include") return undefined;
    isCertain &&= !directive.conditional;
    start = directive.conditional?.end ?? directive.end;
  }
}

/** Whether the word surely is the macro, and not a variable, member, enumerator or parameter by its name. */
function isMacroAt(tokens: readonly Token[], index: number, { macros, includes }: Project): boolean {
  const word = tokens[index] as Token;
  const { file, text, start } = word;
  const before = tokens[index - 1];
  const startsStatement = !before || before.kind === "directive" || /^(?:[;{}):]|else|do)$/.test(before.text);
  const isFollowedAsName = /^(?:[-+*/|&]?=|::|\.|->|\[)$/.test(tokens[index + 1]?.text ?? "");
  const inMacro = file.directiveAt(start);
  const last = file.directives.items.findLast(
    ({ name, subject, end }) => end < start && subject === text && /^(?:define|undef)$/.test(name),
  );
  const isInForce = (definition: Place): boolean =>
    definition.file === file
      ? Boolean(inMacro) || definition.start < start
      : includes.shareAUnit(file, definition.file) && !macros.isEverUndefined(text);
  return (
    (startsStatement || macros.definitionsOf(before.text).length > 0) &&
    !isFollowedAsName &&
    !parametersAt(word, macros).includes(text) &&
    last?.name !== "undef" &&
    Boolean(inMacro || file.functionAt(start)) &&
    macros.definitionsOf(text).some(isInForce)
  );
}

function unrollOperators(project: Project, source: SourceFile): Place[] {
  const macros = project.derive(unrollMacros);
  const operator = ['_Pragma\\s*\\(\\s*"(?:no)?unroll[^"]*"\\s*\\)', ...[...macros].map((name) => `${name}\\b`)].join(
    "|",
  );
  return tokenRuns(source, new RegExp(`\\b(?:${operator})(?!\\s*(?:for|while|do)\\b)`)).flatMap((tokens) =>
    tokens.flatMap((token, index) => {
      if (macros.has(token.text) && !isMacroAt(tokens, index, project)) return [];
      if (macros.has(token.text) && !source.shapes(token.text)?.takesArguments) return [token];
      if (macros.has(token.text) && tokens[index + 1]?.text === "(")
        return [between(token, tokens[skipGroup(tokens, index + 1) - 1] as Token)];
      const call = token.text === "_Pragma" ? tokens.slice(index, index + 4) : [];
      return UNROLL_OPERATOR.test(spell(call)) ? [between(token, call[3] as Token)] : [];
    }),
  );
}

export default defineTransform({
  name: "misplaced-unroll",
  summary: "Remove an unroll pragma that nvcc ignores and clang refuses",
  safety: "safe",
  explanation: `nvcc ignores an unroll pragma that no loop follows directly, one with a negative count, and one of two: the first, unless the second is \`nounroll\` or has no positive count. clang refuses all three. The pragma is removed rather than moved to the nearest loop, so that the generated code stays as it is.

\`_Pragma("unroll")\` and macros for it are treated alike. A pragma before a macro or a macro's parameter that may write a loop is left, and one before a labelled loop, or before a pragma whose count is no plain number that fits an \`int\`, is reported.`,
  example: {
    before: "__device__ void clear(int* p) {\n#pragma unroll\n  *p = 0;\n}\n",
    after: "__device__ void clear(int* p) {\n  *p = 0;\n}\n",
  },
  targets: ["cuda", "hip"],
  triggers: ["unroll", "UNROLL"],
  lexical: true,
  run(file) {
    const { project, source } = file;
    const remove = (place: Place, fault: string | undefined): void => {
      if (!fault || isDisabled(place) || !clangMaySee(project, place)) return;
      const left = LEFT.get(fault);
      if (left) file.report(place, fault, { severity: "error", ...left });
      else file.fix(place, fault, (edit) => edit.remove(place));
    };
    for (const directive of file.directives.filter(isUnroll)) {
      const isNegative = /unroll[\s(]*-\s*\d+[\s)]*$/.test(source.codeIn(directive));
      if (isNegative) remove(directive, "An unroll count must be positive");
      else if (isIgnored(directive) && followsUnroll(directive))
        remove(directive, "nvcc ignores this pragma, and follows the one before it");
      else remove(directive, faultOf(project, directive));
    }
    for (const operator of unrollOperators(project, source)) {
      const isArgument = /^[,)]$/.test(
        source.tokensIn({ start: operator.end, end: Math.min(operator.end + LOOKAHEAD, file.text.length) })[0]?.text ??
          "",
      );
      if (!isArgument) remove(operator, faultOf(project, operator));
    }
  },
});

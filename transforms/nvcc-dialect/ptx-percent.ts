import {
  closingBracket,
  contains,
  defineTransform,
  isReadWith,
  type Place,
  type Project,
  skipGroup,
  spell,
  splitAtCommas,
  type Token,
} from "../../src/unstable.ts";
import { allMentionsOf } from "../helpers/all-mentions.ts";
import { withMacroBodies } from "../helpers/expansion.ts";
import { pastingOf } from "../helpers/pasting.ts";
import { tokenRuns } from "../helpers/token-runs.ts";
import { type AsmStatement, extendedAsmIn } from "./helpers/asm-statements.ts";

/** A letter before a digit or `[` is an operand's modifier, as in x86's `%k0`. */
const REGISTER_NAME = /^(?![A-Za-z][\d[?]|cc\d)[A-Za-z_$]/;
/** A single `%` before a name or at a literal's end, or a macro among the instructions. */
const MAY_HOLD_NAME = /(?<!%)%(?:%%)*[A-Za-z_$"]|asm\w*[\s\w]*\([\s\\]*(?:"(?:[^"\\\n]|\\.)*"[\s\\]*)*[A-Za-z_]/;
/** Stands for text that is out of sight. */
const UNKNOWN = "?";
const UNUSED = '"n"(0)';

/** A piece of the instructions. `at` is where its first character is written, if it is part of a literal. */
interface Piece {
  readonly text: string;
  readonly at?: Place;
}

/** What the uses of a macro pass for its parameter. `undefined` if the word is none. */
function argumentsFor(project: Project, parameter: Token): Token[][] | undefined {
  const directive = parameter.file.directiveAt(parameter.start);
  const macro = project.macros.definitionsOf(directive?.subject ?? "").find((each) => each.directive === directive);
  const position = macro?.read().parameters?.indexOf(parameter.text) ?? -1;
  if (!macro || position < 0) return undefined;
  return project
    .filesWith([macro.name])
    .flatMap((file) => tokenRuns(file, new RegExp(`\\b${macro.name}\\b`)))
    .flatMap((tokens) =>
      tokens.flatMap(({ text }, index) => {
        if (text !== macro.name || tokens[index + 1]?.text !== "(") return [];
        const args = splitAtCommas(tokens.slice(index + 2, closingBracket(tokens, index + 1)), { angles: false });
        return [args[position] ?? []];
      }),
    );
}

/** For `#name` in a macro: a name if every use of the macro passes one that a register could have. */
function quotedArgument(project: Project, parameter: Token): string {
  const values = (argumentsFor(project, parameter) ?? []).map((tokens) =>
    tokens[0]?.file.directiveAt(tokens[0].start) ? UNKNOWN : spell(tokens),
  );
  return values.every((value) => REGISTER_NAME.test(value + UNKNOWN)) ? (values[0] ?? UNKNOWN) : UNKNOWN;
}

/** Whether a macro or a parameter may end with a single `%`, which pairs with one that starts the next literal. */
function mayEndWithSign(project: Project, word: Token): boolean {
  const ends = argumentsFor(project, word)?.flatMap((tokens) => tokens.slice(-1)) ?? [word];
  return withMacroBodies(ends, project).some(({ text }) => /(?<!%)%(?:%%)*"$/.test(text));
}

function piecesOf(project: Project, tokens: readonly Token[], expanding: readonly string[] = []): Piece[] {
  return tokens.flatMap((token, index): Piece[] => {
    const { kind, text, file, start } = token;
    if (kind === "string") {
      const opening = text.startsWith('R"') ? text.indexOf("(") + 1 : 1;
      const closing = Math.max(opening - 1, 1);
      const inside = text.slice(opening, -closing);
      // A backslash at a line's end joins two parts of the literal.
      const parts = opening > 1 ? [inside] : inside.split(/(\\\r?\n)/);
      let offset = start + opening;
      return parts.flatMap((part, position) => {
        const at = file.place({ start: offset, end: offset + part.length });
        offset = at.end;
        return position % 2 ? [] : { text: part, at };
      });
    }
    if (text === "#") return [];
    if (tokens[index - 1]?.text === "#") return [{ text: quotedArgument(project, token) }];
    const literals = kind === "word" ? literalsOfMacro(project, token, expanding) : [];
    const pairs = kind === "word" && tokens[index + 1]?.text.startsWith('"%') && mayEndWithSign(project, token);
    return [{ text: UNKNOWN }, ...literals, ...(pairs ? [{ text: "%" }] : [])];
  });
}

/** The literals of a macro that nothing but this statement uses. Elsewhere, its `%` may have to stay single. */
function literalsOfMacro(project: Project, { text: name, file }: Token, expanding: readonly string[]): Piece[] {
  const definitions = project.macros.definitionsOf(name);
  if (expanding.includes(name) || !definitions.some(({ directive }) => /%[A-Za-z_]{2}/.test(directive.text))) return [];
  if (allMentionsOf(project, name).length !== definitions.length + 1 || pastingOf(name, file, project)) return [];
  return definitions.flatMap(({ body }) => [...piecesOf(project, body, [...expanding, name]), { text: UNKNOWN }]);
}

/** For x86, gcc reads `%v` before a mnemonic as AVX's prefix. No instruction of PTX starts with a register. */
const isAvxPrefix = (text: string, offset: number): boolean =>
  /^%v\w+(?:[ \t]+[%($\w]|$)/.test(text.slice(offset)) && /(?:^|;|\\n)(?:\s|\\t)*$/.test(text.slice(0, offset));

function unescapedSigns(pieces: readonly Piece[], follower: RegExp): Place[] {
  const whole = pieces.map(({ text }) => text).join("");
  const signs: Place[] = [];
  let [index, pieceStart] = [0, 0];
  for (const { 0: match, index: offset } of whole.matchAll(/%%?/g)) {
    while (offset >= pieceStart + (pieces[index] as Piece).text.length)
      pieceStart += (pieces[index++] as Piece).text.length;
    const at = pieces[index]?.at;
    if (!at || match === "%%" || !follower.test(whole.slice(offset + 1, offset + 4))) continue;
    if (isAvxPrefix(whole, offset)) continue;
    const start = at.start + offset - pieceStart;
    signs.push(at.file.place({ start, end: start + 1 }));
  }
  return signs;
}

/** Whether the statement has an operand wherever `literal` is compiled. Without one, nvcc leaves `%%` as it is. */
function hasOperandWith(literal: Place, { template, operands }: AsmStatement, project: Project): boolean {
  const mayVanish = (word: Token): boolean =>
    project.macros.definitionsOf(word.text).some(({ body }) => body.length === 0);
  const isOperand = (token: Token, index: number): boolean =>
    (token.kind === "string" || (token.kind === "word" && !mayVanish(token))) && operands[index + 1]?.text === "(";
  return [
    ...operands.filter((token, index) => isOperand(token, index) && colonsIn(operands.slice(0, index)) < 3),
    ...template.filter(({ kind, text }) => kind === "string" && /(?<!%)%[\d[]/.test(text)),
  ].some((token) => isReadWith(token, literal));
}

function colonsIn(tokens: readonly Token[]): number {
  let count = 0;
  for (let index = 0; index < tokens.length; index = skipGroup(tokens, index))
    if (/^::?$/.test(tokens[index]?.text ?? "")) count += tokens[index]?.text.length ?? 0;
  return count;
}

/** The colons that open the list of inputs, and what they become with an operand that no instruction uses. */
function withUnusedOperand({ template, operands }: AsmStatement): { colons: Place; text: string } | undefined {
  if (![...template, ...operands].every(({ kind, text }) => kind === "string" || /^(?:::?|,)$/.test(text)))
    return undefined;
  const last = operands.find((_, index) => colonsIn(operands.slice(0, index + 1)) >= 2) ?? (operands[0] as Token);
  const count = colonsIn(operands.slice(0, operands.indexOf(last) + 1));
  return { colons: last, text: [`: : ${UNUSED}`, `${last.text} ${UNUSED}`, `: ${UNUSED} :`][count - 1] as string };
}

export default defineTransform({
  name: "ptx-percent",
  summary: "Double the % of register names in inline PTX",
  safety: "safe",
  explanation: `In an \`asm\` statement with a colon, \`%\` starts an operand. nvcc passes on a \`%\` that starts none, such as that of \`%laneid\` or of a register that the statement declares. clang needs \`%%\`, which nvcc reads too, but only in a statement that has an operand. One that has just clobbers gains the unused input \`${UNUSED}\`, and one whose operands an \`#if\` or a macro may take away is reported.

An \`asm\` without a colon is left, since both compilers copy it as it is. So are operands with a modifier, such as \`%k0\`, x86's \`%v\` before a mnemonic, and a \`%\` whose other half a macro before it may supply.`,
  example: {
    before: '__device__ void lane(unsigned& id) { asm("mov.u32 %0, %laneid;" : "=r"(id)); }\n',
    after: '__device__ void lane(unsigned& id) { asm("mov.u32 %0, %%laneid;" : "=r"(id)); }\n',
  },
  targets: ["cuda"],
  triggers: ["asm"],
  lexical: true,
  run(file) {
    if (!MAY_HOLD_NAME.test(file.source.code)) return;
    for (const statement of extendedAsmIn(file.source)) {
      const { template } = statement;
      const pieces = piecesOf(file.project, template);
      const signs = unescapedSigns(pieces, REGISTER_NAME);
      if (!signs[0]) continue;
      const message = "clang needs %% before a register's name in an asm with operands";
      // A sign in a macro's literal counts where the macro is used.
      const literalOf = (sign: Place): Place =>
        template.find((token) => token.file === sign.file && contains(token, sign)) ??
        template.findLast(({ kind }) => kind === "word") ??
        sign;
      const hasOperand = signs.every((sign) => hasOperandWith(literalOf(sign), statement, file.project));
      const unused = hasOperand ? undefined : withUnusedOperand(statement);
      if (hasOperand || unused)
        file.fix(signs[0], message, (edit) => {
          for (const sign of unused ? unescapedSigns(pieces, /^/) : signs) edit.replace(sign, "%%");
          if (unused) edit.replace(unused.colons, unused.text);
        });
      else
        file.report(signs[0], `${message}, but nvcc refuses %% where this statement has none`, {
          severity: "error",
          reason: "no-operands",
          help: `Write %%, and give the statement an operand in every configuration: ${UNUSED} will do.`,
        });
    }
  },
});

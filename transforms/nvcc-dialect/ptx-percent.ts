import {
  closingBracket,
  defineTransform,
  type Place,
  type Project,
  spell,
  splitAtCommas,
  type Token,
} from "../../src/unstable.ts";
import { tokenRuns } from "../helpers/token-runs.ts";
import { extendedAsmIn } from "./helpers/asm-statements.ts";

/** A letter before a digit or `[` is an operand's modifier, as in x86's `%k0`. */
const REGISTER_NAME = /^(?![A-Za-z][\d[?]|cc\d)[A-Za-z_$]/;
/** A single `%` before a name or at a literal's end, or a macro among the instructions. */
const MAY_HOLD_NAME = /(?<!%)%(?:%%)*[A-Za-z_$"]|asm\w*[\s\w]*\([\s\\]*(?:"(?:[^"\\\n]|\\.)*"[\s\\]*)*[A-Za-z_]/;
/** Stands for text that is out of sight. */
const UNKNOWN = "?";

/** A piece of the instructions. `at` is where its first character is written, if it is part of a literal. */
interface Piece {
  readonly text: string;
  readonly at?: Place;
}

/** For `#name` in a macro: a name if every use of the macro passes one that a register could have. */
function quotedArgument(project: Project, parameter: Token): string {
  const directive = parameter.file.directiveAt(parameter.start);
  const macro = project.macros.definitionsOf(directive?.subject ?? "").find((each) => each.directive === directive);
  const position = macro?.read().parameters?.indexOf(parameter.text) ?? -1;
  if (!macro || position < 0) return UNKNOWN;
  const values = project.files
    .flatMap((file) => tokenRuns(file, new RegExp(`\\b${macro.name}\\b`)))
    .flatMap((tokens) =>
      tokens.flatMap(({ text, file, start }, index) => {
        if (text !== macro.name || tokens[index + 1]?.text !== "(") return [];
        const args = splitAtCommas(tokens.slice(index + 2, closingBracket(tokens, index + 1)), { angles: false });
        return [file.directiveAt(start) ? UNKNOWN : spell(args[position] ?? [])];
      }),
    );
  return values.every((value) => REGISTER_NAME.test(value + UNKNOWN)) ? (values[0] ?? UNKNOWN) : UNKNOWN;
}

function piecesOf(project: Project, tokens: readonly Token[], expanding: readonly string[] = []): Piece[] {
  return tokens.flatMap((token, index): Piece[] => {
    const { kind, text, file, start, end } = token;
    if (kind === "string") {
      const opening = text.startsWith('R"') ? text.indexOf("(") + 1 : 1;
      const closing = Math.max(opening - 1, 1);
      return [{ text: text.slice(opening, -closing), at: file.place({ start: start + opening, end: end - closing }) }];
    }
    if (text === "#") return [];
    if (tokens[index - 1]?.text === "#") return [{ text: quotedArgument(project, token) }];
    return [{ text: UNKNOWN }, ...(kind === "word" ? literalsOfMacro(project, token, expanding) : [])];
  });
}

/** The literals of a macro that nothing but this statement uses. Elsewhere, its `%` may have to stay single. */
function literalsOfMacro(project: Project, { text: name }: Token, expanding: readonly string[]): Piece[] {
  const definitions = project.macros.definitionsOf(name);
  if (expanding.includes(name) || !definitions.some(({ directive }) => /%[A-Za-z_]{2}/.test(directive.text))) return [];
  const word = new RegExp(`\\b${name}\\b`, "g");
  const mentions = project.files.reduce(
    (count, file) => count + (file.text.includes(name) ? (file.code.match(word)?.length ?? 0) : 0),
    0,
  );
  if (mentions !== definitions.length + 1) return [];
  return definitions.flatMap(({ body }) => [...piecesOf(project, body, [...expanding, name]), { text: UNKNOWN }]);
}

function unescapedSigns(pieces: readonly Piece[]): Place[] {
  const whole = pieces.map(({ text }) => text).join("");
  const signs: Place[] = [];
  let [index, pieceStart] = [0, 0];
  for (const { 0: match, index: offset } of whole.matchAll(/%%?/g)) {
    while (offset >= pieceStart + (pieces[index] as Piece).text.length)
      pieceStart += (pieces[index++] as Piece).text.length;
    const at = pieces[index]?.at;
    if (!at || match === "%%" || !REGISTER_NAME.test(whole.slice(offset + 1, offset + 4))) continue;
    const start = at.start + offset - pieceStart;
    signs.push(at.file.place({ start, end: start + 1 }));
  }
  return signs;
}

export default defineTransform({
  name: "ptx-percent",
  summary: "Double the % of register names in inline PTX",
  safety: "safe",
  explanation: `In an \`asm\` statement with a colon, \`%\` starts an operand. nvcc passes on a \`%\` that starts none, such as that of \`%laneid\` or of a register that the statement declares. clang needs \`%%\`, which nvcc reads too.

An \`asm\` without a colon is left, since both compilers copy it as it is. So are operands with a modifier, such as \`%k0\`.`,
  example: {
    before: '__device__ void lane(unsigned& id) { asm("mov.u32 %0, %laneid;" : "=r"(id)); }\n',
    after: '__device__ void lane(unsigned& id) { asm("mov.u32 %0, %%laneid;" : "=r"(id)); }\n',
  },
  targets: ["cuda"],
  triggers: ["asm"],
  lexical: true,
  run(file) {
    if (!MAY_HOLD_NAME.test(file.source.code)) return;
    for (const { template } of extendedAsmIn(file.source)) {
      const signs = unescapedSigns(piecesOf(file.project, template));
      if (signs[0])
        file.fix(signs[0], "clang needs %% before a register's name in an asm with operands", (edit) => {
          for (const sign of signs) edit.replace(sign, "%%");
        });
    }
  },
});

// clang writes a `true` that is an immediate operand into the instruction as -1, and nvcc as 1.
import { closingBracket, contains, type Place, type Project, spell, type Token } from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { extendedAsmIn } from "./asm-statements.ts";

const CAST = /^(?:static_cast ?<(?<named>[\w: ]+)> ?\(|\((?<old>[\w: ]+)\)|(?<called>[\w:]+) ?\()/;
const INTEGER = /^(?:(?:std::)?u?int\d+_t|int|unsigned(?: int)?)$/;
const TRUTH = /^(?:true|false|bool|[!=<>]=|[!<>]|&&|\|\||is_\w+)$/;

function mayBeTruth(operand: readonly Token[], project: Project): boolean {
  const { named, old, called } = CAST.exec(spell(operand))?.groups ?? {};
  const hasChoice = operand.some(({ text }) => text === "?");
  if (INTEGER.test(named ?? old ?? called ?? "") || (hasChoice && operand.at(-1)?.kind === "number")) return false;
  const isDeclaredSo = ({ text, file }: Token): boolean =>
    project.filesNear(file, [text]).some(({ code }) => new RegExp(String.raw`\bbool\s+${text}\b`).test(code));
  const tokens = withMacroBodies(operand, project);
  // Between a pair of angles are a template's arguments.
  const hasAngles = ["<", ">"].every((angle) => tokens.some(({ text }) => text === angle));
  return tokens.some(
    (token) =>
      (TRUTH.test(token.text) && !(hasAngles && /^[<>]$/.test(token.text))) ||
      (token.kind === "word" && isDeclaredSo(token)),
  );
}

/** The constraint of an immediate operand in the code that may be a `bool`. */
export function truthOperandIn(code: Place, project: Project): Token | undefined {
  return extendedAsmIn(code.file)
    .flatMap(({ operands }) =>
      operands.filter(
        (token, index) =>
          /^"[ni]"$/.test(token.text) &&
          contains(code, token) &&
          mayBeTruth(operands.slice(index + 2, closingBracket(operands, index + 1)), project),
      ),
    )
    .at(0);
}

import { between, closingAngle, defineTransform, isKind, spell, type Token } from "../../src/unstable.ts";
import { cursorAt, writtenAt } from "../helpers/places.ts";

export default defineTransform({
  name: "own-template-arguments",
  summary: "Remove a function template's own parameters from behind its name",
  safety: "safe",
  explanation: `nvcc lets a function template's definition repeat its parameters after its name. To clang that is a partial specialisation, which functions cannot have. The rule removes the list if it names exactly the template's parameters, in order, and no \`#if\` cuts through the signature. Needs \`-p\`.`,
  example: {
    before:
      "struct Grid { template <class T> void fill(T value); };\ntemplate <class T> void Grid::fill<T>(T value) {}\n",
    after: "struct Grid { template <class T> void fill(T value); };\ntemplate <class T> void Grid::fill(T value) {}\n",
    options: ["-p", "."],
  },
  targets: ["cuda"],
  repair(diagnostic, context) {
    const cursor = isKind(diagnostic, "partial-function-specialisation")
      ? cursorAt(writtenAt(context.project, diagnostic))
      : undefined;
    if (cursor?.tokens[cursor.index + 1]?.text !== "<") return;
    const { tokens, index, token } = cursor;
    const close = closingAngle(tokens, index + 1);
    const owner = token.file.functionAt(token.start);
    // Another branch may have `template <>`, which needs the arguments.
    const own = owner?.outline.isCut ? undefined : owner?.outline.templates.at(-1);
    const message = `${token.text} has template arguments after its name, which a function template cannot have`;
    if (close > index && own?.length && own.join() === spell(tokens.slice(index + 2, close)).replace(/\s/g, ""))
      context.fix(token, message, (edit) =>
        edit.replace(between(tokens[index + 1] as Token, tokens[close] as Token), ""),
      );
    else
      context.report(token, message, {
        reason: "other-arguments",
        help: "Remove the arguments if this defines the template itself. Otherwise write an overload, or specialise a class.",
      });
  },
});

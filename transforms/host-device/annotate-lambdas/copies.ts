// The call graph follows a lambda through calls. It may lose one that is stored in an object.
import type { Lambda } from "../../../src/unstable.ts";
import { declaresAt } from "../../helpers/locals.ts";
import { enclosingBracket } from "../../helpers/places.ts";

/** Whether the variable that holds the lambda is used other than as the argument of a call, or by its address. */
export function isCopiedAway(lambda: Lambda): boolean {
  const owner = lambda.file.functionAt(lambda.start);
  const tokens = owner ? lambda.file.tokensIn(owner) : [];
  const first = tokens.findIndex(({ start }) => start === lambda.start);
  const variable = tokens[first - 1]?.text === "=" ? tokens[first - 2]?.text : undefined;
  const isDeclared = (at: number): boolean => declaresAt(tokens, at) || tokens[at - 1]?.text === ">";
  return tokens.some(({ text, start }, index) => {
    if (text !== variable || start < lambda.end || /^(?:&|\.|->|::)$/.test(tokens[index - 1]?.text ?? "")) return false;
    // Another variable of that name, or a copy that the graph follows.
    if (declaresAt(tokens, index) || (tokens[index - 1]?.text === "=" && tokens[index - 3]?.text === "auto"))
      return false;
    const open = enclosingBracket(tokens, index);
    const isConstruction =
      tokens[open - 1]?.text !== "decltype" && tokens[open - 1]?.kind === "word" && isDeclared(open - 1);
    return tokens[open]?.text !== "(" || isConstruction;
  });
}

import { contains, type FunctionDeclaration, type Place, skipGroup, type Token } from "../../src/unstable.ts";
import { localsFor } from "./locals.ts";

const DEEPEST = 8;

/** Whether the expression reads a parameter, or a local variable that is no constant. */
function readsVariable(tokens: readonly Token[], depth: number): boolean {
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index] as Token;
    if (/^(?:sizeof|alignof|decltype)$/.test(token.text)) index = skipGroup(tokens, index + 1) - 1;
    if (token.kind !== "word" || tokens[index - 1]?.text === "::") continue;
    const local = localsFor(token).at(-1);
    const says = (word: RegExp): boolean => local?.type.some(({ text }) => word.test(text)) === true;
    if (!local || says(/^(?:constexpr|using|typedef)$/)) continue;
    const isParameter = !contains(token.file.functionAt(token.start)?.body ?? token, local.name);
    if (isParameter || !says(/^const$/) || depth > DEEPEST || readsVariable(local.rest, depth + 1)) return true;
  }
  return false;
}

/** An array of variable length, which only host code may have. */
export function variableArrayIn(
  definition: FunctionDeclaration,
  isSeen: (array: Place) => boolean = () => true,
): Place | undefined {
  const { file, body } = definition;
  if (!body || !/[\w>*]\s+\**\w+\s*(?:\[\s*\d+\s*\]\s*)*\[[^\]]*[A-Za-z_]/.test(file.codeIn(body))) return undefined;
  return definition.find("array_declarator").items.find((array) => {
    const size = array.field("size");
    return size && contains(body, array) && isSeen(array) && readsVariable(file.tokensIn(size), 0);
  });
}

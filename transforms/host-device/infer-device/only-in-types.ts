import type { FunctionDeclaration, Place, Project } from "../../../src/unstable.ts";
import { findMention } from "../../helpers/first-mention.ts";

function isEvaluated({ file, start }: Place): boolean {
  const owner = file.functionAt(start);
  if (!owner) return true;
  if (owner.namePlace.start === start) return false;
  const openers: string[] = [];
  const tokens = file.tokensIn(owner).filter(({ end }) => end <= start);
  for (const [index, { text }] of tokens.entries())
    if (text === "(") openers.push(tokens[index - 1]?.text ?? "");
    else if (text === ")") openers.pop();
  return !openers.includes("decltype");
}

/** Whether a template serves only to name a type, as `std::declval` does, so that it needs no body. */
export function isUsedOnlyInTypes({ name, file, templateParameters }: FunctionDeclaration, project: Project): boolean {
  return templateParameters.length > 0 && /^\w+$/.test(name) && !findMention(project, name, file, isEvaluated);
}

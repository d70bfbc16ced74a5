import type { FunctionDeclaration } from "../../src/unstable.ts";

/** Whether every build has the parameters as they are written: no directive or macro call stands among them. */
export const hasPlainParameters = ({ file, outline }: FunctionDeclaration): boolean =>
  file
    .tokensIn(outline.parameterList)
    .every(({ kind, text }) => kind !== "directive" && !file.shapes(text)?.takesArguments);

// The device pass has a kernel template's code only if it reads the host code that names the kernel.
import type { FunctionDeclaration, PassView, Project, Token } from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";

const MOST_NAMES = 400;

/** A word of a template's body by which the device pass instantiates a kernel, itself or through other templates. */
export function kernelNamedIn(definition: FunctionDeclaration, device: PassView, project: Project): Token | undefined {
  const { declarations, includes, spaces } = project;
  const seen = new Set([definition.name]);
  const wordsOf = ({ file, body, templateParameters }: FunctionDeclaration): Token[] =>
    body && templateParameters.length > 0
      ? file.tokensIn(body).filter((token) => token.kind === "word" && device.sees(token) !== false)
      : [];
  const leadsToKernel = (word: Token): boolean =>
    withMacroBodies([word], project).some(({ text }) => {
      if (seen.has(text) || seen.size > MOST_NAMES) return false;
      const templates = includes
        .inSight(declarations.functionsNamed(text), definition.file)
        .filter((each) => each.templateParameters.length > 0 && spaces.of(each).space !== "device");
      if (templates.length > 0) seen.add(text);
      return templates.some((each) => spaces.of(each).space === "kernel" || wordsOf(each).some(leadsToKernel));
    });
  return wordsOf(definition).find(leadsToKernel);
}

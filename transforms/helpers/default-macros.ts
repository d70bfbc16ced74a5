import type { MacroDefinition, Project, Token } from "../../src/unstable.ts";

/** Whether the definition stands under a test of its own name, so that `-D` may take its place. */
export const isDefault = ({ name, directive }: MacroDefinition): boolean =>
  directive.branch?.conditional.branches.some((each) => each.directive.tokens.some(({ text }) => text === name)) ??
  false;

/** A default that drops its arguments only holds the place for the code that `-D` brings. */
function isPlaceholder(definition: MacroDefinition): boolean {
  const { parameters, body } = definition.read();
  const isArgument = ({ text }: Token): boolean => text === "__VA_ARGS__" || Boolean(parameters?.includes(text));
  return parameters !== undefined && isDefault(definition) && !body.some(isArgument);
}

/** A statement such as `TRACE(x);` that the build may fill with any code. */
export const hookAmong = (tokens: readonly Token[], { macros, includes }: Project): Token | undefined =>
  tokens.find(
    ({ text, file }, index) =>
      tokens[index + 1]?.text === "(" &&
      /^(?:[;{}):]|else|do|#.*)$/s.test(tokens[index - 1]?.text ?? ";") &&
      !text.startsWith("__") &&
      includes.inSight(macros.definitionsOf(text), file).some(isPlaceholder),
  );

import type { MacroDefinition } from "../../src/unstable.ts";

/** Whether the definition stands under a test of its own name, so that `-D` may take its place. */
export const isDefault = ({ name, directive }: MacroDefinition): boolean =>
  directive.branch?.conditional.branches.some((each) => each.directive.tokens.some(({ text }) => text === name)) ??
  false;

import type { Lexeme } from "../text/lexer.ts";
import { Char } from "../text/scan.ts";
import type { Span } from "../text/span.ts";
import { isClosing, isOpening } from "./tokens.ts";

export type ConditionalStep = "open" | "next" | "close";

export function conditionalStep({ kind, text }: Lexeme): ConditionalStep | undefined {
  if (kind !== "directive") return undefined;
  let name = 1;
  while (text.charCodeAt(name) <= Char.Space) name++;
  if (text.startsWith("if", name)) return "open";
  if (text.startsWith("el", name)) return "next";
  return text.startsWith("endif", name) ? "close" : undefined;
}

const isDisabled = ({ text }: Lexeme): boolean => /^#\s*(?:el)?if\s+0\s*(?:$|\/[/*])/.test(text);

interface OpenBranch {
  /** The index in the output of the directive that starts the branch. */
  readonly first: number;
  readonly disabled: boolean;
  depth: number;
  lowest: number;
}

export interface BranchChoice<T> {
  readonly tokens: T[];
  /** The branches that were left out because they cannot follow the one that was kept. */
  readonly hidden: Span[];
}

/**
 * Makes one readable sequence of tokens from all branches. They follow each other where each has balanced brackets
 * and `standsAlone` agrees; otherwise the first one stands for all. Code under `#if 0` is left out. Directives stay.
 */
export function chooseBranches<T extends Lexeme>(
  tokens: readonly T[],
  standsAlone?: (branch: readonly T[]) => boolean,
): BranchChoice<T> {
  const output: T[] = [];
  const hidden: Span[] = [];
  const open: OpenBranch[][] = [];
  let current: OpenBranch | undefined;

  const settle = (branches: readonly OpenBranch[]): void => {
    const endOf = (index: number): number => branches[index + 1]?.first ?? output.length;
    const code = (index: number): T[] => output.slice((branches[index]?.first ?? 0) + 1, endOf(index));
    const kept = branches.find(({ disabled }) => !disabled);
    const inSequence =
      branches.length === 1 ||
      branches.every(
        ({ disabled, depth, lowest }, index) =>
          disabled || (depth === 0 && lowest === 0 && (standsAlone?.(code(index)) ?? true)),
      );
    for (let index = branches.length - 1; index >= 0; index--) {
      const branch = branches[index] as OpenBranch;
      if (branch === kept || (inSequence && !branch.disabled)) continue;
      const dropped = output.splice(branch.first + 1, endOf(index) - branch.first - 1);
      if (!branch.disabled && dropped[0]) hidden.push({ start: dropped[0].start, end: dropped.at(-1)?.end ?? 0 });
    }
    current = open.at(-1)?.at(-1);
    if (current && kept) {
      current.lowest = Math.min(current.lowest, current.depth + kept.lowest);
      current.depth += kept.depth;
    }
  };

  // Tokens that start inside a branch may run into its alternatives.
  let strayDepth = 0;
  for (const token of tokens) {
    const step = conditionalStep(token);
    if (strayDepth > 0 || (step === "next" && open.length === 0)) {
      strayDepth = Math.max(strayDepth, 1) + Number(step === "open") - Number(step === "close");
      continue;
    }
    if (token.kind === "directive") {
      if (step === "open") open.push([]);
      if (step === "close") settle(open.pop() ?? []);
      else if (step && open.length > 0) {
        current = { first: output.length, disabled: isDisabled(token), depth: 0, lowest: 0 };
        open.at(-1)?.push(current);
      }
    } else if (current && token.kind === "punctuation") {
      if (isOpening(token.text)) current.depth++;
      else if (isClosing(token.text)) current.lowest = Math.min(current.lowest, --current.depth);
    }
    output.push(token);
  }
  return { tokens: output, hidden };
}

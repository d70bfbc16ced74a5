export const LIMITS = {
  fileBytes: 32 * 1024 * 1024,
  /** Brackets and `#if`s, each. clang's own limit for brackets is 2,048. */
  nesting: 2048,
  macroDepth: 64,
  /** Tokens in one `#if` condition or one macro's expansion. */
  macroTokens: 4096,
} as const;

/** A file is past one of the limits. It is named and passed over. */
export class LimitError extends Error {
  override readonly name = "LimitError";
}

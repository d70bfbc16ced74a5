import { lastStartingBy, type Place, type Project } from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";

/** Whether a macro or an `#if` before the declaration, which the syntax tree leaves out, may make it static or read-only. */
export function mayBeQualifiedBefore({ file, start }: Place, project: Project): boolean {
  const { tokens } = file;
  const end = lastStartingBy(tokens, start);
  let first = end;
  while (first > 0 && !/^[;{}:]$/.test(tokens[first - 1]?.text ?? "")) first--;
  return withMacroBodies(tokens.slice(first, end), project).some(({ text }) =>
    /^(?:static|thread_local|__thread|__shared__|const|constexpr|volatile)$/.test(text),
  );
}

// clang refuses a `__device__` function's call of a host function even where it is never evaluated.
import { type Lambda, type Project, skipGroup, type Token } from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { hasWord } from "../../helpers/specifiers.ts";
import { unevaluatedAmong } from "../../helpers/unevaluated.ts";

/** A function without a device side that the lambda's body may call in `decltype`, `sizeof` or the like. */
export function hostFunctionInType({ file, body }: Lambda, project: Project): Token | undefined {
  const { declarations, includes, spaces } = project;
  const isForHost = (name: string): boolean =>
    name === "declval" ||
    includes
      .inSight(declarations.functionsNamed(name), file)
      .some((each) => /^(?:host|unmarked)$/.test(spaces.of(each).space) && !hasWord(each, ["constexpr"], project));
  return unevaluatedAmong(withMacroBodies(file.tokensIn(body), project), project).find(
    ({ kind, text }, index, tokens) => {
      const next = tokens[index + 1]?.text === "<" ? skipGroup(tokens, index + 1) : index + 1;
      return kind === "word" && tokens[next]?.text === "(" && isForHost(text);
    },
  );
}

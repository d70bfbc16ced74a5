import { between, chevronsAt, defineTransform, type Token, textOf } from "../../src/unstable.ts";
import { isDisabled, tokenRuns } from "../helpers/token-runs.ts";

const MAY_BE_SPACED = /<[\s\\]+<|>[\s\\]+>[\s\\>]*\(|[<>]\s*\/[*/]/;

/** The comments and line breaks between the tokens. */
function gapsToKeep(tokens: readonly Token[]): string {
  return tokens
    .slice(1)
    .map(({ file, start }, index) => file.text.slice(tokens[index]?.end, start))
    .filter((gap) => /[^ \t]/.test(gap))
    .join("");
}

export default defineTransform({
  name: "spaced-chevrons",
  summary: "Close the gaps in a launch's << < and >> >",
  safety: "safe",
  explanation: `Editors that format CUDA as C++ break the chevrons of a launch apart. nvcc accepts that, and clang does not.

Shifts, nested template lists and \`operator<< <T>\` are left.`,
  example: {
    before: "__global__ void clear(int* p) { *p = 0; }\nvoid run(int* p) { clear << <1, 1>> >(p); }\n",
    after: "__global__ void clear(int* p) { *p = 0; }\nvoid run(int* p) { clear <<<1, 1>>>(p); }\n",
  },
  targets: ["cuda", "hip"],
  triggers: ["<<", "< < <"],
  lexical: true,
  run(file) {
    for (const tokens of tokenRuns(file.source, MAY_BE_SPACED))
      tokens.forEach((token, index) => {
        const chevrons = token.text[0] === "<" && chevronsAt(tokens, index);
        if (!chevrons) return;
        const opening = tokens.slice(index, chevrons.configuration);
        const closing = tokens.slice(chevrons.last - 2, chevrons.last + 1);
        const open = between(token, opening.at(-1) as Token);
        const close = between(closing[0] as Token, closing[2] as Token);
        if ((textOf(open) === "<<<" && textOf(close) === ">>>") || isDisabled(token)) return;
        file.fix(open, "clang needs the chevrons of a launch without gaps", (edit) => {
          edit.replace(open, `<<<${gapsToKeep(opening)}`).replace(close, `${gapsToKeep(closing)}>>>`);
        });
      });
  },
});

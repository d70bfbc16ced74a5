import { between, defineTransform, spell, type Token } from "../../src/unstable.ts";
import { isDisabled } from "../helpers/token-runs.ts";
import { clangMaySee } from "../helpers/visibility.ts";
import { continuedUses, isQuoted } from "./helpers/continued-pragmas.ts";

/** nvcc meets these when its preprocessor has finished, so they do nothing. As `_Pragma` they would act. */
const FOR_PREPROCESSOR = /^(?:once|(?:push|pop)_macro|GCC (?:poison|system_header|dependency|error|warning))\b/;

export default defineTransform({
  name: "pragma-in-macro",
  summary: "Write a #pragma inside a macro as _Pragma",
  safety: "safe",
  explanation: `nvcc reads its preprocessor's output a second time, so a macro can expand to \`#pragma unroll\`. clang needs the standard \`_Pragma("unroll")\`.

Where the pragma's argument is itself a macro, which nvcc would not expand inside the string, nvcc keeps its own definition.

nvcc takes the rest of the line into the pragma, as in \`UNROLL 4\`, so a macro with such a use is reported. A use counts through any macro that ends with it, and the arguments of a macro count as one line. So is one that another macro may turn into a string, and a pragma for the preprocessor, such as \`push_macro\`, which does nothing there.`,
  example: { before: "#define UNROLLED #pragma unroll\n", after: '#define UNROLLED _Pragma("unroll")\n' },
  targets: ["cuda", "hip"],
  triggers: ["pragma"],
  lexical: true,
  run(file) {
    const { project, options } = file;
    for (const directive of file.directives) {
      if (directive.name !== "define" || !directive.text.includes("pragma")) continue;
      const [name, hash, pragma, ...words] = directive.tokens;
      if (!name || hash?.text !== "#" || pragma?.text !== "pragma" || words.length === 0) continue;
      if (isDisabled(directive) || !clangMaySee(project, directive)) continue;
      const body = between(hash, words.at(-1) as Token);
      const message = "A macro cannot expand to #pragma in clang";
      if (FOR_PREPROCESSOR.test(spell(words))) {
        file.report(body, `${message}. Not changed, because nvcc ignores this pragma here, and would obey _Pragma`, {
          severity: "error",
          reason: "preprocessor-pragma",
          help: "Define the macro as nothing to keep the program as it is, or with _Pragma if the pragma should act.",
        });
        continue;
      }
      const [use] = project.includes.inSight(project.derive(continuedUses).get(name.text) ?? [], file.source);
      if (use && isQuoted(use, project)) {
        file.report(body, `${message}. Not changed, because another macro may turn a use into a string`, {
          reason: "quoted-pragma",
          help: "Give the string a macro of its own, and migrate again.",
          related: [{ at: use, message: "the string would change here" }],
        });
        continue;
      }
      if (use) {
        file.report(body, `${message}. Not changed, because nvcc takes what follows a use into the pragma`, {
          severity: "error",
          reason: "continued-pragma",
          help: "Put each use on a line of its own, outside any macro's arguments. For a count, give the macro a parameter and write it with _Pragma.",
          related: [{ at: use, message: "the line goes on after this use" }],
        });
        continue;
      }
      const operator = `_Pragma("${spell(words).replace(/["\\]/g, "\\$&")}")`;
      const mayHoldMacro = words
        .slice(1)
        .some(({ kind, text }) => kind === "word" && (words[0]?.text === "unroll" || !/^[a-z_]+$/.test(text)));
      const holdsMacro = mayHoldMacro || words.some(({ text }) => project.macros.definitionsOf(text).length > 0);
      file.fix(body, message, (edit) => {
        if (!holdsMacro || options.dropNvcc) edit.replace(body, operator);
        else
          edit
            .insertLinesBefore(directive, "#ifdef __NVCC__")
            .insertLinesAfter(directive, `#else\n#define ${name.text} ${operator}\n#endif`);
      });
    }
  },
});

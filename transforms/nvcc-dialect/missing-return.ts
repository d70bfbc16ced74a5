import { defineTransform, indentationAt, type Place, type Token } from "../../src/unstable.ts";
import { gpuUnitsOf, mentionsGpuCode } from "../helpers/readers.ts";
import { lacksReturn, returnsItself } from "./helpers/missing-returns.ts";

export default defineTransform({
  name: "missing-return",
  summary: "Return *this from an operator that promises a reference and returns nothing",
  safety: "safe",
  keepsCode: false,
  explanation: `nvcc warns of a function that ends without returning its value, and the program works if the callers ignore that value. clang takes the function for code that never runs, and deletes its callers. [A flag](../flags.md#what-nvcc-tolerates) stops that for values, but not for references.

The rule adds \`return *this;\` to an assignment, \`++\` or \`--\` that is defined in its class and returns a reference to that class, unless an \`#if\` may rename it. It reports other functions that return a reference and have no \`return\`. A body with a macro that is no number, a directive or a word such as \`throw\` or \`abort\` is passed over, and so is one that returns on some paths. clang warns of those with \`-Wreturn-type\`.`,
  example: {
    before: "struct Sum {\n  int total;\n  __device__ Sum& operator+=(int n) { total += n; }\n};\n",
    after: "struct Sum {\n  int total;\n  __device__ Sum& operator+=(int n) { total += n; return *this; }\n};\n",
  },
  targets: ["cuda"],
  run(file) {
    const { project } = file;
    for (const declaration of file.functions.items.filter((each) => lacksReturn(each, project))) {
      const source = declaration.file;
      if (gpuUnitsOf(source, project).length === 0 && !mentionsGpuCode(source)) return;
      const tokens = source.tokensIn(declaration.body as Place);
      const [last, closing] = tokens.slice(-2) as [Token, Token];
      const message = `${declaration.name} returns no reference, so clang deletes the code that calls it`;
      if (!returnsItself(declaration, project)) {
        file.report(declaration.namePlace, message, {
          reason: "unknown-value",
          help: "Return what it promises, or make it void.",
        });
        continue;
      }
      const isOnOwnLine = file.text.slice(last.end, closing.start).includes("\n");
      const indentation = indentationAt(file.text, (tokens[1] as Token).start);
      file.fix(declaration.namePlace, message, (edit) =>
        isOnOwnLine
          ? edit.insertLinesBefore(closing, `${indentation}return *this;`)
          : edit.insertAfter(last, ` return *this;${last.end === closing.start ? " " : ""}`),
      );
    }
  },
});

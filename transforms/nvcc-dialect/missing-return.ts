import {
  defineTransform,
  type FunctionDeclaration,
  indentationAt,
  type Place,
  type Project,
  spell,
  type Token,
} from "../../src/unstable.ts";
import { mayBeInRenamedClass } from "../helpers/class-name.ts";
import { gpuUnitsOf, mentionsGpuCode } from "../helpers/readers.ts";

const RETURNS_ITSELF = /^operator\s*(?:[-+*/%^&|]?=|<<=|>>=|\+\+|--)$/;
/** Words with which a body may return, or never get to its end. One in capitals may be a library's macro. */
const MAY_LEAVE =
  /return|throw|abort|exit|trap|assert|unreachable|terminate|fatal|fail|error|^asm$|^__asm|^[A-Z][A-Z\d_]{2,}$/;

/** From the text alone, since few functions pass and tokens are costly. */
function mayLackReturn({ file, outline, body }: FunctionDeclaration): boolean {
  if (!body || !/&\s*$/.test(file.code.slice(outline.specifiersStart, outline.declaratorStart))) return false;
  return !/\breturn\b|#/.test(file.code.slice(body.start, body.end));
}

/** A macro that is a number, as a loop's bound often is, cannot leave the function. */
function mayLeave({ kind, text, file }: Token, { macros, includes }: Project): boolean {
  if (kind !== "word") return false;
  const definitions = macros.definitionsOf(text);
  // Another unit's macro says nothing of the name here.
  if (includes.inSight(definitions, file).length === 0 && MAY_LEAVE.test(text)) return true;
  return !definitions.every(({ body }) => /^\(?-?\d[\w.]*\)?$/.test(spell(body)));
}

/** Whether it is an assignment or a step that gives a reference to its own class, which by custom is `*this`. */
function returnsItself(declaration: FunctionDeclaration, project: Project): boolean {
  const owner = declaration.owners.at(-1);
  const { words } = project.spaces.of(declaration);
  const type = declaration.returnType.filter(({ text }) => !words.includes(text)).map(({ text }) => text);
  return (
    RETURNS_ITSELF.test(declaration.name) &&
    declaration.isInClass &&
    !mayBeInRenamedClass(declaration) &&
    declaration.suffixTokens.every(({ text }) => text === "noexcept") &&
    type.join(" ").replace(/^const /, "") === `${owner?.name} &`
  );
}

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
    for (const declaration of file.functions.items.filter(mayLackReturn)) {
      const source = declaration.file;
      if (gpuUnitsOf(source, project).length === 0 && !mentionsGpuCode(source)) return;
      const tokens = source.tokensIn(declaration.body as Place);
      const [last, closing] = tokens.slice(-2) as [Token, Token];
      if (tokens[0]?.text !== "{" || tokens.some((token) => mayLeave(token, project))) continue;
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

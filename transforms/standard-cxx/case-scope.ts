import { contains, defineTransform, indentationAt, type SyntaxNode, startsLine } from "../../src/index.ts";
import { placeOf } from "../helpers/places.ts";

function declaredNames(declaration: SyntaxNode): string[] {
  return declaration.children
    .filter(({ fieldName }) => fieldName === "declarator")
    .flatMap((each) => (each.type === "identifier" ? each.text : (each.find("identifier").first()?.text ?? [])));
}

export default defineTransform({
  name: "case-scope",
  summary: "Put braces around a case that declares a variable",
  safety: "safe",
  explanation: `nvcc lets device code jump to a \`case\` past the initialisation of a variable; clang refuses. The rule \
puts braces around the case that declares it. It reports a variable that a later case uses too. Needs \`-p\`.`,
  example: {
    before: `__device__ int pick(int n) {
  switch (n) {
    case 0:
      int one = 1;
      return one;
    default:
      return n;
  }
}\n`,
    after: `__device__ int pick(int n) {
  switch (n) {
    case 0: {
      int one = 1;
      return one;
    }
    default:
      return n;
  }
}\n`,
    options: ["-p", "."],
  },
  repair({ message, notes }, context) {
    if (!message.startsWith("cannot jump from switch statement to this case label")) return;
    const seen = new Set<number>();
    for (const note of notes.filter((each) => each.message === "jump bypasses variable initialization")) {
      const at = placeOf(context.project, note.at);
      const cases = at?.file.functionAt(at.start)?.find("case_statement").items ?? [];
      const label = at && cases.findLast((each) => contains(each, at));
      if (!label?.parent || seen.has(label.start)) continue;
      seen.add(label.start);

      const { file } = label;
      const value = label.field("value");
      const colon = file
        .tokensIn({ start: value?.end ?? label.start, end: label.end })
        .find(({ text }) => text === ":");
      const names = label.children.filter(({ type }) => type === "declaration").flatMap(declaredNames);
      const later = file.tokensIn({ start: label.end, end: label.parent.end });
      const finding = "clang allows no jump past the initialisation of this case's variables";
      const isWhole = file.branchAt(label.start) === file.branchAt(label.end - 1);
      if (!colon || !isWhole || later.some(({ text }) => names.includes(text))) {
        const help = "Declare the variable above the switch, and assign it here.";
        context.report(label, finding, { severity: "error", reason: "used-later", help });
        continue;
      }
      context.fix(label, finding, (edit) => {
        edit.insertAfter(colon, " {");
        const isOneLine = !label.text.includes("\n") || !startsLine(file.text, label.start);
        if (isOneLine) edit.insertAfter(label, " }");
        else edit.insertLinesAfter(label, `${indentationAt(file.text, label.start)}}`);
      });
    }
  },
});

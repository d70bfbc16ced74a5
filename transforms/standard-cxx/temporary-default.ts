import { closingBracket, defineTransform, isKind, placeOf, spell, textOf } from "../../src/unstable.ts";

export default defineTransform({
  name: "temporary-default",
  summary: "Cast a temporary that is the default of a non-const reference",
  safety: "safe",
  explanation: `MSVC lets \`Stats& stats = Stats()\` bind a temporary to a reference that is not const, and nvcc checks a template's default only where it is used. The rule writes the casts that do the same in standard C++: the temporary lives until the call's statement ends. It needs a default that constructs the parameter's own type, spelled alike. Needs \`-p\`.`,
  example: {
    before: "struct Stats { int calls; };\ntemplate <class T> void solve(T* data, Stats& stats = Stats());\n",
    after:
      "struct Stats { int calls; };\ntemplate <class T> void solve(T* data, Stats& stats = const_cast<Stats&>(static_cast<const Stats&>(Stats())));\n",
    options: ["-p", "."],
  },
  targets: ["cuda"],
  repair(diagnostic, context) {
    const at = isKind(diagnostic, "reference-to-temporary") ? placeOf(context.project, diagnostic.at) : undefined;
    const parameter = at?.file.functionAt(at.start)?.parameters.find(({ name }) => name?.start === at.start);
    if (!at || !parameter?.hasDefault || at.file.directivesIn(parameter).length > 0) return;
    const tokens = at.file.tokensIn(parameter);
    const value = tokens.slice(tokens.findIndex(({ text }) => text === "=") + 1);
    const type = parameter.type.slice(0, -1);
    const [first, last] = [value[0], value.at(-1)];
    const constructsType =
      parameter.type.at(-1)?.text === "&" &&
      type.every(({ text }, index) => text === value[index]?.text && !at.file.shapes(text)) &&
      /^[({]$/.test(value[type.length]?.text ?? "") &&
      closingBracket(value, type.length) === value.length - 1;
    if (!constructsType || !first || !last) return;
    const name = spell(value.slice(0, type.length));
    context.fix(at, `The default of ${textOf(at)} is a temporary, which only a const reference can take`, (edit) => {
      // `<:` would be a digraph to C++03.
      const gap = name.startsWith(":") ? " " : "";
      edit.insertBefore(first, `const_cast<${gap}${name}&>(static_cast<const ${name}&>(`);
      edit.insertAfter(last, "))");
    });
  },
});

import {
  between,
  closingBracket,
  type Diagnostic,
  defineTransform,
  type FunctionDeclaration,
  isKind,
  type Project,
  placeOf,
  type Token,
} from "../../src/unstable.ts";
import { mayBeInRenamedClass } from "../helpers/class-name.ts";
import { withMacroBodies } from "../helpers/expansion.ts";
import { isStaticMember } from "../helpers/host-variables.ts";
import { type Cursor, cursorAt, enclosingBracket, writtenAt } from "../helpers/places.ts";
import { fixReferencesInSize } from "./helpers/reference-in-size.ts";

/** The name of the class that `this` points to, unless an `#if`, a template parameter, a local type or an alias may make it mean another. */
function ownClassAt(token: Token, { body, owners, file, templateParameters }: FunctionDeclaration): string | undefined {
  const { name, kind } = owners.at(-1) ?? {};
  if (!body || !name || kind === "namespace" || token.start < body.start) return undefined;
  if (mayBeInRenamedClass(token) || templateParameters.includes(name)) return undefined;
  const before = file.tokensIn({ start: body.start, end: token.start });
  const hides = ({ text }: Token, index: number): boolean =>
    /^(?:struct|class|union)$/.test(text) ||
    (text === name &&
      (/^[=;]$/.test(before[index + 1]?.text ?? "") || /^(?:typename|enum)$/.test(before[index - 1]?.text ?? "")));
  return before.some(hides) ? undefined : name;
}

/** Another configuration may run the call, and a qualified one passes over the overriders. */
const mayBeVirtual = ({ headTokens, suffixTokens }: FunctionDeclaration, project: Project): boolean =>
  withMacroBodies([...headTokens, ...suffixTokens], project).some(({ text }) => /^(?:virtual|override)$/.test(text));

/** For each class in sight that has a variable or an enumerator of that name, whether it needs no object. */
const constantsNamed = ({ text, file }: Token, project: Project): boolean[] =>
  project.includes
    .inSight(project.declarations.othersNamed(text), file)
    .filter(({ scope }) => scope.at(-1)?.kind === "class")
    .map((each) => each.kind === "enum" || isStaticMember(each, project));

/** The `[` of an array whose size clang takes to vary. */
function sizeIn(diagnostic: Diagnostic, project: Project): Cursor | undefined {
  const isArray = isKind(diagnostic, "variable-size", "initialised-variable-array");
  const cursor = isArray ? cursorAt(placeOf(project, diagnostic.at)) : undefined;
  if (!cursor) return undefined;
  const { tokens, index } = cursor;
  // clang points at the bracket, into the size, or at the array's name.
  return cursorAt(
    [index, enclosingBracket(tokens, index), index + 1].map((at) => tokens[at]).find((each) => each?.text === "["),
  );
}

/** The `this` in such a size, if it leads to a static `constexpr` function or to a constant of the class. */
function thisInSize({ tokens, index, token }: Cursor, project: Project): Cursor | undefined {
  const size = tokens.slice(index, closingBracket(tokens, index));
  const isConstant = (member: Token | undefined): boolean => {
    const all = project.includes.inSight(project.declarations.functionsNamed(member?.text ?? ""), token.file);
    const says = (word: string): boolean => all.every(({ outline }) => outline.words.includes(word));
    const constants = member ? constantsNamed(member, project) : [];
    return all.length + constants.length > 0 && says("static") && says("constexpr") && !constants.includes(false);
  };
  return cursorAt(size.find(({ text }, at) => text === "this" && isConstant(size[at + 2])));
}

export default defineTransform({
  name: "this-in-constant",
  summary: "Name a static member through its class, not through this, in a constant expression",
  safety: "safe",
  explanation: `nvcc lets \`this->f()\` stand in \`if constexpr\`, \`static_assert\`, the size of an array and other constant expressions when \`f\` is static, and likewise a static variable or an enumerator. Before C++23 clang refuses any \`this\` there. The rule names the class instead, which finds the same member, also in a base that depends on a template parameter. It reports the call if some function of that name may be virtual.

In an array's size, it does the same for an enumerator or a static variable that is read through a reference parameter, if the parameter's type names one of the project's classes. It leaves the size if the body may give the parameter's name, or a word of its type, another meaning, as a structured binding, a macro, an enum or a \`using\` can. Needs \`-p\`.`,
  example: {
    before: `struct Grid {
  static constexpr int rank() { return 2; }
  void check() { static_assert(this->rank() == 2); }
};\n`,
    after: `struct Grid {
  static constexpr int rank() { return 2; }
  void check() { static_assert(Grid::rank() == 2); }
};\n`,
    options: ["-p", "."],
  },
  targets: ["cuda"],
  repair(diagnostic, context) {
    const { project } = context;
    const note = diagnostic.notes.find((each) => isKind(each, "this-in-constant"));
    const size = sizeIn(diagnostic, project);
    if (size) fixReferencesInSize(size.tokens, size.index, context);
    const cursor = note ? cursorAt(writtenAt(project, note)) : size && thisInSize(size, project);
    if (!cursor) return;
    const { tokens, index, token } = cursor;
    const { file, start } = token;
    const arrow = tokens[index + 1];
    const member = tokens[index + (tokens[index + 2]?.text === "template" ? 3 : 2)];
    const owner = file.directiveAt(start) ? undefined : file.functionAt(start);
    const ownClass = owner && token.text === "this" && ownClassAt(token, owner);
    const candidates = project.includes.inSight(project.declarations.functionsNamed(member?.text ?? ""), file);
    const isStatic =
      candidates.some(({ isInClass, outline }) => isInClass && outline.words.includes("static")) ||
      (member && constantsNamed(member, project).includes(true));
    const message = "clang takes this in a constant expression only from C++23 on";
    if (ownClass && arrow?.text === "->" && isStatic && !candidates.some((each) => mayBeVirtual(each, project)))
      context.fix(token, message, (edit) => edit.replace(between(token, arrow), `${ownClass}::`));
    else if (note)
      context.report(token, message, {
        severity: "error",
        reason: "unclear-member",
        help: "Make the member static, and name it through its class, as in Grid::rank().",
      });
  },
});

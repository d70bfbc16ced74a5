import {
  classesAround,
  contains,
  defineTransform,
  type FunctionDeclaration,
  isKind,
  mentionsIn,
  type Parameter,
  type Place,
  type Project,
  placeOf,
} from "../../src/unstable.ts";
import { macrosWriting } from "../helpers/macro-declarations.ts";
import { isNameImported } from "../helpers/member-imports.ts";
import { mayBeCxx98 } from "../helpers/old-standard.ts";
import { hasPlainParameters } from "../helpers/parameter-lists.ts";
import { unevaluatedAmong } from "../helpers/unevaluated.ts";

/** A value that means the same in the class as at the definition. */
const LITERAL = /^(?:[-+]?\.?\d[\da-fA-FxX.']*(?:[eE][-+]\d+)?[uUlLfF]*|true|false|nullptr)$/;

/** A parameter's default as it is written, and its place with the `=` and the blanks before that. */
function defaultOf({ file, start, end }: Parameter): { value: string; place: Place } | undefined {
  const equals = file.tokensIn({ start, end }).find(({ text }) => text === "=");
  if (!equals) return undefined;
  const declared = file.text.slice(start, equals.start).replace(/(?<![ \t])[ \t]+$/, "");
  return { value: file.text.slice(equals.end, end).trim(), place: file.place({ start: start + declared.length, end }) };
}

const hasDefaults = ({ parameters }: FunctionDeclaration): boolean => parameters.some(({ hasDefault }) => hasDefault);

/** The declaration in the class, if only one can be meant, and no other definition gives it defaults. */
function declarationOf(definition: FunctionDeclaration, project: Project): FunctionDeclaration | undefined {
  const { file, name, owners, parameters } = definition;
  if (macrosWriting(name, file, project).length > 0) return undefined;
  const members = project.declarations
    .functionsNamed(name)
    .filter((each) => each !== definition && each.owners.at(-1)?.name === owners.at(-1)?.name);
  const [only, another] = members.filter(({ isInClass, isDefinition }) => isInClass && !isDefinition);
  if (!only || another || members.some(hasDefaults) || only.parameters.length !== parameters.length) return undefined;
  return project.declarations.redeclarationsOf(definition).same.includes(only) ? only : undefined;
}

/** Whether a call with fewer arguments could mean something today: an overload, or the answer to a trait. */
function mayTakeOtherCalls(member: FunctionDeclaration, project: Project): boolean {
  const { file, name, namePlace } = member;
  const body = classesAround(member).at(-1)?.body;
  if (!body || member.isConstructor || name.startsWith("operator")) return true;
  // `using Base::name` puts it among the overloads of a derived class.
  if (isNameImported(member, project)) return true;
  const isInBody = (at: Place): boolean => at.start >= (file.functionAt(at.start)?.body?.start ?? body.end);
  return (
    mentionsIn(file, name).some((at) => at.start !== namePlace.start && contains(body, at) && !isInBody(at)) ||
    project
      .filesNear(file, [name])
      .some((each) => unevaluatedAmong(each.tokens, project).some(({ text }) => text === name))
  );
}

export default defineTransform({
  name: "late-default",
  summary: "Move a template member's default arguments from its definition into its class",
  safety: "safe",
  explanation: `A member of a template may get default arguments only in its class. nvcc also takes them from a definition outside, for calls in device code. The rule moves them if each is a literal, the member has no overload and is no constructor or operator, and no \`using\` in a derived class, \`decltype\` or the like names it. \`nullptr\` does not move into a file that may be read as C++98. Needs \`-p\`.`,
  example: {
    before:
      "template <class T> struct Table { __device__ T at(int row); };\ntemplate <class T> __device__ T Table<T>::at(int row = 0) { return T(row); }\n",
    after:
      "template <class T> struct Table { __device__ T at(int row = 0); };\ntemplate <class T> __device__ T Table<T>::at(int row) { return T(row); }\n",
    options: ["-p", "."],
  },
  targets: ["cuda"],
  repair(diagnostic, context) {
    const { project } = context;
    const at = isKind(diagnostic, "late-default-argument") ? placeOf(project, diagnostic.at) : undefined;
    const definition = at?.file.functionAt(at.start);
    if (!at || !definition) return;
    const message = `nvcc lets this declaration of ${definition.name} add a default argument, and clang does not`;
    const leave = (reason: string, help: string): void =>
      context.report(at, message, { severity: "error", reason, help });
    const member = declarationOf(definition, project);
    const defaults = definition.parameters.map(defaultOf);
    if (!member || !hasPlainParameters(member) || !hasPlainParameters(definition))
      return leave("unsure-declaration", "Move the default argument to the function's first declaration.");
    if (defaults.some((each) => each && !LITERAL.test(each.value)))
      return leave("other-scope", "Move the default argument into the class, if its names mean the same there.");
    if (defaults.some((each) => each?.value === "nullptr") && mayBeCxx98(member.file))
      return leave("older-standard", "Move the default argument into the class, if nothing reads that as C++98.");
    if (mayTakeOtherCalls(member, project))
      return leave(
        "other-overload",
        "Remove the default argument: nvcc's host code never had it. If device code uses it, pass the value there.",
      );
    context.fix(at, message, (edit) => {
      for (const [index, parameter] of member.parameters.entries()) {
        const moved = defaults[index];
        if (!moved) continue;
        // The class may have readers before C++14, which has the first digit separators.
        edit.insertAfter(parameter, ` = ${moved.value.replaceAll("'", "")}`);
        edit.replace(moved.place, "");
      }
    });
  },
});

import {
  anyWordOf,
  defineTransform,
  type FunctionDeclaration,
  isKind,
  memo,
  type Parameter,
  type Project,
  spell,
  type Token,
} from "../../src/unstable.ts";
import { withMacroBodies } from "../helpers/expansion.ts";
import { writtenAt } from "../helpers/places.ts";

const PLAIN_PLACEHOLDER = /^(?:const |volatile )*auto(?: ?(?:const|\*|&|__restrict__|\.\.\.))*$/;

const placeholderOf = ({ type }: Parameter): Token | undefined => type.find(({ text }) => text === "auto");

/** An unknown macro on a line of its own may be a whole declaration, and no part of the function's head. */
function startsWithUnknownLine({ file, start, headTokens }: FunctionDeclaration): boolean {
  const [first, ...rest] = headTokens;
  const name = first?.text ?? "";
  const isAlone =
    rest.length > 0 && /^\w+\s*(?:\([^()]*\))?[ \t\r]*\n/.test(file.code.slice(start, rest.at(-1)?.start));
  return isAlone && /^[A-Z][A-Z\d_]*$/.test(name) && !file.shapes(name);
}

/** Whether a `template <…>` before its first token is the same declaration in every configuration. */
function takesHeader(declaration: FunctionDeclaration, project: Project): boolean {
  const { file, start, outline, parameters, headTokens } = declaration;
  const written = file.tokensIn(outline.parameterList);
  const placeholders = parameters.filter(placeholderOf);
  return (
    outline.templates.length === 0 &&
    !outline.isCut &&
    !startsWithUnknownLine(declaration) &&
    file.directivesIn({ start, end: outline.parameterList.end }).length === 0 &&
    !withMacroBodies(headTokens, project).some(({ text }) => text === "template" || text === "extern") &&
    !written.some(({ text }) => project.macros.expandingTo(["auto"]).has(text) && text !== "auto") &&
    placeholders.every(({ type }) => PLAIN_PLACEHOLDER.test(spell(type)))
  );
}

const answersOf = (): Map<string, boolean> => new Map();

/** A word that some file uses, and does not make a template parameter, may be a macro of the build. */
function mayComeFromBuild(name: string, project: Project): boolean {
  return memo(project.derive(answersOf), name, () => {
    const [word, parameter] = [anyWordOf([name]), new RegExp(String.raw`\b(?:class|typename)[\s.]+${name}\b`)];
    return project.filesWith([name]).some(({ code }) => code.search(word) >= 0 && !parameter.test(code));
  });
}

/** `state` gives `StateType`, with a number if the function, the project or another parameter has that name. */
function typeNames(declaration: FunctionDeclaration, project: Project): string[] {
  const { declarations, macros } = project;
  const used = new Set([
    ...declaration.templateParameters,
    ...withMacroBodies(declaration.file.tokensIn(declaration), project).map(({ text }) => text),
  ]);
  const isTaken = (name: string): boolean =>
    used.has(name) ||
    mayComeFromBuild(name, project) ||
    [
      declarations.functionsNamed(name),
      declarations.classesNamed(name),
      declarations.othersNamed(name),
      macros.definitionsOf(name),
    ].some(({ length }) => length > 0);
  return declaration.parameters.filter(placeholderOf).map((parameter) => {
    const stem = `${(parameter.name?.text ?? "").replace(/^_*(.?)/, (_, first) => first.toUpperCase())}Type`;
    let name = /^\d/.test(stem) ? "Type" : stem;
    for (let count = 2, first = name; isTaken(name); count++) name = `${first}${count}`;
    used.add(name);
    return name;
  });
}

export default defineTransform({
  name: "auto-parameter",
  summary: "Write a function with an auto parameter as the template that it is",
  safety: "safe",
  explanation: `Before C++20, nvcc and g++ take \`auto\` as a parameter's type with a warning, and clang refuses it. The rule gives every declaration of the function a template header. \`__PRETTY_FUNCTION__\`, and so the message of a failed \`assert\`, then shows the new parameter's name. It reports a function that has one already, that a macro writes, or that stands under a macro which the project does not define. Needs \`-p\`.`,
  example: {
    before: "__device__ float twice(const auto& value) { return 2 * value; }\n",
    after: "template <class ValueType> __device__ float twice(const ValueType& value) { return 2 * value; }\n",
    options: ["-p", "."],
  },
  targets: ["cuda"],
  repair(diagnostic, context) {
    const { project } = context;
    const at = isKind(diagnostic, "auto-parameter") ? writtenAt(project, diagnostic) : undefined;
    if (!at) return;
    const owner = at.file.functionAt(at.start);
    const isOwn = owner?.parameters.some((parameter) => placeholderOf(parameter)?.start === at.start);
    const { same = [], doubtful = [] } = owner && isOwn ? project.declarations.redeclarationsOf(owner) : {};
    const message = "clang takes an auto parameter only from C++20 on";
    if (!owner || same.length === 0 || doubtful.length > 0 || !same.every((each) => takesHeader(each, project))) {
      const help = "Add a template parameter for each auto, in every declaration, or build with -std=c++20.";
      return context.report(at, message, { severity: "error", reason: "unclear-declaration", help });
    }
    context.fix((same[0] ?? owner).namePlace, message, (edit) => {
      for (const declaration of same) {
        const names = typeNames(declaration, project);
        const header = declaration.parameters.filter(placeholderOf).map((parameter, index) => {
          edit.replace(placeholderOf(parameter) as Token, names[index] as string);
          return `class${parameter.isVariadic ? "..." : ""} ${names[index]}`;
        });
        edit.insertBefore(declaration, `template <${header.join(", ")}> `);
      }
    });
  },
});

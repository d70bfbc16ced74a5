// Specialisations and explicit instantiations, which take their template's attributes only with nvcc.
import {
  closingAngle,
  closingBracket,
  type Directive,
  enclosingBranches,
  type FunctionDeclaration,
  includesOf,
  isKeyword,
  type Project,
  type ProjectContext,
  type SourceFile,
  type Token,
} from "../../../src/unstable.ts";
import { AttributeSpelling, GPU_SOURCE } from "../../helpers/attribute-spelling.ts";
import { BY_HAND } from "./marking.ts";

/** The files of GPU code, and the headers that they always include. */
export function gpuSources(project: Project): Set<SourceFile> {
  const units = project.files.filter(({ path }) => GPU_SOURCE.test(path));
  const always = units.flatMap(includesOf).filter(({ directive }) => enclosingBranches(directive.branch).length === 0);
  return new Set([...units, ...always.flatMap((include) => project.resolve(include))]);
}

export const isInstantiation = ({ outline }: FunctionDeclaration): boolean => outline.form === "instantiation";

/** `friend T get<>(const Box&);` names an instance of a template. */
export const isFriendInstance = ({ isFriend, hasOwnTemplate, file, outline, name }: FunctionDeclaration): boolean =>
  isFriend &&
  !hasOwnTemplate &&
  /<.*>\s*$/s.test(file.codeIn({ start: outline.nameStart, end: outline.parameterList.start }).replace(name, ""));

/** nvcc lets `template <>` and an explicit instantiation take their attributes from the primary template. */
export function withPrimaryTemplate(
  specialization: FunctionDeclaration,
  overloads: readonly FunctionDeclaration[],
  project: Project,
): FunctionDeclaration[] | undefined {
  // Libraries keep specialisations for one processor in headers that no GPU build includes.
  const { file } = specialization;
  const isInGpuUnit = project.derive(gpuSources).has(file);
  const isSeen = project.view({ compiler: project.target, side: "host" }, specialization).sees(specialization);
  if (!isInGpuUnit || !(isSeen ?? isInstantiation(specialization))) return undefined;
  const primaries = overloads.filter(
    (each) =>
      !each.isSpecialization &&
      !isInstantiation(each) &&
      !isFriendInstance(each) &&
      each.templateParameters.length > 0 &&
      (each.parameters.length === specialization.parameters.length ||
        each.parameters.some(({ isVariadic }) => isVariadic)) &&
      project.includes.shareAUnit(each.file, specialization.file),
  );
  const spaces = new Set(primaries.map((each) => project.spaces.of(each).space));
  const primary = primaries.find(({ isDefinition }) => isDefinition) ?? primaries[0];
  if (!primary || spaces.size > 1 || spaces.has("unmarked") || spaces.has("host")) return undefined;
  // clang compares attributes only where it chooses among function templates.
  return isInstantiation(specialization) && !primaries.every((each) => each.hasOwnTemplate)
    ? undefined
    : [primary, specialization];
}

/** The name of the function that `template` at `index` instantiates, unless it has attributes already. */
function bareInstantiationAt(tokens: readonly Token[], index: number, { macros }: Project): Token | undefined {
  if (tokens[index]?.text !== "template" || /^(?:\.|->|::)$/.test(tokens[index - 1]?.text ?? "")) return undefined;
  let name: Token | undefined;
  // `template get<0>()` with no type is a call, whose `.` the macro's user writes.
  let isDeclarator = false;
  for (let at = index + 1; at > 0 && at < tokens.length; at++) {
    const token = tokens[at] as Token;
    if (token.text === "(") return isDeclarator ? name : undefined;
    if (token.text === "<" && name) at = closingAngle(tokens, at);
    else if (macros.gpuSpecifiers.has(token.text) || /^(?:class|struct|__attribute__)$/.test(token.text)) break;
    else if (token.kind === "word") {
      isDeclarator ||= name !== undefined && (tokens[at - 1]?.text !== "::" || token.text === name.text);
      name = token;
    } else if (!/^(?:::|\*|&&?)$/.test(token.text)) break;
  }
  return undefined;
}

/** The namespace or class that is written before the name, unless a macro or a parameter stands for it. */
function qualifierOf(name: Token, { tokens, file }: Directive): string | undefined {
  const index = tokens.findIndex(({ start }) => start === name.start);
  const { kind, text } = tokens[index - 2] ?? name;
  if (tokens[index - 1]?.text !== "::" || kind !== "word" || isKeyword(text) || file.shapes(text)) return undefined;
  const parameters = tokens[1]?.text === "(" ? tokens.slice(1, closingBracket(tokens, 1)) : [];
  return parameters.some((each) => each.text === text) ? undefined : text;
}

/** `#define INSTANTIATE(T) template T f<T>(T);` */
export function matchInstantiationMacro(directive: Directive, context: ProjectContext): void {
  const { project } = context;
  const { tokens, file } = directive;
  for (const [index, keyword] of tokens.entries()) {
    const name = bareInstantiationAt(tokens, index, project);
    // A word that the macro has had before may be its parameter.
    if (
      !name ||
      tokens
        .slice(
          0,
          tokens.findIndex(({ text }) => text === "template"),
        )
        .some(({ text }) => text === name.text)
    )
      continue;
    const qualifier = qualifierOf(name, directive);
    const templates = project.declarations
      .functionsNamed(name.text)
      .filter(
        (each) => !each.isSpecialization && !isInstantiation(each) && project.includes.shareAUnit(each.file, file),
      );
    const space = templates[0] && project.spaces.of(templates[0]).space;
    const agrees = (each: FunctionDeclaration): boolean =>
      each.hasOwnTemplate &&
      project.spaces.of(each).space === space &&
      project.spaces.of(each).isCertain &&
      (!qualifier || each.owners.some((owner) => owner.name === qualifier));
    if ((space !== "host-device" && space !== "device") || !templates.every(agrees)) continue;
    context.fix(
      name,
      `This instantiation of ${name.text} lacks its template's attributes, so clang does not find the template`,
      (edit) => edit.insertAfter(keyword, ` ${new AttributeSpelling(directive, project).write(space, edit)}`),
      { severity: "error", help: BY_HAND },
    );
  }
}

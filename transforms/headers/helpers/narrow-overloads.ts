// Under clang, the project's `max(__half, __half)` is the host's only `max`, and takes two floats without a word.
import {
  type FunctionDeclaration,
  mentionsIn,
  type Parameter,
  type Place,
  type Project,
} from "../../../src/unstable.ts";
import { isConversion, mayConvert, membersOf, operandOf } from "../../helpers/conversions.ts";
import { isScalar } from "../../helpers/scalar-types.ts";
import { isFreeFunction } from "../../helpers/specifiers.ts";

const SMALL_FLOAT = /^(?:(?:__)?half|(?:__)?nv_bfloat16)$/;

/** Whether a number converts to the parameter's type and back. */
function actsAsNumber({ type }: Parameter, owner: FunctionDeclaration, project: Project): boolean {
  const plain = type.filter(({ text }) => text !== "&");
  const operand = operandOf(plain, owner, project);
  if (operand.kind !== "class") return operand.kind !== "pointer" && isScalar(plain, project);
  return (
    SMALL_FLOAT.test(operand.name) ||
    (mayConvert({ kind: "number" }, operand, project) && membersOf(operand.name, project).some(isConversion))
  );
}

function mayBeHostCall({ file, start, end }: Place, { spaces }: Project): boolean {
  const caller = file.functionAt(start);
  if (caller && (caller.outline.nameStart === start || /^(?:device|kernel)$/.test(spaces.of(caller).space)))
    return false;
  const isOfOthers = /(?:\.|->|\bstd\s*::)\s*$/.test(file.code.slice(Math.max(start - 16, 0), start));
  return !isOfOthers && /^\s*\(/.test(file.code.slice(end, end + 80));
}

/** Whether it is global, or a `using` may bring it out of its namespace. */
function isSeenOutside(overload: FunctionDeclaration, project: Project): boolean {
  if (!isFreeFunction(overload)) return false;
  const home = overload.owners.findLast(({ name }) => name !== "")?.name;
  if (!home) return true;
  const imports = new RegExp(
    String.raw`\b(?:using\s+namespace\s+[\w:]*\b${home}\s*;|using\s+[\w:]*\b${home}\s*::\s*${overload.name}\b|inline\s+namespace\s+${home}\b)`,
  );
  return home !== "std" && project.filesNear(overload.file, [home]).some(({ code }) => imports.test(code));
}

/** The overloads of `min` and `max` that may take the host's calls of nvcc's. */
export function narrowOverloads(project: Project): FunctionDeclaration[] {
  const isNarrow = (each: FunctionDeclaration): boolean =>
    each.templateParameters.length === 0 &&
    each.parameters.length === 2 &&
    isSeenOutside(each, project) &&
    project.spaces.of(each).space !== "device" &&
    each.parameters.every((parameter) => actsAsNumber(parameter, each, project)) &&
    (["nvcc", "cuda"] as const).every(
      (compiler) => project.view({ compiler, side: "host" }, each).sees(each) !== false,
    );
  const isCalled = ({ name, file }: FunctionDeclaration): boolean =>
    project.filesNear(file, [name]).some((near) => mentionsIn(near, name).some((each) => mayBeHostCall(each, project)));
  return ["min", "max"]
    .flatMap((name) => project.declarations.functionsNamed(name))
    .filter((each) => isNarrow(each) && isCalled(each));
}

// In host/device code, clang passes over an unmarked function for any `__device__` one that fits, and says nothing.
import {
  type Callable,
  classesAround,
  codeOf,
  type FunctionDeclaration,
  memo,
  type Project,
  sideOfBuiltin,
} from "../../../src/unstable.ts";
import { isConversion, mayConvert, membersOf, type Operand, operandOf } from "../../helpers/conversions.ts";
import { isNameImported } from "../../helpers/member-imports.ts";
import { ancestorsOf, classNameOf } from "../helpers/ancestors.ts";

/** CUDA's device math beyond that of C. */
const MORE_MATH = /^(?:[jy][01n]|r?norm(?:[34]d)?|rhypot|erfcx|erfcinv|normcdfinv|cyl_bessel_i[01]|powi|fdivide)f?$/;

const isMember = ({ isInClass, isFriend }: FunctionDeclaration): boolean => isInClass && !isFriend;

/** With the object first, so that a member operator compares with a free one. */
function operandsOf(declaration: FunctionDeclaration, project: Project): Operand[] {
  const own = declaration.parameters.map(({ type }) => operandOf(type, declaration, project));
  return isMember(declaration) ? [{ kind: "class", name: classNameOf(declaration) }, ...own] : own;
}

/** Whether the class of `heir` gets the constructor or conversion of a base's. */
function inherits(heir: FunctionDeclaration, base: FunctionDeclaration, project: Project): boolean {
  const own = classesAround(heir).at(-1);
  if (!own?.bases.length || !ancestorsOf(heir, project).has(classNameOf(base))) return false;
  return !heir.isConstructor || /\busing\s[^;=]*::/.test(heir.file.codeIn(own.body));
}

/** Whether a call may find both members. Those of other classes take no part, whatever converts to those. */
function shareAClass(other: FunctionDeclaration, meant: FunctionDeclaration, project: Project): boolean {
  if (classNameOf(other) === classNameOf(meant)) return true;
  return meant.isConstructor || isConversion(meant)
    ? inherits(meant, other, project) || inherits(other, meant, project)
    : isNameImported(meant, project);
}

function mayTakeCallsOf(other: FunctionDeclaration, meant: FunctionDeclaration, project: Project): boolean {
  if (isMember(other) !== isMember(meant) && !meant.name.startsWith("operator")) return false;
  const areMembers = isMember(other) && isMember(meant);
  if (areMembers && !shareAClass(other, meant, project)) return false;
  const [own = [], wanted = []] = [other, meant].map((each) => operandsOf(each, project).slice(Number(areMembers)));
  const hasOtherCounts = [other, meant].some(({ parameters }) =>
    parameters.some(({ hasDefault, isVariadic }) => hasDefault || isVariadic),
  );
  return (
    (own.length === wanted.length || hasOtherCounts) &&
    own.every((to, index) => !wanted[index] || mayConvert(wanted[index], to, project))
  );
}

/** Whether the function shares its name with one of CUDA's, which takes numbers. */
function hasBuiltinRival(meant: FunctionDeclaration, project: Project): boolean {
  if (isMember(meant) || !(sideOfBuiltin(meant.name) || MORE_MATH.test(meant.name))) return false;
  return operandsOf(meant, project).every(
    (each) => each.kind === "pointer" || mayConvert(each, { kind: "number" }, project),
  );
}

/** `float rsqrtf(float)` is the host's version of CUDA's function, and clang refuses a device side for it. */
function mayBeHostVersion({ name, owners, parameters }: FunctionDeclaration): boolean {
  const types = parameters.map(({ type }) => type.map(({ text }) => text).join(" "));
  const ofCuda = /^(?:l{0,2}abs|min|max)$/.test(name) ? /^(?:(?:unsigned|int|long|float|double) ?)+$/ : /float|double/;
  const isAlike = types.every((type) => type === types[0]) && ofCuda.test(types[0] ?? "");
  return owners.length === 0 && (/^(?:__|atomic)/.test(name) || isAlike);
}

/** Whether it has the very signature of one of `MORE_MATH`. The device calls the library's, and clang refuses a second. */
export function redeclaresMath({ name, owners, parameters, hasOwnTemplate }: FunctionDeclaration): boolean {
  if (!MORE_MATH.test(name) || owners.length > 0 || hasOwnTemplate) return false;
  const real = name.endsWith("f") ? "float" : "double";
  const signatures: Readonly<Record<string, string[]>> = {
    powi: [real, "int"],
    jn: ["int", real],
    yn: ["int", real],
    norm: ["int", `${real}*`],
    rnorm: ["int", `${real}*`],
    rhypot: [real, real],
    fdivide: [real, real],
  };
  const signature = signatures[name.replace(/f$/, "")] ?? Array(Number(/([34])d/.exec(name)?.[1] ?? 1)).fill(real);
  const types = parameters.map(({ type }) => type.flatMap(({ text }) => (text === "const" ? [] : text)).join(""));
  return `${types}` === `${signature}`;
}

/** The same for functions that may compete. All constructors do, and all conversions, whatever their names. */
const contestOf = (each: FunctionDeclaration): string =>
  each.isConstructor ? "()" : isConversion(each) ? "operator" : each.name;

/** The `__device__` functions of the contest. */
function contestantsOf(meant: FunctionDeclaration, project: Project): FunctionDeclaration[] {
  const contest = contestOf(meant);
  const all =
    contest === meant.name
      ? project.declarations.functionsNamed(contest)
      : project.files.flatMap(({ functions }) =>
          functions.items.filter((each) => each.isInClass && contestOf(each) === contest),
        );
  return all.filter((each) => project.spaces.of(each).space === "device");
}

const contests = (): Map<string, FunctionDeclaration[]> => new Map();
const answers = (): Map<Callable, boolean> => new Map();

/** Whether a function for the device alone, of the project's or of CUDA's, may take the calls of this unmarked one. */
export function hasSilentRival(callee: Callable, project: Project): boolean {
  const meant = callee.declarations.find(({ isInClass }) => isInClass) ?? callee.declarations[0];
  if (!meant) return false;
  return memo(project.derive(answers), callee, () => {
    const others = memo(project.derive(contests), contestOf(meant), () => contestantsOf(meant, project));
    return (
      (hasBuiltinRival(meant, project) && !mayBeHostVersion(meant)) ||
      project.includes.inSight(others, meant.file).some((other) => mayTakeCallsOf(other, meant, project))
    );
  });
}

/** The `operator new`s of the classes that the function allocates. The call graph does not follow those. */
export function allocatorsOf({ definition }: Callable, project: Project): Callable[] {
  if (!definition?.body) return [];
  const code = codeOf(definition.body);
  return [...code.matchAll(/\bnew\b\s*(?:\([^;]*?\)\s*)?(?:\w*::)*(\w+)/g)]
    .flatMap(([, name = ""]) => membersOf(name, project))
    .filter(({ name }) => /^operator new\b/.test(name))
    .map((each) => project.callGraph().callableOf(each));
}

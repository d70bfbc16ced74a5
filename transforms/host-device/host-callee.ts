import {
  asKind,
  type Callable,
  classesAround,
  codeOf,
  type Diagnostic,
  defineTransform,
  type FindingDetails,
  type FunctionDeclaration,
  isKind,
  type Place,
  type Project,
  type ProjectContext,
  placeOf,
} from "../../src/unstable.ts";
import { AttributeSpelling } from "../helpers/attribute-spelling.ts";
import { attributeStubs } from "../helpers/keyword-macros.ts";
import { isUnderPassTest } from "../helpers/pass-conditions.ts";
import { worksOnBothSides } from "./helpers/both-sides.ts";
import { constructorsBehind } from "./helpers/implicit-constructors.ts";
import { displacedBy, passedOverIn } from "./helpers/side-overloads.ts";

/** nvcc's host code runs a `__device__` constructor's initialisers, and skips its body. */
const hasEmptyBody = ({ definition }: Callable): boolean =>
  definition?.body !== undefined && /^\{\s*\}$/.test(codeOf(definition.body));

/** The project's `__device__` function that host code calls, if clang names exactly one. */
function calleeOf(diagnostic: Diagnostic, { project }: ProjectContext): Callable | undefined {
  const isReference = asKind(diagnostic, "wrong-side-reference")?.side === "device";
  const [only, another] = diagnostic.notes.filter((note) =>
    isReference ? isKind(note, "declared-here") : asKind(note, "wrong-side-candidate")?.side === "device",
  );
  const place = another ? undefined : placeOf(project, only?.at);
  const declaration = place?.file.functionAt(place.start);
  const call = placeOf(project, diagnostic.at);
  const caller = call?.file.functionAt(call.start);
  const callee = declaration && project.callGraph().callableOf(declaration);
  if (caller) return /^(?:host|unmarked)$/.test(project.spaces.of(caller).space) ? callee : undefined;
  const isInMemberInitialiser = call !== undefined && classesAround(call).length > 0;
  return isInMemberInitialiser && callee && hasEmptyBody(callee) ? callee : undefined;
}

function implicitCalleesOf(diagnostic: Diagnostic, { project }: ProjectContext): Callable[] {
  const call = placeOf(project, diagnostic.at);
  if (!call || !diagnostic.notes.some((note) => isKind(note, "implicit-constructor-for-device"))) return [];
  return constructorsBehind(diagnostic.message.replace(/^[^']*/, ""), call.file, project)
    .map((each) => project.callGraph().callableOf(each))
    .filter(hasEmptyBody);
}

/** A plain compiler that gets an empty `__device__` from some file must get `__host__` from the same. */
function knowsHost(place: Place, project: Project): boolean {
  if (!new AttributeSpelling(place, project).allows("__host__")) return false;
  const stubs = attributeStubs(place.file, project);
  const withHost = new Set(stubs.flatMap((stub) => (stub.subject === "__host__" ? stub.file : [])));
  return stubs.every((stub) => stub.subject !== "__device__" || withHost.has(stub.file));
}

/** Why the host side would change what the program does. `suffix` ends the message. */
function refusalOf(
  callee: Callable,
  definition: FunctionDeclaration,
  diagnostic: Diagnostic,
  project: Project,
): (FindingDetails & { suffix: string }) | undefined {
  if (!hasEmptyBody(callee))
    return {
      suffix: ", and nvcc skips its body there",
      reason: "skipped-body",
      help: "Add __host__ if the body should run on the host too. That changes what nvcc's program does.",
    };
  const displaced = displacedBy(definition, project);
  if (displaced)
    return {
      suffix: ". Marked alone, it might take the calls of another constructor",
      reason: "other-overload",
      help: "Add __host__ to it, and to each __device__ constructor that takes as many arguments.",
      related: [{ at: displaced.namePlace, message: "clang would pass over this one in host code" }],
    };
  const instance = [diagnostic, ...diagnostic.notes].map((each) => each.message).join(" ");
  const rivalled = passedOverIn(definition, instance, project);
  return (
    rivalled && {
      suffix: ", and clang may pick other overloads for its initialisers there",
      reason: "other-overload",
      help: "Add __host__ to it, and to each __device__ constructor or operator that its initialisers use.",
      related: [{ at: rivalled.namePlace, message: "nvcc may pick this, and clang a host overload" }],
    }
  );
}

function addHostSide(callee: Callable, diagnostic: Diagnostic, context: ProjectContext): void {
  const { project } = context;
  const { definition } = callee;
  if (!definition?.isConstructor || callee.marking.space !== "device") return;
  const { file, start, namePlace, qualifiedName } = definition;
  const marks = callee.declarations.map((each) => each.file.tokensIn(each).find(({ text }) => text === "__device__"));
  // nvcc would give the host side to these too, and their bodies may be for the device alone.
  const hasOtherBodies =
    callee.declarations.some((each) => each.isDefinition && each !== definition) ||
    project.includes
      .inSight(project.declarations.overloadsOf(definition), file)
      .some((each) => each.isSpecialization && each !== definition);
  const isPlain =
    !hasOtherBodies &&
    !isUnderPassTest(file.branchAt(start), project) &&
    !/#|\basm\b|__shared__/.test(file.codeIn(definition)) &&
    project.macros.definitionsOf("__device__").length <= project.macros.definitionsOf("__host__").length &&
    callee.declarations.every((each) => knowsHost(each, project)) &&
    project.callGraph().usesOf(callee).every(worksOnBothSides);
  if (!isPlain || !marks.every((mark) => mark !== undefined)) return;
  const message = `Host code calls ${qualifiedName}, which is __device__`;
  const refusal = refusalOf(callee, definition, diagnostic, project);
  if (refusal) {
    const { suffix, ...details } = refusal;
    context.report(namePlace, message + suffix, { severity: "error", ...details });
  } else
    context.fix(namePlace, message, (edit) => {
      for (const mark of marks) edit.insertBefore(mark, "__host__ ");
    });
}

export default defineTransform({
  name: "host-callee",
  summary: "Mark for both sides a __device__ constructor that host code calls",
  safety: "safe",
  // nvcc's host code for a `__device__` constructor has a stub in place of the body.
  keepsCode: "device",
  explanation: `In a template, nvcc lets host code construct an object whose constructor is \`__device__\`. Anywhere, it lets host code make an object whose member or base has such a constructor. clang refuses both. The rule adds \`__host__\` if the constructor calls only what both sides have, reads no variable outside its class but a \`constexpr\` one, and has no specialisation or second definition, and if every compiler that reads it knows the word. It reports a constructor whose initialisers may use a \`__device__\` constructor, operator or conversion that has an overload for the host, since clang would take that one. So it does if another \`__device__\` constructor of the class takes as many arguments.

On the host, nvcc runs such a constructor's initialisers and skips its body, so the rule marks the constructor only if its body is empty. Needs \`-p\`.`,
  example: {
    before: `template <int N> struct Scale { float by; __device__ Scale(float x) : by(x * N) {} };
template <class S> __global__ void apply(S scale, float* p) { *p *= scale.by; }
template <int N> void start(float* p) { const Scale<N> scale(2); apply<<<1, 1>>>(scale, p); }
void twice(float* p) { start<2>(p); }`,
    after: `template <int N> struct Scale { float by; __host__ __device__ Scale(float x) : by(x * N) {} };
template <class S> __global__ void apply(S scale, float* p) { *p *= scale.by; }
template <int N> void start(float* p) { const Scale<N> scale(2); apply<<<1, 1>>>(scale, p); }
void twice(float* p) { start<2>(p); }`,
    options: ["-p", "."],
  },
  targets: ["cuda"],
  repair(diagnostic, context) {
    const named = calleeOf(diagnostic, context);
    for (const callee of named?.definition?.isConstructor ? [named] : implicitCalleesOf(diagnostic, context))
      addHostSide(callee, diagnostic, context);
  },
});

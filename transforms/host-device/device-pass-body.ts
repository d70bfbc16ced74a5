import {
  contains,
  type DiagnosticRange,
  defineTransform,
  type FunctionDeclaration,
  isKind,
  type Place,
  type Project,
  placeOf,
  spell,
} from "../../src/unstable.ts";
import { withMacroBodies } from "../helpers/expansion.ts";
import { canFence, fence } from "../helpers/fence.ts";
import { isLoneInternalName } from "../helpers/internal-names.ts";
import { hasLastingEffects } from "../helpers/lasting-effects.ts";
import { hasPlainParameters } from "../helpers/parameter-lists.ts";
import { CLANG_ONLY, hasPassSpecifier } from "../helpers/pass-conditions.ts";
import { givesValueOrType } from "../helpers/specifiers.ts";

const HOST_PASS = `${CLANG_ONLY.cuda} && !defined(__CUDA_ARCH__)`;
const MARK = "__builtin_trap();";
const STAND_IN = `${MARK}  // This body compiles only with the declarations of the device pass.`;
const FENCE =
  /#if defined\(__clang__\) && defined\(__CUDA__\) && !defined\(__CUDA_ARCH__\)\s+(?:\(void\)\w+;\s+)*__builtin_trap\(\);\s+#else/g;

/** The repair then belongs at that macro. */
function hasMacroOfOnePass({ file, start }: Place, project: Project): boolean {
  const owner = file.functionAt(start);
  const isAtHead = owner !== undefined && start < owner.outline.signatureEnd;
  return isAtHead && hasPassSpecifier(owner.outline.words, project);
}

/** The kernel or device function whose body holds the place, if the host pass takes nothing from that body. */
function deviceFunctionAt(project: Project, range: DiagnosticRange | undefined): FunctionDeclaration | undefined {
  const place = placeOf(project, range);
  const owner = place?.file.functionAt(place.start);
  if (!place || !owner?.body || !contains(owner.body, place) || !canFence(owner.body)) return undefined;
  const { space, isCertain } = project.spaces.of(owner);
  // A kernel that only this body launches would not be registered.
  const launches = /<<\s*</.test(spell(withMacroBodies(owner.file.tokensIn(owner.body), project)));
  if (hasLastingEffects(owner.body, project)) return undefined;
  return (space === "kernel" || space === "device") && isCertain && !givesValueOrType(owner, project) && !launches
    ? owner
    : undefined;
}

/** Without these, `-Werror=unused` would refuse what only the hidden body uses. */
function usesInPlaceOf(body: Place, owner: FunctionDeclaration, project: Project): string {
  const { file, parameters } = owner;
  const own = (hasPlainParameters(owner) ? parameters : []).flatMap(({ name, isVariadic }) =>
    name && !isVariadic && !file.shapes(name.text) ? name.text : [],
  );
  const words = withMacroBodies(file.tokensIn(body), project).flatMap(({ kind, text }) =>
    kind === "word" ? text : [],
  );
  const internal = [...new Set(words)].filter((word) => isLoneInternalName(word, owner, project));
  return [...new Set([...own, ...internal])].map((name) => `(void)${name}; `).join("");
}

export default defineTransform({
  name: "device-pass-body",
  summary: "Keep clang's host pass out of device code that compiles only in the device pass",
  safety: "safe",
  hidesCode: true,
  explanation: `Some libraries declare a class twice: with device members under \`#ifdef __CUDA_ARCH__\`, and with host \
members otherwise. nvcc does not check the calls of device code in its host pass. clang does, and finds only the host \
members there.

The host pass generates no code for the body of a kernel or a \`__device__\` function, so the rule hides the body from \
that pass. It takes the outermost such function that leads to the error, and acts only on an error that the device \
pass does not have and that no other rule repairs. It leaves a function that is \`constexpr\`, deduces its return type, \
uses \`__COUNTER__\`, \`#line\` or \`#pragma pack\`, or launches a kernel, and one whose callee gets its attributes from a macro that differs by pass, where the repair belongs. \
Hiding is no repair: the change is taken back unless a unit then compiles, and such units are counted apart. Needs \`-p\`.`,
  example: {
    before: `#ifdef __CUDA_ARCH__
struct Clock { __device__ Clock() {} };
#else
struct Clock { Clock() {} };
#endif
__global__ void run() {
  Clock timer;
}\n`,
    after: `#ifdef __CUDA_ARCH__
struct Clock { __device__ Clock() {} };
#else
struct Clock { Clock() {} };
#endif
__global__ void run() {
#if ${HOST_PASS}
  ${STAND_IN}
#else
  Clock timer;
#endif
}\n`,
    options: ["-p", "."],
  },
  targets: ["cuda"],
  isLastResort: true,
  triggers: [MARK],
  lexical: true,
  run(file) {
    for (const { index } of file.source.code.matchAll(FENCE))
      file.report(file.source.place({ start: index, end: index }), "This body is hidden from clang's host pass", {
        severity: "note",
        reason: "hidden-body",
        help: "Let both passes see the same declarations, then remove the #if around the body.",
      });
  },
  repair({ at, notes, sides }, context) {
    const { project } = context;
    const named = [at, ...notes.map((note) => note.at)].flatMap((range) => placeOf(project, range) ?? []);
    if (sides.includes("device") || named.some((place) => hasMacroOfOnePass(place, project))) return;
    const chain = [at, ...notes.filter((note) => isKind(note, "requested-here")).map((note) => note.at)];
    const outermost = chain.map((range) => deviceFunctionAt(context.project, range)).findLast(Boolean);
    const body = outermost?.body;
    if (!body) return;
    context.fix(outermost.namePlace, `${outermost.name} compiles only in the device pass`, (edit) =>
      fence(edit, body, HOST_PASS, usesInPlaceOf(body, outermost, project) + STAND_IN),
    );
  },
});

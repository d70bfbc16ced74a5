import {
  contains,
  type DiagnosticRange,
  defineTransform,
  type FunctionDeclaration,
  type Project,
  spell,
  textOf,
} from "../../src/index.ts";
import { canFence, fence } from "../helpers/fence.ts";
import { CLANG_ONLY } from "../helpers/pass-conditions.ts";
import { placeOf } from "../helpers/places.ts";

const HOST_PASS = `${CLANG_ONLY.cuda} && !defined(__CUDA_ARCH__)`;
const STAND_IN = "__builtin_trap();  // This body compiles only with the declarations of the device pass.";

/** The kernel or device function whose body holds the place, if the host pass takes nothing from that body. */
function deviceFunctionAt(project: Project, range: DiagnosticRange | undefined): FunctionDeclaration | undefined {
  const place = placeOf(project, range);
  const owner = place?.file.functionAt(place.start);
  if (!place || !owner?.body || !contains(owner.body, place) || !canFence(owner.body)) return undefined;
  const { space, isCertain } = project.spaces.of(owner);
  const givesValueOrType = owner.outline.words.includes("constexpr") || /\bauto\b/.test(spell(owner.returnType));
  // A kernel that only this body launches would not be registered.
  const launches = /<<\s*</.test(textOf(owner.body));
  return (space === "kernel" || space === "device") && isCertain && !givesValueOrType && !launches ? owner : undefined;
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
or launches a kernel. Needs \`-p\`.`,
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
  repair({ at, notes, sides }, context) {
    if (sides.includes("device")) return;
    const chain = [at, ...notes.filter(({ message }) => message.endsWith("requested here")).map((note) => note.at)];
    const outermost = chain.map((range) => deviceFunctionAt(context.project, range)).findLast(Boolean);
    const body = outermost?.body;
    if (!body) return;
    context.fix(outermost.namePlace, `${outermost.name} compiles only in the device pass`, (edit) =>
      fence(edit, body, HOST_PASS, STAND_IN),
    );
  },
});

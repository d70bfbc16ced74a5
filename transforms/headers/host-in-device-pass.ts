import { defineTransform, type Project, readAsset, type Token } from "../../src/unstable.ts";
import { type CompatibilityHeader, includeForClang } from "../helpers/compatibility-header.ts";
import { deviceOnlyCallee } from "../helpers/places.ts";
import { includeOverloads, usesAsValue } from "./helpers/uses-as-value.ts";

const HEADER: CompatibilityHeader = {
  name: "clangify_host_callers.h",
  purpose: "intrinsics that host functions name in the device pass alone",
  template: "host-callers.h",
};

const suppliedNames = (): string[] =>
  readAsset(`transforms/headers/supplied/${HEADER.template}`).match(/\b__\w+(?=\()/g) ?? [];

/** A macro that renames an intrinsic, as `#define COUNT __popc` does, passes it on only where the macro is no callee. */
function passedIntrinsics(project: Project): Token[] {
  return usesAsValue(suppliedNames(), project).flatMap((use) => {
    const macro = use.file.directiveAt(use.start);
    if (macro?.tokens.length !== 2) return use;
    return usesAsValue([macro.subject], project).filter(
      ({ file, start }) => file.directiveAt(start)?.tokens[0]?.start !== start,
    );
  });
}

const EXAMPLE = `#ifdef __CUDA_ARCH__
#define SWAP(x) __byte_perm(x, 0, 0x123)
#else
#define SWAP(x) __builtin_bswap32(x)
#endif
unsigned key(unsigned word) { return SWAP(word); }
`;

export default defineTransform({
  name: "host-in-device-pass",
  summary: "Let a host function name an intrinsic that a macro picks in the device pass",
  safety: "safe",
  explanation: `A macro that picks an intrinsic under \`#ifdef __CUDA_ARCH__\` does so in host functions too. nvcc does not check those in its device pass, and clang does. The rule declares host overloads of the common bit and arithmetic intrinsics in \`${HEADER.name}\`, for that pass alone, where no host code is generated. If some code passes one of them as a value, that is reported, because an overload would make it ambiguous. The header is placed as that of \`host-math\` is. Needs \`-p\`.`,
  example: { before: EXAMPLE, after: `${includeForClang(HEADER.name)}\n${EXAMPLE}`, options: ["-p", "."] },
  targets: ["cuda"],
  repair(diagnostic, context) {
    const { project } = context;
    const name = diagnostic.sides.includes("host") ? undefined : deviceOnlyCallee(diagnostic, project);
    if (!name || !suppliedNames().includes(name)) return;
    const message = `host code names ${name} in clang's device pass`;
    includeOverloads({ header: HEADER, values: project.derive(passedIntrinsics) }, name, message, diagnostic, context);
  },
});

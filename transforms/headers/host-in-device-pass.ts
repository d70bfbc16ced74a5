import { defineTransform, readAsset } from "../../src/unstable.ts";
import { deviceOnlyCallee } from "../helpers/places.ts";
import {
  type CompatibilityHeader,
  includeCompatibilityHeader,
  includeForClang,
} from "./helpers/compatibility-header.ts";

const HEADER: CompatibilityHeader = {
  name: "clangify_host_callers.h",
  purpose: "intrinsics that host functions name in the device pass alone",
  template: "host-callers.h",
};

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
  explanation: `A macro that picks an intrinsic under \`#ifdef __CUDA_ARCH__\` does so in host functions too. nvcc does not check those in its device pass, and clang does. The rule declares host overloads of the common bit and arithmetic intrinsics in \`${HEADER.name}\`, for that pass alone, where no host code is generated. The header is placed as that of \`host-math\` is. Needs \`-p\`.`,
  example: { before: EXAMPLE, after: `${includeForClang(HEADER.name)}\n${EXAMPLE}`, options: ["-p", "."] },
  targets: ["cuda"],
  repair(diagnostic, context) {
    const name = diagnostic.sides.includes("host") ? undefined : deviceOnlyCallee(diagnostic, context.project);
    if (name && readAsset(`transforms/headers/supplied/${HEADER.template}`).includes(` ${name}(`))
      includeCompatibilityHeader(HEADER, name, `host code names ${name} in clang's device pass`, diagnostic, context);
  },
});

import { asKind, defineTransform, placeOf } from "../../src/unstable.ts";
import {
  type CompatibilityHeader,
  includeCompatibilityHeader,
  includeForClang,
} from "../helpers/compatibility-header.ts";

const HEADER: CompatibilityHeader = {
  name: "clangify_declval.h",
  purpose: "std::declval in the signatures of __device__ functions",
  template: "declval.h",
};

const EXAMPLE = `#include <utility>
template <class T> __device__ decltype(std::declval<T>().x) first(T pair) { return pair.x; }
__global__ void read(int2* p) { p->y = first(*p); }
`;

export default defineTransform({
  name: "device-declval",
  summary: "Let the signature of a __device__ template use std::declval",
  safety: "safe",
  explanation: `\`std::declval\` is a host function, so clang drops a \`__device__\` template whose signature calls it, where nvcc does not. The rule declares a device overload in \`${HEADER.name}\`, and includes that above the template. It is placed as the header of \`host-math\` is. Needs \`-p\`.`,
  example: {
    before: EXAMPLE,
    after: EXAMPLE.replace("\n", `\n${includeForClang(HEADER.name)}\n`),
    options: ["-p", "."],
  },
  targets: ["cuda"],
  repair(diagnostic, context) {
    const candidate = diagnostic.notes.find((note) => asKind(note, "dropped-for-call")?.name === "declval");
    const at = placeOf(context.project, candidate?.at);
    if (at)
      includeCompatibilityHeader(
        HEADER,
        at,
        "clang has no std::declval for a __device__ function",
        diagnostic,
        context,
      );
  },
});

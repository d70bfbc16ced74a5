import { defineTransform, wordSet } from "../../src/unstable.ts";
import { deviceOnlyCallee } from "../helpers/places.ts";
import { type CompatibilityHeader, includeCompatibilityHeader } from "./helpers/compatibility-header.ts";

const SUPPLIED = wordSet("min max umin umax llmin llmax ullmin ullmax sincos");

const HEADER: CompatibilityHeader = {
  name: "clangify_host_math.h",
  purpose: "min, max and their kin in host code, with nvcc's result types",
  code: String.raw`
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max

// Each is a template only so that an ordinary function with the same parameters wins over it.
#define CLANGIFY_INTEGERS(MIN, MAX, R, A, B) \
  template <class = void> inline R MIN(A a, B b) { return (R)a < (R)b ? (R)a : (R)b; } \
  template <class = void> inline R MAX(A a, B b) { return (R)a > (R)b ? (R)a : (R)b; }
// A signed and an unsigned argument are compared as unsigned.
#define CLANGIFY_WIDTH(T) \
  CLANGIFY_INTEGERS(min, max, T, T, T) \
  CLANGIFY_INTEGERS(min, max, unsigned T, unsigned T, unsigned T) \
  CLANGIFY_INTEGERS(min, max, unsigned T, T, unsigned T) \
  CLANGIFY_INTEGERS(min, max, unsigned T, unsigned T, T)
// Unlike std::min and std::max, these return the other argument if one is NaN.
#define CLANGIFY_REALS(SUFFIX, R, A, B) \
  template <class = void> inline R min(A a, B b) { return __builtin_fmin##SUFFIX(a, b); } \
  template <class = void> inline R max(A a, B b) { return __builtin_fmax##SUFFIX(a, b); }

extern "C++" {
CLANGIFY_WIDTH(int)
CLANGIFY_WIDTH(long)
CLANGIFY_WIDTH(long long)
CLANGIFY_INTEGERS(umin, umax, unsigned, unsigned, unsigned)
CLANGIFY_INTEGERS(llmin, llmax, long long, long long, long long)
CLANGIFY_INTEGERS(ullmin, ullmax, unsigned long long, unsigned long long, unsigned long long)
CLANGIFY_REALS(f, float, float, float)
CLANGIFY_REALS(, double, double, double)
CLANGIFY_REALS(, double, float, double)
CLANGIFY_REALS(, double, double, float)
template <class = void> inline void sincos(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }
}

#undef CLANGIFY_INTEGERS
#undef CLANGIFY_WIDTH
#undef CLANGIFY_REALS
#pragma pop_macro("min")
#pragma pop_macro("max")`,
};

export default defineTransform({
  name: "host-math",
  summary: "Supply min, max and the other math that only nvcc has in host code",
  safety: "safe",
  explanation: `nvcc declares \`min\`, \`max\`, \`umin\`, \`llmin\`, \`ullmin\`, their \`max\` forms and \`sincos\` for \`float\` \
on both sides; clang has them on the device alone. The rule writes the host overloads into \`${HEADER.name}\` and \
includes it where clang asks for one.

The calls stay as they are, because \`std::min\` is another function: it refuses mixed types, returns a reference, and \
keeps a NaN that comes first. The overloads have nvcc's result types, compare signed with unsigned as unsigned, and \
drop a NaN. nvcc and g++ see an empty header.

The header goes into the deepest folder that holds all the migrated files, or for a header under \`include/NAME\` into \
that folder. If you move it, later runs use it where it is. Needs \`-p\`.`,
  example: {
    before: "long blocks(long n) { return min(n, 65535L); }\n",
    after: `#include "${HEADER.name}"\nlong blocks(long n) { return min(n, 65535L); }\n`,
    options: ["-p", "."],
  },
  targets: ["cuda"],
  repair(diagnostic, context) {
    const name = deviceOnlyCallee(diagnostic, context.project);
    if (name && SUPPLIED.has(name))
      includeCompatibilityHeader(HEADER, `clang has no ${name} for host code`, diagnostic, context);
  },
});

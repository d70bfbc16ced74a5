import { defineTransform, placeOf } from "../../src/unstable.ts";
import { fixAround, keepAsWarning } from "../helpers/allow-extension.ts";

export default defineTransform({
  name: "promoted-warning",
  summary: "Keep a warning of clang's a warning under -Werror, in one declaration",
  safety: "safe",
  targets: ["cuda"],
  explanation: `clang warns of other things than nvcc and g++ do, and g++ never sees device code. So a build with \`-Werror\` or \`-Xcompiler -Werror\` that is clean under nvcc can stop under clang. This rule puts a pragma around each declaration that has such a warning. The code stays as it is, and clang still prints the warning, so read it: it may point at a bug.

If there are many, skip the rule and give clang \`-Wno-error\` instead: \`--extra-arg=-Wno-error\` for \`migrate\`, and \`NVCC_APPEND_FLAGS="-Xcompiler -Wno-error"\` for \`build\`. Needs \`-p\`.`,
  example: {
    before: `__global__ void show(size_t size) { printf("%llu", size); }\n`,
    after: `#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic warning "-Wformat"
#endif
__global__ void show(size_t size) { printf("%llu", size); }
#ifdef __clang__
#pragma clang diagnostic pop
#endif\n`,
    options: ["-p", ".", "--extra-arg=-Werror"],
  },
  repair({ at, option, isPromoted, message }, context) {
    const place = placeOf(context.project, at);
    if (place && option && isPromoted)
      fixAround(
        context,
        place,
        `-Werror makes an error of clang's warning: ${message}`,
        `Build with ${option.replace("-W", "-Wno-error=")}.`,
        (edit, around) => keepAsWarning(edit, around, option),
      );
  },
});

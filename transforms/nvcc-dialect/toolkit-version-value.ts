import { defineTransform, textOf } from "../../src/unstable.ts";
import { mayBePasted } from "../helpers/macro-arguments.ts";
import { cursorAt, isReadByGpuUnitsAlone, unknownName, writtenAt } from "../helpers/places.ts";

const FROM_RUNTIME = new Map([
  ["__CUDACC_VER_MAJOR__", "(CUDART_VERSION / 1000)"],
  ["__CUDACC_VER_MINOR__", "(CUDART_VERSION % 1000 / 10)"],
]);

export default defineTransform({
  name: "toolkit-version-value",
  summary: "Take the toolkit's version from CUDART_VERSION where C++ code reads it",
  safety: "safe",
  explanation: `clang does not define \`__CUDACC_VER_MAJOR__\` and \`__CUDACC_VER_MINOR__\`. In an expression, the rule \
computes the same numbers from \`CUDART_VERSION\`, which both compilers define in every CUDA file. A use in a macro is \
reported, since an \`#if\` may rely on it being 0 for other compilers, and so is an argument that a macro may paste. Needs \`-p\`.`,
  example: {
    before: "bool isRecent() { return __CUDACC_VER_MAJOR__ >= 12; }\n",
    after: "bool isRecent() { return (CUDART_VERSION / 1000) >= 12; }\n",
    options: ["-p", "."],
  },
  targets: ["cuda"],
  repair(diagnostic, context) {
    const name = unknownName(diagnostic);
    const at = name?.startsWith("__CUDACC_VER_") ? writtenAt(context.project, diagnostic) : undefined;
    if (!at || textOf(at) !== name) return;
    const cursor = cursorAt(at);
    const value = cursor && !mayBePasted(cursor, context.project) && FROM_RUNTIME.get(name);
    const message = `clang does not define ${name}`;
    // nvcc has no CUDART_VERSION for a plain C++ file.
    if (value && !at.file.directiveAt(at.start) && isReadByGpuUnitsAlone(at.file, context.project, diagnostic))
      context.fix(at, message, (edit) => edit.replace(at, value));
    else
      context.report(at, message, {
        severity: "error",
        reason: "nvcc-version",
        help: "Use CUDART_VERSION, which is 12090 for CUDA 12.9, or put this under #ifdef __NVCC__.",
      });
  },
});

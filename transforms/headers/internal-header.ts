import { basename } from "node:path";
import { defineTransform, includesOf } from "../../src/unstable.ts";
import { CLANG_ONLY } from "../helpers/pass-conditions.ts";

const INTERNAL = /^sm_\d+_(?:intrinsics|atomic_functions)\.h(?:pp)?$/;

/** A project may keep a copy of nvcc's header, or give its name to one of its own. */
const NVIDIAS_GUARD = /\b_*SM_\d+_(?:INTRINSICS|ATOMIC_FUNCTIONS)_H(?:PP)?__\b/;

export default defineTransform({
  name: "internal-header",
  summary: "Hide from clang an #include of one of nvcc's own intrinsics headers",
  safety: "safe",
  explanation: `Headers such as \`sm_20_intrinsics.h\` are part of nvcc, which has read them before any file starts. Code \
includes them to please an editor. clang has its own declarations of the same functions, and the two clash, so the \
rule puts the \`#include\` under a condition. Needs \`-p\`.`,
  example: {
    before: "#include <sm_20_intrinsics.h>\n",
    after: `#if !(${CLANG_ONLY.cuda})\n#include <sm_20_intrinsics.h>\n#endif\n`,
    options: ["-p", "."],
  },
  targets: ["cuda"],
  repair({ at, units }, context) {
    const { project } = context;
    const header = basename(at?.path ?? "");
    if (!INTERNAL.test(header)) return;
    const own = project.file(at?.path ?? "");
    if (own && !NVIDIAS_GUARD.test(own.code)) return;
    for (const file of context.files)
      for (const { name, directive } of includesOf(file)) {
        if (basename(name) !== header || directive.branch?.condition?.text.includes("__clang__")) continue;
        if (units.some((unit) => project.includes.includersOf(file).has(unit)))
          context.fix(directive, `${header} clashes with clang's own declarations`, (edit) =>
            edit.insertLinesBefore(directive, `#if !(${CLANG_ONLY.cuda})`).insertLinesAfter(directive, "#endif"),
          );
      }
  },
});

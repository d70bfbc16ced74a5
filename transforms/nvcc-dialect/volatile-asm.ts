import { defineTransform, type EditBuilder, type Project, type Token } from "../../src/unstable.ts";
import { CLANG_ONLY } from "../helpers/pass-conditions.ts";
import { keepsNvcc } from "../helpers/visibility.ts";
import { mergedAsmIn } from "./helpers/merged-asm.ts";

const MACRO = "CLANGIFY_VOLATILE";
const DEFINITION = `#if ${CLANG_ONLY.cuda}\n#define ${MACRO} volatile\n#else\n#define ${MACRO}\n#endif`;

function markForClang(keyword: Token, { macros }: Project, edit: EditBuilder): void {
  const { file, start } = keyword;
  const isDefined = macros.definitionsOf(MACRO).some((each) => each.file === file && each.start < start);
  // The statement may be in a macro, which a header below it uses.
  if (!isDefined) edit.addToPreamble(file, DEFINITION, start);
  edit.insertAfter(keyword, ` ${MACRO}`);
}

export default defineTransform({
  name: "volatile-asm",
  summary: "Mark inline PTX as volatile where its operands do not show all that it reads",
  safety: "safe",
  explanation: `Of two \`asm\` statements with the same text and the same inputs, nvcc runs both. clang runs the first and uses its result twice, with no warning. A second \`addc.u32 %0, 0, 0;\` then gives the carry of the first addition, and two readings of \`%clock\` are equal.

The rule adds \`${MACRO}\`, which is \`volatile\` for clang alone, to a statement that takes the carry flag from another or leaves it for one, reads a clock, or has \`ld\` or \`ldmatrix\`. It leaves loads of parameters and constants, \`ld.global.nc\`, and a statement that clobbers \`"memory"\`. With \`--drop-nvcc\` it writes the keyword itself.

nvcc drops a statement whose result is unused, and clang keeps it with \`volatile\`. So the rule reports one that:

- holds more than arithmetic and plain loads, such as \`atom\`, \`cp.async\`, \`ld.volatile\`, \`ld.acquire\` or an instruction that is passed to a macro;
- stands in the argument of a macro that may turn it into a string, itself or through its own macro;
- sets the carry, and writes only local variables that nothing reads;
- has \`ldmatrix\`, a register such as \`%clusterid\` or a modifier such as \`.bf16\` or \`.L2::128B\`, which older GPUs lack, outside any test of \`__CUDA_ARCH__\`.

If the result of an addition is unused only after inlining or in a macro's use, nvcc still drops it and so loses its carry, and clang does not. The rule passes over an \`asm\` that the project defines as a macro.`,
  example: {
    before: '__device__ void carry(unsigned& c) { asm("addc.u32 %0, 0, 0;" : "=r"(c)); }\n',
    after: `${DEFINITION}\n__device__ void carry(unsigned& c) { asm ${MACRO}("addc.u32 %0, 0, 0;" : "=r"(c)); }\n`,
  },
  targets: ["cuda"],
  triggers: ["asm"],
  lexical: true,
  run(file) {
    for (const { keyword, state, objection } of mergedAsmIn(file.source, file.project)) {
      const message = `This asm depends on ${state}, and clang merges it with an equal one`;
      if (objection) file.report(keyword, message, objection);
      else if (keepsNvcc(file)) file.fix(keyword, message, (edit) => markForClang(keyword, file.project, edit));
      else file.fix(keyword, message, (edit) => edit.insertAfter(keyword, " volatile"));
    }
  },
});

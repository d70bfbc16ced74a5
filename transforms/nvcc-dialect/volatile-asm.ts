import { defineTransform } from "../../src/unstable.ts";
import { mergedAsmIn } from "./helpers/merged-asm.ts";

export default defineTransform({
  name: "volatile-asm",
  summary: "Mark inline PTX as volatile where its operands do not show all that it reads",
  safety: "safe",
  keepsCode: false,
  explanation: `Of two \`asm\` statements with the same text and the same inputs, nvcc runs both. clang runs the first and uses its result twice, with no warning. A second \`addc.u32 %0, 0, 0;\` then gives the carry of the first addition, and two readings of \`%clock\` are equal.

The rule adds \`volatile\` to a statement that takes the carry flag from another or leaves it for one, reads a clock, or has \`ld\` or \`ldmatrix\`. It leaves loads of parameters and constants, \`ld.global.nc\`, and a statement that clobbers \`"memory"\`.

nvcc drops a statement whose result is unused, and would keep it with \`volatile\`. So the rule reports one that:

- holds more than arithmetic and plain loads, such as \`atom\`, \`cp.async\`, \`ld.volatile\`, \`ld.acquire\` or an instruction that is passed to a macro;
- sets the carry, and writes only local variables that nothing reads;
- has \`ldmatrix\`, a register such as \`%clusterid\` or a modifier such as \`.bf16\` or \`.L2::128B\`, which older GPUs lack, outside any test of \`__CUDA_ARCH__\`.

nvcc may order its instructions differently after the change. It also keeps an addition that sets the carry and whose result is unused only after inlining or in a macro's use. The rule passes over a statement whose instructions all come from a macro's arguments, and an \`asm\` that the project defines as a macro.`,
  example: {
    before: '__device__ void carry(unsigned& c) { asm("addc.u32 %0, 0, 0;" : "=r"(c)); }\n',
    after: '__device__ void carry(unsigned& c) { asm volatile("addc.u32 %0, 0, 0;" : "=r"(c)); }\n',
  },
  targets: ["cuda"],
  triggers: ["asm"],
  lexical: true,
  run(file) {
    for (const { keyword, state, objection } of mergedAsmIn(file.source, file.project)) {
      const message = `This asm depends on ${state}, and clang merges it with an equal one`;
      if (objection) file.report(keyword, message, objection);
      else file.fix(keyword, message, (edit) => edit.insertAfter(keyword, " volatile"));
    }
  },
});
